#pragma once

#include "tiling/tile.h"

/* Writes data_split.json, with all patches of a tile in one split, and counts them in the summary.
 * The tiles' names alone decide where each goes. */
gboolean cb_split_write(const CbSources *sources, const CbTileOptions *options, const char *folder,
                        CbTileSummary *summary, GError **error);
