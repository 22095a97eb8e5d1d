#include "highway/accuracy.h"
#include "highway/design.h"
#include "highway/synthetic.h"
#include "support/support.h"

static void test_truth_is_parallel(void)
{
    for (guint seed = 1; seed <= 5; seed++) {
        g_autoptr(CbChain) design = cb_design_random(seed, 800);
        g_assert_cmpfloat_with_epsilon(design->length, 800, 1e-9);
        g_autoptr(CbChain) beside = cb_chain_parallel(design, -7, 0.1, 0, 800);
        for (guint station = 1; station < 800; station += 7) {
            CbXyz point = cb_chain_pose(design, station).at;
            CbProjection seen = cb_chain_project(beside, point);
            g_assert_cmpfloat_with_epsilon(seen.offset, 7, 3e-4);
            g_assert_cmpfloat_with_epsilon(seen.height, -0.1, 3e-4);
        }
    }
}

static void test_measuring_recovers_the_recipe(void)
{
    g_autoptr(CbChain) design = cb_design_random(1, 600);
    for (CbSection section = CB_SECTION_CENTRE; section <= CB_SECTION_FILLED; section++) {
        CbRecipe recipe = cb_recipe_default(1);
        recipe.section = section;
        g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
        g_autoptr(CbFit) fit = cb_fit_measure(road.truth, cb_synthetic_input(&road));
        g_assert_cmpfloat_with_epsilon((double)fit->outlier_count / fit->point_count, 0.05, 0.005);
        for (guint i = 0; i < 3; i++) {
            const CbCurve *curve = &fit->curves[i];
            g_assert_cmpint(curve->section, ==, section);
            g_assert_cmpfloat_with_epsilon(curve->width, section ? 0.15 : 0, 0.006);
            g_assert_cmpfloat_with_epsilon(curve->support.coverage, i == 1 ? 0.24 : 0.93, 0.03);
            if (section != CB_SECTION_FILLED)
                g_assert_cmpfloat_with_epsilon(curve->support.rms, 0.015 * G_SQRT2, 0.003);
        }
    }
}

static void test_accuracy(void)
{
    g_autoptr(CbChain) arc = cb_chain_new(&(CbElement){100, .kappa0 = 0.01}, 1);
    g_autoptr(CbFit) truth = cb_fit_new(NULL, &arc, 1);
    g_autoptr(CbChain) near = cb_chain_parallel(arc, 0.03, 0.04, 0, 60);
    g_autoptr(CbChain) far = cb_chain_parallel(arc, 0, 2, 0, 30);
    g_autoptr(CbFit) fit = cb_fit_new(NULL, (CbChain *[]){near, far}, 2);
    CbAccuracy accuracy = cb_accuracy(fit, truth);
    g_assert_cmpfloat_with_epsilon(accuracy.least_coverage, 0.6, 0.006);
    g_assert_cmpfloat_with_epsilon(accuracy.rms, 0.05, 0.002);
    g_assert_cmpfloat_with_epsilon(accuracy.stray_length, 30, 1e-9);
    g_assert_cmpuint(accuracy.arcs_found, ==, 1);

    g_autoptr(CbChain) spiral = cb_chain_new(&(CbElement){100, .kappa0 = 0.01, .psi = 1e-12}, 1);
    g_autoptr(CbFit) nearly = cb_fit_new(NULL, &spiral, 1);
    g_assert_cmpuint(cb_accuracy(nearly, truth).arcs_found, ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/synthetic/truth-is-parallel", test_truth_is_parallel);
    g_test_add_func("/synthetic/measuring-recovers-the-recipe", test_measuring_recovers_the_recipe);
    g_test_add_func("/synthetic/accuracy", test_accuracy);
    return g_test_run();
}
