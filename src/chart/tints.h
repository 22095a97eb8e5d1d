#pragma once

#include "chart/chart.h"
#include "chart/splat.h"

/* The colours of a chart's points, kept until something that they depend on changes. Start from
 * zeroes. */
typedef struct {
    CbSplatScene scene;
    /* For the parts of the scenery by tag, and then for the hull points by index. */
    guint32 *colours[CB_PART_COUNT + 1];
    CbCorridor *corridor;
    CbGauging *gauging;
    CbChartLook look;
} CbTints;

void cb_tints_clear(CbTints *tints);

/* The camera decides the size of the dots, and which hide which. */
const CbSplatScene *cb_tints_update(CbTints *tints, const CbChart *chart,
                                    const CbViewpoint *camera);

/* From blue at -1 through white to red at 1. */
guint32 cb_residual_colour(double share);
guint32 cb_cluster_colour(guint cluster);

/* Of a point that a stage has kept, from dark at 0 to bright at 1. */
guint32 cb_intensity_colour(CbHullStage stage, double share);
