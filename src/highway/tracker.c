#include "highway/tracker.h"

#define CLUTTER_RADIUS 6.0
#define LEAST_CLUTTER 0.004
#define RUN_METRES 70.0
#define MOST_SPECKS 2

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
        end->clutter = size <= 16 && size > 2 ? 0 : end->clutter;
        end->evidence = evidence;
    }
}

void cb_tracker_step(const CbTracker *tracker, guint *previous, guint *bead)
{
    const guint *neighbours = tracker->strung[*bead].neighbours;
    guint next = neighbours[neighbours[0] == *previous];
    *previous = *bead;
    *bead = next;
}

CbRun cb_tracker_run_from(const CbTracker *tracker, guint previous, guint bead, guint most)
{
    CbRun run = {0};
    double travelled = 0, wanted = 0;
    for (; bead != CB_NO_BEAD && run.count < most && (travelled < RUN_METRES || run.count < 4);
         cb_tracker_step(tracker, &previous, &bead)) {
        if (run.count)
            travelled += cb_xyz_plan_distance(tracker->centres[previous], tracker->centres[bead]);
        if (travelled >= wanted) {
            run.beads[run.count++] = &tracker->beads[bead];
            wanted = travelled * 1.22;
        }
    }
    return run;
}

CbRun cb_tracker_run(const CbTracker *tracker, guint end, guint most)
{
    return cb_tracker_run_from(tracker, CB_NO_BEAD, end, most);
}

GArray *cb_tracker_walk(const CbTracker *tracker, guint end)
{
    GArray *beads = g_array_sized_new(FALSE, FALSE, sizeof(guint), tracker->strung[end].size);
    for (guint previous = CB_NO_BEAD, bead = end; bead != CB_NO_BEAD;
         cb_tracker_step(tracker, &previous, &bead))
        g_array_append_val(beads, bead);
    return beads;
}

static void unlink_from(CbStrung *strung, guint neighbour)
{
    strung->neighbours[0] = strung->neighbours[strung->neighbours[0] == neighbour];
    strung->neighbours[1] = CB_NO_BEAD;
}

void cb_tracker_cut(CbTracker *tracker, guint a, guint b)
{
    guint end = b, size = 0;
    for (guint bead = a; bead != CB_NO_BEAD; size++)
        cb_tracker_step(tracker, &end, &bead);
    CbStrung *strung = tracker->strung, whole = strung[end];
    unlink_from(&strung[a], b);
    unlink_from(&strung[b], a);
    guint ends[] = {end, a, b, whole.far_end};
    for (guint i = 0; i < 4; i++) {
        CbStrung *one = &strung[ends[i]];
        one->far_end = ends[i ^ 1];
        one->size = i < 2 ? size : whole.size - size;
        one->evidence = whole.evidence * (one->size - 1) / (whole.size - 1);
    }
}

/* Returns the track's new end, or CB_NO_BEAD if it has no speck there. */
static guint cut_speck(CbTracker *tracker, guint end)
{
    guint previous = CB_NO_BEAD, bead = end;
    for (guint size = 1; size + 3 <= tracker->strung[end].size; size++) {
        cb_tracker_step(tracker, &previous, &bead);
        if (cb_xyz_plan_distance(tracker->centres[previous], tracker->centres[bead]) >
            CB_UNBROKEN) {
            cb_tracker_cut(tracker, previous, bead);
            return bead;
        }
        if (cb_xyz_plan_distance(tracker->centres[end], tracker->centres[bead]) > CB_SPECK)
            break;
    }
    return CB_NO_BEAD;
}

void cb_tracker_fray(CbTracker *tracker)
{
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < tracker->count; i++)
        if (cb_tracker_is_end(tracker, i) && tracker->strung[i].size > 3)
            g_array_append_val(ends, i);
    for (guint i = 0; i < ends->len; i++) {
        guint end = g_array_index(ends, guint, i);
        for (guint specks = 0; specks < MOST_SPECKS && end != CB_NO_BEAD; specks++)
            end = cut_speck(tracker, end);
    }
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
    return strung->clutter = LEAST_CLUTTER / (size > 2 ? 2 + size : size) +
                             others / (G_PI * CLUTTER_RADIUS * CLUTTER_RADIUS);
}
