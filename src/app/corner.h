#pragma once

#include <gtk/gtk.h>

/* What the canvas shows in its bottom left corner: a scale bar, and a word while a large image is
 * being read. It is kept between frames, so that GTK sees nothing to repaint. Start zeroed. */
typedef struct {
    GskRenderNode *node;
    double metres;
    gboolean reading;
} CbCorner;

/* `metres` is how much ground one screen pixel covers, or NaN for no scale bar. */
void cb_corner_snapshot(CbCorner *corner, double metres, gboolean reading, int height,
                        GtkSnapshot *snapshot);
void cb_corner_clear(CbCorner *corner);
