#pragma once

#include "tiling/sources.h"

#define CB_MIN_PATCH_SIDE 32
#define CB_MAX_PATCH_SIDE 10000
#define CB_MAX_PATCHES 1000000

typedef struct {
    int side;
    /* Metres east and north by which the layer is moved. */
    CbMapPoint shift;
    /* Of the patches. Training gets the rest. */
    int valid_percent, test_percent;
} CbTileOptions;

#define CB_TILE_DEFAULTS ((CbTileOptions){1000, {0, 0}, 10, 20})

typedef enum { CB_SPLIT_TRAIN, CB_SPLIT_VALID, CB_SPLIT_TEST, CB_SPLIT_KIND_COUNT } CbSplitKind;

typedef struct {
    guint patches, tiles, lines, patches_with_lines;
    guint splits[CB_SPLIT_KIND_COUNT];
} CbTileSummary;

gsize cb_tile_patch_count(const CbSources *sources, int side);

/* Makes a dataset in a new or empty folder: all of it, or nothing. Without a layer it has no
 * labels. Progress is in thousandths. */
gboolean cb_tile(const CbSources *sources, const CbTileOptions *options, const char *folder,
                 const CbWork *work, CbTileSummary *summary, GError **error);

/* One sentence for the user. */
char *cb_tile_summary_text(const CbTileSummary *summary);
