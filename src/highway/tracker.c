#include "highway/tracker.h"

#define CLUTTER_RADIUS 6.0
#define LEAST_CLUTTER 0.004
#define RUN_METRES 70.0

CbTracker cb_tracker_new(const GArray *beads, GCancellable *cancellable)
{
    CbTracker tracker = {beads->len, (const CbBead *)beads->data, g_new(CbStrung, beads->len),
                         g_new(CbXyz, beads->len), .cancellable = cancellable};
    for (guint i = 0; i < tracker.count; i++) {
        tracker.strung[i] = (CbStrung){{CB_NO_BEAD, CB_NO_BEAD}, i, 1};
        tracker.centres[i] = tracker.beads[i].at;
    }
    tracker.cells = cb_cells_new(tracker.centres, tracker.count, CLUTTER_RADIUS);
    return tracker;
}

void cb_tracker_clear(CbTracker *tracker)
{
    g_free(tracker->strung);
    g_free(tracker->centres);
    g_clear_pointer(&tracker->cells, cb_cells_free);
}

gboolean cb_tracker_is_end(const CbTracker *tracker, guint bead)
{
    return tracker->strung[bead].neighbours[1] == CB_NO_BEAD &&
           (tracker->with_faint || !tracker->beads[bead].faint);
}

gboolean cb_tracker_can_join(const CbTracker *tracker, guint a, guint b)
{
    return a != b && cb_tracker_is_end(tracker, a) && cb_tracker_is_end(tracker, b) &&
           tracker->strung[a].far_end != b;
}

void cb_tracker_join(CbTracker *tracker, guint a, guint b, double evidence)
{
    CbStrung *first = &tracker->strung[a], *second = &tracker->strung[b];
    guint ends[] = {first->far_end, second->far_end}, size = first->size + second->size;
    evidence += first->evidence + second->evidence;
    first->neighbours[first->neighbours[0] != CB_NO_BEAD] = b;
    second->neighbours[second->neighbours[0] != CB_NO_BEAD] = a;
    for (guint i = 0; i < 2; i++) {
        CbStrung *end = &tracker->strung[ends[i]];
        end->far_end = ends[!i];
        end->size = size;
        end->clutter = size <= 16 && size > 4 ? 0 : end->clutter;
        end->evidence = evidence;
    }
}

static void step(const CbTracker *tracker, guint *previous, guint *bead)
{
    const guint *neighbours = tracker->strung[*bead].neighbours;
    guint next = neighbours[neighbours[0] == *previous];
    *previous = *bead;
    *bead = next;
}

CbRun cb_tracker_run(const CbTracker *tracker, guint end, guint most)
{
    CbRun run = {0};
    double travelled = 0, wanted = 0;
    for (guint previous = CB_NO_BEAD, bead = end;
         bead != CB_NO_BEAD && run.count < most && (travelled < RUN_METRES || run.count < 4);
         step(tracker, &previous, &bead)) {
        if (previous != CB_NO_BEAD)
            travelled += cb_xyz_plan_distance(tracker->centres[previous], tracker->centres[bead]);
        if (travelled >= wanted) {
            run.beads[run.count++] = &tracker->beads[bead];
            wanted = travelled * 1.22;
        }
    }
    return run;
}

GArray *cb_tracker_walk(const CbTracker *tracker, guint end)
{
    GArray *beads = g_array_sized_new(FALSE, FALSE, sizeof(guint), tracker->strung[end].size);
    for (guint previous = CB_NO_BEAD, bead = end; bead != CB_NO_BEAD;
         step(tracker, &previous, &bead))
        g_array_append_val(beads, bead);
    return beads;
}

double cb_tracker_clutter(CbTracker *tracker, guint bead)
{
    CbStrung *strung = &tracker->strung[bead];
    if (strung->clutter > 0)
        return strung->clutter;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    cb_cells_find(tracker->cells, tracker->centres[bead], CLUTTER_RADIUS, found);
    /* Only tracks of about its own size could be taken for it, and long ones are rare. */
    guint others = 0, size = MIN(strung->size, 16);
    for (guint i = 0; i < found->len; i++) {
        guint other = g_array_index(found, guint, i);
        others += cb_tracker_can_join(tracker, bead, other) &&
                  tracker->strung[other].far_end >= other &&
                  2 * tracker->strung[other].size >= size &&
                  (tracker->beads[bead].faint || !tracker->beads[other].faint);
    }
    return strung->clutter =
               LEAST_CLUTTER / sqrt(size) + others / (G_PI * CLUTTER_RADIUS * CLUTTER_RADIUS);
}
