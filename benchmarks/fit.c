/* Judges and times the direct fitter on roads with a known truth. With CURBLINE_SHARED set, it adds
 * five real designs and a real motorway. Times are CPU seconds on one thread. */

#include "cloud/points.h"
#include "highway/accuracy.h"
#include "highway/design.h"
#include "highway/direct.h"
#include "highway/synthetic.h"

#include <stdio.h>
#include <time.h>

/* Nothing was tuned on these seeds. */
#define FIRST_SEED 9001
#define RANDOM_ROADS 24
#define DESIGN_SCANS 3
#define SPIRALS 50
#define DASH_END_METRES 0.2

typedef struct {
    guint roads, whole, arcs, arcs_found;
    double least_coverage, squares, worst_rms, stray_length, seconds, metres;
} Tally;

static CbFit *timed_fit(CbFitInput input, double *seconds)
{
    g_autoptr(GError) error = NULL;
    clock_t start = clock();
    CbFit *fit = cb_fit_direct(input, NULL, 0, &(CbWork){.jobs = 1}, &error);
    *seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
    if (!fit)
        g_error("%s", error->message);
    return fit;
}

static void judge(Tally *tally, const CbChain *design, CbRecipe recipe)
{
    g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
    g_autoptr(CbFit) fit = timed_fit(cb_synthetic_input(&road), &tally->seconds);
    CbAccuracy accuracy = cb_accuracy(fit, road.truth);
    tally->least_coverage =
        fmin(tally->roads++ ? tally->least_coverage : 1, accuracy.least_coverage);
    tally->whole += fit->count == road.truth->count;
    tally->arcs += accuracy.arcs;
    tally->arcs_found += accuracy.arcs_found;
    tally->squares += accuracy.rms * accuracy.rms;
    tally->worst_rms = fmax(tally->worst_rms, accuracy.rms);
    tally->stray_length += accuracy.stray_length;
    tally->metres += design->length;
}

static void print_tally(const char *name, Tally tally)
{
    printf("%-26s %3u/%-3u %8.1f%% %7.1f %6.1f %8.1f %4u/%-4u %6.3f\n", name, tally.whole,
           tally.roads, 100 * tally.least_coverage, 1000 * sqrt(tally.squares / tally.roads),
           1000 * tally.worst_rms, tally.stray_length, tally.arcs_found, tally.arcs,
           1000 * tally.seconds / tally.metres);
}

static void judge_random(const char *name, guint roads, double length, CbRecipe recipe)
{
    Tally tally = {0};
    for (recipe.seed = FIRST_SEED; recipe.seed < FIRST_SEED + roads; recipe.seed++) {
        g_autoptr(CbChain) design = cb_design_random(recipe.seed, length);
        judge(&tally, design, recipe);
    }
    print_tally(name, tally);
}

static void judge_design(const char *shared, const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/data/highway/designs/%s.json", shared, name);
    g_autoptr(GError) error = NULL;
    g_autoptr(CbChain) design = cb_design_read(path, &error);
    if (!design)
        g_error("%s", error->message);
    Tally tally = {0};
    for (guint i = 0; i < DESIGN_SCANS; i++)
        judge(&tally, design, cb_recipe_default(FIRST_SEED + i));
    print_tally(name, tally);
}

/* The mean rate at which curvature changes, which is psi for a single spiral. */
static double mean_psi(const CbChain *chain)
{
    return (cb_chain_pose(chain, chain->length).curvature - chain->elements->kappa0) /
           chain->length;
}

static void judge_spirals(void)
{
    g_autoptr(CbChain) design = cb_design_spiral();
    double worst = 0, worst_mean = 0, seconds = 0;
    guint single = 0;
    for (guint i = 0; i < SPIRALS; i++) {
        CbRecipe recipe = cb_recipe_two_lines(FIRST_SEED + i);
        g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
        g_autoptr(CbFit) fit = timed_fit(cb_synthetic_input(&road), &seconds);
        double sum = 0;
        for (guint j = 0; j < fit->count; j++) {
            const CbChain *chain = fit->curves[j].chain;
            CbProjection seen;
            int own = cb_fit_nearest(road.truth, cb_chain_pose(chain, 60).at, &seen);
            g_autoptr(GArray) spans = cb_chain_spans(chain, CB_PLAN);
            single += spans->len == 1;
            worst =
                fmax(worst, fabs(mean_psi(chain) / mean_psi(road.truth->curves[own].chain) - 1));
            sum += mean_psi(chain);
        }
        worst_mean = fmax(worst_mean, fabs(sum / fit->count / design->elements->psi - 1));
    }
    printf(
        "\n120 m spiral, %d scans: %u of %d markings are one spiral; psi is at worst %.2f%% from "
        "the marking's own,\nand the mean of the two %.2f%% from the design's; %.3f s a scan\n",
        SPIRALS, single, 2 * SPIRALS, 100 * worst, 100 * worst_mean, seconds / SPIRALS);
}

static GArray *read_points(const char *shared, const char *name)
{
    g_autofree char *path = g_build_filename(shared, "data/highway", name, NULL);
    g_autoptr(GError) error = NULL;
    GArray *points = cb_points_read(path, &error);
    if (!points)
        g_error("%s", error->message);
    return points;
}

static void judge_motorway(const char *shared)
{
    g_autoptr(GArray) points = read_points(shared, "nl_markings_heli2023_extracted.csv");
    g_autoptr(GArray) ends = read_points(shared, "nl_markings_mls2024_digitised.csv");
    double seconds = 0;
    g_autoptr(CbFit) fit = timed_fit((CbFitInput){(CbXyz *)points->data, points->len}, &seconds);
    guint near = 0;
    for (guint i = 0; i < ends->len; i++) {
        CbProjection seen;
        cb_fit_nearest(fit, g_array_index(ends, CbXyz, i), &seen);
        near += seen.distance <= DASH_END_METRES;
    }
    printf(
        "\nDutch motorway: %u curves for 3 markings; %u of %u digitised dash ends (%.1f%%) within "
        "20 cm in 3D; %.2f s\n",
        fit->count, near, ends->len, 100.0 * near / ends->len, seconds);
}

int main(void)
{
    const char *shared = g_getenv("CURBLINE_SHARED");
    const char *designs[] = {"aplitop_1", "aplitop_2", "esmini_curves", "finland_m3",
                             "indot_twin_branch"};
    CbRecipe usual = cb_recipe_default(0), dashes = usual, sparse = usual, dense = usual;
    dashes.marking_count = 1;
    dashes.markings[0] = usual.markings[1];
    sparse.section = CB_SECTION_CENTRE;
    sparse.spacing = 1;
    dense.spacing /= 10;

    puts("Roads                     Unbroken  Coverage  RMS mm  worst  Stray m      Arcs   s/km");
    judge_random("Random, 1 km", RANDOM_ROADS, 1000, usual);
    for (guint i = 0; shared && i < G_N_ELEMENTS(designs); i++)
        judge_design(shared, designs[i]);
    judge_random("Random, 10 km", 1, 10000, usual);
    judge_random("Ten times the points", 1, 1000, dense);
    judge_random("One dashed line alone", RANDOM_ROADS, 1000, dashes);
    judge_random("Centre points 1 m apart", RANDOM_ROADS / 2, 1000, sparse);
    judge_spirals();
    if (shared)
        judge_motorway(shared);
    else
        puts("\nCURBLINE_SHARED is not set: the real designs and the motorway were skipped");
    return 0;
}
