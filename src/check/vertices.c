#include "check/survey.h"
#include "geometry/clip.h"

/* The cosine of 35°: a blunter tip is a corner. */
#define TIP_COSINE 0.819
/* Legs that part by no more than this lie on each other. */
#define FOLD_PX 2
/* The cosine of 100°. A line that has turned further by the far side of a tip is going round the
 * nose of an island, where a spike leaves it carrying on as before. */
#define NOSE_COSINE (-0.174)
/* In a ring of no more vertices, every tip is a corner of the island. */
#define PLAIN_RING_VERTICES 4

static void check_stated_ends(CbSurvey *survey, guint index)
{
    const CbLine *line = survey->lines->items[index];
    if (!line->start_misstated && !line->end_misstated)
        return;
    const char *message = !line->end_misstated ? _("“init_vertex” is not the first point of “seq”.")
                          : !line->start_misstated
                              ? _("“end_vertex” is not the last point of “seq”.")
                              : _("“init_vertex” and “end_vertex” are not the ends of “seq”.");
    double position = cb_survey_end_position(survey, (CbEnd){index, line->start_misstated});
    cb_problem_offer(
        cb_survey_report(survey, CB_PROBLEM_END_MISMATCH, index, position, "%s", message),
        _("Take the Ends from the Line"), (CbRepair){CB_REPAIR_RESTATE_ENDS});
}

static void check_repeats(CbSurvey *survey, guint index)
{
    const CbLine *line = survey->lines->items[index];
    /* A dense sequence repeats its key vertices by definition. */
    if (line->dense || line == survey->tracks[index].line)
        return;
    guint position = 0, repeats = 0;
    for (guint i = 1; i < line->count; i++) {
        repeats = cb_point_equal(line->points[i - 1], line->points[i]) ? repeats + 1 : 0;
        position += repeats == 0;
        if (repeats == 1)
            cb_problem_offer(cb_survey_report(survey, CB_PROBLEM_DOUBLED_VERTEX, index, position,
                                              _("A vertex repeats the one before it.")),
                             _("Remove the Repeats"), (CbRepair){CB_REPAIR_DROP_REPEATS});
    }
}

static gboolean is_sharp(CbPoint before, CbPoint tip, CbPoint after)
{
    CbPoint back = cb_point_sub(before, tip), on = cb_point_sub(after, tip);
    double dot = cb_point_dot(back, on);
    return dot > 0 && dot > TIP_COSINE * cb_point_length(back) * cb_point_length(on);
}

static gboolean is_fold(CbPoint before, CbPoint tip, CbPoint after)
{
    return is_sharp(before, tip, after) && (cb_segment_distance(before, tip, after) <= FOLD_PX ||
                                            cb_segment_distance(after, tip, before) <= FOLD_PX);
}

static gboolean is_spike(const CbLine *line, int tip)
{
    gboolean ring = cb_line_is_ring(line);
    CbPoint before = line->points[tip ? tip - 1 : (int)line->count - 2];
    if (!is_sharp(before, line->points[tip], line->points[tip + 1]))
        return FALSE;
    if (is_fold(before, line->points[tip], line->points[tip + 1]))
        return TRUE;
    if (ring && cb_line_vertex_count(line) <= PLAIN_RING_VERTICES)
        return FALSE;
    CbPoint arriving = cb_line_direction_at(line, ring ? tip - 2 : MAX(tip - 2, 0));
    return cb_point_dot(arriving, cb_line_direction_at(line, tip + 1)) > NOSE_COSINE;
}

/* Widens the cut around a tip, within `limits`, for as long as the line retraces itself. */
static CbStretch spike_extent(const CbLine *line, int tip, CbStretch limits)
{
    CbStretch cut = {tip - 1, tip + 1};
    while (cut.to - cut.from < cb_line_end_position(line)) {
        CbPoint from = cb_line_point_at(line, cut.from), to = cb_line_point_at(line, cut.to);
        if (cut.from > limits.from && is_fold(cb_line_point_at(line, cut.from - 1), from, to))
            cut.from--;
        else if (cut.to < limits.to && (cb_point_equal(from, to) ||
                                        is_fold(from, to, cb_line_point_at(line, cut.to + 1))))
            cut.to++;
        else
            break;
    }
    return cut;
}

