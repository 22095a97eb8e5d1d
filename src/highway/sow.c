#include "highway/tracker.h"

#define ROW_BEADS 7
#define LONGEST_STEP 16.0
#define NEIGHBOURS 8
#define LEAST_ODDS 3.0

typedef struct {
    guint beads[ROW_BEADS];
    double odds;
} Row;

static gboolean is_alone(const CbTracker *tracker, guint bead)
{
    return cb_tracker_is_end(tracker, bead) && tracker->strung[bead].size == 1;
}

static CbRun run_behind(const CbTracker *tracker, const Row *row, guint count)
{
    CbRun run = {count};
    for (guint i = 0; i < count; i++)
        run.beads[i] = &tracker->beads[row->beads[count - 1 - i]];
    return run;
}

/* The nearest lone bead that is about in line with the row's last ones, up to `reach` ahead. */
static guint next_in_row(const CbTracker *tracker, const Row *row, guint count, double reach,
                         GArray *found)
{
    CbRun run = run_behind(tracker, row, count);
    CbXyz last = run.beads[0]->at, ahead = cb_run_outward(&run);
    cb_cells_find(tracker->cells, cb_xyz_add(last, cb_xyz_scale(ahead, reach / 2)), reach / 2,
                  found);
    guint best = CB_NO_BEAD;
    double least = INFINITY;
    for (guint i = 0; i < found->len; i++) {
        guint bead = g_array_index(found, guint, i);
        CbXyz to = cb_xyz_sub(tracker->centres[bead], last);
        double along = cb_xyz_dot(to, ahead), across = fabs(to.x * ahead.y - to.y * ahead.x);
        if (along > 0.3 && across < 0.08 + along * (0.04 + 0.008 * along) &&
            along + 10 * across < least && is_alone(tracker, bead)) {
            least = along + 10 * across;
            best = bead;
        }
    }
    return best;
}

static Row grow_row(CbTracker *tracker, guint first, guint second, GArray *found)
{
    Row row = {{first, second}, -INFINITY};
    /* Dashes that are known only by their ends are up to four times as far apart as long. */
    double step = cb_xyz_plan_distance(tracker->centres[first], tracker->centres[second]);
    double reach = MIN(LONGEST_STEP, (tracker->with_faint ? 2.2 : 4.2) * step);
    for (guint i = 2; i < ROW_BEADS; i++)
        if ((row.beads[i] = next_in_row(tracker, &row, i, reach, found)) == CB_NO_BEAD)
            return row;
    row.odds = 0;
    for (guint i = 1; i < ROW_BEADS; i++) {
        CbRun behind = run_behind(tracker, &row, i), next = {1, {&tracker->beads[row.beads[i]]}};
        row.odds += cb_affinity(&behind, &next, cb_tracker_clutter(tracker, row.beads[i]));
    }
    return row;
}

/* Fills `nearest` with the lone beads around one, and returns how many. */
static guint find_neighbours(const CbTracker *tracker, guint bead, GArray *found, guint *nearest)
{
    double distances[NEIGHBOURS];
    guint count = 0;
    for (guint part = 4; part > 0 && count < NEIGHBOURS; part /= 4) {
        cb_cells_find(tracker->cells, tracker->centres[bead], LONGEST_STEP / part, found);
        count = 0;
        for (guint i = 0; i < found->len; i++) {
            guint other = g_array_index(found, guint, i);
            double distance = cb_xyz_plan_distance(tracker->centres[bead], tracker->centres[other]);
            if (distance < 0.3 || !is_alone(tracker, other) ||
                (count == NEIGHBOURS && distance >= distances[count - 1]))
                continue;
            guint slot = count < NEIGHBOURS ? count++ : count - 1;
            for (; slot > 0 && distances[slot - 1] > distance; slot--) {
                distances[slot] = distances[slot - 1];
                nearest[slot] = nearest[slot - 1];
            }
            distances[slot] = distance;
            nearest[slot] = other;
        }
    }
    return count;
}

static int likeliest_first(gconstpointer first, gconstpointer second)
{
    const Row *a = first, *b = second;
    return (a->odds < b->odds) - (a->odds > b->odds);
}

static void plant(CbTracker *tracker, const Row *row)
{
    for (guint i = 0; i < ROW_BEADS; i++) {
        if (!is_alone(tracker, row->beads[i]))
            return;
        for (guint j = 0; j < i; j++)
            if (row->beads[j] == row->beads[i])
                return;
    }
    for (guint i = 1; i < ROW_BEADS; i++)
        cb_tracker_join(tracker, row->beads[i - 1], row->beads[i], row->odds / (ROW_BEADS - 1));
}

void cb_tracker_sow(CbTracker *tracker)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < tracker->count; i++)
        tracker->strung[i].clutter = 0;
    for (guint i = 0; i < tracker->count && !g_cancellable_is_cancelled(tracker->cancellable);
         i++) {
        guint nearest[NEIGHBOURS];
        guint count = is_alone(tracker, i) ? find_neighbours(tracker, i, found, nearest) : 0;
        for (guint j = 0; j < count; j++) {
            Row row = grow_row(tracker, i, nearest[j], found);
            if (row.odds >= LEAST_ODDS)
                g_array_append_val(rows, row);
        }
    }
    g_array_sort(rows, likeliest_first);
    for (guint i = 0; i < rows->len; i++)
        plant(tracker, &g_array_index(rows, Row, i));
}
