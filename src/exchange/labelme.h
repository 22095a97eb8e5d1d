#pragma once

#include "exchange/drawing.h"

gboolean cb_labelme_is(json_object *root);

/* Takes line strips, lines and polygons, with their labels and other keys. */
gboolean cb_labelme_parse(json_object *root, const char *path, CbDrawing *drawing, GError **error);

/* Whether a shape can carry this key of a line. */
gboolean cb_labelme_keeps(const char *key, json_object *value);

/* `image_path` is relative to the file. `picture` is a PNG to embed, or NULL. */
GBytes *cb_labelme_format(const CbDrawing *drawing, const char *image_path, GBytes *picture);
