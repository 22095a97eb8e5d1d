#include "tiling/cut.h"

#include "base/file.h"
#include "raster/tiff-write.h"
#include "tiling/grid.h"

/* Strips span the image, so their patches are written side by side, as many as can be open. */
#define STRIP_PATCHES 64
/* With this many, the files open at once stay under the usual limit of 1024. */
#define MAX_JOBS 12
#define MAX_BAND_BYTES ((gsize)32 << 20)
#define ALPHA_SAMPLE_SIDE 512
#define MASK_SHARE 0.9

/* Open from the first of its runs to the last. */
typedef struct {
    const CbOrthophoto *photo;
    GMutex lock;
    CbImage *image;
    CbTiffTags tags;
    guint runs_left;
} Reader;

/* Patches side by side. */
typedef struct {
    Reader *reader;
    CbPixel first;
    int count;
} Run;

typedef struct {
    int side;
    const char *folder;
    GArray *runs;
    GCancellable *cancellable;
} Cutting;

/* Infrared is often tagged alpha, but only a mask is nearly all at its two extremes. */
static gboolean alpha_is_mask(CbImage *image)
{
    const CbLayout *layout = cb_image_layout(image);
    CbSize size = {MIN(layout->size.rows, ALPHA_SAMPLE_SIDE / 8),
                   MIN(layout->size.cols, ALPHA_SAMPLE_SIDE)};
    CbRect middle = {{(layout->size.rows - size.rows) / 2, (layout->size.cols - size.cols) / 2},
                     size};
    gsize count = cb_rect_area(middle), extreme = 0;
    g_autofree guint8 *pixels = g_malloc_n(count, cb_layout_pixel_bytes(layout));
    if (!cb_image_read(image, middle, pixels, NULL))
        return FALSE;
    for (gsize i = 1; i <= count; i++) {
        double value = cb_sample_get(layout->type, pixels, i * layout->bands - 1);
        extreme += value == 0 || value == G_MAXUINT8 || value == G_MAXUINT16;
    }
    return extreme >= MASK_SHARE * count;
}

static gboolean has_strips(const CbOrthophoto *photo)
{
    return photo->block.cols >= photo->layout.size.cols;
}

static gsize bytes_under_patch_row(const CbOrthophoto *photo, int side)
{
    return cb_layout_pixel_bytes(&photo->layout) * (side + 2 * photo->block.rows) *
           ((CB_TILE_PATCHES + 1) * side + 2 * photo->block.cols);
}

static gboolean open_reader(Reader *reader, int side, GError **error)
{
    const CbOrthophoto *photo = reader->photo;
    g_autoptr(CbImage) image = cb_image_open(photo->path, error);
    if (!image)
        return FALSE;
    if (memcmp(cb_image_layout(image), &photo->layout, sizeof photo->layout) != 0)
        return cb_fail(error, photo->path, _("the file changed while it was open"));
    if (has_strips(photo))
        cb_image_expect_one_pass(image);
    else
        cb_image_limit_cache(image, bytes_under_patch_row(photo, side));
    const CbCrs *crs = photo->georef ? cb_georef_crs(photo->georef) : NULL;
    reader->tags = (CbTiffTags){
        cb_image_palette(image), cb_image_no_data(image),
        photo->layout.alpha && !cb_image_has_infrared(image) && alpha_is_mask(image),
        .crs_sample = crs ? cb_gdal(photo->path, NULL)->geotiff_sample(crs->wkt) : NULL};
    reader->image = g_steal_pointer(&image);
    return TRUE;
}

static void close_reader(Reader *reader)
{
    g_clear_pointer(&reader->image, cb_image_unref);
    g_clear_pointer(&reader->tags.crs_sample, g_bytes_unref);
}

/* GDAL's own way with a system that GeoTIFF cannot express. */
static gboolean write_crs_beside(const char *image_path, const CbCrs *crs, GError **error)
{
    g_autofree char *path = g_strconcat(image_path, ".aux.xml", NULL);
    g_autofree char *text =
        g_markup_printf_escaped("<PAMDataset><SRS>%s</SRS></PAMDataset>\n", crs->wkt);
    return cb_file_write(path, text, strlen(text), error);
}

static CbTiffWriter *start_patch(const Cutting *cutting, const Reader *reader, CbPixel cell,
                                 GError **error)
{
    const CbOrthophoto *photo = reader->photo;
    g_autofree char *name = cb_grid_patch_name(photo, cutting->side, cell);
    g_autofree char *path = g_strdup_printf("%s/%s.tiff", cutting->folder, name);
    CbRect window = cb_grid_window(photo, cutting->side, cell);
    g_autoptr(CbGeoref) georef = photo->georef ? cb_georef_new_window(photo->georef, window) : NULL;
    if (georef && cb_georef_crs(georef) && !reader->tags.crs_sample &&
        !write_crs_beside(path, cb_georef_crs(georef), error))
        return NULL;
    CbLayout layout = photo->layout;
    layout.size = window.size;
    CbTiffTags tags = reader->tags;
    tags.affine = georef ? cb_georef_affine(georef) : NULL;
    return cb_tiff_writer_new(path, &layout, &tags, error);
}

