#pragma once

#include "exchange/drawing.h"

/* Reads “CVAT for images” or “CVAT for video” into an array of CbDrawing, one for each image or
 * frame. Takes polylines and polygons, with their labels and attributes. */
GArray *cb_cvat_parse(GBytes *text, const char *path, GError **error);

/* Whether a shape can carry this key of a line. */
gboolean cb_cvat_keeps(const char *key, json_object *value);

/* “CVAT for images 1.1”. */
GBytes *cb_cvat_format(const CbDrawing *drawings, guint count);
