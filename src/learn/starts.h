#pragma once

#include "agent/start.h"
#include "learn/features.h"

/* The surest point of the road's outline in each small block, as CbStarts with the road on their
 * right. They come tile by tile, and best first within a tile. */
GArray *cb_find_starts(CbFeatures *features, GCancellable *cancellable, GError **error);

/* The way along the outline at a point, with the road on the right. The window must reach
 * CB_HEADING_REACH from it. */
#define CB_HEADING_REACH 6
CbPoint cb_curb_heading(const CbFeatureWindow *window, CbPoint point);

/* A two-way start on the outline nearest to a click. It has no heading if none is near. */
gboolean cb_find_start_near(CbFeatures *features, CbPoint click, CbStart *start,
                            GCancellable *cancellable, GError **error);
