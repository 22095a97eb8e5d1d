#pragma once

#include "agent/policy.h"

/* Every outcome but the first ends the line, or the first half of a two-way line. */
typedef enum {
    CB_STEP_MOVED,
    CB_STEP_STOPPED,
    CB_STEP_AT_BORDER,
    CB_STEP_CLOSED_RING,
    CB_STEP_MET_TRAIL,
    CB_STEP_STUCK,
    CB_STEP_OVER_LIMIT,
} CbOutcome;

/* One step as it was taken. A trace is the list of its steps. */
typedef struct {
    CbStance stance;
    /* What the policy said, and what the loop was told to do. */
    CbDecision prediction, move;
    /* Where the agent then stood. */
    CbPoint to;
    CbOutcome outcome;
    /* Counts the starts that were traced from, from 0. */
    guint line;
    /* How far v is along the line from the start; negative on the second half. */
    double along;
    /* This step ended a line from a predicted start that stayed too short, and so erased it. */
    gboolean erased;
} CbStep;

static inline double cb_step_length(const CbStep *step)
{
    return cb_point_distance(step->stance.at, step->to);
}

/* Where the agent is once `taken` of a trace's `count` steps have been taken. */
static inline CbPoint cb_steps_agent_at(const CbStep *steps, guint count, guint taken)
{
    if (taken < count)
        return steps[taken].stance.at;
    return count ? steps[count - 1].to : (CbPoint){0, 0};
}

/* The lines that the first `count` steps of a trace drew. */
CbLines *cb_steps_lines(const CbStep *steps, guint count);
