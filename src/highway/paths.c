#include "highway/paths.h"

#include "highway/section.h"
#include "highway/spine.h"
#include "highway/tracker.h"

#define DASH_GAP 15.0
#define LEAST_EVIDENCE 25.0
#define SHORTEST_MARKING 10.0
/* A marking with less unbroken paint than this must show itself by several dashes. */
#define SOLID_METRES 8.0
#define FEWEST_DASHES 3
/* Longer lines than this are not stop lines or gantries, wherever they lie. */
#define WIDEST_ROAD 60.0
#define LONGEST_TEXT 70.0
#define FLANK 0.95

typedef struct {
    GArray *path;
    double evidence, length;
    CbChain *spine;
} Track;

static void track_clear(gpointer data)
{
    Track *track = data;
    g_clear_pointer(&track->path, g_array_unref);
    g_clear_pointer(&track->spine, cb_chain_unref);
}

static void string_beads(CbTracker *tracker)
{
    /* With the long strokes out of the way, there is less to confuse the short ones with. */
    cb_tracker_link(tracker, CB_UNBROKEN, 0);
    cb_tracker_link(tracker, CB_UNBROKEN, 0);
    cb_tracker_follow_guides(tracker);
    cb_tracker_link(tracker, DASH_GAP, 2);
    cb_tracker_sow(tracker);
    cb_tracker_link(tracker, DASH_GAP, 1);
    for (guint round = 0; round < 2; round++) {
        cb_tracker_fray(tracker);
        cb_tracker_follow_guides(tracker);
        cb_tracker_link(tracker, CB_LONGEST_GAP, 1);
    }
    cb_tracker_follow_guides(tracker);
    cb_tracker_mend_forks(tracker);
    /* Markings far from the scanner are faint from end to end. */
    tracker->with_faint = TRUE;
    cb_tracker_sow(tracker);
    cb_tracker_link(tracker, DASH_GAP, 2);
    cb_tracker_link(tracker, CB_LONGEST_GAP, 4);
}

static double step_after(const GArray *path, guint index)
{
    return cb_xyz_plan_distance(g_array_index(path, CbXyz, index),
                                g_array_index(path, CbXyz, index + 1));
}

static void reverse(GArray *path)
{
    CbXyz *points = (CbXyz *)path->data;
    for (guint i = 0, j = path->len - 1; i < j; i++, j--) {
        CbXyz kept = points[i];
        points[i] = points[j];
        points[j] = kept;
    }
}

/* The gap between dashes, or between points if there are no dashes. */
static double usual_gap(const GArray *path)
{
    g_autofree double *gaps = g_new(double, path->len);
    guint count = 0;
    double length = 0, open = 0;
    for (guint i = 0; i + 1 < path->len; i++) {
        double step = step_after(path, i);
        length += step;
        if (step > CB_UNBROKEN) {
            open += step;
            gaps[count++] = step;
        }
    }
    return count >= FEWEST_DASHES && open > length / 4 ? cb_quantile(gaps, count, 0.5)
                                                       : CB_UNBROKEN;
}

/* Drops specks from the end that lie further out than the marking's own rhythm would put them. */
static void trim_end(GArray *path, double gap)
{
    double paint = 0;
    for (guint i = path->len - 1; i > 0 && paint < CB_SPECK; i--) {
        double step = step_after(path, i - 1);
        if (step > 1.5 * gap) {
            g_array_set_size(path, i);
            paint = 0;
        } else {
            paint += step;
        }
    }
}

static gboolean looks_like_marking(Track *track)
{
    guint dashes = 1;
    double stroke = 0, longest = 0;
    for (guint i = 0; i + 1 < track->path->len; i++) {
        double step = step_after(track->path, i);
        track->length += step;
        dashes += step > CB_UNBROKEN;
        stroke = step > CB_UNBROKEN ? 0 : stroke + step;
        longest = MAX(longest, stroke);
    }
    return track->length >= SHORTEST_MARKING &&
           (longest >= SOLID_METRES || dashes >= FEWEST_DASHES);
}

/* Whether other paint lies close beside one of a track's beads. */
static gboolean is_flanked(const CbTracker *tracker, const GArray *beads, guint index,
                           GArray *found)
{
    cb_cells_find(tracker->cells, tracker->centres[g_array_index(beads, guint, index)], FLANK,
                  found);
    guint others = 0;
    for (guint i = 0; i < found->len; i++) {
        guint other = g_array_index(found, guint, i);
        gboolean own = FALSE;
        for (guint j = index - MIN(index, 3); j < MIN(beads->len, index + 4); j++)
            own |= g_array_index(beads, guint, j) == other;
        others += !own && !tracker->beads[other].faint;
    }
    return others > 0;
}

