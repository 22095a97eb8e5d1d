#pragma once

#include "learn/train.h"

#include <cairo.h>

/* The loss of each network against the training's progress. Paints no background. */
void cb_loss_plot_draw(const CbTrainingReport *reports, guint count, gboolean dark, cairo_t *cr,
                       double width, double height);
