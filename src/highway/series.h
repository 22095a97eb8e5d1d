#pragma once

#include "highway/samples.h"

/* The plan and the profile are fitted as the same problem: a function of station made of
 * polynomials. For the profile it is the height. For the plan it is the offset from a reference
 * curve plus that curve's curvature integrated twice, so that a line is of the first degree, an arc
 * of the second and a spiral of the third. */
typedef struct {
    double station, value, weight;
} CbDatum;

/* In order of station. */
typedef struct {
    const CbDatum *data;
    guint count;
} CbSeries;

/* The part from one station up to another. */
CbSeries cb_series_between(CbSeries series, double from, double to);

/* A reference curve with its curvature integrated twice. */
typedef struct {
    const CbChain *chain;
    double *values;
} CbUnrolled;

CbUnrolled cb_unrolled_new(const CbChain *chain);
void cb_unrolled_clear(CbUnrolled *unrolled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbUnrolled, cb_unrolled_clear)

/* Beyond its ends the curve runs straight on. `slope` may be NULL. */
double cb_unrolled_at(const CbUnrolled *unrolled, double station, double *slope);

/* The CbDatum of samples located on the reference; without one, of their heights. Neighbours share
 * an error of `wander` metres, which no number of points averages away. */
GArray *cb_series_new(const GArray *samples, const CbUnrolled *reference, double wander);

/* That shared error, from how rough the samples are over a few metres. */
double cb_series_wander(const GArray *samples, const CbUnrolled *reference);

static inline CbSeries cb_series_of(const GArray *data)
{
    return (CbSeries){(const CbDatum *)data->data, data->len};
}
