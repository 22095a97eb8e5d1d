#include "highway/tracker.h"

#define SHORT_RUN 4

#define BRIDGE_HALF_WIDTH 0.2
/* Bounds the work where points cover the ground and every bead has thousands in reach. */
#define MOST_CANDIDATES 24

typedef struct {
    double odds;
    guint a, b;
} Link;

typedef struct {
    CbTracker *tracker;
    double reach, least;
    guint run_beads;
    /* Link, the likeliest first. */
    GSequence *queue;
    GArray *found, *candidates;
} Linker;

static int likeliest_first(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    const Link *a = first, *b = second;
    if (a->odds != b->odds)
        return a->odds > b->odds ? -1 : 1;
    return a->a != b->a ? (a->a > b->a) - (a->a < b->a) : (a->b > b->b) - (a->b < b->b);
}

static double odds_of(Linker *linker, guint a, guint b)
{
    CbTracker *tracker = linker->tracker;
    CbRun first = cb_tracker_run(tracker, a, linker->run_beads);
    CbRun second = cb_tracker_run(tracker, b, linker->run_beads);
    guint lesser = tracker->strung[a].size < tracker->strung[b].size ? a : b;
    return cb_affinity(&first, &second, cb_tracker_clutter(tracker, lesser));
}

static void offer(Linker *linker, Link link)
{
    if (link.odds >= linker->least)
        g_sequence_insert_sorted(linker->queue, g_memdup2(&link, sizeof link), likeliest_first,
                                 NULL);
}

/* Lists the ends that lie ahead, with odds that only rank them: near, in line and long is best. */
static void list_candidates(Linker *linker, guint end, double reach)
{
    const CbTracker *tracker = linker->tracker;
    CbRun run = cb_tracker_run(tracker, end, SHORT_RUN);
    CbXyz outward = cb_run_outward(&run);
    cb_cells_find(tracker->cells, tracker->centres[end], reach, linker->found);
    g_array_set_size(linker->candidates, 0);
    for (guint i = 0; i < linker->found->len; i++) {
        guint other = g_array_index(linker->found, guint, i);
        if (!cb_tracker_can_join(tracker, end, other))
            continue;
        CbXyz to = cb_xyz_sub(tracker->centres[other], tracker->centres[end]);
        double along = cb_xyz_dot(to, outward), across = fabs(to.x * outward.y - to.y * outward.x);
        guint size = tracker->strung[other].size;
        if (run.count > 1 && across > (size > 1 ? along : 0.3 + 0.3 * along))
            continue;
        Link link = {-(hypot(to.x, to.y) + 10 * across) / MIN(size, 8), end, other};
        g_array_append_val(linker->candidates, link);
    }
    g_array_sort_with_data(linker->candidates, likeliest_first, NULL);
}

static void propose(Linker *linker, guint end)
{
    const CbTracker *tracker = linker->tracker;
    guint size = tracker->strung[end].size;
    if (size == 1 && linker->reach > CB_UNBROKEN)
        return;
    /* A scrap of paint says nothing about what lies far off; a longer track may still claim it. */
    double span =
        cb_xyz_plan_distance(tracker->centres[end], tracker->centres[tracker->strung[end].far_end]);
    list_candidates(linker, end, MIN(linker->reach, size > 20 ? INFINITY : 14 + 2 * span));
    for (guint i = 0; i < MIN(linker->candidates->len, MOST_CANDIDATES); i++) {
        guint other = g_array_index(linker->candidates, Link, i).b;
        offer(linker, (Link){odds_of(linker, end, other), end, other});
    }
}

/* A cubic across a gap, as offsets from its chord. */
typedef struct {
    CbXyz from, along;
    double length, rise, slopes[2];
} Bridge;

static Bridge bridge_new(const CbTracker *tracker, Link link)
{
    CbXyz from = tracker->centres[link.a], to = cb_xyz_sub(tracker->centres[link.b], from);
    double length = hypot(to.x, to.y);
    Bridge bridge = {from, {to.x / length, to.y / length, 0}, length, to.z};
    for (guint side = 0; side < 2; side++) {
        CbRun run = cb_tracker_run(tracker, side ? link.b : link.a, SHORT_RUN);
        CbXyz outward = cb_run_outward(&run);
        bridge.slopes[side] = outward.y * bridge.along.x - outward.x * bridge.along.y;
    }
    return bridge;
}

