#pragma once

#include "geometry/lines.h"
#include "render/palette.h"
#include "render/view.h"

#include <cairo.h>

/* No mark reaches further than this from the point that it stands for, in screen units. */
#define CB_MARK_REACH 16

/* Below this scale a whole tile is in view, where small marks would only be clutter. */
#define CB_DETAIL_SCALE 0.35

/* Builds Cairo paths from image coordinates, leaving out whatever cannot be seen. What it draws at
 * a place depends only on the geometry near that place, so tiles drawn apart fit together. */
typedef struct {
    cairo_t *cr;
    CbView view;
    /* The clip in image coordinates, grown by CB_MARK_REACH. */
    CbBox visible;
    /* Parts of a large image that are still to be read are blurred, and not waited for. */
    gboolean hurried;
} CbPen;

CbPen cb_pen_new(cairo_t *cr, CbView view);

void cb_pen_colour(const CbPen *pen, guint32 colour, double alpha);

/* These consume the path. */
void cb_pen_stroke(const CbPen *pen, guint32 colour, double alpha, double width);
void cb_pen_fill(const CbPen *pen, guint32 colour);

/* Fills over a dark edge, which keeps a mark legible on any ground. */
void cb_pen_fill_outlined(const CbPen *pen, guint32 colour);

/* Strokes a thin line over a dark one, to the same end. */
void cb_pen_stroke_outlined(const CbPen *pen, guint32 colour, double width);

/* Strokes each line on its own, which Cairo does much faster than one path of them all. */
void cb_pen_stroke_lines(const CbPen *pen, const CbLines *lines, guint32 colour, double width);

/* These add to the path. */
void cb_pen_line(const CbPen *pen, const CbLine *line);
void cb_pen_segment(const CbPen *pen, CbPoint from, CbPoint to);
void cb_pen_lines(const CbPen *pen, const CbLines *lines);
void cb_pen_area(const CbPen *pen, CbBox box);
void cb_pen_shape(const CbPen *pen, CbPoint at, CbShape shape, double radius);
void cb_pen_arrow(const CbPen *pen, CbPoint at, CbPoint heading, double radius);

/* A shape at each vertex that has room for one. */
void cb_pen_vertices(const CbPen *pen, const CbLine *line, CbShape shape, double radius);

/* Arrowheads, or shapes, at wide intervals along the lines. */
void cb_pen_arrows(const CbPen *pen, const CbLines *lines);
void cb_pen_beads(const CbPen *pen, const CbLines *lines, CbShape shape, double radius);

/* Draws a number in a coloured disc. */
void cb_pen_badge(const CbPen *pen, CbPoint at, guint number, guint32 colour);
void cb_pen_number(const CbPen *pen, CbPoint at, guint number, guint32 colour);

/* A faded layer is drawn apart first, or its overlapping marks would show darker. If the first
 * returns FALSE there is nothing to draw or to end. */
gboolean cb_pen_begin_layer(const CbPen *pen, double opacity);
void cb_pen_end_layer(const CbPen *pen, double opacity);
