#include "search/actor-critic.h"

#include "nn/adam.h"
#include "nn/mlp.h"

#define HIDDEN 24
#define PASSES 4
#define CLIP 0.2f
#define ACTOR_RATE 0.01f
#define SPREAD_RATE 0.05f
#define CRITIC_RATE 0.01f
#define INITIAL_GAIN 0.01f

struct CbActorCritic {
    CbMlp *actor, *critic;
    float log_spreads[CB_MAX_SLOTS][CB_ACTION_SIZE];
    CbAdam *actor_adam, *critic_adam, *spread_adam;
};

CbActorCritic *cb_actor_critic_new(guint32 seed)
{
    CbActorCritic *policy = g_new0(CbActorCritic, 1);
    policy->actor =
        cb_mlp_new((const int[]){CB_STATE_SIZE, HIDDEN, CB_ACTION_SIZE}, 2, INITIAL_GAIN, seed);
    policy->critic = cb_mlp_new((const int[]){CB_STATE_SIZE, HIDDEN, 1}, 2, INITIAL_GAIN, ~seed);
    policy->actor_adam = cb_adam_new(policy->actor->count);
    policy->critic_adam = cb_adam_new(policy->critic->count);
    policy->spread_adam = cb_adam_new(sizeof policy->log_spreads / sizeof(float));
    return policy;
}

void cb_actor_critic_free(CbActorCritic *policy)
{
    cb_mlp_free(policy->actor);
    cb_mlp_free(policy->critic);
    cb_adam_free(policy->actor_adam);
    cb_adam_free(policy->critic_adam);
    cb_adam_free(policy->spread_adam);
    g_free(policy);
}

typedef struct {
    float values[CB_MAX_SLOTS][CB_ACTION_SIZE];
} Spreads;

static Spreads spreads_of(const CbActorCritic *policy)
{
    Spreads spreads;
    for (int slot = 0; slot < CB_MAX_SLOTS; slot++)
        for (int i = 0; i < CB_ACTION_SIZE; i++)
            spreads.values[slot][i] = expf(policy->log_spreads[slot][i]);
    return spreads;
}

/* Of an action that is `deviations` spreads from the mean, up to a constant. */
static float log_density(const float *deviations, const float *log_spreads)
{
    float sum = 0;
    for (int i = 0; i < CB_ACTION_SIZE; i++)
        sum -= 0.5f * deviations[i] * deviations[i] + log_spreads[i];
    return sum;
}

void cb_actor_critic_act(CbActorCritic *policy, CbRollout *rollout, guint first, gsl_rng *random)
{
    int count = rollout->count - first;
    const float *means = cb_mlp_forward(policy->actor, rollout->states[first], count);
    memcpy(&rollout->values[first], cb_mlp_forward(policy->critic, rollout->states[first], count),
           count * sizeof(float));
    Spreads spreads = spreads_of(policy);
    for (guint row = first; row < rollout->count; row++, means += CB_ACTION_SIZE) {
        guint slot = rollout->slots[row];
        float deviations[CB_ACTION_SIZE];
        for (int i = 0; i < CB_ACTION_SIZE; i++) {
            deviations[i] = gsl_ran_gaussian_ziggurat(random, 1);
            rollout->actions[row][i] = means[i] + deviations[i] * spreads.values[slot][i];
        }
        rollout->log_densities[row] = log_density(deviations, policy->log_spreads[slot]);
    }
}

float cb_clipped_objective_slope(float ratio, float advantage)
{
    return (advantage > 0 ? ratio > 1 + CLIP : ratio < 1 - CLIP) ? 0 : ratio * advantage;
}

static void update_actor(CbActorCritic *policy, const CbRollout *rollout)
{
    const float *means = cb_mlp_forward(policy->actor, rollout->states[0], rollout->count);
    float by_mean[CB_MAX_STEPS][CB_ACTION_SIZE], by_spread[CB_MAX_SLOTS][CB_ACTION_SIZE] = {0};
    Spreads spreads = spreads_of(policy);
    for (guint row = 0; row < rollout->count; row++, means += CB_ACTION_SIZE) {
        guint slot = rollout->slots[row];
        float deviations[CB_ACTION_SIZE];
        for (int i = 0; i < CB_ACTION_SIZE; i++)
            deviations[i] = (rollout->actions[row][i] - means[i]) / spreads.values[slot][i];
        float ratio =
            expf(log_density(deviations, policy->log_spreads[slot]) - rollout->log_densities[row]);
        float loss = -cb_clipped_objective_slope(ratio, rollout->advantages[row]) / rollout->count;
        for (int i = 0; i < CB_ACTION_SIZE; i++) {
            by_mean[row][i] = loss * deviations[i] / spreads.values[slot][i];
            by_spread[slot][i] += loss * (deviations[i] * deviations[i] - 1);
        }
    }
    cb_mlp_backward(policy->actor, by_mean[0]);
    cb_adam_step(policy->actor_adam, policy->actor->parameters, policy->actor->gradients,
                 ACTOR_RATE);
    cb_adam_step(policy->spread_adam, policy->log_spreads[0], by_spread[0], SPREAD_RATE);
}

static void update_critic(CbActorCritic *policy, const CbRollout *rollout)
{
    const float *values = cb_mlp_forward(policy->critic, rollout->states[0], rollout->count);
    float slopes[CB_MAX_STEPS];
    for (guint row = 0; row < rollout->count; row++)
        slopes[row] = (values[row] - rollout->returns[row]) / rollout->count;
    cb_mlp_backward(policy->critic, slopes);
    cb_adam_step(policy->critic_adam, policy->critic->parameters, policy->critic->gradients,
                 CRITIC_RATE);
}

void cb_actor_critic_update(CbActorCritic *policy, const CbRollout *rollout)
{
    for (int pass = 0; pass < PASSES; pass++) {
        update_actor(policy, rollout);
        update_critic(policy, rollout);
    }
}
