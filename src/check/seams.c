#include "check/survey.h"
#include "edit/snap.h"
#include "geometry/clip.h"

/* How far two halves of a curb may step aside at a seam. It is measured across the curb, since one
 * that meets the seam at a shallow angle is cut at places far apart along it. */
#define MAX_STEP_PX 5
/* How far along the seam the other half is looked for. */
#define PARTNER_PX 40
/* With this many ends on each side of a seam and no partner for any, the patches are not two parts
 * of one picture, whatever their names say. */
#define UNRELATED_ENDS 2
#define EXPECTED_ENDS 256

typedef struct {
    CbPoint point, heading;
    /* It stops short of its own patch's border, and is reported there. */
    gboolean loose;
    /* A line of this patch carries on from it, or has been told to. */
    gboolean taken;
} FarEnd;

/* What the neighbours have near this patch. */
typedef struct {
    CbSegmentIndex *segments;
    /* An entry's `vertex` is its place in `ends`. */
    CbSegmentIndex *end_places;
    GArray *ends;
    /* The sides on which a patch with labels adjoins. */
    CbPixel sides[CB_MAX_NEIGHBOURS];
    guint side_count;
} Beyond;

static void beyond_clear(Beyond *beyond)
{
    cb_segment_index_free(beyond->segments);
    cb_segment_index_free(beyond->end_places);
    g_array_unref(beyond->ends);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Beyond, beyond_clear)

static CbBox frame_box(CbPoint origin, CbSize frame)
{
    return (CbBox){origin, cb_point_add(origin, (CbPoint){frame.rows - 1, frame.cols - 1})};
}

static gboolean passes_near(CbSegmentIndex *segments, CbPoint point, double reach)
{
    const GArray *nearby = cb_segment_index_near(segments, point, point, reach);
    for (guint i = 0; i < nearby->len; i++) {
        CbSegment segment = g_array_index(nearby, CbSegment, i);
        if (cb_segment_distance(segment.a, segment.b, point) <= reach)
            return TRUE;
    }
    return FALSE;
}

/* Whether a point lies right against the outside of a patch. */
static gboolean is_across_seam(CbPoint point, CbPoint origin, CbSize frame)
{
    return cb_box_contains(cb_box_grow(frame_box(origin, frame), CB_TOUCH_PX), point);
}

static gboolean is_unrelated(const CbSurvey *survey, const CbNeighbour *neighbour)
{
    guint own = 0, far = 0;
    for (guint i = 0; i < 2 * neighbour->lines->count; i++) {
        CbPoint point = cb_lines_end_point(neighbour->lines, (CbEnd){i / 2, i % 2 == 0});
        if (!is_across_seam(point, (CbPoint){0, 0}, survey->frame))
            continue;
        if (passes_near(survey->segments, point, PARTNER_PX))
            return FALSE;
        far++;
    }
    for (guint i = 0; i < 2 * survey->lines->count && far >= UNRELATED_ENDS; i++)
        own += is_across_seam(cb_lines_end_point(survey->lines, (CbEnd){i / 2, i % 2 == 0}),
                              neighbour->origin, neighbour->frame);
    return own >= UNRELATED_ENDS;
}

static void add_segments(Beyond *beyond, const CbLine *line, CbBox near)
{
    for (guint span = 0; span < line->span_count; span++) {
        if (!cb_box_intersects(line->spans[span], near))
            continue;
        for (guint i = span * CB_SPAN_SEGMENTS; i < cb_line_span_end(line, span); i++)
            if (cb_box_intersects(cb_box_between(line->points[i], line->points[i + 1]), near))
                cb_segment_index_add(beyond->segments,
                                     (CbSegment){line->points[i], line->points[i + 1]});
    }
}

static void add_neighbour(Beyond *beyond, const CbSurvey *survey, const CbNeighbour *neighbour)
{
    beyond->sides[beyond->side_count++] = neighbour->side;
    CbBox near = cb_box_grow(frame_box((CbPoint){0, 0}, survey->frame), PARTNER_PX);
    for (guint i = 0; i < neighbour->lines->count; i++) {
        const CbLine *line = neighbour->lines->items[i];
        add_segments(beyond, line, near);
        for (int is_start = 0; is_start < 2 && !cb_line_is_ring(line); is_start++) {
            CbPoint point = cb_lines_end_point(neighbour->lines, (CbEnd){i, is_start});
            if (!cb_box_contains(near, point))
                continue;
            FarEnd end = {
                point, cb_line_heading(line, is_start),
                !cb_point_on_border(cb_point_sub(point, neighbour->origin), neighbour->frame),
                passes_near(survey->segments, point, MAX_STEP_PX)};
            cb_segment_index_add(beyond->end_places,
                                 (CbSegment){point, point, .vertex = beyond->ends->len});
            g_array_append_val(beyond->ends, end);
        }
    }
}

