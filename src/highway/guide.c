#include "highway/section.h"
#include "highway/spine.h"
#include "highway/tracker.h"

#define END_BEADS 5
#define GUIDE_BEADS 30
#define GUIDE_EVIDENCE 60.0
#define WIDEST_OFFSET 12.0
#define SEARCH_STEP 10.0
#define SAME_OFFSET 0.15
#define SAME_HEIGHT 0.12
#define LONE_GAP 25.0
#define LINK_EVIDENCE 4.0

/* The end of a track that runs beside the guide. */
typedef struct {
    guint bead;
    CbProjection seen;
    /* 1 if it points the way that the guide runs, −1 if the other, and 0 for a bead alone. */
    int facing;
} End;

/* The end takes the median offset of its last few beads, as a stray may have pulled one aside. */
static gboolean runs_beside(const CbTracker *tracker, const CbChain *guide, End *end)
{
    CbRun run = cb_tracker_run(tracker, end->bead, END_BEADS);
    double offsets[END_BEADS] = {end->seen.offset}, along = 0;
    for (guint i = 1; i < run.count; i++) {
        CbProjection seen =
            cb_chain_project_near(guide, run.beads[i]->at, end->seen.station - along);
        offsets[i] = seen.offset;
        along = end->seen.station - seen.station;
    }
    end->facing = (along > 0) - (along < 0);
    double own = end->seen.offset;
    end->seen.offset = cb_quantile(offsets, run.count, 0.5);
    guint agreeing = 0;
    for (guint i = 0; i < run.count; i++)
        agreeing += fabs(offsets[i] - end->seen.offset) < 0.1;
    return end->seen.beyond == 0 && fabs(end->seen.height) < 1 &&
           (run.count == 1 || fabs(along) > 0.5) && 2 * agreeing > run.count &&
           fabs(own - end->seen.offset) < 0.4;
}

static int by_station(gconstpointer first, gconstpointer second)
{
    const End *a = first, *b = second;
    return (a->seen.station > b->seen.station) - (a->seen.station < b->seen.station);
}

static GArray *ends_beside(const CbTracker *tracker, const CbChain *guide)
{
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(End));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint step = 0; step * SEARCH_STEP < guide->length; step++) {
        double middle = (step + 0.5) * SEARCH_STEP;
        cb_cells_find(tracker->cells, cb_chain_pose(guide, middle).at, WIDEST_OFFSET + 2, found);
        for (guint i = 0; i < found->len; i++) {
            End end = {g_array_index(found, guint, i)};
            if (!cb_tracker_is_end(tracker, end.bead))
                continue;
            end.seen = cb_chain_project_near(guide, tracker->centres[end.bead], middle);
            if ((guint)(end.seen.station / SEARCH_STEP) == step &&
                runs_beside(tracker, guide, &end))
                g_array_append_val(ends, end);
        }
    }
    g_array_sort(ends, by_station);
    return ends;
}

/* The next end at the same offset, in the direction that this one faces, or NULL. */
static End *next_in_line(GArray *ends, guint index)
{
    const End *from = &g_array_index(ends, End, index);
    for (guint i = index + from->facing; i < ends->len; i += from->facing) {
        End *to = &g_array_index(ends, End, i);
        double gap = fabs(to->seen.station - from->seen.station);
        double aside = fabs(to->seen.offset - from->seen.offset);
        if (gap > CB_LONGEST_GAP)
            break;
        if ((to->facing ? aside < SAME_OFFSET : aside < SAME_OFFSET / 2 && gap < LONE_GAP) &&
            fabs(to->seen.height - from->seen.height) < SAME_HEIGHT + 0.003 * gap)
            return to;
    }
    return NULL;
}

static void join_beside(CbTracker *tracker, const CbChain *guide)
{
    g_autoptr(GArray) ends = ends_beside(tracker, guide);
    for (int facing = 1; facing >= -1; facing -= 2)
        for (guint i = facing > 0 ? 0 : ends->len - 1; i < ends->len; i += facing) {
            const End *from = &g_array_index(ends, End, i);
            End *to = from->facing == facing ? next_in_line(ends, i) : NULL;
            if (!to || to->facing == facing || !cb_tracker_can_join(tracker, from->bead, to->bead))
                continue;
            cb_tracker_bridge(tracker, from->bead, to->bead, to->facing ? LINK_EVIDENCE : 1);
            if (!to->facing) {
                to->facing = facing;
                to->seen.offset = from->seen.offset;
            }
        }
}

static CbChain *guide_from(const CbTracker *tracker, guint end)
{
    g_autoptr(GArray) beads = cb_tracker_walk(tracker, end);
    g_autofree CbXyz *path = g_new(CbXyz, beads->len);
    for (guint i = 0; i < beads->len; i++)
        path[i] = tracker->centres[g_array_index(beads, guint, i)];
    return cb_spine_new(path, NULL, beads->len);
}

void cb_tracker_follow_guides(CbTracker *tracker)
{
    g_autoptr(GPtrArray) guides = g_ptr_array_new_with_free_func((GDestroyNotify)cb_chain_unref);
    for (guint i = 0; i < tracker->count; i++) {
        const CbStrung *strung = &tracker->strung[i];
        if (cb_tracker_is_end(tracker, i) && strung->far_end > i && strung->size >= GUIDE_BEADS &&
            strung->evidence >= GUIDE_EVIDENCE)
            g_ptr_array_add(guides, guide_from(tracker, i));
    }
    for (guint i = 0; i < guides->len && !g_cancellable_is_cancelled(tracker->cancellable); i++)
        join_beside(tracker, guides->pdata[i]);
}
