#pragma once

#include "highway/fit.h"

/* A curve this near a true centre line, in 3D, covers it. */
#define CB_COVER_METRES 0.15

/* Fitted curves against true ones. */
typedef struct {
    /* The share of the true length that is covered: of all markings, and of the worst. */
    double coverage, least_coverage;
    /* Of the distance in 3D over what is covered. NaN if nothing is. */
    double rms;
    /* Metres of fitted curve that are further than half a metre from every true one. */
    double stray_length;
    /* True arcs over 20 m long, and those of them where a fitted arc lies along more than half,
     * with the radius within 1%. */
    guint arcs, arcs_found;
} CbAccuracy;

CbAccuracy cb_accuracy(const CbFit *fit, const CbFit *truth);

/* The index of the curve nearest to a point, or CB_NO_CURVE for a fit with none. */
int cb_fit_nearest(const CbFit *fit, CbXyz point, CbProjection *projection);
