#pragma once

#include "agent/appraisal.h"
#include "trace/agents.h"

/* A trace that is worked out a little at a time, and that a person may steer. One thread uses it at
 * a time. */
typedef struct CbRehearsal CbRehearsal;

/* `placed` holds the CbStart for CB_STARTS_PLACED to begin with, or is NULL. */
CbRehearsal *cb_rehearsal_new(CbAgents *agents, const CbGround *ground, CbStartsKind starts,
                              const GArray *placed, GCancellable *cancellable, GError **error);
void cb_rehearsal_free(CbRehearsal *rehearsal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbRehearsal, cb_rehearsal_free)

CbPolicy *cb_rehearsal_policy(const CbRehearsal *rehearsal);

/* Takes one more step, if there is one. */
gboolean cb_rehearsal_advance(CbRehearsal *rehearsal, GCancellable *cancellable, GError **error);
gboolean cb_rehearsal_is_over(const CbRehearsal *rehearsal);

const CbStep *cb_rehearsal_steps(const CbRehearsal *rehearsal, guint *count);

typedef enum {
    /* Step `step` is decided by the policy again. */
    CB_STEER_RESUME,
    /* It makes `move` instead. */
    CB_STEER_MOVE,
    /* It is taken from `move.next` instead of from v. */
    CB_STEER_DISPLACE,
    /* A line begins at `move.next` before the step, or in mid-line after its line, and the starts
       to come are dropped. */
    CB_STEER_PLACE,
} CbSteerKind;

typedef struct {
    CbSteerKind kind;
    guint step;
    CbDecision move;
} CbSteer;

typedef struct {
    /* How many steps are as they were, and the one to look at now. */
    guint kept, focus;
} CbSteered;

/* Changes the trace at one step, and forgets all that followed. */
CbSteered cb_rehearsal_steer(CbRehearsal *rehearsal, CbSteer steer);
