#include "check/contacts.h"
#include "geometry/clip.h"

/* The cosine of just over 45°, so that a staircase of pixels still runs along its line. */
#define PARALLEL_COSINE 0.7
/* Two doubles part for about this long as they go round a corner. */
#define BRIDGED_PX 4
/* Shorter overlaps are near misses at an end, and shallow crossings or sharp noses elsewhere. */
#define MIN_AT_END_PX 12
#define MIN_MIDWAY_PX 40

/* The stretch of `segment` that `other` runs beside. */
static gboolean find_cover(CbSegment segment, double length, CbSegment other, CbStretch *cover)
{
    CbPoint forward = cb_point_scale(cb_point_sub(segment.b, segment.a), 1 / length);
    CbPoint a = cb_point_sub(other.a, segment.a), b = cb_point_sub(other.b, segment.a);
    double start = cb_point_dot(a, forward), end = cb_point_dot(b, forward);
    if (MAX(start, end) <= 0 || fabs(end - start) < PARALLEL_COSINE * cb_point_distance(a, b))
        return FALSE;
    CbStretch range = {0, 1};
    cb_shares_narrow(&range.from, &range.to, start, end, 0, length);
    cb_shares_narrow(&range.from, &range.to, cb_point_cross(forward, a), cb_point_cross(forward, b),
                     -CB_DOUBLE_PX, CB_DOUBLE_PX);
    double first = CLAMP((start + range.from * (end - start)) / length, 0, 1);
    double second = CLAMP((start + range.to * (end - start)) / length, 0, 1);
    *cover = (CbStretch){segment.vertex + MIN(first, second), segment.vertex + MAX(first, second)};
    return range.from < range.to;
}

static int earlier_first(const void *first, const void *second)
{
    const CbOverlap *a = first, *b = second;
    if (a->stretch.from != b->stretch.from)
        return a->stretch.from < b->stretch.from ? -1 : 1;
    return (a->from_line > b->from_line) - (a->from_line < b->from_line);
}

static double length_between(const CbTrack *track, double from, double to)
{
    return cb_track_along(track, to) - cb_track_along(track, from);
}

/* Merges the overlaps from `first` on with each other, and with the one before. */
static void merge(GArray *overlaps, const CbTrack *track, guint first)
{
    CbOverlap *items = (void *)overlaps->data;
    qsort(items + first, overlaps->len - first, sizeof *items, earlier_first);
    guint count = MAX(first, 1);
    for (guint i = count; i < overlaps->len; i++) {
        CbOverlap *last = &items[count - 1];
        if (length_between(track, last->stretch.to, items[i].stretch.from) > BRIDGED_PX) {
            items[count++] = items[i];
        } else if (items[i].stretch.to > last->stretch.to) {
            last->stretch.to = items[i].stretch.to;
            last->to_line = items[i].to_line;
        }
    }
    g_array_set_size(overlaps, count);
}

void cb_overlaps_extend(GArray *overlaps, const CbTrack *track, CbSegment segment,
                        const GArray *nearby)
{
    guint first = overlaps->len;
    double length = cb_point_distance(segment.a, segment.b);
    for (guint i = 0; i < nearby->len; i++) {
        CbSegment other = g_array_index(nearby, CbSegment, i);
        CbOverlap overlap = {.from_line = other.line, .to_line = other.line};
        if (find_cover(segment, length, other, &overlap.stretch))
            g_array_append_val(overlaps, overlap);
    }
    if (overlaps->len > first)
        merge(overlaps, track, first);
}

static gboolean reaches_start(const CbTrack *track, CbStretch stretch)
{
    return cb_track_along(track, stretch.from) <= BRIDGED_PX;
}

static gboolean reaches_end(const CbTrack *track, CbStretch stretch)
{
    return cb_track_length(track) - cb_track_along(track, stretch.to) <= BRIDGED_PX;
}

static gboolean is_double(const CbTrack *track, CbStretch stretch)
{
    gboolean start = reaches_start(track, stretch), end = reaches_end(track, stretch);
    double length = length_between(track, stretch.from, stretch.to);
    if (start && end)
        return length > MAX(cb_track_length(track) - BRIDGED_PX, cb_track_length(track) / 2) ||
               length >= MIN_AT_END_PX;
    gboolean at_end = (start || end) && !cb_line_is_ring(track->line);
    return length >= (at_end ? MIN_AT_END_PX : MIN_MIDWAY_PX);
}

