#include "learn/features.h"

/* Context on each side of a tile, in pixels. */
#define MARGIN 128
/* Half a megabyte each. */
#define MAX_TILES 96

typedef struct {
    /* In tiles. */
    CbPixel place;
    CbFeatureWindow window;
} Tile;

struct CbFeatures {
    CbSize frame;
    CbModel *model;
    CbImage *image;
    guint jobs;
    GMutex lock;
    CbCamera camera;
    gboolean has_camera;
    /* The most recently used first. */
    GQueue tiles;
};

static CbFeatures *features_new(CbSize frame)
{
    CbFeatures *features = g_atomic_rc_box_new0(CbFeatures);
    features->frame = frame;
    g_mutex_init(&features->lock);
    return features;
}

CbFeatures *cb_features_new(const CbModel *model, const CbImage *image, guint jobs)
{
    CbFeatures *features = features_new(cb_image_layout(image)->size);
    features->model = cb_model_ref(model);
    features->image = cb_image_ref(image);
    features->jobs = jobs;
    return features;
}

CbFeatures *cb_features_new_take(CbFeatureMap *map, CbSize frame)
{
    CbFeatures *features = features_new(frame);
    Tile *tile = g_new0(Tile, 1);
    tile->window.map = (CbFeatureMap){map->size, g_steal_pointer(&map->cells)};
    g_queue_push_head(&features->tiles, tile);
    return features;
}

CbFeatures *cb_features_ref(CbFeatures *features)
{
    return g_atomic_rc_box_acquire(features);
}

static void tile_free(gpointer data)
{
    cb_feature_window_clear(&((Tile *)data)->window);
    g_free(data);
}

static void clear(gpointer data)
{
    CbFeatures *features = data;
    g_queue_clear_full(&features->tiles, tile_free);
    g_clear_pointer(&features->model, cb_model_unref);
    g_clear_pointer(&features->image, cb_image_unref);
    g_mutex_clear(&features->lock);
}

void cb_features_unref(CbFeatures *features)
{
    g_atomic_rc_box_release_full(features, clear);
}

CbSize cb_features_frame(const CbFeatures *features)
{
    return features->frame;
}

/* A tile at the image's far edge reaches back, so that its exposure is not judged from a sliver. */
static void span_of_tile(int index, int side, int *first, int *count)
{
    int whole = CB_CELL * CB_FEATURE_TILE, end = MIN((index + 1) * whole + MARGIN, side);
    *first = MAX(MIN(index * whole - MARGIN, end - whole), 0) / CB_CELL * CB_CELL;
    *count = end - *first;
}

static Tile *encode_tile(CbFeatures *features, CbPixel place, GCancellable *cancellable,
                         GError **error)
{
    features->has_camera =
        features->has_camera ||
        cb_camera_init(&features->camera, features->image, features->model->infrared, error);
    CbRect rect;
    span_of_tile(place.row, features->frame.rows, &rect.origin.row, &rect.size.rows);
    span_of_tile(place.col, features->frame.cols, &rect.origin.col, &rect.size.cols);
    Tile tile = {place, {{rect.origin.row / CB_CELL, rect.origin.col / CB_CELL}}};
    g_auto(CbPicture) picture = {0};
    if (!features->has_camera || !cb_picture_read(&picture, &features->camera, rect, error) ||
        !cb_encode(features->model, &picture, CB_ALL_VIEWS, &(CbWork){features->jobs, cancellable},
                   &tile.window.map, error))
        return NULL;
    return g_memdup2(&tile, sizeof tile);
}

static const Tile *find_tile(CbFeatures *features, CbPixel place, GCancellable *cancellable,
                             GError **error)
{
    GQueue *tiles = &features->tiles;
    GList *link = tiles->head;
    while (link && features->model && !cb_pixel_equal(((Tile *)link->data)->place, place))
        link = link->next;
    if (link) {
        g_queue_unlink(tiles, link);
        g_queue_push_head_link(tiles, link);
        return link->data;
    }
    Tile *tile = encode_tile(features, place, cancellable, error);
    if (tile)
        g_queue_push_head(tiles, tile);
    if (tiles->length > MAX_TILES)
        tile_free(g_queue_pop_tail(tiles));
    return tile;
}

gboolean cb_features_read(CbFeatures *features, CbBox box, CbFeatureWindow *window,
                          GCancellable *cancellable, GError **error)
{
    CbPixel first = {floor(box.min.row / CB_CELL) - 1, floor(box.min.col / CB_CELL) - 1};
    CbSize size = {(int)ceil(box.max.row / CB_CELL) + 2 - first.row,
                   (int)ceil(box.max.col / CB_CELL) + 2 - first.col};
    CbSize all = cb_size_in_cells(features->frame);
    *window = (CbFeatureWindow){first,
                                {size, g_malloc_n((gsize)size.rows * size.cols, CB_FEATURE_COUNT)}};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&features->lock);
    const Tile *tile = NULL;
    guint8(*out)[CB_FEATURE_COUNT] = window->map.cells;
    for (int row = first.row; row < first.row + size.rows; row++)
        for (int col = first.col; col < first.col + size.cols; col++) {
            CbPixel cell = {CLAMP(row, 0, all.rows - 1), CLAMP(col, 0, all.cols - 1)};
            CbPixel place = {cell.row / CB_FEATURE_TILE, cell.col / CB_FEATURE_TILE};
            if (!tile || !cb_pixel_equal(tile->place, place))
                tile = find_tile(features, place, cancellable, error);
            if (!tile)
                return FALSE;
            const CbFeatureWindow *held = &tile->window;
            memcpy(out++,
                   held->map.cells[cb_rect_index((CbRect){held->origin, held->map.size}, cell)],
                   CB_FEATURE_COUNT);
        }
    return TRUE;
}