static void report_spike(CbSurvey *survey, guint index, int tip, CbStretch cut)
{
    CbTrack *track = &survey->tracks[index];
    int lap = (int)track->line->count - 1;
    for (int segment = (int)cut.from; segment < cut.to; segment++)
        track->in_spike[(segment + lap) % lap] = TRUE;
    if (cut.to - cut.from == lap &&
        cb_point_equal(track->line->points[0], cb_line_last(track->line)))
        track->end_explained[0] = track->end_explained[1] = TRUE;
    CbProblem *problem = cb_point_is_outside(track->line->points[tip], survey->frame)
                             ? cb_survey_report(survey, CB_PROBLEM_OUTSIDE, index, tip,
                                                _("A spike reaches outside the image."))
                             : cb_survey_report(survey, CB_PROBLEM_SPIKE, index, tip,
                                                _("The line darts out and turns straight back."));
    cb_problem_offer(problem, _("Remove the Spike"), (CbRepair){CB_REPAIR_CUT_OUT, cut});
}

static void check_spikes(CbSurvey *survey, guint index)
{
    const CbTrack *track = &survey->tracks[index];
    int lap = (int)track->line->count - 1;
    gboolean ring = cb_line_is_ring(track->line);
    CbStretch limits = {ring ? -lap : 0, ring ? 2 * lap : lap};
    for (int tip = !ring; tip < lap; tip++) {
        if (track->in_spike[tip] || !is_spike(track->line, tip))
            continue;
        CbStretch cut = spike_extent(track->line, tip, limits);
        report_spike(survey, index, tip, cut);
        /* The far foot of a spike is often sharp too. */
        tip = (int)cut.to;
        limits = (CbStretch){cut.to, ring ? MIN(limits.to, cut.from + lap) : lap};
    }
}

static gboolean vertex_is_outside(const CbSurvey *survey, const CbTrack *track, guint vertex)
{
    gboolean in_spike = vertex && track->in_spike[vertex - 1] && track->in_spike[vertex];
    if (!vertex && cb_line_is_ring(track->line))
        in_spike = track->in_spike[0] && track->in_spike[track->line->count - 2];
    return !in_spike && cb_point_is_outside(track->line->points[vertex], survey->frame);
}

static void report_outside(CbSurvey *survey, guint index, guint vertex, gboolean wholly)
{
    CbProblem *problem = cb_survey_report(survey, CB_PROBLEM_OUTSIDE, index, vertex, "%s",
                                          wholly ? _("The whole line is outside the image.")
                                                 : _("The line goes outside the image."));
    cb_problem_offer(problem, wholly ? _("Remove the Line") : _("Clip to the Image"),
                     (CbRepair){CB_REPAIR_CLIP});
}

/* Reports the first vertex of each excursion. */
static void check_outside(CbSurvey *survey, guint index)
{
    const CbTrack *track = &survey->tracks[index];
    const CbLine *line = track->line;
    if (!cb_point_is_outside(line->bounds.min, survey->frame) &&
        !cb_point_is_outside(line->bounds.max, survey->frame))
        return;
    g_autoptr(GPtrArray) inside = cb_line_array_new();
    cb_line_bring_inside(line, survey->frame, inside);
    guint count = cb_line_vertex_count(line);
    gboolean was_outside = cb_line_is_ring(line) && vertex_is_outside(survey, track, count - 1);
    gboolean all_outside = TRUE;
    for (guint i = 0; i < count; i++) {
        gboolean outside = vertex_is_outside(survey, track, i);
        if (outside && !was_outside)
            report_outside(survey, index, i, !inside->len);
        all_outside &= outside;
        was_outside = outside;
    }
    if (all_outside && cb_line_is_ring(line))
        report_outside(survey, index, 0, !inside->len);
}

void cb_check_vertices(CbSurvey *survey, guint line)
{
    CbTrack *track = &survey->tracks[line];
    if (track->line->count < 2) {
        cb_problem_offer(cb_survey_report(survey, CB_PROBLEM_STRAY_LINE, line, 0,
                                          _("The line is a single point.")),
                         _("Remove the Line"), (CbRepair){CB_REPAIR_REMOVE_LINE});
        track->end_explained[0] = track->end_explained[1] = TRUE;
        return;
    }
    check_stated_ends(survey, line);
    check_repeats(survey, line);
    check_spikes(survey, line);
    check_outside(survey, line);
}
