#pragma once

#include "search/judge.h"

/* The paper's n: the most curves in an episode. */
#define CB_MAX_SLOTS 4
#define CB_RECENT_TRIES 48

/* One step of an episode: the action space of one curve, and the best that was tried in it. */
typedef struct {
    CbActionSpace space;
    CbTry best;
    double best_gain;
    guint tries;
} CbSlot;

/* The environment. Episodes run side by side in batches, so that a policy can act for all of them
 * at once. */
typedef struct {
    CbJudge *judge;
    guint slot_count;
    CbSlot slots[CB_MAX_SLOTS];
    guint64 iterations, evaluations;
    /* A ring, indexed by `steps`. */
    CbProposal recent[CB_RECENT_TRIES];
    guint64 steps;
    /* The model of each episode in the batch, with the accepted curves. */
    guint episodes;
    CbSimilarity models[CB_MAX_EPISODES];
} CbArena;

typedef struct {
    /* The gain in the estimator. */
    double reward;
    /* The curve was too short, or so near an earlier one that too little of it was new. */
    gboolean stops;
} CbOutcome;

/* Scores the space's own element, apart from any episode. */
CbSlot cb_arena_open_slot(CbArena *arena, CbActionSpace space);

void cb_arena_begin_batch(CbArena *arena, guint episodes);
CbOutcome cb_arena_step(CbArena *arena, guint episode, guint slot, const float *action);

/* The estimator, on average over the batch, and with every slot's best. */
double cb_arena_mean_value(const CbArena *arena);
double cb_arena_best_value(const CbArena *arena);
