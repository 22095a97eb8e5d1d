#pragma once

#include "geometry/lines.h"
#include "learn/encoder.h"

/* A distance map counts in steps of this many to the pixel. */
#define CB_DISTANCE_STEPS 4

/* For the first pixel of each cell, the distance to the nearest line: positive on the road,
 * negative off it, and no further than a gint8 reaches.
 *
 * Labels do not say which side of a line is road. Lines that face the same ground must agree about
 * it, which settles all but one choice. For that one, the road is the narrower and more evenly
 * coloured side, and the side where a model sees it. `judge` is that model's view, or NULL. */
gint8 *cb_road_distances(const CbPicture *picture, const CbLines *lines, const CbFeatureMap *judge);
