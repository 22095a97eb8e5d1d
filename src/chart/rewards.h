#pragma once

#include "chart/chart.h"

/* A search's CbRewardSample against its iterations. It paints no background. */
void cb_rewards_draw(const GArray *rewards, cairo_t *cr, CbSize size, gboolean dark);
