#include "agent/tracer.h"

#include "agent/referee.h"

#define KNOWN_LINE G_MAXUINT

struct CbTracer {
    CbExpert *expert;
    CbTrail *trail;
    GArray *steps;
    guint known_segments;

    /* The line being traced. */
    gboolean tracing;
    CbStance stance;
    CbReferee referee;
    double along;
    guint line, first_segment;
};

CbTracer *cb_tracer_new(CbSize frame, const CbExpert *expert)
{
    CbTracer *tracer = g_new0(CbTracer, 1);
    tracer->expert = expert ? cb_expert_ref(expert) : NULL;
    tracer->trail = cb_trail_new(frame);
    tracer->steps = g_array_new(FALSE, FALSE, sizeof(CbStep));
    tracer->referee = (CbReferee){frame, tracer->trail};
    return tracer;
}

void cb_tracer_free(CbTracer *tracer)
{
    g_clear_pointer(&tracer->expert, cb_expert_unref);
    cb_trail_free(tracer->trail);
    g_array_unref(tracer->steps);
    g_free(tracer);
}

void cb_tracer_add_known(CbTracer *tracer, const CbLines *lines)
{
    g_return_if_fail(!tracer->steps->len && !tracer->tracing);
    for (guint i = 0; i < lines->count; i++) {
        const CbLine *line = lines->items[i];
        for (guint j = 1; j < line->count; j++)
            cb_trail_add(tracer->trail,
                         (CbSegment){line->points[j - 1], line->points[j], KNOWN_LINE});
    }
    tracer->known_segments = cb_trail_count(tracer->trail);
}

static CbStep *last_step(const CbTracer *tracer)
{
    const GArray *steps = tracer->steps;
    return steps->len ? &g_array_index(steps, CbStep, steps->len - 1) : NULL;
}

static void stand_on(CbTracer *tracer, CbStart start)
{
    const CbStep *last = last_step(tracer);
    tracer->tracing = TRUE;
    tracer->stance = (CbStance){start, start.at, start.at, start.heading};
    if (tracer->expert)
        tracer->stance.cursor = cb_expert_follow(tracer->expert, start);
    tracer->referee.tail = start.at;
    tracer->referee.tail_heading = start.heading;
    tracer->referee.length = tracer->along = 0;
    tracer->line = last ? last->line + 1 : 0;
    tracer->first_segment = cb_trail_count(tracer->trail);
}

gboolean cb_tracer_begin(CbTracer *tracer, CbStart start)
{
    if (!isfinite(cb_point_length(start.at)) || !isfinite(cb_point_length(start.heading)))
        return FALSE;
    start.at = cb_point_clamp(start.at, tracer->referee.frame);
    if (start.predicted &&
        isfinite(cb_trail_distance(tracer->trail, start.at, CB_START_CLEARANCE_PX)))
        return FALSE;
    stand_on(tracer, start);
    return TRUE;
}

const CbStance *cb_tracer_stance(const CbTracer *tracer)
{
    return tracer->tracing ? &tracer->stance : NULL;
}

const CbTrail *cb_tracer_trail(const CbTracer *tracer)
{
    return tracer->trail;
}

static void draw(CbTracer *tracer, const CbStep *step)
{
    CbStance *stance = &tracer->stance;
    double length = cb_step_length(step);
    if (tracer->expert)
        stance->cursor = cb_expert_advance(tracer->expert, stance->cursor, stance->at,
                                           step->prediction.next, step->to);
    stance->step++;
    if (length == 0)
        return;
    cb_trail_add(tracer->trail,
                 (CbSegment){stance->at, step->to, step->line, tracer->steps->len - 1});
    stance->heading = cb_point_unit(cb_point_sub(step->to, stance->at));
    stance->previous = stance->at;
    stance->at = step->to;
    if (tracer->referee.length == 0)
        tracer->referee.tail_heading = stance->heading;
    tracer->referee.length += length;
    tracer->along += stance->second_half ? -length : length;
}

