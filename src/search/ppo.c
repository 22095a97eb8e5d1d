#include "search/actor-critic.h"
#include "search/strategy.h"

/* Curves on different markings hardly affect each other, so later rewards count for little. */
#define DISCOUNT 0.5
#define TRACE_DECAY 0.3
/* Earlier actions are mostly noise to the next, and at full size they would drown the step. */
#define STATE_SCALE 0.05
/* Rewards are scaled by the stage's first gain plus this, which is that of about 25 m. */
#define BASE_GAIN 1e4
#define NO_ROW G_MAXUINT

typedef struct {
    CbActorCritic *policy;
    double scales[CB_MAX_SLOTS];
    CbRollout rollout;
    /* For each row. */
    float rewards[CB_MAX_STEPS];
    guint episodes[CB_MAX_STEPS], next_rows[CB_MAX_STEPS];
} Learner;

static gpointer begin(CbArena *arena, gsl_rng *random)
{
    Learner *learner = g_new0(Learner, 1);
    learner->policy = cb_actor_critic_new(gsl_rng_get(random));
    for (guint i = 0; i < arena->slot_count; i++)
        learner->scales[i] = 1 / (fabs(arena->slots[i].best_gain) + BASE_GAIN);
    return learner;
}

static void end(gpointer state)
{
    cb_actor_critic_free(((Learner *)state)->policy);
    g_free(state);
}

static void add_row(Learner *learner, guint episode, guint slot, guint previous)
{
    CbRollout *rollout = &learner->rollout;
    guint row = rollout->count++;
    float *state = memset(rollout->states[row], 0, sizeof *rollout->states);
    if (previous != NO_ROW) {
        gsize known = (gsize)(slot - 1) * CB_ACTION_SIZE;
        memcpy(state, rollout->states[previous], known * sizeof *state);
        for (int i = 0; i < CB_ACTION_SIZE; i++)
            state[known + i] = STATE_SCALE * rollout->actions[previous][i];
        learner->next_rows[previous] = row;
    }
    state[CB_MAX_SLOTS * CB_ACTION_SIZE + slot] = 1;
    rollout->slots[row] = slot;
    learner->episodes[row] = episode;
    learner->next_rows[row] = NO_ROW;
}

/* The inner loop of the paper's Algorithm 1, for a batch of episodes in step. */
static void play(Learner *learner, CbArena *arena, gsl_rng *random)
{
    CbRollout *rollout = &learner->rollout;
    rollout->count = 0;
    cb_arena_begin_batch(arena, CB_MAX_EPISODES);
    for (guint episode = 0; episode < CB_MAX_EPISODES; episode++)
        add_row(learner, episode, 0, NO_ROW);
    for (guint slot = 0, row = 0; row < rollout->count; slot++) {
        cb_actor_critic_act(learner->policy, rollout, row, random);
        for (guint last = rollout->count; row < last; row++) {
            guint episode = learner->episodes[row];
            CbOutcome outcome = cb_arena_step(arena, episode, slot, rollout->actions[row]);
            learner->rewards[row] = learner->scales[slot] * outcome.reward;
            if (!outcome.stops && slot + 1 < arena->slot_count)
                add_row(learner, episode, slot + 1, row);
        }
    }
}

/* Generalised advantage estimation. */
static void estimate_advantages(Learner *learner)
{
    CbRollout *rollout = &learner->rollout;
    for (guint row = rollout->count; row-- > 0;) {
        guint next = learner->next_rows[row];
        float future =
            next == NO_ROW ? 0 : rollout->values[next] + TRACE_DECAY * rollout->advantages[next];
        rollout->returns[row] = learner->rewards[row] + DISCOUNT * future;
        rollout->advantages[row] = rollout->returns[row] - rollout->values[row];
    }
}

/* Slot by slot, so that a curve which is nearly right still learns beside one that is not. */
static void normalise_advantages(CbRollout *rollout)
{
    for (guint first = 0, last = 0; first < rollout->count; first = last) {
        double sum = 0, squares = 0;
        for (; last < rollout->count && rollout->slots[last] == rollout->slots[first]; last++) {
            sum += rollout->advantages[last];
            squares += pow(rollout->advantages[last], 2);
        }
        double mean = sum / (last - first);
        double spread = sqrt(fmax(squares / (last - first) - mean * mean, 1e-12));
        for (guint row = first; row < last; row++)
            rollout->advantages[row] = (rollout->advantages[row] - mean) / spread;
    }
}

static void run_batch(gpointer state, CbArena *arena, gsl_rng *random)
{
    Learner *learner = state;
    play(learner, arena, random);
    estimate_advantages(learner);
    normalise_advantages(&learner->rollout);
    cb_actor_critic_update(learner->policy, &learner->rollout);
}

const CbStrategy cb_ppo_strategy = {"ppo", CB_MAX_SLOTS, 16, begin, run_batch, end};
