#pragma once

#include "highway/fit.h"

/* How alike a model M and points D are: e = |M| / (d² + 1e-8), where |M| is the model's length and
 * d the mean distance from evenly spaced samples of it to their nearest points. */
typedef struct {
    double length;
    /* The integral of the distance along the length. */
    double area;
} CbSimilarity;

/* Of two models that do not overlap. */
static inline CbSimilarity cb_similarity_add(CbSimilarity a, CbSimilarity b)
{
    return (CbSimilarity){a.length + b.length, a.area + b.area};
}

/* d, which is 0 for an empty model. */
static inline double cb_similarity_distance(CbSimilarity similarity)
{
    return similarity.length > 0 ? similarity.area / similarity.length : 0;
}

/* e. */
static inline double cb_similarity_value(CbSimilarity similarity)
{
    double distance = cb_similarity_distance(similarity);
    return similarity.length / (distance * distance + 1e-8);
}

/* Of any fitter's curves. Where they run within 5 cm of each other, the stretch counts once. With
 * no points, the result is empty. */
CbSimilarity cb_similarity_measure(const CbFit *fit, CbFitInput input);
