/* Runs ppo, cuckoo and random search on roads with a known truth. No setting was tuned on these
 * seeds. Times are of one core. */

#include "search/search.h"
#include "highway/accuracy.h"
#include "highway/design.h"
#include "highway/synthetic.h"

#include <stdio.h>
#include <time.h>

#define FIRST_SEED 1001
#define SECONDS 40
#define TRUE_PSI 3.5e-5
#define PAPER_ITERATIONS_A_SECOND 96

typedef struct {
    const char *title;
    guint roads;
    /* 0 for the paper's spiral. */
    double length;
    CbRecipe (*recipe)(guint32 seed);
} Suite;

typedef struct {
    CbAccuracy accuracy;
    double score, psi_error, seconds, iterations, evaluations, curves;
} Outcome;

static CbChain *placed_spiral(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(CbChain) spiral = cb_design_spiral();
    CbElement element = spiral->elements[0];
    element.x0 = 1e6 * g_rand_double(random);
    element.y0 = 1e7 * g_rand_double(random);
    element.z0 = 1e3 * g_rand_double(random);
    element.mu0 = 2 * G_PI * g_rand_double(random);
    return cb_chain_new(&element, 1);
}

static CbRecipe five_markings(guint32 seed)
{
    CbRecipe recipe = cb_recipe_default(seed);
    recipe.marking_count = 5;
    for (int i = 0; i < 5; i++)
        recipe.markings[i] = (CbMarking){3.5 * (i - 2), 0.15, i % 4 ? 3 : 0, i % 4 ? 9 : 0};
    return recipe;
}

/* Of the longest element of each curve, against the design's. */
static double worst_psi_error(const CbFit *fit)
{
    double worst = fit->count ? 0 : INFINITY;
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain;
        const CbElement *longest = chain->elements;
        for (guint j = 1; j < chain->count; j++)
            longest = chain->elements[j].h > longest->h ? &chain->elements[j] : longest;
        worst = fmax(worst, fabs(longest->psi / TRUE_PSI - 1));
    }
    return worst;
}

static Outcome run(CbSearchMethod method, const CbSynthetic *road, guint32 seed, double evaluations)
{
    clock_t start = clock();
    g_autoptr(CbSearch) search = cb_search_new(method, cb_synthetic_input(road), seed);
    if (isinf(evaluations))
        cb_search_run(search, (CbSearchBudget){.seconds = SECONDS}, NULL, NULL);
    else
        while (cb_search_advance(search, 1) && cb_search_progress(search).evaluations < evaluations)
            continue;
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    g_autoptr(CbFit) fit = cb_search_result(search);
    CbSearchProgress progress = cb_search_progress(search);
    return (Outcome){cb_accuracy(fit, road->truth),
                     progress.reward.best,
                     worst_psi_error(fit),
                     seconds,
                     progress.iterations,
                     progress.evaluations,
                     fit->count};
}

/* If it finishes early it starts again with what is left, and its best score stands. */
static Outcome run_random(const CbSynthetic *road, guint32 seed, double evaluations)
{
    Outcome best = {.score = -1}, spent = {0};
    while (spent.evaluations < evaluations) {
        Outcome outcome = run(CB_SEARCH_RANDOM, road, seed, evaluations - spent.evaluations);
        best = outcome.score > best.score ? outcome : best;
        spent.evaluations += MAX(outcome.evaluations, 1);
        spent.iterations += outcome.iterations;
        spent.seconds += outcome.seconds;
        seed += 1000;
    }
    return (Outcome){best.accuracy,    best.score,        best.psi_error, spent.seconds,
                     spent.iterations, spent.evaluations, best.curves};
}

/* Means, but for the worst coverage and ψ. */
static void add_outcome(Outcome *sum, Outcome one, guint roads)
{
    sum->accuracy.coverage += one.accuracy.coverage / roads;
    sum->accuracy.least_coverage = fmin(sum->accuracy.least_coverage, one.accuracy.least_coverage);
    sum->accuracy.rms += one.accuracy.rms / roads;
    sum->accuracy.stray_length += one.accuracy.stray_length / roads;
    sum->psi_error = fmax(sum->psi_error, one.psi_error);
    sum->score += one.score / roads;
    sum->seconds += one.seconds / roads;
    sum->iterations += one.iterations / roads;
    sum->evaluations += one.evaluations / roads;
    sum->curves += one.curves / roads;
}

static void print_outcome(const char *name, Outcome sum, gboolean has_psi)
{
    double rate = sum.iterations / sum.seconds;
    g_autofree char *psi = has_psi ? g_strdup_printf("%.1f", 100 * sum.psi_error) : NULL;
    printf("  %-8s%8.1f%8.1f%8.2f%8.1f%8.2f%8s%10.0f%8.0f%8.2f%8.0f%8.0f\n", name,
           100 * sum.accuracy.coverage, 100 * sum.accuracy.least_coverage, 100 * sum.accuracy.rms,
           sum.accuracy.stray_length, sum.curves, psi ?: "-", sum.score, sum.evaluations,
           sum.seconds, rate, rate / PAPER_ITERATIONS_A_SECOND);
}

static void run_suite(Suite suite)
{
    Outcome sums[3] = {0};
    for (int method = 0; method < 3; method++)
        sums[method].accuracy.least_coverage = 1;
    guint better_scores = 0, better_fits = 0;
    for (guint32 seed = FIRST_SEED; seed < FIRST_SEED + suite.roads; seed++) {
        g_autoptr(CbChain) design =
            suite.length > 0 ? cb_design_random(seed, suite.length) : placed_spiral(seed);
        CbRecipe recipe = suite.recipe(seed);
        g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
        Outcome ppo = run(CB_SEARCH_PPO, &road, seed, INFINITY);
        Outcome blind = run_random(&road, seed, ppo.evaluations);
        add_outcome(&sums[CB_SEARCH_PPO], ppo, suite.roads);
        add_outcome(&sums[CB_SEARCH_RANDOM], blind, suite.roads);
        add_outcome(&sums[CB_SEARCH_CUCKOO], run(CB_SEARCH_CUCKOO, &road, seed, INFINITY),
                    suite.roads);
        better_scores += ppo.score > blind.score;
        better_fits += ppo.accuracy.rms < blind.accuracy.rms;
    }
    printf("%s, %u roads\n  %-8s%8s%8s%8s%8s%8s%8s%10s%8s%8s%8s%8s\n", suite.title, suite.roads,
           "method", "cover %", "worst %", "RMS cm", "stray m", "curves", "psi %", "score", "evals",
           "s", "iter/s", "x paper");
    for (CbSearchMethod method = 0; method < 3; method++)
        print_outcome(cb_search_method_name(method), sums[method], suite.length == 0);
    printf("  ppo beats random search in score on %u and in RMS on %u\n", better_scores,
           better_fits);
}

int main(void)
{
    run_suite((Suite){"120 m spiral, two solid markings", 20, 0, cb_recipe_two_lines});
    run_suite((Suite){"120 m spiral, three markings, dashes, outliers", 6, 0, cb_recipe_default});
    run_suite((Suite){"1 km, five markings, dashes, occlusions, outliers", 2, 1000, five_markings});
    return 0;
}