/* Strays that touch dashes make some of them look wide, but arrows are far apart as well. Letters
 * line up from word to word, but each has others beside it. */
static gboolean is_writing(const CbTracker *tracker, const GArray *beads, double gap, double length)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    guint symbols = 0, flanked = 0;
    for (guint i = 0; i < beads->len; i++) {
        symbols += tracker->beads[g_array_index(beads, guint, i)].symbol;
        flanked +=
            gap > CB_UNBROKEN && length < LONGEST_TEXT && is_flanked(tracker, beads, i, found);
    }
    return symbols > (gap > DASH_GAP ? 0.5 : 0.9) * beads->len || flanked > 0.7 * beads->len;
}

static void add_track(GArray *tracks, const CbTracker *tracker, guint end)
{
    g_autoptr(GArray) beads = cb_tracker_walk(tracker, end);
    Track track = {g_array_new(FALSE, FALSE, sizeof(CbXyz)), tracker->strung[end].evidence};
    for (guint i = 0; i < beads->len; i++)
        g_array_append_val(track.path, tracker->centres[g_array_index(beads, guint, i)]);
    double gap = usual_gap(track.path);
    trim_end(track.path, gap);
    reverse(track.path);
    trim_end(track.path, gap);
    if (!looks_like_marking(&track) || is_writing(tracker, beads, gap, track.length)) {
        track_clear(&track);
        return;
    }
    const CbXyz *points = (CbXyz *)track.path->data;
    CbXyz chord = cb_xyz_sub(points[track.path->len - 1], points[0]);
    if ((fabs(chord.x) > 0.05 * fabs(chord.y) ? chord.x : chord.y) < 0)
        reverse(track.path);
    track.spine = cb_spine_new(points, NULL, track.path->len);
    g_array_append_val(tracks, track);
}

/* Whether a track only repeats a better one, or lies across it as a stop line or a gantry does. */
static gboolean is_beaten(const Track *track, const Track *better)
{
    const guint probes = 15;
    CbXyz middle = cb_chain_pose(track->spine, track->spine->length / 2).at;
    if (cb_xyz_plan_distance(middle, cb_chain_pose(better->spine, better->spine->length / 2).at) >
        (track->spine->length + better->spine->length) / 2 + DASH_GAP)
        return FALSE;
    guint repeats = 0, crossings = 0;
    for (guint i = 0; i < probes; i++) {
        CbPose pose = cb_chain_pose(track->spine, track->spine->length * i / (probes - 1));
        CbProjection seen = cb_chain_project(better->spine, pose.at);
        double angle = pose.heading - cb_chain_pose(better->spine, seen.station).heading;
        repeats += seen.distance < 0.45;
        crossings += seen.beyond == 0 && fabs(seen.offset) < 4 && fabs(sin(angle)) > 0.8;
    }
    return 2 * repeats > probes ||
           (crossings && track->length < WIDEST_ROAD && better->length > 2 * track->length);
}

static int best_first(gconstpointer first, gconstpointer second)
{
    const Track *a = first, *b = second;
    return (a->evidence < b->evidence) - (a->evidence > b->evidence);
}

GPtrArray *cb_paths_find(const CbXyz *points, guint count, GCancellable *cancellable)
{
    g_autoptr(GArray) beads = cb_beads_gather(points, count);
    if (cb_beads_cover_ground(beads))
        return NULL;
    g_auto(CbTracker) tracker = cb_tracker_new(beads, cancellable);
    string_beads(&tracker);
    g_autoptr(GArray) tracks = g_array_new(FALSE, FALSE, sizeof(Track));
    g_array_set_clear_func(tracks, track_clear);
    for (guint i = 0; i < tracker.count; i++)
        if (cb_tracker_is_end(&tracker, i) && tracker.strung[i].far_end > i &&
            tracker.strung[i].evidence >= LEAST_EVIDENCE)
            add_track(tracks, &tracker, i);
    g_array_sort(tracks, best_first);

    GPtrArray *paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < tracks->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const Track *track = &g_array_index(tracks, Track, i);
        gboolean beaten = FALSE;
        for (guint j = 0; j < i && !beaten; j++)
            beaten = is_beaten(track, &g_array_index(tracks, Track, j));
        if (!beaten)
            g_ptr_array_add(paths, g_array_ref(track->path));
    }
    return paths;
}
