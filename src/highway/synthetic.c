#include "highway/synthetic.h"

#include "highway/design.h"

#include <gsl/gsl_randist.h>

#define VERGE 3.0
#define CLUMP_POINTS 12
#define CLUMP_SPREAD 0.15

CbRecipe cb_recipe_default(guint32 seed)
{
    return (CbRecipe){
        .marking_count = 3,
        .markings = {{-3.5, 0.15}, {0, 0.15, 3, 9}, {3.5, 0.15}},
        .section = CB_SECTION_EDGES,
        .spacing = 0.1,
        .noise = 0.015,
        .crossfall = 0.02,
        .occlusion = 12,
        .occlusion_period = 150,
        .outliers = 0.05,
        .seed = seed,
    };
}

CbRecipe cb_recipe_two_lines(guint32 seed)
{
    return (CbRecipe){
        .marking_count = 2,
        .markings = {{-1.875, 0.15}, {1.875, 0.15}},
        .section = CB_SECTION_EDGES,
        .spacing = 0.1,
        .noise = 0.015,
        .seed = seed,
    };
}

typedef struct {
    const CbChain *design;
    const CbRecipe *recipe;
    gsl_rng *random;
    GArray *points;
} Painter;

static void add_point(Painter *painter, double station, double offset, double rise, double noise)
{
    CbXyz point = cb_pose_beside(cb_chain_pose(painter->design, station), offset);
    point.x += gsl_ran_gaussian(painter->random, noise);
    point.y += gsl_ran_gaussian(painter->random, noise);
    point.z += gsl_ran_gaussian(painter->random, noise) + rise;
    point.z += offset * painter->recipe->crossfall;
    g_array_append_val(painter->points, point);
}

/* `ends` is the number of points between the edges, which close the outline of a dash. */
static void paint_across(Painter *painter, CbMarking marking, double station, guint ends)
{
    const CbRecipe *recipe = painter->recipe;
    if (recipe->section == CB_SECTION_CENTRE) {
        add_point(painter, station, marking.offset, 0, recipe->noise);
        return;
    }
    for (guint i = 0; i <= ends + 1; i++) {
        double share = recipe->section == CB_SECTION_EDGES ? i / (ends + 1.0)
                                                           : gsl_rng_uniform(painter->random);
        add_point(painter, station, marking.offset + (share - 0.5) * marking.width, 0,
                  recipe->noise);
    }
}

/* Where the occlusion of each period starts. */
static double *place_occlusions(Painter *painter, double from, double to)
{
    const CbRecipe *recipe = painter->recipe;
    if (recipe->occlusion <= 0 || recipe->occlusion_period <= recipe->occlusion)
        return NULL;
    guint count = 1 + (guint)(painter->design->length / recipe->occlusion_period);
    double *starts = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        double start =
            i * recipe->occlusion_period +
            gsl_ran_flat(painter->random, 0, recipe->occlusion_period - recipe->occlusion);
        starts[i] = start > from + 4 && start + recipe->occlusion < to - 4 ? start : INFINITY;
    }
    return starts;
}

static CbChain *paint_marking(Painter *painter, CbMarking marking)
{
    const CbRecipe *recipe = painter->recipe;
    double length = painter->design->length;
    gboolean dashed = marking.gap > 0 && marking.dash + marking.gap < length;
    double dash = dashed ? marking.dash : length, period = dash + marking.gap;
    double from = dashed ? gsl_ran_flat(painter->random, 0, marking.gap) : 0;
    guint dashes = 1 + (guint)((length - from - dash) / period);
    double to = from + (dashes - 1) * period + dash;
    g_autofree double *hidden = place_occlusions(painter, from, to);
    guint steps = MAX(1, (guint)lrint(dash / recipe->spacing));
    guint ends = (guint)(marking.width / recipe->spacing);
    for (guint i = 0; i < dashes; i++)
        for (guint j = 0; j <= steps; j++) {
            double station = MIN(from + i * period + dash * j / steps, length);
            double into =
                hidden ? station - hidden[(guint)(station / recipe->occlusion_period)] : 0;
            if (into <= 0 || into >= recipe->occlusion)
                paint_across(painter, marking, station, j > 0 && j < steps ? 0 : ends);
        }
    return cb_chain_parallel(painter->design, marking.offset, marking.offset * recipe->crossfall,
                             from, to);
}

static void scatter_outliers(Painter *painter)
{
    const CbRecipe *recipe = painter->recipe;
    double reach = VERGE;
    for (guint i = 0; i < recipe->marking_count; i++)
        reach = MAX(reach, fabs(recipe->markings[i].offset) + VERGE);
    guint count = (guint)(painter->points->len * recipe->outliers / (1 - recipe->outliers));
    double station = 0, offset = 0, rise = 0;
    for (guint i = 0; i < count; i++) {
        if (i >= count / 2 || i % CLUMP_POINTS == 0) {
            station = gsl_ran_flat(painter->random, 0, painter->design->length);
            offset = gsl_ran_flat(painter->random, -reach, reach);
            /* Most lie on the road itself, where height does not give them away. */
            rise = MAX(0, gsl_ran_flat(painter->random, -2, 1));
        }
        add_point(painter, station, offset, rise, i < count / 2 ? CLUMP_SPREAD : recipe->noise);
    }
}

CbSynthetic cb_synthetic_new(const CbChain *design, const CbRecipe *recipe)
{
    Painter painter = {design, recipe, gsl_rng_alloc(gsl_rng_mt19937),
                       g_array_new(FALSE, FALSE, sizeof(CbXyz))};
    gsl_rng_set(painter.random, recipe->seed);
    CbChain *chains[CB_MAX_MARKINGS];
    for (guint i = 0; i < recipe->marking_count; i++)
        chains[i] = paint_marking(&painter, recipe->markings[i]);
    scatter_outliers(&painter);
    if (painter.points->len)
        gsl_ran_shuffle(painter.random, painter.points->data, painter.points->len, sizeof(CbXyz));
    gsl_rng_free(painter.random);

    CbFit *truth = cb_fit_new(NULL, chains, recipe->marking_count);
    for (guint i = 0; i < recipe->marking_count; i++) {
        truth->curves[i].width = recipe->markings[i].width;
        truth->curves[i].section = recipe->section;
        truth->curves[i].alignment = 0;
        cb_chain_unref(chains[i]);
    }
    return (CbSynthetic){painter.points, truth};
}

void cb_synthetic_clear(CbSynthetic *road)
{
    g_clear_pointer(&road->points, g_array_unref);
    g_clear_pointer(&road->truth, cb_fit_unref);
}