static gboolean copy_rows(const Cutting *cutting, const Run *run, const GPtrArray *writers,
                          GError **error)
{
    CbImage *image = run->reader->image;
    const CbLayout *layout = cb_image_layout(image);
    CbRect band = cb_grid_window(run->reader->photo, cutting->side, run->first);
    int end = band.origin.row + band.size.rows, block_rows = cb_image_block(image).rows;
    band.size.cols = MIN(run->count * cutting->side, layout->size.cols - band.origin.col);
    gsize pixel_bytes = cb_layout_pixel_bytes(layout), stride = pixel_bytes * band.size.cols;
    int most = (int)CLAMP(MAX_BAND_BYTES / stride, 1, (gsize)MIN(block_rows, band.size.rows));
    g_autofree guint8 *pixels = g_malloc_n(most, stride);
    for (int *row = &band.origin.row; *row < end; *row += band.size.rows) {
        band.size.rows = MIN(MIN(most, end - *row), block_rows - *row % block_rows);
        if (g_cancellable_set_error_if_cancelled(cutting->cancellable, error) ||
            !cb_image_read(image, band, pixels, error))
            return FALSE;
        for (guint i = 0; i < writers->len; i++)
            if (!cb_tiff_writer_add_rows(writers->pdata[i],
                                         pixels + i * pixel_bytes * cutting->side, stride,
                                         band.size.rows, error))
                return FALSE;
    }
    return TRUE;
}

static gboolean write_run(const Cutting *cutting, const Run *run, GError **error)
{
    g_autoptr(GPtrArray) writers =
        g_ptr_array_new_with_free_func((GDestroyNotify)cb_tiff_writer_free);
    for (int i = 0; i < run->count; i++) {
        CbTiffWriter *writer =
            start_patch(cutting, run->reader, (CbPixel){run->first.row, run->first.col + i}, error);
        if (!writer)
            return FALSE;
        g_ptr_array_add(writers, writer);
    }
    gboolean written = copy_rows(cutting, run, writers, error);
    for (guint i = 0; written && i < writers->len; i++)
        written = cb_tiff_writer_finish(writers->pdata[i], error);
    return written;
}

static gboolean cut_run(guint index, gpointer data, GError **error)
{
    const Cutting *cutting = data;
    const Run *run = &g_array_index(cutting->runs, Run, index);
    Reader *reader = run->reader;
    g_mutex_lock(&reader->lock);
    gboolean opened = reader->image || open_reader(reader, cutting->side, error);
    g_mutex_unlock(&reader->lock);
    gboolean written = opened && write_run(cutting, run, error);
    if (g_atomic_int_dec_and_test(&reader->runs_left))
        close_reader(reader);
    return written;
}

static void add_run(GArray *runs, Reader *reader, CbPixel first, int count)
{
    g_array_append_vals(runs, &(Run){reader, first, count}, 1);
    reader->runs_left++;
}

/* Tiled files go patch by patch, down a few columns at a time, so that the blocks which neighbours
 * share are still in the cache. */
static void plan_runs(Reader *reader, int side, GArray *runs)
{
    CbSize grid = cb_grid_size(reader->photo, side);
    gboolean strips = has_strips(reader->photo);
    int width = strips ? STRIP_PATCHES : CB_TILE_PATCHES;
    for (int left = 0; left < grid.cols; left += width) {
        int count = MIN(width, grid.cols - left), together = strips ? count : 1;
        for (int row = 0; row < grid.rows; row++)
            for (int col = left; col < left + count; col += together)
                add_run(runs, reader, (CbPixel){row, col}, together);
    }
}

gboolean cb_cut_images(const CbSources *sources, int side, const char *folder, const CbWork *work,
                       GError **error)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_autofree Reader *readers = g_new0(Reader, sources->count);
    for (guint i = 0; i < sources->count; i++) {
        readers[i].photo = &sources->photos[i];
        g_mutex_init(&readers[i].lock);
        plan_runs(&readers[i], side, runs);
    }
    CbWork limited = *work;
    limited.jobs = MIN(work->jobs ?: g_get_num_processors(), MAX_JOBS);
    Cutting cutting = {side, folder, runs, work->cancellable};
    gboolean cut = cb_parallel_try(runs->len, cut_run, &cutting, &limited, error);
    for (guint i = 0; i < sources->count; i++) {
        close_reader(&readers[i]);
        g_mutex_clear(&readers[i].lock);
    }
    return cut;
}
