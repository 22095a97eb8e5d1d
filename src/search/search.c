#include "search/search.h"

#include "search/join.h"
#include "search/seeds.h"
#include "search/strategy.h"
#include "search/track.h"

#define MAX_HISTORY 1024
/* With fewer tries a stage says nothing of a slot: earlier ones ended most of its episodes. */
#define MIN_STAGE_TRIES 200
#define PROGRESS_STEPS 1000

struct CbSearch {
    const CbStrategy *strategy;
    gsl_rng *random;
    CbSower *seeds;
    CbArena arena;
    /* One for each slot. */
    CbTrack *tracks[CB_MAX_SLOTS];
    /* CbChain, complete. */
    GPtrArray *chains;
    gpointer stage;
    guint64 batches;
    /* A sample is kept for every `history_stride` batches. */
    GArray *history;
    guint64 history_stride;
    CbRewardSample reward;
};

static const CbStrategy *const strategies[] = {
    [CB_SEARCH_PPO] = &cb_ppo_strategy,
    [CB_SEARCH_CUCKOO] = &cb_cuckoo_strategy,
    [CB_SEARCH_RANDOM] = &cb_random_strategy,
};

const char *cb_search_method_name(CbSearchMethod method)
{
    return strategies[method]->name;
}

/* New markings are taken up only when those in hand are complete, so that two tracks never race
 * for one marking. With none left, there are no slots. */
static void begin_stage(CbSearch *search)
{
    CbArena *arena = &search->arena;
    if (!arena->slot_count) {
        CbElement seeds[CB_MAX_SLOTS];
        arena->slot_count =
            cb_sower_take(search->seeds, arena->judge, search->strategy->max_slots, seeds);
        for (guint i = 0; i < arena->slot_count; i++)
            search->tracks[i] = cb_track_new(&seeds[i]);
    }
    for (guint i = 0; i < arena->slot_count; i++)
        arena->slots[i] = cb_arena_open_slot(arena, cb_track_space(search->tracks[i]));
    if (search->strategy->begin)
        search->stage = search->strategy->begin(arena, search->random);
}

/* Returns FALSE if the track is complete. */
static gboolean review_track(CbSearch *search, CbTrack *track, const CbSlot *slot)
{
    CbJudge *judge = search->arena.judge;
    if (slot->tries < MIN_STAGE_TRIES || !cb_track_improve(track, judge, slot))
        return TRUE;
    /* Scored again, as another track may just have been given some of the same centres. */
    CbSlot last = cb_arena_open_slot(
        &search->arena, cb_action_space_about(&track->candidate, slot->space.pinned, 0));
    if (!slot->space.pinned)
        cb_judge_mark_last_try(judge, search->seeds->spent);
    return cb_track_settle(track, judge, &last.best);
}

static void end_stage(CbSearch *search)
{
    CbArena *arena = &search->arena;
    g_clear_pointer(&search->stage, search->strategy->end);
    guint kept = 0;
    for (guint i = 0; i < arena->slot_count; i++) {
        CbTrack *track = search->tracks[i];
        if (review_track(search, track, &arena->slots[i])) {
            search->tracks[kept++] = track;
            continue;
        }
        g_autoptr(CbChain) chain = cb_track_chain(track, NULL);
        if (chain)
            cb_chains_add_joined(search->chains, chain);
        cb_track_free(track);
    }
    arena->slot_count = kept;
}

CbSearch *cb_search_new(CbSearchMethod method, CbFitInput input, guint32 seed)
{
    CbSearch *search = g_new0(CbSearch, 1);
    search->strategy = strategies[method];
    search->random = gsl_rng_alloc(gsl_rng_taus2);
    /* GSL would make 0 the same as 1. */
    gsl_rng_set(search->random, (guint32)(seed * 2654435761U + 0x9E3779B9U));
    search->arena.judge = cb_judge_new(input);
    search->seeds = cb_sower_new(search->arena.judge, search->random);
    search->chains = g_ptr_array_new_with_free_func((GDestroyNotify)cb_chain_unref);
    search->history = g_array_new(FALSE, FALSE, sizeof(CbRewardSample));
    search->history_stride = 1;
    begin_stage(search);
    return search;
}

void cb_search_free(CbSearch *search)
{
    g_clear_pointer(&search->stage, search->strategy->end);
    for (guint i = 0; i < search->arena.slot_count; i++)
        cb_track_free(search->tracks[i]);
    g_array_unref(search->history);
    g_ptr_array_unref(search->chains);
    cb_sower_free(search->seeds);
    cb_judge_free(search->arena.judge);
    gsl_rng_free(search->random);
    g_free(search);
}

