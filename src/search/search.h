#pragma once

#include "highway/fit.h"

/* Fits curves by trial, a little at a time, so that it can be watched. One thread uses it at a
 * time. The same points, method, seed and number of iterations give the same curves, however the
 * iterations are shared between calls. */
typedef struct CbSearch CbSearch;

typedef enum { CB_SEARCH_PPO, CB_SEARCH_CUCKOO, CB_SEARCH_RANDOM } CbSearchMethod;

#define CB_SEARCH_DEFAULT_SEED 1

/* "ppo", "cuckoo" or "random". */
const char *cb_search_method_name(CbSearchMethod method);

/* Keeps nothing of the input. It visits every point, so a window calls it in a worker. */
CbSearch *cb_search_new(CbSearchMethod method, CbFitInput input, guint32 seed);
void cb_search_free(CbSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSearch, cb_search_free)

/* Runs at least this many more iterations, in batches of up to 32 that take about a millisecond
 * each. An iteration is an episode. Returns FALSE once nothing is left to search. */
gboolean cb_search_advance(CbSearch *search, guint64 iterations);

/* The estimator of all curves so far: with the best try, and on average over recent tries. */
typedef struct {
    guint64 iteration;
    double best, mean;
} CbRewardSample;

typedef struct {
    guint64 iterations;
    /* Curves tried. An episode of ppo tries one for each marking in hand. */
    guint64 evaluations;
    CbRewardSample reward;
    /* The share of the markings' points that the accepted curves explain. */
    double explained;
    gboolean finished;
} CbSearchProgress;

CbSearchProgress cb_search_progress(const CbSearch *search);

/* A copy of the state, which another thread may keep. */
typedef struct {
    CbSearchProgress progress;
    /* Not measured. */
    CbFit *accepted;
    /* CbElement: the best so far for each marking in hand, and the latest tries. */
    GArray *candidates, *tries;
    /* CbRewardSample from the start, thinned to 1,024 at most. */
    GArray *history;
} CbSearchSnapshot;

CbSearchSnapshot *cb_search_snapshot(const CbSearch *search);
void cb_search_snapshot_free(CbSearchSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSearchSnapshot, cb_search_snapshot_free)

/* The answer if it stopped now: the accepted curves with the candidates that are long enough. It
 * may have no curves, and is not measured (see cb_fit_measure). */
CbFit *cb_search_result(const CbSearch *search);

/* A limit that is 0 does not apply. */
typedef struct {
    guint64 iterations;
    double seconds;
} CbSearchBudget;

/* Advances until it finishes or the budget is spent. `work` may be NULL. Fails only when
 * cancelled. */
gboolean cb_search_run(CbSearch *search, CbSearchBudget budget, const CbWork *work, GError **error);