/* How far across the bridge a point lies, from 0 to 1, or NaN if it is not on it. */
static double bridge_share(const Bridge *bridge, CbXyz point)
{
    CbXyz to = cb_xyz_sub(point, bridge->from);
    double t = cb_xyz_dot(to, bridge->along) / bridge->length;
    double bow =
        bridge->length * t * (1 - t) * ((1 - t) * bridge->slopes[0] + t * bridge->slopes[1]);
    double offset = to.y * bridge->along.x - to.x * bridge->along.y;
    gboolean on = t > 0 && t < 1 && fabs(offset - bow) < BRIDGE_HALF_WIDTH &&
                  fabs(to.z - t * bridge->rise) < 0.1;
    return on ? t : NAN;
}

void cb_tracker_bridge(CbTracker *tracker, guint a, guint b, double evidence)
{
    Link link = {evidence, a, b};
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) between = g_array_new(FALSE, FALSE, sizeof(Link));
    Bridge bridge = bridge_new(tracker, link);
    cb_cells_find(tracker->cells,
                  cb_xyz_add(bridge.from, cb_xyz_scale(bridge.along, bridge.length / 2)),
                  bridge.length / 2, found);
    for (guint i = 0; i < found->len; i++) {
        guint near = g_array_index(found, guint, i), far = tracker->strung[near].far_end;
        if (!cb_tracker_can_join(tracker, link.a, near) ||
            !cb_tracker_can_join(tracker, link.b, near))
            continue;
        Link inside = {-bridge_share(&bridge, tracker->centres[near]), near, far};
        if (-inside.odds <= bridge_share(&bridge, tracker->centres[far]))
            g_array_append_val(between, inside);
    }
    g_array_sort_with_data(between, likeliest_first, NULL);
    double reached = 0;
    for (guint i = 0; i < between->len; i++) {
        Link inside = g_array_index(between, Link, i);
        if (-inside.odds <= reached)
            continue;
        cb_tracker_join(tracker, link.a, inside.a, 0);
        link.a = inside.b;
        reached = bridge_share(&bridge, tracker->centres[inside.b]);
    }
    cb_tracker_join(tracker, link.a, link.b, link.odds);
}

static void take(Linker *linker, Link link)
{
    CbTracker *tracker = linker->tracker;
    double promised = link.odds;
    link.odds = odds_of(linker, link.a, link.b);
    if (link.odds < promised - 0.5) {
        offer(linker, link);
        return;
    }
    guint ends[] = {tracker->strung[link.a].far_end, tracker->strung[link.b].far_end};
    guint sizes[] = {tracker->strung[link.a].size, tracker->strung[link.b].size};
    cb_tracker_bridge(tracker, link.a, link.b, link.odds);
    /* The far end of a long track looks no different for what happened at this one. */
    for (guint i = 0; i < 2; i++)
        if (sizes[i] < (linker->reach > CB_UNBROKEN ? 2 * CB_RUN_BEADS : SHORT_RUN))
            propose(linker, ends[i]);
}

void cb_tracker_link(CbTracker *tracker, double reach, double least)
{
    g_autoptr(GSequence) queue = g_sequence_new(g_free);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Link));
    Linker linker = {tracker, reach, least,     reach > CB_UNBROKEN ? CB_RUN_BEADS : SHORT_RUN,
                     queue,   found, candidates};
    for (guint i = 0; i < tracker->count; i++)
        tracker->strung[i].clutter = 0;
    for (guint i = 0; i < tracker->count && !g_cancellable_is_cancelled(tracker->cancellable); i++)
        if (cb_tracker_is_end(tracker, i))
            propose(&linker, i);
    while (!g_sequence_is_empty(queue) && !g_cancellable_is_cancelled(tracker->cancellable)) {
        GSequenceIter *first = g_sequence_get_begin_iter(queue);
        Link link = *(Link *)g_sequence_get(first);
        g_sequence_remove(first);
        if (cb_tracker_can_join(tracker, link.a, link.b))
            take(&linker, link);
    }
}
