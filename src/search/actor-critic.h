#pragma once

#include "search/arena.h"

#include <gsl/gsl_randist.h>

/* The state is the actions so far, with zeros for those to come, and then which step it is. */
#define CB_STATE_SIZE (CB_MAX_SLOTS * (CB_ACTION_SIZE + 1))
#define CB_MAX_STEPS (CB_MAX_SLOTS * CB_MAX_EPISODES)

/* The steps of a batch of episodes, one row each. */
typedef struct {
    guint count;
    guint slots[CB_MAX_STEPS];
    float states[CB_MAX_STEPS][CB_STATE_SIZE], actions[CB_MAX_STEPS][CB_ACTION_SIZE];
    float log_densities[CB_MAX_STEPS], values[CB_MAX_STEPS];
    float advantages[CB_MAX_STEPS], returns[CB_MAX_STEPS];
} CbRollout;

/* An actor, whose actions are Gaussian with a learnt mean and spread, and a critic. It starts with
 * a mean of 0 and a spread of 1. */
typedef struct CbActorCritic CbActorCritic;

CbActorCritic *cb_actor_critic_new(guint32 seed);
void cb_actor_critic_free(CbActorCritic *policy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbActorCritic, cb_actor_critic_free)

/* From their states and slots, fills in the actions, log densities and values of the rows from
 * `first` on. */
void cb_actor_critic_act(CbActorCritic *policy, CbRollout *rollout, guint first, gsl_rng *random);

/* Proximal policy optimisation: several passes up the clipped objective, and the critic's towards
 * the returns. */
void cb_actor_critic_update(CbActorCritic *policy, const CbRollout *rollout);

/* The derivative of min(r A, clip(r) A) by log r, for a ratio r of new to old density. */
float cb_clipped_objective_slope(float ratio, float advantage);
