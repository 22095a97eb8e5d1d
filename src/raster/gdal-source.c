#include "gdal/api.h"
#include "raster/source.h"

/* JPEG 2000 and the rarer kinds of TIFF, through the GDAL module. */

#define MAX_BLOCK_SIDE 1024

typedef struct {
    CbSource source;
    const CbGdal *gdal;
    /* GDAL's handles are not shared between threads, so each decoder borrows one. */
    GAsyncQueue *idle_handles;
    int level, overviews;
} GdalSource;

static gboolean decode(CbSource *source, CbPixel origin, guint8 *block, GError **error)
{
    GdalSource *self = (GdalSource *)source;
    CbRasterInfo info = {source->layout};
    gpointer handle = g_async_queue_try_pop(self->idle_handles)
                          ?: self->gdal->open_raster(source->path, &info, error);
    if (!handle)
        return FALSE;
    if (info.layout.bands != source->layout.bands || info.layout.type != source->layout.type) {
        self->gdal->close_raster(handle);
        return cb_fail(error, source->path, _("the file changed while it was open"));
    }
    CbRect window = {origin,
                     {MIN(source->block.rows, source->layout.size.rows - origin.row),
                      MIN(source->block.cols, source->layout.size.cols - origin.col)}};
    gsize stride = source->block.cols * cb_layout_pixel_bytes(&source->layout);
    gboolean read = self->gdal->read_raster(handle, self->level, window, stride, block, error);
    g_async_queue_push(self->idle_handles, handle);
    return read;
}

static void clear(CbSource *source)
{
    g_async_queue_unref(((GdalSource *)source)->idle_handles);
}

static CbSource *open_level(const char *path, int level, GError **error);

static CbSource *open_overview(CbSource *source, int level)
{
    return level <= ((GdalSource *)source)->overviews ? open_level(source->path, level, NULL)
                                                      : NULL;
}

static CbSource *open_level(const char *path, int level, GError **error)
{
    const CbGdal *gdal = cb_gdal(path, error);
    CbRasterInfo info;
    gpointer handle = gdal ? gdal->open_raster(path, &info, error) : NULL;
    if (!handle)
        return NULL;
    GdalSource *self = g_new(GdalSource, 1);
    *self = (GdalSource){{g_strdup(path), info.layout, .map_tags = TRUE, .slow = TRUE,
                          .decode = decode, .open_overview = open_overview, .clear = clear},
                         gdal,
                         g_async_queue_new_full(gdal->close_raster),
                         level,
                         info.overviews};
    g_async_queue_push(self->idle_handles, handle);
    g_autoptr(CbSource) source = &self->source;
    if (!cb_layout_check(&info.layout, FALSE, path, error))
        return NULL;
    CbSize size = source->layout.size = cb_size_shrink(info.layout.size, level);
    source->block = (CbSize){CLAMP(info.block.rows, 1, MIN(size.rows, MAX_BLOCK_SIDE)),
                             CLAMP(info.block.cols, 1, MIN(size.cols, MAX_BLOCK_SIDE))};
    source->palette = info.has_palette ? g_memdup2(info.palette, sizeof info.palette) : NULL;
    return g_steal_pointer(&source);
}

CbSource *cb_gdal_source_open(const char *path, GError **error)
{
    return open_level(path, 0, error);
}
