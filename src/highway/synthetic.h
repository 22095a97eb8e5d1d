#pragma once

#include "highway/fit.h"

#define CB_MAX_MARKINGS 8

/* A marking beside a design. With no gap it is solid. */
typedef struct {
    double offset, width, dash, gap;
} CbMarking;

/* How to make hull points. Lengths are in metres. */
typedef struct {
    guint marking_count;
    CbMarking markings[CB_MAX_MARKINGS];
    CbSection section;
    /* Between points along an edge. */
    double spacing;
    /* The standard deviation of each coordinate. */
    double noise;
    /* The rise for each metre to the left. */
    double crossfall;
    /* Each marking is hidden once in every `occlusion_period`, but never at its ends. */
    double occlusion, occlusion_period;
    /* The share of all points that lie anywhere on the road and its verges: half of them alone,
     * half in small clumps. */
    double outliers;
    guint32 seed;
} CbRecipe;

/* Two solid edge lines and a dashed line (3 m in 12) between them, 15 cm wide and 3.5 m apart, with
 * points 10 cm apart, 1.5 cm noise, 12 m hidden in every 150, and 5% outliers. */
CbRecipe cb_recipe_default(guint32 seed);

/* Two solid markings, with the same noise and nothing hidden or stray. */
CbRecipe cb_recipe_two_lines(guint32 seed);

/* Hull points with a known truth. */
typedef struct {
    /* CbXyz, shuffled. */
    GArray *points;
    /* Each marking's centre line, from its first paint to its last. Not measured. */
    CbFit *truth;
} CbSynthetic;

CbSynthetic cb_synthetic_new(const CbChain *design, const CbRecipe *recipe);
void cb_synthetic_clear(CbSynthetic *road);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbSynthetic, cb_synthetic_clear)

static inline CbFitInput cb_synthetic_input(const CbSynthetic *road)
{
    return (CbFitInput){(const CbXyz *)road->points->data, road->points->len};
}