/* Returns FALSE if the line has no second half. */
static gboolean turn_round(CbTracer *tracer, const CbStep *step)
{
    CbStance first = tracer->stance;
    CbStart start = first.start;
    CbPoint heading = cb_point_length(start.heading) ? start.heading : tracer->referee.tail_heading;
    if (!start.two_way || first.second_half || step->outcome == CB_STEP_CLOSED_RING ||
        !cb_point_length(heading))
        return FALSE;
    tracer->stance = (CbStance){start, start.at, start.at, cb_point_scale(heading, -1), 0, TRUE};
    if (tracer->expert)
        tracer->stance.cursor = cb_expert_turn_round(tracer->expert, first.cursor);
    tracer->referee.tail = first.at;
    tracer->referee.tail_heading = cb_point_scale(first.heading, -1);
    tracer->along = 0;
    return TRUE;
}

static void end_line(CbTracer *tracer, CbStep *step)
{
    tracer->tracing = FALSE;
    step->erased = step->stance.start.predicted && tracer->referee.length < CB_MIN_LINE_PX;
    if (step->erased)
        cb_trail_truncate(tracer->trail, tracer->first_segment);
}

/* From a start with no heading, the expert goes whichever way the policy sets out. */
static void align_expert(CbTracer *tracer, CbDecision move)
{
    CbStance *stance = &tracer->stance;
    if (!tracer->expert || stance->step || cb_point_length(stance->heading) || move.sure ||
        cb_decision_stops(move))
        return;
    CbStart start = stance->start;
    start.heading = cb_point_sub(move.next, stance->at);
    stance->cursor = cb_expert_follow(tracer->expert, start);
}

const CbStep *cb_tracer_move(CbTracer *tracer, CbDecision prediction, CbDecision move)
{
    g_assert(tracer->tracing);
    align_expert(tracer, move);
    CbStep next = {tracer->stance, prediction, move, .line = tracer->line, .along = tracer->along};
    tracer->referee.steps = (const CbStep *)tracer->steps->data;
    cb_referee_judge(&tracer->referee, &next);
    g_array_append_val(tracer->steps, next);
    CbStep *step = &g_array_index(tracer->steps, CbStep, tracer->steps->len - 1);
    draw(tracer, step);
    if (step->outcome != CB_STEP_MOVED && !turn_round(tracer, step))
        end_line(tracer, step);
    return step;
}

/* The loop is deterministic, so going back is taking the earlier steps again. */
void cb_tracer_rewind(CbTracer *tracer, guint count)
{
    if (count >= tracer->steps->len)
        return;
    g_autoptr(GArray) taken = tracer->steps;
    tracer->steps = g_array_new(FALSE, FALSE, sizeof(CbStep));
    cb_trail_truncate(tracer->trail, tracer->known_segments);
    for (guint i = 0; i <= count; i++) {
        const CbStep *step = &g_array_index(taken, CbStep, i);
        if (i == 0 || step->line != step[-1].line)
            stand_on(tracer, step->stance.start);
        if (i < count)
            cb_tracer_move(tracer, step->prediction, step->move);
    }
}

const CbStep *cb_tracer_steps(const CbTracer *tracer, guint *count)
{
    *count = tracer->steps->len;
    return (const CbStep *)tracer->steps->data;
}

CbLines *cb_tracer_lines(const CbTracer *tracer)
{
    return cb_steps_lines((const CbStep *)tracer->steps->data, tracer->steps->len);
}

gboolean cb_tracer_finish_line(CbTracer *tracer, CbPolicy *policy, GCancellable *cancellable,
                               GError **error)
{
    while (tracer->tracing) {
        CbDecision decision = {0};
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !policy->class->decide(policy, &tracer->stance, tracer->trail, &decision, cancellable,
                                   error))
            return FALSE;
        cb_tracer_move(tracer, decision, decision);
    }
    return TRUE;
}

gboolean cb_tracer_run(CbTracer *tracer, CbPolicy *policy, const GArray *starts,
                       GCancellable *cancellable, GError **error)
{
    g_autoptr(GArray) own = starts ? NULL : policy->class->starts(policy, cancellable, error);
    starts = starts ?: own;
    if (!starts)
        return FALSE;
    for (guint i = 0; i < starts->len; i++)
        if (cb_tracer_begin(tracer, g_array_index(starts, CbStart, i)) &&
            !cb_tracer_finish_line(tracer, policy, cancellable, error))
            return FALSE;
    return TRUE;
}
