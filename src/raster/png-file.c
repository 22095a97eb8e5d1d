#include "raster/png-file.h"

#include "base/file.h"
#include "raster/png-inflate.h"

#include <png.h>

/* Holds a 5000 × 5000 RGB tile. Larger images are streamed through libpng. */
#define MAX_WHOLE_BYTES ((gsize)80 << 20)

struct CbPngReader {
    char *path;
    FILE *file;
    png_structp png;
    png_infop info;
    CbLayout layout;
    int passes, next_row;
    /* One row, or all of an interlaced image. */
    guint8 *rows;
    /* The file stores its samples as the layout has them, and cb_png_inflate() is yet to be tried.
     */
    gboolean plain;
    guint8 *inflated;
    char cause[128];
};

static void on_error(png_structp png, const char *message)
{
    CbPngReader *reader = png_get_error_ptr(png);
    g_strlcpy(reader->cause, message, sizeof reader->cause);
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message)
{
}

static gboolean fail_to_decode(const CbPngReader *reader, GError **error)
{
    if (feof(reader->file))
        return cb_fail(error, reader->path, _("the PNG ends early; the file may be cut short"));
    return cb_fail(error, reader->path, _("not a readable PNG: %s"), reader->cause);
}

static gboolean read_header(CbPngReader *reader, GError **error)
{
    png_structp png = reader->png;
    if (setjmp(png_jmpbuf(png)))
        return fail_to_decode(reader, error);
    png_init_io(png, reader->file);
    png_read_info(png, reader->info);
    gsize stored_stride = png_get_rowbytes(png, reader->info);
    png_set_expand(png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    reader->passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);
    reader->layout = (CbLayout){
        .size = {(int)png_get_image_height(png, reader->info),
                 (int)png_get_image_width(png, reader->info)},
        .bands = png_get_channels(png, reader->info),
        .type = png_get_bit_depth(png, reader->info) == 16 ? CB_SAMPLE_U16 : CB_SAMPLE_U8,
        .alpha = (png_get_color_type(png, reader->info) & PNG_COLOR_MASK_ALPHA) != 0,
    };
    gsize stride = png_get_rowbytes(png, reader->info);
    reader->plain = reader->passes == 1 && stride == stored_stride &&
                    reader->layout.size.cols > 1 &&
                    stride * reader->layout.size.rows <= MAX_WHOLE_BYTES;
    return cb_layout_check(&reader->layout, reader->passes > 1, reader->path, error);
}

CbPngReader *cb_png_reader_open(const char *path, GError **error)
{
    g_autoptr(CbPngReader) reader = g_new0(CbPngReader, 1);
    reader->path = g_strdup(path);
    reader->file = cb_file_open(path, error);
    if (!reader->file)
        return NULL;
    reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, on_error, on_warning);
    reader->info = png_create_info_struct(reader->png);
    return read_header(reader, error) ? g_steal_pointer(&reader) : NULL;
}

void cb_png_reader_free(CbPngReader *reader)
{
    png_destroy_read_struct(&reader->png, &reader->info, NULL);
    g_clear_pointer(&reader->file, fclose);
    g_free(reader->rows);
    g_free(reader->inflated);
    g_free(reader->path);
    g_free(reader);
}

const CbLayout *cb_png_reader_layout(const CbPngReader *reader)
{
    return &reader->layout;
}

static const void *decode_row(CbPngReader *reader)
{
    gsize stride = png_get_rowbytes(reader->png, reader->info);
    int height = reader->layout.size.rows;
    if (reader->passes == 1) {
        if (!reader->rows)
            reader->rows = g_malloc(stride);
        png_read_row(reader->png, reader->rows, NULL);
        return reader->rows;
    }
    if (!reader->rows) {
        reader->rows = g_malloc0_n(height, stride);
        for (int i = 0; i < reader->passes * height; i++)
            png_read_row(reader->png, reader->rows + i % height * stride, NULL);
    }
    return reader->rows + reader->next_row++ * stride;
}

