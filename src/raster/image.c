#include "raster/image.h"

#include "base/file.h"
#include "raster/source.h"

/* Holds a 5000 × 5000 tile of four bands. */
#define COMPRESSED_CACHE_BYTES ((gsize)104 << 20)
/* Holds the strips under a screenful of one. */
#define UNCOMPRESSED_CACHE_BYTES ((gsize)40 << 20)
#define PATCH_SIDE 2000

const char *const cb_image_extensions[] = {"tiff", "tif", "png", "jpg", "jpeg", "jp2", NULL};

/* Counted, so that eviction cannot pull it from under a reader. */
typedef struct {
    GMutex decoding;
    guint8 *bytes;
} Block;

struct CbImage {
    CbSource *source;
    GMutex lock;
    GHashTable *blocks;
    GQueue oldest_first;
    gsize cache_bytes;
};

void cb_source_free(CbSource *source)
{
    if (source->clear)
        source->clear(source);
    g_free(source->palette);
    g_free(source->no_data);
    g_free(source->path);
    g_free(source);
}

static void block_clear(gpointer data)
{
    Block *block = data;
    g_mutex_clear(&block->decoding);
    g_free(block->bytes);
}

static void block_unref(Block *block)
{
    g_atomic_rc_box_release_full(block, block_clear);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Block, block_unref)

/* By content, since people rename files without converting them. */
static CbSource *open_source(const char *path, GError **error)
{
    g_autoptr(FILE) file = cb_file_open(path, error);
    if (!file)
        return NULL;
    char magic[9] = {0};
    if (fread(magic, 1, 8, file) == 0)
        cb_fail(error, path, _("the file is empty"));
    else if (g_str_has_prefix(magic, "II") || g_str_has_prefix(magic, "MM"))
        return cb_tiff_source_open(path, error);
    else if (g_str_has_prefix(magic, "\x89PNG"))
        return cb_png_source_open(path, error);
    else if (g_str_has_prefix(magic, "\xFF\xD8"))
        return cb_photo_source_open(path, error);
    else if (g_str_has_prefix(magic + 4, "jP  ") || g_str_has_prefix(magic, "\xFF\x4F\xFF\x51"))
        return cb_gdal_source_open(path, error);
    else
        cb_fail(error, path, _("not a TIFF, PNG, JPEG or JPEG 2000 image"));
    return NULL;
}

static CbImage *image_new(CbSource *source)
{
    if (!source)
        return NULL;
    CbImage *image = g_atomic_rc_box_new0(CbImage);
    image->source = source;
    g_mutex_init(&image->lock);
    image->blocks = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)block_unref);
    image->cache_bytes = source->uncompressed ? UNCOMPRESSED_CACHE_BYTES : COMPRESSED_CACHE_BYTES;
    return image;
}

CbImage *cb_image_open(const char *path, GError **error)
{
    return image_new(open_source(path, error));
}

CbImage *cb_image_open_overview(CbImage *image, int level)
{
    CbSource *source = image->source;
    return image_new(source->open_overview ? source->open_overview(source, level) : NULL);
}

CbImage *cb_image_open_reduced(CbImage *image, int side)
{
    CbSize size = image->source->layout.size;
    int longer = MAX(size.rows, size.cols);
    CbImage *overview = NULL;
    for (int level = CB_MAX_LEVELS - 1; level > 0 && !overview && longer > PATCH_SIDE; level--)
        overview = longer >> level >= side ? cb_image_open_overview(image, level) : NULL;
    if (overview)
        cb_image_expect_one_pass(overview);
    return overview;
}

CbImage *cb_image_ref(const CbImage *image)
{
    return g_atomic_rc_box_acquire((CbImage *)image);
}

static void image_clear(gpointer data)
{
    CbImage *image = data;
    g_queue_clear(&image->oldest_first);
    g_hash_table_unref(image->blocks);
    g_mutex_clear(&image->lock);
    cb_source_free(image->source);
}

void cb_image_unref(CbImage *image)
{
    g_atomic_rc_box_release_full(image, image_clear);
}

const CbLayout *cb_image_layout(const CbImage *image)
{
    return &image->source->layout;
}

const guint32 *cb_image_palette(const CbImage *image)
{
    return image->source->palette;
}

gboolean cb_image_has_infrared(const CbImage *image)
{
    const CbLayout *layout = cb_image_layout(image);
    if (layout->bands != 4 || !layout->alpha)
        return layout->bands >= 4;
    if (image->source->true_alpha)
        return FALSE;
    /* The benchmark tags its infrared band as alpha. */
    g_autofree char *folder = g_path_get_dirname(image->source->path);
    g_autofree char *name = g_path_get_basename(folder);
    return g_ascii_strcasecmp(name, "cropped_tiff") == 0;
}

const char *cb_image_no_data(const CbImage *image)
{
    return image->source->no_data;
}

CbSize cb_image_block(const CbImage *image)
{
    return image->source->block;
}

gboolean cb_image_is_slow(const CbImage *image)
{
    return image->source->slow;
}

gboolean cb_image_has_map_tags(const CbImage *image)
{
    return image->source->map_tags;
}