/* Whether every patch that a line could carry on into from this point is labelled. */
static gboolean is_known_beyond(const Beyond *beyond, CbSize frame, CbPoint point)
{
    int row = point.row < MAX_STEP_PX ? -1 : point.row > frame.rows - 1 - MAX_STEP_PX;
    int col = point.col < MAX_STEP_PX ? -1 : point.col > frame.cols - 1 - MAX_STEP_PX;
    int known = 0;
    for (guint i = 0; i < beyond->side_count; i++) {
        CbPixel side = beyond->sides[i];
        known += (!side.row || side.row == row) && (!side.col || side.col == col);
    }
    return known == (row && col ? 3 : 1);
}

static gboolean carries_on(CbPoint point, CbPoint heading, const FarEnd *far)
{
    CbPoint across = cb_point_sub(far->point, point);
    return MIN(fabs(cb_point_cross(heading, across)), fabs(cb_point_cross(far->heading, across))) <=
           MAX_STEP_PX;
}

static void report_break(CbSurvey *survey, CbEnd end, FarEnd *partner, double gap)
{
    double position = cb_survey_end_position(survey, end);
    if (!partner) {
        cb_survey_report(survey, CB_PROBLEM_SEAM_BREAK, end.line, position,
                         _("The line does not carry on in the next patch."));
        return;
    }
    partner->taken = TRUE;
    CbPoint meeting = cb_point_clamp(cb_point_round(partner->point), survey->frame);
    cb_problem_offer(cb_survey_report(survey, CB_PROBLEM_SEAM_BREAK, end.line, position,
                                      _("The line carries on %.0f px away in the next patch."),
                                      gap),
                     _("Meet the Next Patch’s Line"),
                     (CbRepair){CB_REPAIR_MOVE_END, .end = end, .point = meeting});
}

static void check_end(CbSurvey *survey, Beyond *beyond, CbEnd end, CbPoint point)
{
    CbPoint heading = cb_line_heading(survey->tracks[end.line].line, end.is_start);
    const GArray *nearby = cb_segment_index_near(beyond->end_places, point, point, PARTNER_PX);
    FarEnd *partner = NULL;
    double least = PARTNER_PX;
    for (guint i = 0; i < nearby->len; i++) {
        FarEnd *far =
            &g_array_index(beyond->ends, FarEnd, g_array_index(nearby, CbSegment, i).vertex);
        double gap = cb_point_distance(point, far->point);
        gboolean on_seam = is_across_seam(far->point, (CbPoint){0, 0}, survey->frame);
        if ((on_seam || far->loose) && carries_on(point, heading, far))
            return;
        if (on_seam && !far->taken && gap <= least) {
            partner = far;
            least = gap;
        }
    }
    report_break(survey, end, partner, least);
}

void cb_check_seams(CbSurvey *survey, const CbNeighbours *neighbours)
{
    gsize expected = MAX(survey->lines->count, EXPECTED_ENDS);
    g_auto(Beyond) beyond = {cb_segment_index_new(PARTNER_PX, expected),
                             cb_segment_index_new(PARTNER_PX, expected),
                             g_array_new(FALSE, FALSE, sizeof(FarEnd))};
    for (guint i = 0; i < neighbours->count; i++)
        if (neighbours->items[i].lines && !is_unrelated(survey, &neighbours->items[i]))
            add_neighbour(&beyond, survey, &neighbours->items[i]);
    for (guint i = 0; i < 2 * survey->lines->count; i++) {
        CbEnd end = {i / 2, i % 2 == 0};
        CbPoint point = cb_lines_end_point(survey->lines, end);
        if (cb_survey_end_is_open(survey, end) && cb_point_on_border(point, survey->frame) &&
            !cb_point_is_outside(point, survey->frame) &&
            is_known_beyond(&beyond, survey->frame, point) &&
            !passes_near(beyond.segments, point, MAX_STEP_PX))
            check_end(survey, &beyond, end, point);
    }
}