static void record_reward(CbSearch *search)
{
    const CbArena *arena = &search->arena;
    search->reward =
        (CbRewardSample){arena->iterations, cb_arena_best_value(arena), cb_arena_mean_value(arena)};
    if (search->batches % search->history_stride)
        return;
    GArray *history = search->history;
    if (history->len == MAX_HISTORY) {
        for (gsize i = 0; i < MAX_HISTORY / 2; i++)
            g_array_index(history, CbRewardSample, i) =
                g_array_index(history, CbRewardSample, 2 * i);
        g_array_set_size(history, MAX_HISTORY / 2);
        search->history_stride *= 2;
    }
    g_array_append_val(history, search->reward);
}

gboolean cb_search_advance(CbSearch *search, guint64 iterations)
{
    CbArena *arena = &search->arena;
    for (guint64 start = arena->iterations;
         arena->slot_count && arena->iterations - start < iterations;) {
        search->strategy->run_batch(search->stage, arena, search->random);
        record_reward(search);
        if (++search->batches % search->strategy->stage_batches == 0) {
            end_stage(search);
            begin_stage(search);
        }
    }
    return arena->slot_count > 0;
}

CbSearchProgress cb_search_progress(const CbSearch *search)
{
    const CbArena *arena = &search->arena;
    return (CbSearchProgress){arena->iterations, arena->evaluations, search->reward,
                              (double)arena->judge->claimed / MAX(arena->judge->centres->count, 1),
                              !arena->slot_count};
}

static CbFit *collect(const CbSearch *search, gboolean with_candidates)
{
    g_autoptr(GPtrArray) chains = g_ptr_array_new_with_free_func((GDestroyNotify)cb_chain_unref);
    for (guint i = 0; i < search->chains->len; i++)
        g_ptr_array_add(chains, cb_chain_ref(search->chains->pdata[i]));
    for (guint i = 0; i < search->arena.slot_count; i++) {
        g_autoptr(CbChain) chain = cb_track_chain(
            search->tracks[i], with_candidates ? &search->arena.slots[i].best : NULL);
        if (chain)
            cb_chains_add_joined(chains, chain);
    }
    cb_chains_remove_crossing(chains);
    return cb_fit_new(search->strategy->name, (CbChain **)chains->pdata, chains->len);
}

CbFit *cb_search_result(const CbSearch *search)
{
    return collect(search, TRUE);
}

static void add_stretch(GArray *elements, const CbProposal *stretch)
{
    CbElement element = cb_proposal_element(stretch);
    if (element.h > 0)
        g_array_append_val(elements, element);
}

CbSearchSnapshot *cb_search_snapshot(const CbSearch *search)
{
    const CbArena *arena = &search->arena;
    CbSearchSnapshot *snapshot = g_new(CbSearchSnapshot, 1);
    *snapshot = (CbSearchSnapshot){cb_search_progress(search), collect(search, FALSE),
                                   g_array_new(FALSE, FALSE, sizeof(CbElement)),
                                   g_array_new(FALSE, FALSE, sizeof(CbElement)),
                                   g_array_copy(search->history)};
    for (guint i = 0; i < arena->slot_count; i++)
        add_stretch(snapshot->candidates, &arena->slots[i].best.stretch);
    for (guint i = 0; arena->slot_count && i < CB_RECENT_TRIES; i++)
        add_stretch(snapshot->tries, &arena->recent[i]);
    return snapshot;
}

void cb_search_snapshot_free(CbSearchSnapshot *snapshot)
{
    cb_fit_unref(snapshot->accepted);
    g_array_unref(snapshot->candidates);
    g_array_unref(snapshot->tries);
    g_array_unref(snapshot->history);
    g_free(snapshot);
}

gboolean cb_search_run(CbSearch *search, CbSearchBudget budget, const CbWork *work, GError **error)
{
    g_autoptr(GTimer) timer = g_timer_new();
    while (cb_search_advance(search, 1)) {
        if (work && g_cancellable_set_error_if_cancelled(work->cancellable, error))
            return FALSE;
        CbSearchProgress progress = cb_search_progress(search);
        double spent =
            fmax(budget.seconds > 0 ? g_timer_elapsed(timer, NULL) / budget.seconds : 0,
                 budget.iterations ? (double)progress.iterations / budget.iterations : 0);
        if (spent >= 1)
            break;
        if (work && work->progress)
            work->progress(PROGRESS_STEPS * MIN(fmax(spent, progress.explained), 0.999),
                           PROGRESS_STEPS, work->progress_data);
    }
    if (work && work->progress)
        work->progress(PROGRESS_STEPS, PROGRESS_STEPS, work->progress_data);
    return TRUE;
}
