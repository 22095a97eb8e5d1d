#pragma once

#include "chart/tints.h"

/* The points and curves of a chart as a camera sees them, with a scale bar and a north arrow. The
 * map keeps its picture of the points between frames. Start from zeroes. */
typedef struct {
    CbTints tints;
    CbSplat splat;
} CbMap;

void cb_map_clear(CbMap *map);

/* `density` and `hurried` are as for cb_splat_update(). */
void cb_map_draw(CbMap *map, const CbChart *chart, const CbViewpoint *camera, cairo_t *cr,
                 CbSize size, int density, gboolean hurried);

/* Names the fitter and how well it did, in the top left corner. */
void cb_map_draw_caption(const CbChart *chart, cairo_t *cr, CbSize size);

/* A loop of CbXyz. */
void cb_map_draw_lasso(const GArray *corners, const CbViewpoint *camera, guint32 colour,
                       cairo_t *cr);

/* map-curves.c */
void cb_map_draw_curves(const CbChart *chart, const CbViewpoint *camera, cairo_t *cr, CbSize size);

/* map-keys.c: the CbKey that explain the map. */
GArray *cb_map_keys(const CbChart *chart);
