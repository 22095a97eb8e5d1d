#pragma once

#include "agent/step.h"

/* A vertex further than this from every true line is a mistake. */
#define CB_MISTAKE_PX 5
/* So is stopping with more than this much of the line ahead. */
#define CB_EARLY_STOP_PX 10

/* How a step compares with the truth. */
typedef struct {
    /* From where the step ended to the nearest true line, at most CB_ATTENTION_REACH. NAN if there
     * is no truth. */
    float error;
    gboolean corner, mistake;
} CbAppraisal;

/* With no expert, a corner is where the trace itself turns. */
CbAppraisal cb_step_appraise(const CbStep *step, const CbExpert *expert);

typedef enum { CB_VOICE_MODEL, CB_VOICE_ENHANCED, CB_VOICE_ICURB, CB_VOICE_RECORD } CbVoice;

/* One sentence on why the step went where it did. `expert` may be NULL. */
char *cb_step_explain(const CbStep *step, const CbExpert *expert, CbVoice voice);
