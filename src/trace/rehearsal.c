#include "trace/rehearsal.h"

#include "agent/tracer.h"

struct CbRehearsal {
    CbAgent *agent;
    CbTracer *tracer;
    GArray *starts;
    guint next_start;
    /* What `next_start` was during each line. */
    GArray *next_start_of_line;
};

CbRehearsal *cb_rehearsal_new(CbAgents *agents, const CbGround *ground, CbStartsKind starts,
                              const GArray *placed, GCancellable *cancellable, GError **error)
{
    g_autoptr(CbRehearsal) rehearsal = g_new0(CbRehearsal, 1);
    rehearsal->tracer = cb_tracer_new(ground->frame, ground->expert);
    rehearsal->next_start_of_line = g_array_new(FALSE, FALSE, sizeof(guint));
    rehearsal->agent = cb_agent_new(agents, ground, 0, cancellable, error);
    if (rehearsal->agent)
        rehearsal->starts = cb_agent_starts(rehearsal->agent, starts, cancellable, error);
    if (rehearsal->starts && placed && starts == CB_STARTS_PLACED)
        g_array_append_vals(rehearsal->starts, placed->data, placed->len);
    return rehearsal->starts ? g_steal_pointer(&rehearsal) : NULL;
}

void cb_rehearsal_free(CbRehearsal *rehearsal)
{
    g_clear_pointer(&rehearsal->agent, cb_agent_free);
    g_clear_pointer(&rehearsal->starts, g_array_unref);
    g_array_unref(rehearsal->next_start_of_line);
    cb_tracer_free(rehearsal->tracer);
    g_free(rehearsal);
}

CbPolicy *cb_rehearsal_policy(const CbRehearsal *rehearsal)
{
    return rehearsal->agent->policy;
}

const CbStep *cb_rehearsal_steps(const CbRehearsal *rehearsal, guint *count)
{
    return cb_tracer_steps(rehearsal->tracer, count);
}

gboolean cb_rehearsal_is_over(const CbRehearsal *rehearsal)
{
    return !cb_tracer_stance(rehearsal->tracer) && rehearsal->next_start >= rehearsal->starts->len;
}

static void take(CbRehearsal *rehearsal, CbDecision prediction, CbDecision move)
{
    guint line = cb_tracer_move(rehearsal->tracer, prediction, move)->line;
    g_array_set_size(rehearsal->next_start_of_line, line + 1);
    g_array_index(rehearsal->next_start_of_line, guint, line) = rehearsal->next_start;
}

gboolean cb_rehearsal_advance(CbRehearsal *rehearsal, GCancellable *cancellable, GError **error)
{
    CbTracer *tracer = rehearsal->tracer;
    while (!cb_tracer_stance(tracer) && !cb_rehearsal_is_over(rehearsal))
        cb_tracer_begin(tracer, g_array_index(rehearsal->starts, CbStart, rehearsal->next_start++));
    if (cb_rehearsal_is_over(rehearsal))
        return TRUE;
    CbPolicy *policy = rehearsal->agent->policy;
    CbDecision decision = {0};
    if (!policy->class->decide(policy, cb_tracer_stance(tracer), cb_tracer_trail(tracer), &decision,
                               cancellable, error))
        return FALSE;
    take(rehearsal, decision, decision);
    return TRUE;
}

/* Returns the step that is forgotten first. */
static CbStep rewind_to(CbRehearsal *rehearsal, guint index)
{
    guint count;
    CbStep step = cb_rehearsal_steps(rehearsal, &count)[index];
    rehearsal->next_start = g_array_index(rehearsal->next_start_of_line, guint, step.line);
    cb_tracer_rewind(rehearsal->tracer, index);
    return step;
}

/* A dragged prediction stands in for the policy's, so iCurb's label follows it. */
static CbSteered move(CbRehearsal *rehearsal, guint index, CbDecision decision)
{
    CbStep old = rewind_to(rehearsal, index);
    gboolean predicts = decision.hand == CB_HAND_PREDICTION;
    take(rehearsal, predicts ? decision : old.prediction, decision);
    return (CbSteered){index, predicts ? index : index + 1};
}

/* The agent is somewhere else because the step before took it there, or because it began there. */
static CbSteered displace(CbRehearsal *rehearsal, const CbStep *steps, guint index, CbPoint to)
{
    if (steps[index].stance.step)
        return move(rehearsal, index - 1, (CbDecision){to, 0, TRUE, CB_HAND_AGENT});
    while (index && steps[index - 1].line == steps[index].line)
        index--;
    CbStart start = rewind_to(rehearsal, index).stance.start;
    start.at = to;
    start.predicted = FALSE;
    cb_tracer_begin(rehearsal->tracer, start);
    return (CbSteered){index, index};
}

static CbSteered place(CbRehearsal *rehearsal, guint index, CbPoint at)
{
    guint count;
    const CbStep *steps = cb_rehearsal_steps(rehearsal, &count);
    index = MIN(index, count);
    while (index && index < count && steps[index].line == steps[index - 1].line)
        index++;
    cb_tracer_rewind(rehearsal->tracer, index);
    g_array_set_size(rehearsal->starts, 0);
    cb_tracer_begin(rehearsal->tracer, cb_start_placed(at));
    return (CbSteered){index, index};
}

CbSteered cb_rehearsal_steer(CbRehearsal *rehearsal, CbSteer steer)
{
    guint count;
    const CbStep *steps = cb_rehearsal_steps(rehearsal, &count);
    if (steer.kind == CB_STEER_PLACE)
        return place(rehearsal, steer.step, steer.move.next);
    if (steer.step >= count)
        return (CbSteered){count, count};
    if (steer.kind == CB_STEER_MOVE)
        return move(rehearsal, steer.step, steer.move);
    if (steer.kind == CB_STEER_DISPLACE)
        return displace(rehearsal, steps, steer.step, steer.move.next);
    rewind_to(rehearsal, steer.step);
    return (CbSteered){steer.step, steer.step};
}
