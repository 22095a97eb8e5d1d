#pragma once

#include "chart/chart.h"

/* The size of each map in a drawing. */
CbSpot cb_drawing_map_size(const CbChart *chart);

/* The chart as a figure on white: its map, or one for each fitter if it compares them; the legend;
 * and the diagrams. The path's extension chooses PNG, SVG or PDF. */
gboolean cb_drawing_write(const CbChart *chart, const CbViewpoint *camera, const char *path,
                          GError **error);

/* What another fitter's map shows beside the chart's own. */
CbChart cb_chart_for_fitter(const CbChart *chart, CbFitter fitter);
