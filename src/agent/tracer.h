#pragma once

#include "agent/step.h"

/* A predicted start is dropped this near to the trail, or if its line stays shorter than this. */
#define CB_START_CLEARANCE_PX 10
#define CB_MIN_LINE_PX 30

/* The one tracing loop. It holds the trail and the steps taken, and no policy: each step is decided
 * outside and handed in. One thread uses it at a time. */
typedef struct CbTracer CbTracer;

/* With an expert, which may be NULL, each stance has a cursor on the true line being followed. */
CbTracer *cb_tracer_new(CbSize frame, const CbExpert *expert);
void cb_tracer_free(CbTracer *tracer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbTracer, cb_tracer_free)

/* Puts lines that exist already on the trail, before the first step. They are not in the result. */
void cb_tracer_add_known(CbTracer *tracer, const CbLines *lines);

/* Begins a line, leaving any unfinished one as it is. Returns FALSE if the start is dropped. */
gboolean cb_tracer_begin(CbTracer *tracer, CbStart start);

/* NULL between lines. */
const CbStance *cb_tracer_stance(const CbTracer *tracer);
const CbTrail *cb_tracer_trail(const CbTracer *tracer);

/* Takes one step from the stance. `move` is the prediction, unless the caller overrides it. The
 * result is valid until the tracer next changes. */
const CbStep *cb_tracer_move(CbTracer *tracer, CbDecision prediction, CbDecision move);

/* Goes back to the stance of step `count`, forgetting that step and those after it. */
void cb_tracer_rewind(CbTracer *tracer, guint count);

const CbStep *cb_tracer_steps(const CbTracer *tracer, guint *count);
CbLines *cb_tracer_lines(const CbTracer *tracer);

/* Lets a policy finish the line that has been begun. */
gboolean cb_tracer_finish_line(CbTracer *tracer, CbPolicy *policy, GCancellable *cancellable,
                               GError **error);

/* Lets a policy trace from each CbStart in turn, or from its own if `starts` is NULL. */
gboolean cb_tracer_run(CbTracer *tracer, CbPolicy *policy, const GArray *starts,
                       GCancellable *cancellable, GError **error);
