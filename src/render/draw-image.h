#pragma once

#include "raster/pyramid.h"
#include "render/pen.h"

/* Each runs from -1 to 1, and 0 changes nothing. Brightness lifts shadows most. */
typedef struct {
    double brightness, contrast;
} CbTone;

/* Draws the visible part of an image, opaque. With no pyramid, draws the empty frame. */
void cb_draw_image(const CbPen *pen, const CbPyramid *pyramid, CbSize frame, CbTone tone);

/* cb_pyramid_request() for what drawing this box would need. The pyramid may be NULL. */
guint cb_request_image(const CbPyramid *pyramid, CbBox box, double scale, int density);

/* Darkens the frame, so that marks stand out. */
void cb_veil_image(const CbPen *pen, CbSize frame, double strength);

/* What can be seen of a raster of `size` whose pixels are 2^level image pixels wide. The pen's
 * margin leaves room for the filter to look past the clip. */
CbRect cb_visible_window(const CbPen *pen, int level, CbSize size);

/* Fills the path with a window of such a raster. */
void cb_fill_with_pixels(const CbPen *pen, guint32 *colours, cairo_format_t format, CbRect window,
                         int level);
