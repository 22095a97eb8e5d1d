#pragma once

#include "highway/accuracy.h"
#include "highway/design.h"
#include "highway/direct.h"
#include "highway/synthetic.h"

static inline CbFit *fit_road(const CbSynthetic *road)
{
    g_autoptr(GError) error = NULL;
    CbFit *fit = cb_fit_direct(cb_synthetic_input(road), NULL, 0, NULL, &error);
    g_assert_no_error(error);
    return fit;
}

static inline void assert_continuous(const CbFit *fit)
{
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain;
        for (const CbElement *next = chain->elements + 1; next < chain->elements + chain->count;
             next++) {
            CbPose end = cb_element_pose(next - 1, next[-1].h);
            g_assert_cmpfloat(next->h, >, 0);
            g_assert_cmpfloat(cb_xyz_distance(end.at, (CbXyz){next->x0, next->y0, next->z0}), <,
                              1e-5);
            g_assert_cmpfloat_with_epsilon(end.heading, next->mu0, 1e-7);
            g_assert_cmpfloat_with_epsilon(end.grade, next->xi0, 1e-7);
        }
    }
}

/* One continuous curve for each marking, all along it, and no other. */
static inline CbAccuracy assert_recovers(const CbSynthetic *road)
{
    g_autoptr(CbFit) fit = fit_road(road);
    CbAccuracy accuracy = cb_accuracy(fit, road->truth);
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain;
        g_test_message("%.0f m from %.2f, %.2f", chain->length, chain->elements->x0,
                       chain->elements->y0);
    }
    g_assert_cmpuint(fit->count, ==, road->truth->count);
    g_assert_cmpfloat(accuracy.least_coverage, >=, 0.98);
    g_assert_cmpfloat(accuracy.rms, <=, 0.015);
    g_assert_cmpfloat(accuracy.stray_length, <=, 1);
    assert_continuous(fit);
    return accuracy;
}

/* A level design from rows of length, first curvature and last curvature. */
static inline CbChain *design_of(CbPose start, const double rows[][3], guint count)
{
    g_autofree CbElement *elements = g_new(CbElement, count);
    for (guint i = 0; i < count; i++) {
        elements[i] =
            (CbElement){rows[i][0], start.at.x,    start.at.y,
                        start.at.z, start.heading, start.grade,
                        0,          rows[i][1],    (rows[i][2] - rows[i][1]) / rows[i][0]};
        start = cb_element_pose(&elements[i], rows[i][0]);
    }
    return cb_chain_new(elements, count);
}

static inline CbRecipe one_line(guint32 seed, CbMarking marking)
{
    CbRecipe recipe = cb_recipe_default(seed);
    recipe.marking_count = 1;
    recipe.markings[0] = marking;
    return recipe;
}
