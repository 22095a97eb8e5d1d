#pragma once

#include "chart/camera.h"
#include "corridor/corridor.h"
#include "render/axis.h"

typedef enum { CB_TINT_INTENSITY, CB_TINT_CLUSTER, CB_TINT_RESIDUAL } CbTint;

/* Which points and marks are drawn, and in what colours. */
typedef struct {
    CbHullStage stage;
    CbTint tint;
    /* The points that the stage has dropped. */
    gboolean dropped;
    gboolean outliers, curves, truth;
} CbChartLook;

#define CB_CHART_LOOK_DEFAULT                                                                      \
    ((CbChartLook){CB_STAGE_HULL, CB_TINT_INTENSITY, TRUE, TRUE, TRUE, TRUE})

/* A break of the chosen curve: the start of an element, in one plane. */
typedef struct {
    CbPlane plane;
    /* 0 for none, as the first element starts at no break. */
    guint element;
    /* Where it is being dragged to, or else its own. */
    double station;
} CbBreak;

/* What the map and the diagrams draw. It owns nothing. */
typedef struct {
    const CbCorridor *corridor;
    CbFitter fitter;
    /* The fitter's, or that of its search so far. May be NULL. */
    const CbGauging *gauging;
    const CbSearchSnapshot *search;
    gboolean paused;
    CbChartLook look;
    /* The diagrams show the other fitters too. */
    gboolean comparing;
    /* The chosen curve and its chosen element, or -1. */
    int curve, element;
    CbBreak held;
    /* On the chosen curve: what the diagrams span, and the marked station or NaN. */
    CbRange stations;
    double cursor;
} CbChart;

/* Shows the whole of a fitter's longest curve. */
CbChart cb_chart_new(const CbCorridor *corridor, CbFitter fitter);

/* The chosen curve's chain, or NULL. */
const CbChain *cb_chart_chain(const CbChart *chart);

int cb_fit_longest(const CbFit *fit);

/* How far to either side, in metres, a plot of residuals should reach; and the map's colours. */
double cb_residual_reach(double rms);
double cb_chart_residual_reach(const CbChart *chart);

/* Whether points that lie on no curve are marked. In mid-search they are merely not reached yet. */
gboolean cb_chart_marks_outliers(const CbChart *chart);

/* Curves are drawn over the hull, and not over the earlier stages. */
gboolean cb_chart_shows_curves(const CbChart *chart);

/* The true curves, if they are known and wanted. */
const CbFit *cb_chart_truth(const CbChart *chart);

/* These are translated. */
const char *cb_element_kind_title(CbElementKind kind);
const char *cb_stage_title(CbHullStage stage);

/* Such as "R 450 m" for an arc, or "A 120 m" for a spiral. */
char *cb_element_caption(const CbElement *element);

/* Which limits an element breaks, in words; empty for none. */
char *cb_flags_describe(CbFlags flags);

#define CB_COLOUR_FLAGGED 0xFF3D7F
#define CB_COLOUR_OUTLIER 0xFF4B4B
#define CB_COLOUR_EXCLUDED 0x7C86A8
#define CB_COLOUR_TRY 0xFFE600

/* For a dark ground or a light one. */
guint32 cb_element_colour(CbElementKind kind, gboolean dark);
