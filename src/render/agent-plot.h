#pragma once

#include "agent/appraisal.h"
#include "render/view.h"

#include <cairo.h>

/* Step length and error over the steps near `position`, which is the one about to be taken. */
typedef struct {
    const CbStep *steps;
    const CbAppraisal *appraisals;
    guint count, position;
    gboolean dark;
} CbStepPlot;

void cb_step_plot_draw(const CbStepPlot *plot, cairo_t *cr, CbSpot size);

/* The step that is drawn at `x`. */
guint cb_step_plot_step_at(const CbStepPlot *plot, CbSpot size, double x);

/* The whole trace from left to right: a band for each line, with its corners and mistakes. */
void cb_timeline_draw(const CbStepPlot *plot, cairo_t *cr, CbSpot size);
