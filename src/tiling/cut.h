#pragma once

#include "tiling/sources.h"

/* Writes every patch's pixels, unchanged, as `folder`/TILE_RC.tiff with its georeferencing. Each
 * photo is read once, a band of rows at a time. */
gboolean cb_cut_images(const CbSources *sources, int side, const char *folder, const CbWork *work,
                       GError **error);
