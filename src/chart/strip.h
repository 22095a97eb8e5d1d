#pragma once

#include "chart/chart.h"

typedef enum {
    CB_STRIP_PROFILE,
    CB_STRIP_CURVATURE,
    CB_STRIP_RESIDUAL,
    CB_STRIP_COUNT
} CbStripKind;

/* One of the diagrams, while it is being drawn. It has heights in metres, curvatures in 1/km or
 * residuals in centimetres, against the stations of the chart's chosen curve. */
typedef struct {
    const CbChart *chart;
    const CbChain *chain;
    CbStripKind kind;
    CbAxis x, y;
    cairo_t *cr;
    gboolean dark;
    int density;
} CbDiagramStrip;

/* What another set of curves would plot along the chosen one: a row of values for each of the
 * evenly spaced stations, or NaN where it has no curve nearby. */
#define CB_STRIP_SAMPLES 240
typedef struct {
    const char *title;
    guint32 colour;
    double dashes[4];
    gboolean is_truth;
    double values[CB_STRIP_COUNT][CB_STRIP_SAMPLES];
} CbStripTrace;

/* The truth and, when comparing, the other fitters. Returns how many there are. */
guint cb_strip_traces_find(const CbChart *chart, gboolean dark,
                           CbStripTrace traces[CB_FITTER_COUNT]);

/* What a strip plots for a place on the curve. */
double cb_strip_value(CbPose pose, CbStripKind kind);

/* The values that the strip must have room for. */
CbRange cb_strip_range(const CbChart *chart, CbStripKind kind);

void cb_strip_draw_points(const CbDiagramStrip *strip);
void cb_strip_draw_curve(const CbDiagramStrip *strip);
void cb_strip_draw_trace(const CbDiagramStrip *strip, const CbStripTrace *trace);
void cb_strip_draw_limits(const CbDiagramStrip *strip);
