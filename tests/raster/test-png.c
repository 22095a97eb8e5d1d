#include "base/file.h"
#include "raster/png-file.h"
#include "raster/png-inflate.h"
#include "support/support.h"

#include <png.h>

#define ROUNDS 400

static void write_png(const char *path, const CbLayout *layout, guint8 *samples, int filters)
{
    static const int colours[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                  PNG_COLOR_TYPE_RGBA};
    g_autoptr(FILE) file = fopen(path, "wbe");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, layout->size.cols, layout->size.rows,
                 8 * (int)cb_sample_bytes(layout->type), colours[layout->bands - 1], 0, 0, 0);
    png_set_filter(png, 0, filters);
    png_set_compression_buffer_size(png, 100);
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    for (int row = 0; row < layout->size.rows; row++)
        png_write_row(png, samples + row * cb_layout_pixel_bytes(layout) * layout->size.cols);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

/* Boxes of flat colour on black, so that there are flat blocks of every kind and edges between. */
static guint8 *random_samples(GRand *random, const CbLayout *layout)
{
    gsize pixel = cb_layout_pixel_bytes(layout), stride = pixel * layout->size.cols;
    guint8 *samples = g_malloc0(stride * layout->size.rows);
    for (int boxes = g_rand_int_range(random, 0, 9); boxes--;) {
        int top = g_rand_int_range(random, 0, layout->size.rows);
        int left = g_rand_int_range(random, 0, layout->size.cols);
        int bottom = g_rand_int_range(random, top, layout->size.rows);
        int right = boxes % 2 ? left : g_rand_int_range(random, left, layout->size.cols);
        guint32 colour[2] = {g_rand_int(random), g_rand_int(random)};
        for (int row = top; row <= bottom; row++)
            for (int col = left; col <= right; col++)
                memcpy(samples + row * stride + col * pixel, colour, pixel);
    }
    return samples;
}

static void test_every_filter(void)
{
    static const int filters[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                                  PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *path = test_path("random.png");
    for (guint round = 0; round < ROUNDS; round++) {
        CbLayout layout = {{g_rand_int_range(random, 1, 12), g_rand_int_range(random, 1, 300)},
                           g_rand_int_range(random, 1, 5),
                           g_rand_boolean(random) ? CB_SAMPLE_U8 : CB_SAMPLE_U16};
        g_autofree guint8 *samples = random_samples(random, &layout);
        write_png(path, &layout, samples, filters[round % G_N_ELEMENTS(filters)]);
        /* The reader would hide a failure of the fast path by falling back. */
        g_autoptr(GBytes) file = cb_file_read(path, G_MAXINT, NULL);
        g_autofree guint8 *inflated = cb_png_inflate(file, &layout);
        g_assert_nonnull(inflated);

        g_autoptr(CbPngReader) reader = cb_png_reader_open(path, NULL);
        gsize stride = cb_layout_pixel_bytes(&layout) * layout.size.cols;
        for (int row = 0; row < layout.size.rows; row++)
            g_assert_cmpmem(cb_png_reader_next_row(reader, NULL), stride, samples + row * stride,
                            stride);
    }
}

static void test_damage_is_never_decoded(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree char *path = test_path("damaged.png");
    CbLayout layout = {{9, 70}, 3, CB_SAMPLE_U8};
    g_autofree guint8 *samples = random_samples(random, &layout);
    write_png(path, &layout, samples, PNG_ALL_FILTERS);
    g_autoptr(GBytes) file = cb_file_read(path, G_MAXINT, NULL);
    const gsize size = g_bytes_get_size(file), header = 33, trailer = 12;
    for (gsize at = header; at < size - trailer; at++) {
        guint8 *changed = g_memdup2(g_bytes_get_data(file, NULL), size);
        changed[at] ^= 1 << at % 8;
        g_autoptr(GBytes) flipped = g_bytes_new_take(changed, size);
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, at);
        g_assert_null(cb_png_inflate(flipped, &layout));
        g_assert_null(cb_png_inflate(cut, &layout));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/png/every-filter", test_every_filter);
    g_test_add_func("/png/damage-is-never-decoded", test_damage_is_never_decoded);
    return g_test_run();
}