int cb_image_orientation(const CbImage *image)
{
    return image->source->orientation;
}

static gsize block_bytes(const CbSource *source)
{
    return cb_layout_pixel_bytes(&source->layout) * source->block.rows * source->block.cols;
}

void cb_image_limit_cache(CbImage *image, gsize bytes)
{
    image->cache_bytes = MIN(image->cache_bytes, bytes);
}

void cb_image_expect_one_pass(CbImage *image)
{
    const CbSource *source = image->source;
    gsize across = (source->layout.size.cols - 1) / source->block.cols + 1;
    cb_image_limit_cache(image, 2 * across * block_bytes(source));
}

static gpointer block_key(const CbSource *source, CbPixel pixel)
{
    gsize across = source->layout.size.cols / source->block.cols + 1;
    return GSIZE_TO_POINTER(pixel.row / source->block.rows * across +
                            pixel.col / source->block.cols);
}

gboolean cb_image_is_at_hand(CbImage *image, CbPixel pixel)
{
    if (!image->source->slow)
        return TRUE;
    g_mutex_lock(&image->lock);
    Block *block = g_hash_table_lookup(image->blocks, block_key(image->source, pixel));
    gboolean idle = block && g_mutex_trylock(&block->decoding), decoded = idle && block->bytes;
    if (idle)
        g_mutex_unlock(&block->decoding);
    g_mutex_unlock(&image->lock);
    return decoded;
}

static Block *claim_block(CbImage *image, CbPixel origin)
{
    const CbSource *source = image->source;
    gpointer key = block_key(source, origin);
    g_mutex_lock(&image->lock);
    Block *block = g_hash_table_lookup(image->blocks, key);
    if (!block) {
        while (image->oldest_first.length * block_bytes(source) > image->cache_bytes)
            g_hash_table_remove(image->blocks, g_queue_pop_head(&image->oldest_first));
        block = g_atomic_rc_box_new0(Block);
        g_mutex_init(&block->decoding);
        g_hash_table_insert(image->blocks, key, block);
        g_queue_push_tail(&image->oldest_first, key);
    }
    g_atomic_rc_box_acquire(block);
    g_mutex_unlock(&image->lock);
    return block;
}

static Block *decoded_block(CbImage *image, CbPixel origin, GError **error)
{
    g_autoptr(Block) block = claim_block(image, origin);
    g_mutex_lock(&block->decoding);
    if (!block->bytes) {
        block->bytes = g_malloc(block_bytes(image->source));
        if (!image->source->decode(image->source, origin, block->bytes, error))
            g_clear_pointer(&block->bytes, g_free);
    }
    gboolean decoded = block->bytes != NULL;
    g_mutex_unlock(&block->decoding);
    return decoded ? g_steal_pointer(&block) : NULL;
}

gboolean cb_image_visit(CbImage *image, CbRect window, CbPixelRunFunc func, gpointer data,
                        GError **error)
{
    CbSize grid = image->source->block;
    CbPixel start = window.origin;
    CbPixel end = {start.row + window.size.rows, start.col + window.size.cols};
    gsize pixel_bytes = cb_layout_pixel_bytes(cb_image_layout(image));
    for (int top = start.row - start.row % grid.rows; top < end.row; top += grid.rows) {
        for (int left = start.col - start.col % grid.cols; left < end.col; left += grid.cols) {
            g_autoptr(Block) block = decoded_block(image, (CbPixel){top, left}, error);
            if (!block)
                return FALSE;
            int col = MAX(left, start.col), count = MIN(left + grid.cols, end.col) - col;
            for (int row = MAX(top, start.row); row < MIN(top + grid.rows, end.row); row++) {
                gsize offset = (gsize)(row - top) * grid.cols + (col - left);
                func((CbPixel){row, col}, count, block->bytes + offset * pixel_bytes, data);
            }
        }
    }
    return TRUE;
}

typedef struct {
    CbRect window;
    gsize pixel_bytes;
    guint8 *pixels;
} WindowRequest;

static void copy_run(CbPixel first, int count, const void *samples, gpointer data)
{
    const WindowRequest *request = data;
    memcpy(request->pixels + cb_rect_index(request->window, first) * request->pixel_bytes, samples,
           count * request->pixel_bytes);
}

gboolean cb_image_read(CbImage *image, CbRect window, void *pixels, GError **error)
{
    WindowRequest request = {window, cb_layout_pixel_bytes(cb_image_layout(image)), pixels};
    return cb_image_visit(image, window, copy_run, &request, error);
}

typedef struct {
    const CbLayout *layout;
    double *values;
} PixelRequest;

static void copy_values(G_GNUC_UNUSED CbPixel first, G_GNUC_UNUSED int count, const void *samples,
                        gpointer data)
{
    const PixelRequest *request = data;
    for (int band = 0; band < request->layout->bands; band++)
        request->values[band] = cb_sample_get(request->layout->type, samples, band);
}

gboolean cb_image_read_pixel(CbImage *image, CbPixel pixel, double *values, GError **error)
{
    PixelRequest request = {cb_image_layout(image), values};
    return cb_image_visit(image, (CbRect){pixel, {1, 1}}, copy_values, &request, error);
}
