#include "search/strategy.h"

/* Draws as ppo does before it has learnt anything, so the difference between them is learning. */
static void run_batch(gpointer state G_GNUC_UNUSED, CbArena *arena, gsl_rng *random)
{
    cb_arena_begin_batch(arena, CB_MAX_EPISODES);
    for (guint episode = 0; episode < CB_MAX_EPISODES; episode++)
        for (guint slot = 0; slot < arena->slot_count; slot++) {
            float action[CB_ACTION_SIZE];
            for (int i = 0; i < CB_ACTION_SIZE; i++)
                action[i] = gsl_ran_gaussian_ziggurat(random, 1);
            if (cb_arena_step(arena, episode, slot, action).stops)
                break;
        }
}

const CbStrategy cb_random_strategy = {"random", CB_MAX_SLOTS, 16, NULL, run_batch, g_free};
