#pragma once

#include "highway/fit.h"

/* How a marking's points scatter about its centre line. */
typedef struct {
    CbSection section;
    double width;
    /* Standard deviations: about the edge or the centre, and in height. */
    double noise, height_noise;
} CbScatter;

/* From the offsets and heights of the points near a curve, some of which may be outliers. */
CbScatter cb_scatter_estimate(const double *offsets, const double *heights, guint count);

/* The first half of measuring: gives a fit that has no points its points, each with its nearest
 * curve. Returns for each curve a GPtrArray of its CbPointFit, by station. */
GPtrArray *cb_fit_assign(CbFit *fit, CbFitInput input);

/* Of one such array. */
CbScatter cb_scatter_of(const GPtrArray *near);

/* The offset from the nearer edge where points lie on edges, else from the centre. */
double cb_scatter_residual(CbScatter scatter, double offset);

/* How far from the centre a point of the marking can lie. */
double cb_scatter_reach(CbScatter scatter);

gboolean cb_scatter_holds(CbScatter scatter, double offset, double height);

/* Reorders the values. 0 for none. */
double cb_quantile(double *values, guint count, double share);