/* A file that this fails on is left to libpng, which says what is wrong with it. */
static void try_to_inflate(CbPngReader *reader)
{
    g_autoptr(GBytes) file = cb_file_read(reader->path, MAX_WHOLE_BYTES, NULL);
    reader->inflated = file ? cb_png_inflate(file, &reader->layout) : NULL;
    reader->plain = FALSE;
}

static const void *next_inflated_row(CbPngReader *reader)
{
    gsize stride = cb_layout_pixel_bytes(&reader->layout) * reader->layout.size.cols;
    const guint8 *row = reader->inflated + reader->next_row++ * (stride + 1) + 1;
    if (reader->layout.type == CB_SAMPLE_U8)
        return row;
    if (!reader->rows)
        reader->rows = g_malloc(stride);
    for (gsize i = 0; i < stride / 2; i++)
        ((guint16 *)reader->rows)[i] = row[2 * i] << 8 | row[2 * i + 1];
    return reader->rows;
}

const void *cb_png_reader_next_row(CbPngReader *reader, GError **error)
{
    if (reader->plain)
        try_to_inflate(reader);
    if (reader->inflated)
        return next_inflated_row(reader);
    if (setjmp(png_jmpbuf(reader->png))) {
        fail_to_decode(reader, error);
        return NULL;
    }
    return decode_row(reader);
}

static void append_bytes(png_structp png, png_bytep data, size_t size)
{
    g_byte_array_append(png_get_io_ptr(png), data, size);
}

static void flush_nothing(G_GNUC_UNUSED png_structp png)
{
}

typedef void (*FillRgbFunc)(int row, guint8 *rgb, gconstpointer data);

static GBytes *encode_rgb(CbSize size, int filter, int level, FillRgbFunc fill, gconstpointer data)
{
    /* Encoding to memory cannot fail, so libpng needs no jump buffer. */
    GByteArray *bytes = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, append_bytes, flush_nothing);
    png_set_IHDR(png, info, size.cols, size.rows, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, filter);
    png_set_compression_level(png, level);
    png_write_info(png, info);
    g_autofree guint8 *rgb = g_malloc_n(size.cols, 3);
    for (int row = 0; row < size.rows; row++) {
        fill(row, rgb, data);
        png_write_row(png, rgb);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(bytes);
}

typedef struct {
    gsize cols;
    CbFillRowFunc fill_row;
    gpointer data;
    guint8 *grey;
} Map;

static void fill_from_map(int row, guint8 *rgb, gconstpointer data)
{
    const Map *map = data;
    memset(map->grey, 0, map->cols);
    map->fill_row(row, map->grey, map->data);
    for (gsize col = 0; col < map->cols; col++)
        memset(rgb + 3 * col, map->grey[col], 3);
}

GBytes *cb_png_encode_map(CbSize size, CbFillRowFunc fill_row, gpointer data)
{
    g_autofree guint8 *grey = g_malloc(size.cols);
    return encode_rgb(size, PNG_FILTER_NONE, 3, fill_from_map,
                      &(Map){size.cols, fill_row, data, grey});
}

typedef struct {
    gsize cols;
    const guint32 *colours;
} Picture;

static void fill_from_picture(int row, guint8 *rgb, gconstpointer data)
{
    const Picture *picture = data;
    const guint32 *colours = picture->colours + row * picture->cols;
    for (gsize col = 0; col < picture->cols; col++)
        for (int band = 0; band < 3; band++)
            rgb[3 * col + band] = colours[col] >> (16 - 8 * band);
}

GBytes *cb_png_encode_colours(CbSize size, const guint32 *colours)
{
    return encode_rgb(size, PNG_FILTER_SUB, 1, fill_from_picture, &(Picture){size.cols, colours});
}

gboolean cb_png_write_map(const char *path, CbSize size, CbFillRowFunc fill_row, gpointer data,
                          GError **error)
{
    g_autoptr(GBytes) bytes = cb_png_encode_map(size, fill_row, data);
    return cb_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
