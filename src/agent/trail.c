#include "agent/trail.h"

#include "geometry/dense.h"
#include "geometry/pixel-set.h"

#include <string.h>

#define CELL_PX 32
/* About one cell in this many has a boundary in it. */
#define CELLS_PER_USED_CELL 4

struct CbTrail {
    CbSegmentIndex *index;
    guint count;
    GArray *scratch;
};

CbTrail *cb_trail_new(CbSize frame)
{
    gsize cells = (gsize)(frame.rows / CELL_PX + 1) * (frame.cols / CELL_PX + 1);
    CbTrail *trail = g_new0(CbTrail, 1);
    trail->index = cb_segment_index_new(CELL_PX, cells / CELLS_PER_USED_CELL + 1);
    trail->scratch = cb_pixel_array_new();
    return trail;
}

void cb_trail_free(CbTrail *trail)
{
    cb_segment_index_free(trail->index);
    g_array_unref(trail->scratch);
    g_free(trail);
}

guint cb_trail_count(const CbTrail *trail)
{
    return trail->count;
}

void cb_trail_add(CbTrail *trail, CbSegment segment)
{
    cb_segment_index_add(trail->index, segment);
    trail->count++;
}

void cb_trail_truncate(CbTrail *trail, guint count)
{
    for (; trail->count > count; trail->count--)
        cb_segment_index_pop(trail->index);
}

const GArray *cb_trail_near(const CbTrail *trail, CbPoint point, double reach)
{
    return cb_segment_index_near(trail->index, point, point, reach);
}

double cb_trail_distance(const CbTrail *trail, CbPoint point, double reach)
{
    const GArray *near = cb_trail_near(trail, point, reach);
    double least = INFINITY;
    for (guint i = 0; i < near->len; i++) {
        CbSegment segment = g_array_index(near, CbSegment, i);
        least = fmin(least, cb_segment_distance(segment.a, segment.b, point));
    }
    return least <= reach ? least : INFINITY;
}

void cb_trail_fill(const CbTrail *trail, CbRect window, float *values)
{
    memset(values, 0, cb_rect_area(window) * sizeof *values);
    CbPoint half = {window.size.rows / 2.0, window.size.cols / 2.0};
    const GArray *near = cb_trail_near(
        trail, cb_point_add(cb_point_from_pixel(window.origin), half), MAX(half.row, half.col) + 2);
    GArray *pixels = g_array_set_size(trail->scratch, 0);
    for (guint i = 0; i < near->len; i++) {
        CbSegment segment = g_array_index(near, CbSegment, i);
        cb_segment_densify(segment.a, segment.b, pixels);
    }
    for (guint i = 0; i < pixels->len; i++) {
        CbPixel pixel = g_array_index(pixels, CbPixel, i);
        CbPixel inside = {pixel.row - window.origin.row, pixel.col - window.origin.col};
        if (cb_size_contains(window.size, inside))
            values[cb_rect_index(window, pixel)] = 1;
    }
}
