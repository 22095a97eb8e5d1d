#pragma once

#include "highway/accuracy.h"

/* One fitter's curves, held against the points and the truth. Immutable and counted. */
typedef struct {
    CbFit *fit;
    /* The indices of the points near each curve, by station. Curve i has those from starts[i] up to
     * starts[i + 1]. */
    guint *order, *starts;
    guint element_count;
    double length;
    /* These are NaN where unknown. `explained` is a share of the points that are not excluded. */
    double rms, explained, similarity;
    gboolean has_accuracy;
    CbAccuracy accuracy;
} CbGauging;

/* `truth` may be NULL. With no points, the curves keep what was measured before. */
CbGauging *cb_gauging_new(const CbFit *fit, CbFitInput input, const CbFit *truth);

/* The same without the similarity and the accuracy, which take the longest. */
CbGauging *cb_gauging_new_sketch(const CbFit *fit, CbFitInput input);

CbGauging *cb_gauging_ref(const CbGauging *gauging);
void cb_gauging_unref(CbGauging *gauging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbGauging, cb_gauging_unref)

/* The position in `order` of a curve's first point at or after a station. */
guint cb_gauging_find(const CbGauging *gauging, guint curve, double station);
