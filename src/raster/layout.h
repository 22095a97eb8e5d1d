#pragma once

#include "geometry/point.h"

typedef enum {
    CB_SAMPLE_U8,
    CB_SAMPLE_U16,
    CB_SAMPLE_I16,
    CB_SAMPLE_U32,
    CB_SAMPLE_I32,
    CB_SAMPLE_F32,
    CB_SAMPLE_F64,
} CbSampleType;

/* How pixels lie in memory: row after row with no padding, bands interleaved, in host byte order.
 */
typedef struct {
    CbSize size;
    int bands;
    CbSampleType type;
    /* The file calls its last band alpha. */
    gboolean alpha;
} CbLayout;

/* A rectangle of pixels. */
typedef struct {
    CbPixel origin;
    CbSize size;
} CbRect;

static inline gsize cb_rect_area(CbRect rect)
{
    return (gsize)rect.size.rows * rect.size.cols;
}

/* Enough to halve the largest image down to one pixel. */
#define CB_MAX_LEVELS 18

/* The size of an image that is 2^level times smaller. */
static inline CbSize cb_size_shrink(CbSize size, int level)
{
    return (CbSize){((size.rows - 1) >> level) + 1, ((size.cols - 1) >> level) + 1};
}

/* Where a pixel is in an array that holds the rectangle row after row. */
static inline gsize cb_rect_index(CbRect rect, CbPixel pixel)
{
    return (gsize)(pixel.row - rect.origin.row) * rect.size.cols + (pixel.col - rect.origin.col);
}

/* One cell of a grid over a frame. The last of a row or column holds what is left. */
static inline CbRect cb_rect_cell(CbSize frame, CbSize cell, CbPixel place)
{
    CbPixel origin = {place.row * cell.rows, place.col * cell.cols};
    return (CbRect){
        origin, {MIN(cell.rows, frame.rows - origin.row), MIN(cell.cols, frame.cols - origin.col)}};
}

/* The same part of a frame that is 2^steps times larger. */
static inline CbRect cb_rect_enlarge(CbRect rect, int steps, CbSize frame)
{
    CbPixel origin = {rect.origin.row << steps, rect.origin.col << steps};
    return (CbRect){origin,
                    {MIN(rect.size.rows << steps, frame.rows - origin.row),
                     MIN(rect.size.cols << steps, frame.cols - origin.col)}};
}

/* Up to `rows` whole rows of a frame, from `first`. */
static inline CbRect cb_rect_band(CbSize frame, int first, int rows)
{
    return (CbRect){{first, 0}, {MIN(rows, frame.rows - first), frame.cols}};
}

static inline gsize cb_sample_bytes(CbSampleType type)
{
    return type == CB_SAMPLE_U8 ? 1 : type <= CB_SAMPLE_I16 ? 2 : type == CB_SAMPLE_F64 ? 8 : 4;
}

static inline gsize cb_layout_pixel_bytes(const CbLayout *layout)
{
    return layout->bands * cb_sample_bytes(layout->type);
}

static inline double cb_sample_get(CbSampleType type, const void *samples, gsize index)
{
    switch (type) {
    case CB_SAMPLE_U8:
        return ((const guint8 *)samples)[index];
    case CB_SAMPLE_U16:
        return ((const guint16 *)samples)[index];
    case CB_SAMPLE_I16:
        return ((const gint16 *)samples)[index];
    case CB_SAMPLE_U32:
        return ((const guint32 *)samples)[index];
    case CB_SAMPLE_I32:
        return ((const gint32 *)samples)[index];
    case CB_SAMPLE_F32:
        return ((const float *)samples)[index];
    default:
        return ((const double *)samples)[index];
    }
}

/* Refuses a layout past the limits. `held_whole` says that all of it will be in memory at once. */
gboolean cb_layout_check(const CbLayout *layout, gboolean held_whole, const char *path,
                         GError **error);