gboolean cb_overlaps_cover(const GArray *overlaps, const CbTrack *track, guint segment)
{
    if (!overlaps->len)
        return FALSE;
    CbStretch last = g_array_index(overlaps, CbOverlap, overlaps->len - 1).stretch;
    return length_between(track, segment, last.from) <= CB_TOUCH_PX &&
           length_between(track, last.to, segment + 1) <= CB_TOUCH_PX &&
           (reaches_start(track, last) || is_double(track, last));
}

/* Finds the end of `other` that makes an overlap of `line` stop at `position`, if one does. */
static gboolean find_stopping_end(const CbSurvey *survey, guint line, double position, guint other,
                                  CbEnd *end)
{
    CbPoint stop = cb_line_point_at(survey->tracks[line].line, position);
    for (*end = (CbEnd){other, FALSE}; end->is_start <= TRUE; end->is_start++)
        if (cb_survey_end_is_free(survey, *end) &&
            cb_point_distance(stop, cb_lines_end_point(survey->lines, *end)) <= BRIDGED_PX)
            return TRUE;
    return FALSE;
}

static void offer_trim(CbSurvey *survey, CbProblem *problem, CbEnd end, CbOverlap overlap)
{
    double stop = end.is_start ? overlap.stretch.to : overlap.stretch.from;
    CbEnd other;
    cb_survey_explain_end(survey, end);
    if (find_stopping_end(survey, end.line, stop,
                          end.is_start ? overlap.to_line : overlap.from_line, &other))
        cb_survey_offer_join(survey, problem, end, stop, other,
                             cb_survey_end_position(survey, other));
    else
        cb_problem_offer(problem, _("Remove the Doubled Part"),
                         (CbRepair){CB_REPAIR_TRIM, cb_survey_without_tail(survey, end, stop)});
}

static void explain_stopping_ends(CbSurvey *survey, guint line, CbOverlap overlap)
{
    CbEnd end;
    if (find_stopping_end(survey, line, overlap.stretch.from, overlap.from_line, &end))
        cb_survey_explain_end(survey, end);
    if (find_stopping_end(survey, line, overlap.stretch.to, overlap.to_line, &end))
        cb_survey_explain_end(survey, end);
}

static void report(CbSurvey *survey, guint line, CbOverlap overlap)
{
    CbTrack *track = &survey->tracks[line];
    CbStretch stretch = overlap.stretch;
    gboolean start = reaches_start(track, stretch), end = reaches_end(track, stretch);
    double middle = (stretch.from + stretch.to) / 2;
    if (start && end) {
        cb_problem_offer(cb_survey_report(survey, CB_PROBLEM_DOUBLED_LINE, line, middle,
                                          _("The whole line lies on another.")),
                         _("Remove the Duplicate"), (CbRepair){CB_REPAIR_REMOVE_LINE});
        track->end_explained[0] = track->end_explained[1] = TRUE;
        return;
    }
    CbProblem *problem = cb_survey_report(survey, CB_PROBLEM_DOUBLED_LINE, line, middle,
                                          _("The curb is traced twice for %.0f px."),
                                          length_between(track, stretch.from, stretch.to));
    if ((start || end) && !cb_line_is_ring(track->line))
        offer_trim(survey, problem, (CbEnd){line, start}, overlap);
    else
        explain_stopping_ends(survey, line, overlap);
}

void cb_overlaps_report(CbSurvey *survey, guint line, GArray *overlaps)
{
    const CbTrack *track = &survey->tracks[line];
    CbOverlap *items = (void *)overlaps->data;
    guint count = 0;
    for (guint i = 0; i < overlaps->len; i++) {
        if (!is_double(track, items[i].stretch))
            continue;
        gboolean goes_round = count && cb_line_is_ring(track->line) &&
                              reaches_start(track, items[0].stretch) &&
                              reaches_end(track, items[i].stretch);
        if (!goes_round)
            report(survey, line, items[i]);
        items[count++] = items[i];
    }
    g_array_set_size(overlaps, count);
}
