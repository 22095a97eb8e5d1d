#pragma once

#include "learn/encoder.h"

/* The encoder's output for a whole image, worked out a tile at a time as it is asked for. Only so
 * many tiles are kept. Counted, and safe to read from several threads. */
typedef struct CbFeatures CbFeatures;

/* The side of a tile, in cells. */
#define CB_FEATURE_TILE 512

/* The encoder uses `jobs` threads, or with 0 every core. */
CbFeatures *cb_features_new(const CbModel *model, const CbImage *image, guint jobs);

/* For a picture that is encoded already. Takes the map. */
CbFeatures *cb_features_new_take(CbFeatureMap *map, CbSize frame);

CbFeatures *cb_features_ref(CbFeatures *features);
void cb_features_unref(CbFeatures *features);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbFeatures, cb_features_unref)

/* In pixels. */
CbSize cb_features_frame(const CbFeatures *features);

/* Some cells, of which those outside the image repeat its border. */
typedef struct {
    CbPixel origin;
    CbFeatureMap map;
} CbFeatureWindow;

static inline void cb_feature_window_clear(CbFeatureWindow *window)
{
    cb_feature_map_clear(&window->map);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbFeatureWindow, cb_feature_window_clear)

/* Enough cells to sample anywhere in a box of pixels. */
gboolean cb_features_read(CbFeatures *features, CbBox box, CbFeatureWindow *window,
                          GCancellable *cancellable, GError **error);

/* From 0 to 255, at a point inside that box. The curb is −1 where the image is blank. */
static inline float cb_feature_at(const CbFeatureWindow *window, CbFeature feature, CbPoint point)
{
    float row = (point.row - 0.5) / CB_CELL - window->origin.row,
          col = (point.col - 0.5) / CB_CELL - window->origin.col;
    int top = row, left = col;
    guint8(*upper)[CB_FEATURE_COUNT] =
        window->map.cells + (gsize)top * window->map.size.cols + left;
    guint8(*lower)[CB_FEATURE_COUNT] = upper + window->map.size.cols;
    float above = upper[0][feature] + (col - left) * (upper[1][feature] - upper[0][feature]);
    float below = lower[0][feature] + (col - left) * (lower[1][feature] - lower[0][feature]);
    return above + (row - top) * (below - above) - (feature == CB_FEATURE_CURB);
}

static inline gboolean cb_feature_is_blank(const CbFeatureWindow *window, CbPoint point)
{
    return cb_feature_at(window, CB_FEATURE_CURB, point) < -0.5f;
}
