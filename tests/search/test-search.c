#include "highway/accuracy.h"
#include "highway/design.h"
#include "highway/synthetic.h"
#include "search/action-space.h"
#include "search/join.h"
#include "search/search.h"
#include "support/support.h"

static CbSynthetic spiral_road(guint32 seed)
{
    CbElement spiral = {.h = 120, .x0 = 4e5, .y0 = 9e6, .mu0 = seed, .psi = 3.5e-5};
    g_autoptr(CbChain) design = cb_chain_new(&spiral, 1);
    CbRecipe recipe = cb_recipe_two_lines(seed);
    return cb_synthetic_new(design, &recipe);
}

static CbFit *search_through(CbSearchMethod method, CbFitInput input, guint32 seed)
{
    g_autoptr(CbSearch) search = cb_search_new(method, input, seed);
    g_assert_false(cb_search_advance(search, 1000000));
    return cb_search_result(search);
}

static void assert_unbroken(const CbChain *chain)
{
    for (guint i = 1; i < chain->count; i++) {
        CbPose end = cb_element_pose(&chain->elements[i - 1], chain->elements[i - 1].h);
        CbPose start = cb_element_pose(&chain->elements[i], 0);
        g_assert_cmpfloat(cb_xyz_distance(end.at, start.at), <, 1e-6);
        g_assert_cmpfloat(cos(end.heading - start.heading), >, cos(0.1));
    }
}

static void test_spiral(gconstpointer method)
{
    for (guint32 seed = 41; seed <= 42; seed++) {
        g_auto(CbSynthetic) road = spiral_road(seed);
        g_autoptr(CbFit) fit =
            search_through(GPOINTER_TO_INT(method), cb_synthetic_input(&road), seed);
        g_assert_cmpuint(fit->count, ==, 2);
        g_assert_cmpfloat(cb_accuracy(fit, road.truth).least_coverage, >, 0.97);
        for (guint i = 0; i < fit->count; i++)
            g_assert_cmpfloat_with_epsilon(fit->curves[i].chain->elements->psi, 3.5e-5, 0.35e-5);
    }
}

static void test_ppo_beats_random_search(void)
{
    for (guint32 seed = 43; seed <= 45; seed++) {
        g_auto(CbSynthetic) road = spiral_road(seed);
        g_autoptr(CbSearch) ppo = cb_search_new(CB_SEARCH_PPO, cb_synthetic_input(&road), seed);
        g_autoptr(CbSearch) blind =
            cb_search_new(CB_SEARCH_RANDOM, cb_synthetic_input(&road), seed);
        cb_search_advance(ppo, 3000);
        while (cb_search_progress(blind).evaluations < cb_search_progress(ppo).evaluations)
            g_assert_true(cb_search_advance(blind, 1));
        CbRewardSample learnt = cb_search_progress(ppo).reward;
        g_assert_cmpfloat(learnt.best, >, cb_search_progress(blind).reward.best);
        g_assert_cmpfloat(learnt.mean, >, 1.2 * cb_search_progress(blind).reward.mean);
    }
}

static void test_road_with_dashes_and_outliers(void)
{
    g_autoptr(CbChain) design = cb_design_random(46, 500);
    CbRecipe recipe = cb_recipe_default(46);
    g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
    g_autoptr(CbFit) fit = search_through(CB_SEARCH_PPO, cb_synthetic_input(&road), 1);
    CbAccuracy accuracy = cb_accuracy(fit, road.truth);
    g_assert_cmpfloat(accuracy.coverage, >, 0.9);
    g_assert_cmpfloat(accuracy.stray_length, <, 40);
    g_assert_cmpuint(fit->count, <=, 4);
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain, *first = fit->curves[0].chain;
        assert_unbroken(chain);
        CbPose pose = cb_chain_pose(chain, chain->length / 2);
        CbPose beside = cb_chain_pose(first, cb_chain_project(first, pose.at).station);
        g_assert_cmpfloat(cos(pose.heading - beside.heading), >, 0);
    }
}

