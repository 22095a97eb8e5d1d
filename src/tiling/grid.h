#pragma once

#include "tiling/sources.h"

/* How an orthophoto is divided: into patches, and those into tiles of five by five. */

#define CB_TILE_PATCHES 5

/* In rows and columns of patches. */
CbSize cb_grid_size(const CbOrthophoto *photo, int side);

/* The last patch of a row or column holds what is left. */
CbRect cb_grid_window(const CbOrthophoto *photo, int side, CbPixel cell);

/* The photo's name, with the tile's row and column if it has several. */
char *cb_grid_tile_name(const CbOrthophoto *photo, int side, CbPixel cell);

/* TILE_RC. */
char *cb_grid_patch_name(const CbOrthophoto *photo, int side, CbPixel cell);
