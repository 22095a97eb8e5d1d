#include "check/contacts.h"

#include "geometry/clip.h"

/* A scribble has crossings by the million. The rest are found as these are mended. */
#define MAX_CROSSINGS 10000

typedef struct {
    CbSurvey *survey;
    /* Of the line in hand. */
    GArray *overlaps, *crossings;
    guint crossings_left;
} Search;

static void trace_line(Search *search, guint index)
{
    const CbTrack *track = &search->survey->tracks[index];
    CbSegmentIndex *earlier = search->survey->segments;
    for (guint i = 0; i + 1 < track->line->count; i++) {
        if (track->in_spike[i])
            continue;
        CbSegment segment = {track->line->points[i], track->line->points[i + 1], index, i};
        if (search->crossings->len < search->crossings_left) {
            const GArray *nearby =
                cb_segment_index_near(earlier, segment.a, segment.b, CB_DOUBLE_PX);
            cb_overlaps_extend(search->overlaps, track, segment, nearby);
            cb_crossings_extend(search->crossings, segment, nearby);
        }
        /* Leaving doubles out keeps a pile of copies from being compared in every pair. */
        if (!cb_overlaps_cover(search->overlaps, track, i))
            cb_segment_index_add(earlier, segment);
    }
}

/* Doubles weave across each other, and both cross whatever one of them does. */
static gboolean lies_in_overlap(const GArray *overlaps, const CbTrack *track, double position)
{
    double along = cb_track_along(track, position);
    for (guint i = 0; i < overlaps->len; i++) {
        CbStretch stretch = g_array_index(overlaps, CbOverlap, i).stretch;
        if (along >= cb_track_along(track, stretch.from) - CB_DOUBLE_PX &&
            along <= cb_track_along(track, stretch.to) + CB_DOUBLE_PX)
            return TRUE;
    }
    return FALSE;
}

static void check_line(Search *search, guint index)
{
    CbSurvey *survey = search->survey;
    const CbTrack *track = &survey->tracks[index];
    g_array_set_size(search->overlaps, 0);
    g_array_set_size(search->crossings, 0);
    trace_line(search, index);
    cb_overlaps_report(survey, index, search->overlaps);
    for (guint i = 0; i < search->crossings->len && search->crossings_left; i++) {
        const CbCrossing *crossing = &g_array_index(search->crossings, CbCrossing, i);
        if (lies_in_overlap(search->overlaps, track, crossing->position) ||
            cb_point_is_outside(cb_line_point_at(track->line, crossing->position), survey->frame))
            continue;
        search->crossings_left -= cb_crossing_report(survey, index, crossing);
    }
}

static int longer_first(gconstpointer a, gconstpointer b, gpointer data)
{
    const CbTrack *tracks = data;
    /* Rounded, as a reversed copy sums to a slightly different length. */
    return (int)(lrint(cb_track_length(&tracks[*(const guint *)b])) -
                 lrint(cb_track_length(&tracks[*(const guint *)a])));
}

/* Each line is compared with the longer ones, so of two doubles the shorter is the one to go. */
void cb_check_contacts(CbSurvey *survey)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < survey->lines->count; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, longer_first, survey->tracks);
    g_autoptr(GArray) overlaps = g_array_new(FALSE, FALSE, sizeof(CbOverlap));
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(CbCrossing));
    Search search = {survey, overlaps, crossings, MAX_CROSSINGS};
    for (guint i = 0; i < order->len; i++)
        check_line(&search, g_array_index(order, guint, i));
}