static void test_a_ring_is_run_once(void)
{
    CbXyz points[1500];
    cb_element_sample(&(CbElement){.h = 50 * G_PI, .kappa0 = 0.04}, G_N_ELEMENTS(points), points);
    g_autoptr(CbFit) fit =
        search_through(CB_SEARCH_PPO, (CbFitInput){points, G_N_ELEMENTS(points)}, 1);
    g_assert_cmpuint(fit->count, ==, 1);
    g_assert_cmpfloat_with_epsilon(fit->curves->chain->length, 50 * G_PI, 5);
}

static void test_blocks_are_a_marking_and_a_joint_is_not(void)
{
    g_autoptr(CbChain) design = cb_chain_new(&(CbElement){.h = 150}, 1);
    CbRecipe recipe = cb_recipe_two_lines(50);
    recipe.markings[1] = (CbMarking){recipe.markings[1].offset, 0.45, 1, 3};
    recipe.section = CB_SECTION_FILLED;
    g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
    CbXyz joint[400];
    cb_element_sample(&(CbElement){20, 70, -10, 0, G_PI / 2}, G_N_ELEMENTS(joint), joint);
    g_array_append_vals(road.points, joint, G_N_ELEMENTS(joint));
    g_autoptr(CbFit) fit = search_through(CB_SEARCH_PPO, cb_synthetic_input(&road), 1);
    g_assert_cmpuint(fit->count, ==, 2);
    g_assert_cmpfloat(cb_accuracy(fit, road.truth).least_coverage, >, 0.9);
}

static void test_no_marking_gives_no_curve(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    CbXyz points[4000] = {{NAN, 0, 0}, {INFINITY, 0, 0}, {1e300, -1e300, 0}};
    for (guint i = 100; i < G_N_ELEMENTS(points); i++)
        points[i] = (CbXyz){60 * g_rand_double(random), 12 * g_rand_double(random), 0};
    for (guint count = 0; count <= G_N_ELEMENTS(points); count = MAX(4, 10 * count)) {
        g_autoptr(CbFit) fit = search_through(CB_SEARCH_PPO, (CbFitInput){points, count}, 1);
        g_assert_cmpuint(fit->count, ==, 0);
    }
}

static void test_excluded_points_are_left_out(void)
{
    g_auto(CbSynthetic) road = spiral_road(47);
    CbFitInput input = cb_synthetic_input(&road);
    g_autofree guint8 *excluded = g_new(guint8, input.count);
    for (guint i = 0; i < input.count; i++)
        excluded[i] = cb_chain_project(road.truth->curves[0].chain, input.points[i]).distance < 1;
    input.excluded = excluded;
    g_autoptr(CbFit) fit = search_through(CB_SEARCH_PPO, input, 1);
    g_assert_cmpuint(fit->count, ==, 1);
    g_assert_cmpfloat_with_epsilon(cb_accuracy(fit, road.truth).coverage, 0.5, 0.02);
}

static void test_watching_changes_nothing(gconstpointer method)
{
    g_auto(CbSynthetic) road = spiral_road(48);
    g_autoptr(CbSearch) run = cb_search_new(GPOINTER_TO_INT(method), cb_synthetic_input(&road), 7);
    g_assert_true(cb_search_run(run, (CbSearchBudget){4000}, NULL, NULL));

    /* Nor does the order of the points. */
    CbXyz first = g_array_index(road.points, CbXyz, 0);
    g_array_append_val(g_array_remove_index(road.points, 0), first);
    g_autoptr(CbSearch) watched =
        cb_search_new(GPOINTER_TO_INT(method), cb_synthetic_input(&road), 7);
    while (cb_search_progress(watched).iterations < 4000) {
        cb_search_advance(watched, 1);
        g_autoptr(CbSearchSnapshot) snapshot = cb_search_snapshot(watched);
        g_assert_cmpuint(snapshot->candidates->len, >, 0);
        g_assert_cmpuint(snapshot->tries->len, >, 0);
        g_assert_cmpuint(
            g_array_index(snapshot->history, CbRewardSample, snapshot->history->len - 1).iteration,
            ==, snapshot->progress.iterations);
    }
    g_autoptr(CbFit) a = cb_search_result(run), b = cb_search_result(watched);
    g_assert_cmpuint(a->count, >, 0);
    g_assert_cmpuint(a->count, ==, b->count);
    for (guint i = 0; i < a->count; i++)
        g_assert_cmpmem(a->curves[i].chain->elements, a->curves[i].chain->count * sizeof(CbElement),
                        b->curves[i].chain->elements,
                        b->curves[i].chain->count * sizeof(CbElement));
}

