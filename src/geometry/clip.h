#pragma once

#include "geometry/lines.h"

/* Whether the point falls in none of the frame's pixels. */
static inline gboolean cb_point_is_outside(CbPoint point, CbSize frame)
{
    return !cb_size_contains(frame, cb_pixel_from_point(point));
}

/* Narrows a range of shares to where a value that runs from `start` to `end` is within bounds. The
 * range is empty once `from` is not below `to`. */
void cb_shares_narrow(double *from, double *to, double start, double end, double low, double high);

/* Adds the parts of the line that are inside the frame to an array of CbLine. A line that only
 * strays over the border stays whole, and is pressed against it. */
void cb_line_bring_inside(const CbLine *line, CbSize frame, GPtrArray *parts);
