#pragma once

#include "chart/strip.h"

/* The profile, the curvature and the residuals of the chosen curve, over one axis of stations. It
 * paints no background. `density` is the pixels to a unit of the points' picture. */
void cb_diagrams_draw(const CbChart *chart, cairo_t *cr, CbSize size, gboolean dark, int density);

/* The cursor and the held break, which move without the rest being drawn again. */
void cb_diagrams_draw_marks(const CbChart *chart, cairo_t *cr, CbSize size, gboolean dark);

/* From stations to x. */
CbAxis cb_diagrams_axis(const CbChart *chart, CbSize size);
CbStripKind cb_diagrams_strip_at(CbSize size, double y);

/* Whose breaks a strip shows. */
CbPlane cb_strip_plane(CbStripKind kind);