static void test_cancel(void)
{
    g_auto(CbSynthetic) road = spiral_road(49);
    g_autoptr(CbSearch) search = cb_search_new(CB_SEARCH_PPO, cb_synthetic_input(&road), 1);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_assert_false(cb_search_run(search, (CbSearchBudget){0}, &(CbWork){0, cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpuint(cb_search_progress(search).iterations, <, 100);
}

/* The second piece starts 20 m after the first ends, `offset` to its left, and may run backwards.
 */
static GPtrArray *join_pieces(double offset, double rise, gboolean backwards)
{
    CbElement whole = {140, 1e6, 1e6, 0, 2, 0.01, 2e-4, 0.004, 5e-5};
    CbElement pieces[] = {whole, cb_element_from(&whole, 80)};
    CbXyz start = cb_pose_beside(cb_element_pose(&whole, 80), offset);
    pieces[0].h = 60;
    pieces[1].x0 = start.x;
    pieces[1].y0 = start.y;
    pieces[1].z0 += rise;
    cb_elements_reverse(&pieces[1], backwards);
    GPtrArray *chains = g_ptr_array_new_with_free_func((GDestroyNotify)cb_chain_unref);
    for (int i = 0; i < 2; i++) {
        g_autoptr(CbChain) chain = cb_chain_new(&pieces[i], 1);
        cb_chains_add_joined(chains, chain);
    }
    return chains;
}

static void test_joining(void)
{
    for (int backwards = 0; backwards < 2; backwards++) {
        g_autoptr(GPtrArray) one = join_pieces(0, 0, backwards);
        g_assert_cmpuint(one->len, ==, 1);
        const CbChain *chain = one->pdata[0];
        assert_unbroken(chain);
        g_assert_cmpfloat_with_epsilon(chain->length, 140, 1e-6);
        g_assert_cmpfloat_with_epsilon(chain->elements[1].psi, 5e-5, 1e-9);
        g_autoptr(GPtrArray) next_lane = join_pieces(3, 0, backwards);
        g_autoptr(GPtrArray) overhead = join_pieces(0, 5, backwards);
        g_assert_cmpuint(next_lane->len, ==, 2);
        g_assert_cmpuint(overhead->len, ==, 2);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    gpointer ppo = GINT_TO_POINTER(CB_SEARCH_PPO), cuckoo = GINT_TO_POINTER(CB_SEARCH_CUCKOO);
    g_test_add_data_func("/search/ppo/spiral", ppo, test_spiral);
    g_test_add_data_func("/search/ppo/watching", ppo, test_watching_changes_nothing);
    g_test_add_func("/search/ppo/beats-random-search", test_ppo_beats_random_search);
    g_test_add_func("/search/ppo/dashes-and-outliers", test_road_with_dashes_and_outliers);
    g_test_add_func("/search/ppo/blocks-and-joint", test_blocks_are_a_marking_and_a_joint_is_not);
    g_test_add_func("/search/ppo/ring", test_a_ring_is_run_once);
    g_test_add_func("/search/ppo/no-marking", test_no_marking_gives_no_curve);
    g_test_add_func("/search/ppo/excluded", test_excluded_points_are_left_out);
    g_test_add_func("/search/ppo/cancel", test_cancel);
    g_test_add_data_func("/search/cuckoo/spiral", cuckoo, test_spiral);
    g_test_add_data_func("/search/cuckoo/watching", cuckoo, test_watching_changes_nothing);
    g_test_add_func("/search/joining", test_joining);
    return g_test_run();
}
