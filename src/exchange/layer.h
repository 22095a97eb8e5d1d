#pragma once

#include "exchange/drawing.h"
#include "exchange/format.h"

/* The fields that are written beside a line's keys. Only a layer in pixels has the second. */
#define CB_FIELD_PATCH "patch"
#define CB_FIELD_UNITS "units"
#define CB_UNITS_PIXELS "pixels"

/* The lines of a GIS layer, and the outlines of its polygons. They are on the map, or else in
 * pixels, laid out as QGIS lays out an image that has no georeferencing. Immutable. */
typedef struct CbLineLayer CbLineLayer;

CbLineLayer *cb_line_layer_read(const char *path, GError **error);
void cb_line_layer_free(CbLineLayer *layer);

/* Holds CbLine in the layer's own coordinates. */
const GPtrArray *cb_line_layer_lines(const CbLineLayer *layer);

/* How many features were points, or had no shape. */
guint cb_line_layer_other_shapes(const CbLineLayer *layer);

/* For a layer whose units are pixels, a CbDrawing for each patch. Otherwise none. */
GArray *cb_line_layer_drawings(const CbLineLayer *layer);

/* Gives a patch the parts of a layer on the map that fall on its image. Its lines stay NULL if
 * there are none. If the layer was `chosen` for this patch and neither has a coordinate system, it
 * is taken to be in pixels. Safe from several threads. */
gboolean cb_line_layer_place(const CbLineLayer *layer, CbDrawing *patch, gboolean chosen,
                             GError **error);

/* Whether a field can carry this key of a line. */
gboolean cb_line_layer_keeps(CbFormat format, const char *key, json_object *value);

/* Writes on the map if the drawings' images are georeferenced, and in pixels if none is. */
gboolean cb_line_layer_write(const char *path, CbFormat format, const CbDrawing *drawings,
                             guint count, GError **error);

/* Whether the drawing's image says where it is on the map. */
gboolean cb_drawing_is_on_map(const CbDrawing *drawing);
