#pragma once

#include "geometry/point.h"

/* Finds where a picture of 0xRRGGBB pixels has no data, as round a mosaic: black that joins a large
 * black square. Gives a flag for each cell, row after row, or NULL if there is none. */
guint8 *cb_find_blank_cells(const guint32 *pixels, CbSize size);
