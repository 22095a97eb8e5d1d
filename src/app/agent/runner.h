#pragma once

#include "render/agent-senses.h"
#include "trace/rehearsal.h"

/* Works a trace out in a worker, a few milliseconds' worth at a time, so that the window never
 * waits on a policy. */
typedef struct CbRunner CbRunner;

/* What one spell of work found. It is borrowed. */
typedef struct {
    /* The first `kept` steps stay, and these CbStep and CbAppraisal follow them. */
    guint kept;
    GArray *steps, *appraisals;
    /* The step to look at after steering, or -1. */
    int focus;
    gboolean over;
    /* Either may be NULL. After an error, nothing more is done until the next start. */
    CbChannels *channels;
    GError *error;
} CbNews;

typedef void (*CbNewsFunc)(const CbNews *news, gpointer owner);

CbRunner *cb_runner_new(CbNewsFunc report, gpointer owner);

/* Reports nothing more, and frees the runner once its worker has tidied up. */
void cb_runner_close(CbRunner *runner);

/* Drops the trace and begins another, or none if `agents` is NULL. `placed` may be NULL. */
void cb_runner_start(CbRunner *runner, CbAgents *agents, const CbGround *ground,
                     CbStartsKind starts, const GArray *placed);

/* While earlier steering is under way, `steer` applies to the step where that leaves off. */
void cb_runner_steer(CbRunner *runner, CbSteer steer);

/* Asks for this many steps, and for the channels at one of them. */
void cb_runner_want(CbRunner *runner, guint count, guint shown);
