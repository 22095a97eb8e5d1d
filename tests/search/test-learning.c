#include "search/actor-critic.h"
#include "support/support.h"

static double clipped_objective(double log_ratio, double advantage)
{
    double ratio = exp(log_ratio);
    return fmin(ratio * advantage, CLAMP(ratio, 0.8, 1.2) * advantage);
}

static void test_slope_is_the_clipped_objectives(void)
{
    for (int i = -20; i <= 20; i++)
        for (int advantage = -2; advantage <= 2; advantage++) {
            double at = 0.05 * i;
            double slope = (clipped_objective(at + 1e-6, advantage) -
                            clipped_objective(at - 1e-6, advantage)) /
                           2e-6;
            g_assert_cmpfloat_with_epsilon(cb_clipped_objective_slope(exp(at), advantage), slope,
                                           1e-4);
        }
}

/* The best action depends on the state, and so does the reward for it. */
static float reward_of(const CbRollout *rollout, guint row)
{
    float sign = rollout->states[row][0], miss = rollout->actions[row][2] - 1.5f * sign;
    return 2 * sign - miss * miss;
}

static void test_actor_and_critic_learn_from_the_state(void)
{
    g_autoptr(CbActorCritic) policy = cb_actor_critic_new(1);
    g_autofree CbRollout *rollout = g_new0(CbRollout, 1);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    rollout->count = CB_MAX_STEPS;
    for (guint row = 0; row < rollout->count; row++)
        rollout->states[row][0] = row % 2 ? 1 : -1;
    for (int batch = 0; batch < 40; batch++) {
        cb_actor_critic_act(policy, rollout, 0, random);
        for (guint row = 0; row < rollout->count; row++) {
            rollout->returns[row] = reward_of(rollout, row);
            rollout->advantages[row] = rollout->returns[row] - rollout->values[row];
        }
        cb_actor_critic_update(policy, rollout);
    }
    for (guint row = 0; row < rollout->count; row++) {
        float sign = rollout->states[row][0];
        g_assert_cmpfloat_with_epsilon(rollout->actions[row][2], 1.5 * sign, 0.75);
        g_assert_cmpfloat_with_epsilon(rollout->values[row], 2 * sign, 0.3);
    }
    gsl_rng_free(random);
}

static void test_a_unit_of_action_is_one_step(void)
{
    for (int pinned = 0; pinned < 2; pinned++)
        for (int axis = pinned; axis < 4; axis++) {
            CbElement element = {200, 1e6, 2e6, 5, 1, 0.01, 1e-4, 5e-4, -4e-6};
            CbActionSpace space = cb_action_space_about(&element, pinned, 0.02);
            float action[CB_ACTION_SIZE] = {0};
            action[axis] = 1;
            CbProposal proposal = cb_action_space_decode(&space, action);
            double squares = 0;
            for (int u = 0; u < 200; u++)
                squares += pow(
                    cb_xyz_distance(cb_element_pose(&element, u + 0.5).at,
                                    cb_element_pose(&proposal.pivot, u + 0.5 - space.behind).at),
                    2);
            g_assert_cmpfloat_with_epsilon(sqrt(squares / 200), 0.02, 0.001);
            g_assert_true(!pinned || (proposal.pivot.x0 == element.x0 && proposal.behind == 0));
        }
}

static void test_an_episode_stops_on_a_repeated_or_short_curve(void)
{
    CbXyz points[500];
    CbElement line = {.h = 50}, elsewhere = {.h = 50, .y0 = 3};
    cb_element_sample(&line, G_N_ELEMENTS(points), points);
    CbArena arena = {cb_judge_new((CbFitInput){points, G_N_ELEMENTS(points)}), 3};
    for (int i = 0; i < 3; i++)
        arena.slots[i] =
            cb_arena_open_slot(&arena, cb_action_space_about(i < 2 ? &line : &elsewhere, FALSE, 0));
    const float action[CB_ACTION_SIZE] = {0};
    cb_arena_begin_batch(&arena, 2);
    CbOutcome first = cb_arena_step(&arena, 0, 0, action);
    g_assert_false(first.stops);
    g_assert_cmpfloat_with_epsilon(first.reward, 50 / 0.0025, 400);
    g_assert_true(cb_arena_step(&arena, 0, 1, action).stops);
    g_assert_false(cb_arena_step(&arena, 1, 1, action).stops);
    g_assert_true(cb_arena_step(&arena, 1, 2, action).stops);
    cb_judge_free(arena.judge);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/learning/slope", test_slope_is_the_clipped_objectives);
    g_test_add_func("/learning/from-the-state", test_actor_and_critic_learn_from_the_state);
    g_test_add_func("/learning/unit-of-action", test_a_unit_of_action_is_one_step);
    g_test_add_func("/learning/episode-stops", test_an_episode_stops_on_a_repeated_or_short_curve);
    return g_test_run();
}
