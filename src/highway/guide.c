#include "highway/spine.h"
#include "highway/tracker.h"

#define GUIDE_BEADS 30
#define GUIDE_EVIDENCE 60.0
#define WIDEST_OFFSET 12.0
#define SEARCH_STEP 10.0
#define SAME_OFFSET 0.15
#define SAME_HEIGHT 0.12
#define LINK_EVIDENCE 4.0

/* The end of a track that runs beside the guide. */
typedef struct {
    guint bead;
    CbProjection seen;
    /* Whether it points the way that the guide runs. */
    gboolean forward;
} End;

static gboolean runs_beside(const CbTracker *tracker, const CbChain *guide, End *end)
{
    CbRun run = cb_tracker_run(tracker, end->bead, 3);
    CbProjection inner =
        cb_chain_project_near(guide, run.beads[run.count - 1]->at, end->seen.station);
    double along = end->seen.station - inner.station;
    end->forward = along > 0;
    return end->seen.beyond == 0 && fabs(end->seen.height) < 1 && fabs(along) > 0.5 &&
           fabs(end->seen.offset - inner.offset) < 0.1 + 0.01 * fabs(along);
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
            if (!cb_tracker_is_end(tracker, end.bead) || tracker->strung[end.bead].size < 2)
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

static void join_beside(CbTracker *tracker, const CbChain *guide)
{
    g_autoptr(GArray) ends = ends_beside(tracker, guide);
    for (guint i = 0; i < ends->len; i++) {
        const End *a = &g_array_index(ends, End, i);
        for (guint j = i + 1; a->forward && j < ends->len; j++) {
            const End *b = &g_array_index(ends, End, j);
            double gap = b->seen.station - a->seen.station;
            if (gap > CB_LONGEST_GAP)
                break;
            if (fabs(b->seen.offset - a->seen.offset) > SAME_OFFSET ||
                fabs(b->seen.height - a->seen.height) > SAME_HEIGHT + 0.003 * gap)
                continue;
            if (!b->forward && cb_tracker_can_join(tracker, a->bead, b->bead))
                cb_tracker_bridge(tracker, a->bead, b->bead, LINK_EVIDENCE);
            break;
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
