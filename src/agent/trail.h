#pragma once

#include "geometry/segment-index.h"
#include "raster/layout.h"

/* What an agent has drawn. Its memory follows the lines' length. One thread uses it at a time. */
typedef struct CbTrail CbTrail;

CbTrail *cb_trail_new(CbSize frame);
void cb_trail_free(CbTrail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbTrail, cb_trail_free)

guint cb_trail_count(const CbTrail *trail);
void cb_trail_add(CbTrail *trail, CbSegment segment);

/* Keeps only the first `count` segments. */
void cb_trail_truncate(CbTrail *trail, guint count);

/* Each CbSegment that may reach into the square within `reach` of the point. Valid until the trail
 * is next used. */
const GArray *cb_trail_near(const CbTrail *trail, CbPoint point, double reach);

/* The distance to the nearest segment, or INFINITY if that is beyond `reach`. */
double cb_trail_distance(const CbTrail *trail, CbPoint point, double reach);

/* Fills a window, which may pass the frame, row after row: 1 on the trail's pixels, else 0. */
void cb_trail_fill(const CbTrail *trail, CbRect window, float *values);
