#pragma once

#include "exchange/drawing.h"
#include "exchange/format.h"

/* Writes one file. There is one drawing, unless the format holds many. */
gboolean cb_write_drawings(const char *path, CbFormat format, const CbDrawing *drawings,
                           guint count, GError **error);

/* The drawing's size, or else the least that holds its lines. */
CbSize cb_drawing_frame(const CbDrawing *drawing);
