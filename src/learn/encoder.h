#pragma once

#include "base/parallel.h"
#include "learn/picture.h"

/* How likely each feature is, from 0 to 255, for each cell of a picture. The curb is stored one
 * higher, and as 0 where the picture is blank. */
typedef struct {
    CbSize size;
    guint8 (*cells)[CB_FEATURE_COUNT];
} CbFeatureMap;

void cb_feature_map_clear(CbFeatureMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbFeatureMap, cb_feature_map_clear)

/* The symmetries of a square. Averaging the network over them costs time and wins accuracy. */
#define CB_ALL_VIEWS 8

/* The side, in cells, of the square that the encoder needs for a picture. */
int cb_encoder_side(CbSize picture);

/* `input` is that square, row after row, already normalised. The map covers `picture` pixels. */
gboolean cb_encode_cells(const CbModel *model, const CbLight *input, CbSize picture, int views,
                         const CbWork *work, CbFeatureMap *map, GError **error);

gboolean cb_encode(const CbModel *model, const CbPicture *picture, int views, const CbWork *work,
                   CbFeatureMap *map, GError **error);
