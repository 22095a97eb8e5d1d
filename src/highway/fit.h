#pragma once

#include "base/parallel.h"
#include "highway/constraint.h"

#include <stdbool.h>

/* How points lie across a marking. */
typedef enum { CB_SECTION_CENTRE, CB_SECTION_EDGES, CB_SECTION_FILLED } CbSection;

/* How well points bear out a stretch of curve. */
typedef struct {
    guint points;
    /* Of the points' distances in 3D from the marking's edge, or from its centre where they do not
     * lie on edges. NaN with no points. */
    double rms;
    /* The share of the length that has points along it: about a quarter, for dashes. */
    double coverage;
} CbSupport;

/* The centre line of one marking. */
typedef struct {
    CbChain *chain;
    /* For each element, each parameter's standard error: 0 where it is fixed, NaN where unknown. */
    CbElement *errors;
    /* For each element, and for the whole. */
    CbSupport *supports;
    CbSupport support;
    CbSection section;
    /* 0 where the points lie on the centre. */
    double width;
    /* Curves that share an alignment have the same number. */
    guint alignment;
} CbCurve;

#define CB_NO_CURVE (-1)

typedef struct {
    /* The nearest curve within a metre or so, or CB_NO_CURVE, and then the four below are 0. */
    int curve;
    float offset, height;
    /* The offset from the nearer edge where points lie on edges, else the same as `offset`. */
    float residual;
    double station;
    /* The point is part of no marking. An excluded point is an outlier too. */
    bool outlier, excluded;
} CbPointFit;

/* What any fitter returns. It is immutable once returned, and counted, so undo is a swap. */
typedef struct {
    /* "direct", "ppo" or "cuckoo"; interned. May be NULL. */
    const char *method;
    guint count;
    CbCurve *curves;
    /* In the order of the input. A fit read from a file has none until it is measured. */
    guint point_count, outlier_count;
    CbPointFit *points;
    /* The corrections that made it, oldest first. */
    guint constraint_count;
    CbConstraint *constraints;
} CbFit;

/* The points to fit. `excluded` may be NULL; else a point whose byte is not 0 is left out. */
typedef struct {
    const CbXyz *points;
    guint count;
    const guint8 *excluded;
} CbFitInput;

/* Takes a reference to each chain. Errors are unknown and nothing is measured. */
CbFit *cb_fit_new(const char *method, CbChain *const *chains, guint count);

/* The curves and constraints, without the points, for a fitter to change before returning it. */
CbFit *cb_fit_copy(const CbFit *fit);

/* For a fit that is still being made. Errors become unknown, and supports empty. */
void cb_curve_set_chain(CbCurve *curve, const CbChain *chain);

CbFit *cb_fit_ref(const CbFit *fit);
void cb_fit_unref(CbFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbFit, cb_fit_unref)

/* The same curves, with the points assigned to them and the widths and supports measured. */
CbFit *cb_fit_measure(const CbFit *fit, CbFitInput input);

/* The support of several elements together, such as a CbSpan's. */
CbSupport cb_curve_support(const CbCurve *curve, guint first, guint count);

/* Design limits. One that is 0 is not checked. Grades are ratios: 0.06 is 6%. */
typedef struct {
    double min_radius, max_radius, min_grade, max_grade;
} CbDesignLimits;

/* How many of the least values are above their greatest. */
int cb_limits_contradictions(CbDesignLimits limits);

typedef enum {
    CB_FLAG_TOO_TIGHT = 1 << 0,
    CB_FLAG_TOO_WIDE = 1 << 1,
    CB_FLAG_TOO_FLAT = 1 << 2,
    CB_FLAG_TOO_STEEP = 1 << 3,
} CbFlags;

/* Only arcs can be too wide, and only constant grades too flat. */
CbFlags cb_element_flags(const CbElement *element, CbDesignLimits limits);
