#include "search/arena.h"

#define MIN_PAINTED 1.0

static CbTry evaluate(CbArena *arena, guint episode, const CbActionSpace *space,
                      const float *action)
{
    arena->evaluations++;
    return cb_judge_try(arena->judge, episode, cb_action_space_decode(space, action),
                        space->pinned);
}

CbSlot cb_arena_open_slot(CbArena *arena, CbActionSpace space)
{
    static const float still[CB_ACTION_SIZE];
    cb_judge_begin_batch(arena->judge);
    CbTry try = evaluate(arena, 0, &space, still);
    return (CbSlot){space, try, cb_judge_gain(arena->judge, try.similarity)};
}

void cb_arena_begin_batch(CbArena *arena, guint episodes)
{
    cb_judge_begin_batch(arena->judge);
    arena->iterations += episodes;
    arena->episodes = episodes;
    for (guint i = 0; i < episodes; i++)
        arena->models[i] = arena->judge->accepted;
}

CbOutcome cb_arena_step(CbArena *arena, guint episode, guint slot, const float *action)
{
    CbSlot *place = &arena->slots[slot];
    CbTry try = evaluate(arena, episode, &place->space, action);
    place->tries++;
    arena->recent[arena->steps++ % CB_RECENT_TRIES] = try.stretch;
    if (try.similarity.length < MIN_PAINTED)
        return (CbOutcome){0, TRUE};
    double gain = cb_judge_gain(arena->judge, try.similarity);
    if (gain > place->best_gain) {
        place->best = try;
        place->best_gain = gain;
    }
    CbSimilarity before = arena->models[episode];
    arena->models[episode] = cb_similarity_add(before, try.similarity);
    return (CbOutcome){cb_similarity_value(arena->models[episode]) - cb_similarity_value(before)};
}

double cb_arena_mean_value(const CbArena *arena)
{
    double mean = 0;
    for (guint i = 0; i < arena->episodes; i++)
        mean += cb_similarity_value(arena->models[i]) / arena->episodes;
    return mean;
}

double cb_arena_best_value(const CbArena *arena)
{
    CbSimilarity model = arena->judge->accepted;
    for (guint i = 0; i < arena->slot_count; i++)
        model = cb_similarity_add(model, arena->slots[i].best.similarity);
    return cb_similarity_value(model);
}
