#include "highway/tracker.h"

#define FEWEST_BEADS 15
#define ABUTTING 1.3
/* Two lines share their beads for about this far before they part, and say nothing there. */
#define SHARED_METRES 18.0
#define PARTED_METRES 3.0
#define CLEAR_ODDS 1.0

/* A place in a track, and the way to go on. */
typedef struct {
    guint previous, bead;
} Cursor;

static gboolean go(const CbTracker *tracker, Cursor *cursor, double metres)
{
    CbXyz start = tracker->centres[cursor->bead];
    while (cursor->bead != CB_NO_BEAD &&
           cb_xyz_plan_distance(start, tracker->centres[cursor->bead]) < metres)
        cb_tracker_step(tracker, &cursor->previous, &cursor->bead);
    return cursor->bead != CB_NO_BEAD;
}

static double odds_between(const CbTracker *tracker, Cursor a, Cursor b)
{
    CbRun first = cb_tracker_run_from(tracker, a.previous, a.bead, CB_RUN_BEADS);
    CbRun second = cb_tracker_run_from(tracker, b.previous, b.bead, CB_RUN_BEADS);
    return first.count > 4 && second.count > 4 ? cb_affinity(&first, &second, 1) : NAN;
}

/* The nearest bead beside an end that is in the middle of a track, but not among its own. */
static guint bead_abutted(const CbTracker *tracker, guint end, GArray *found)
{
    CbRun own = cb_tracker_run(tracker, end, 4);
    cb_cells_find(tracker->cells, tracker->centres[end], ABUTTING, found);
    guint nearest = CB_NO_BEAD;
    double least = ABUTTING;
    for (guint i = 0; i < found->len; i++) {
        guint bead = g_array_index(found, guint, i);
        double distance = cb_xyz_distance(tracker->centres[bead], tracker->centres[end]);
        for (guint j = 0; j < own.count; j++)
            distance = own.beads[j] == &tracker->beads[bead] ? INFINITY : distance;
        if (distance < least && tracker->strung[bead].neighbours[1] != CB_NO_BEAD) {
            least = distance;
            nearest = bead;
        }
    }
    return nearest;
}

static void mend_fork(CbTracker *tracker, guint end, guint fork)
{
    CbRun run = cb_tracker_run(tracker, end, 4);
    const guint *neighbours = tracker->strung[fork].neighbours;
    CbXyz way = cb_xyz_sub(tracker->centres[neighbours[1]], tracker->centres[neighbours[0]]);
    guint toward_stem = cb_xyz_dot(way, cb_run_outward(&run)) > 0;
    guint before = neighbours[toward_stem];
    Cursor stem = {fork, before}, taken = {before, fork}, other = {CB_NO_BEAD, end};
    if (!go(tracker, &stem, SHARED_METRES) || !go(tracker, &taken, PARTED_METRES) ||
        !go(tracker, &other, PARTED_METRES) ||
        !(odds_between(tracker, stem, other) > odds_between(tracker, stem, taken) + CLEAR_ODDS))
        return;
    cb_tracker_cut(tracker, fork, before);
    if (cb_tracker_can_join(tracker, before, end))
        cb_tracker_join(tracker, before, end, 0);
    else
        cb_tracker_join(tracker, before, fork, 0);
}

void cb_tracker_mend_forks(CbTracker *tracker)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < tracker->count; i++) {
        if (!cb_tracker_is_end(tracker, i) || tracker->strung[i].size < FEWEST_BEADS)
            continue;
        guint fork = bead_abutted(tracker, i, found);
        if (fork != CB_NO_BEAD)
            mend_fork(tracker, i, fork);
    }
}
