#include "highway/design.h"
#include "highway/synthetic.h"
#include "search/centres.h"
#include "search/judge.h"
#include "search/nearest.h"
#include "support/support.h"

static CbFitInput input_of(const GArray *points)
{
    return (CbFitInput){(CbXyz *)points->data, points->len};
}

/* Each element is a curve of its own. */
static CbSimilarity measure(const CbElement *elements, guint count, CbFitInput input)
{
    g_autoptr(GPtrArray) chains = g_ptr_array_new_with_free_func((GDestroyNotify)cb_chain_unref);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(chains, cb_chain_new(&elements[i], 1));
    g_autoptr(CbFit) fit = cb_fit_new(NULL, (CbChain **)chains->pdata, count);
    return cb_similarity_measure(fit, input);
}

static GArray *points_along(CbElement element, double step)
{
    g_autoptr(CbChain) chain = cb_chain_new(&element, 1);
    return cb_chain_sample(chain, step);
}

static void test_formula(void)
{
    g_autoptr(GArray) points = points_along((CbElement){.h = 100}, 0.01);
    CbSimilarity beside = measure(&(CbElement){40, 10, 0.3, 0.4}, 1, input_of(points));
    g_assert_cmpfloat_with_epsilon(cb_similarity_value(beside), 40 / 0.25, 0.05);
    /* Past the points the distance grows from 0 to 20, so its mean over 40 m is 5. */
    CbSimilarity beyond = measure(&(CbElement){40, 80}, 1, input_of(points));
    g_assert_cmpfloat_with_epsilon(cb_similarity_value(beyond), 40 / 25.0, 0.005);
    g_assert_cmpfloat(cb_similarity_value(measure(NULL, 0, input_of(points))), ==, 0);
    g_assert_cmpfloat(measure(&(CbElement){40}, 1, (CbFitInput){0}).length, ==, 0);
}

static void test_overlap_counts_once(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20; i++) {
        CbElement whole = {100,
                           5e5,
                           6e6,
                           9,
                           g_rand_double_range(random, -3, 3),
                           0.02,
                           1e-4,
                           g_rand_double_range(random, -0.02, 0.02),
                           1e-4};
        g_autoptr(GArray) points = points_along(whole, 0.2);
        CbElement parts[] = {whole, cb_element_from(&whole, g_rand_double_range(random, 0, 60))};
        parts[0].h = 60;
        parts[1].z0 += 0.02;
        cb_elements_reverse(&parts[1], i % 2);
        g_assert_cmpfloat_with_epsilon(measure(parts, 2, input_of(points)).length, 100, 0.25);
        parts[1].z0 += 0.13;
        g_assert_cmpfloat_with_epsilon(measure(parts, 2, input_of(points)).length, 60 + parts[1].h,
                                       0.01);
    }
    CbElement twice_round = {.h = 80 * G_PI, .kappa0 = 0.05};
    g_assert_cmpfloat_with_epsilon(measure(&twice_round, 1, (CbFitInput){&(CbXyz){0}, 1}).length,
                                   40 * G_PI, 0.25);
}

static CbXyz random_place(GRand *random, int reach)
{
    return (CbXyz){g_rand_int_range(random, -reach, reach),
                   g_rand_double_range(random, -reach, reach), g_rand_int_range(random, 0, 3)};
}

static void test_tree_agrees_with_brute_force(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (guint count = 1; count < 3000; count += 1 + count / 3) {
        g_autofree CbXyz *points = g_new(CbXyz, count);
        g_autofree guint8 *excluded = g_new(guint8, count);
        for (guint i = 0; i < count; i++) {
            points[i] = i % 5 == 4 ? points[i - 1] : random_place(random, 10);
            excluded[i] = i % 7 == 3;
        }
        g_autoptr(CbPointTree) tree = cb_point_tree_new((CbFitInput){points, count, excluded});
        for (int query = 0; query < 40; query++) {
            CbXyz place = random_place(random, query % 2 ? 10 : 1000);
            double least = INFINITY;
            for (guint i = 0; i < count; i++)
                least = excluded[i] ? least : fmin(least, cb_xyz_distance(place, points[i]));
            g_assert_cmpfloat(cb_point_tree_distance(tree, place), ==, least);
        }
    }
}

static void test_hint_changes_no_match(void)
{
    g_autoptr(CbChain) design = cb_design_random(3, 200);
    CbRecipe recipe = cb_recipe_default(3);
    g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
    CbCentres *centres = cb_centres_new(cb_synthetic_input(&road));
    g_autoptr(GArray) samples = cb_chain_sample(road.truth->curves[0].chain, CB_CENTRE_SPACING);
    int hint = CB_NO_CENTRE;
    guint near = 0;
    for (guint i = 0; i < samples->len; i++) {
        double squared = 1;
        CbXyz place = g_array_index(samples, CbXyz, i);
        hint = cb_centres_match(centres, place, hint, &squared);
        g_assert_cmpint(hint, ==, cb_centres_match(centres, place, CB_NO_CENTRE, &squared));
        near += squared < 0.03 * 0.03;
    }
    /* The points are on the edges, 7.5 cm away, and some are hidden. */
    g_assert_cmpuint(near, >, 0.8 * samples->len);
    cb_centres_free(centres);
}

static void test_reward_counts_overlap_once(void)
{
    CbElement line = {.h = 100, .kappa0 = 0.002, .psi = 3e-5, .eta = 1e-4};
    g_autoptr(GArray) points = points_along(line, 0.1);
    CbJudge *judge = cb_judge_new(input_of(points));
    CbProposal half = {line, 0, 50}, beyond = {cb_element_from(&line, 80), 200, 200};
    cb_judge_begin_batch(judge);
    g_assert_cmpfloat_with_epsilon(cb_judge_try(judge, 0, half, FALSE).similarity.length, 50, 1);
    g_assert_cmpfloat(cb_judge_try(judge, 0, half, FALSE).similarity.length, ==, 0);
    g_assert_cmpfloat_with_epsilon(cb_judge_try(judge, 0, beyond, FALSE).similarity.length, 50, 1);

    CbTry alone = cb_judge_try(judge, 31, beyond, FALSE);
    g_assert_cmpfloat_with_epsilon(cb_proposal_element(&alone.stretch).h, 100, 1);
    g_assert_cmpfloat_with_epsilon(cb_judge_gain(judge, alone.similarity), 100 / 0.0025, 600);
    cb_judge_begin_batch(judge);
    cb_judge_claim(judge, &line);
    g_assert_cmpfloat(cb_judge_try(judge, 0, beyond, FALSE).similarity.length, ==, 0);
    cb_judge_release(judge, &line);
    g_assert_cmpuint(judge->claimed, ==, 0);
    g_assert_cmpfloat(judge->accepted.length, ==, 0);
    cb_judge_free(judge);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/similarity/formula", test_formula);
    g_test_add_func("/similarity/overlap-counts-once", test_overlap_counts_once);
    g_test_add_func("/similarity/tree-agrees-with-brute-force", test_tree_agrees_with_brute_force);
    g_test_add_func("/similarity/hint-changes-no-match", test_hint_changes_no_match);
    g_test_add_func("/similarity/reward-counts-overlap-once", test_reward_counts_overlap_once);
    return g_test_run();
}
