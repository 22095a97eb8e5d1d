#include "raster/pyramid.h"
#include "support/support.h"

#include <tiffio.h>

/* Large enough to be read only as it is looked at. Most tiles are left out, and so are black. */
#define FRAME ((CbSize){6001, 9003})
#define TILE 256
#define OVERVIEW_GREY 77

static guint8 grey_at(int row, int col)
{
    gboolean written = (row / TILE + 2 * (col / TILE)) % 5 == 0;
    return written ? (row * 7 + col * 3 + row * col) & 0xFF : 0;
}

/* The overview is of one grey, so that a test can tell where a picture came from. */
static void write_level(TIFF *tiff, int level)
{
    CbSize size = level ? (CbSize){FRAME.rows >> level, FRAME.cols >> level} : FRAME;
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, level ? FILETYPE_REDUCEDIMAGE : 0);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.cols);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.rows);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, TILE);
    guint8 tile[TILE * TILE];
    for (int top = 0; top < size.rows; top += TILE) {
        for (int left = 0; left < size.cols; left += TILE) {
            if (!level && (top / TILE + 2 * (left / TILE)) % 5)
                continue;
            for (int i = 0; i < TILE * TILE; i++)
                tile[i] = level ? OVERVIEW_GREY : grey_at(top + i / TILE, left + i % TILE);
            g_assert_cmpint(TIFFWriteTile(tiff, tile, left, top, 0, 0), >, 0);
        }
    }
    TIFFWriteDirectory(tiff);
}

static CbPyramid *open_pyramid(int overview)
{
    g_autofree char *path = test_path("large.tif");
    TIFF *tiff = TIFFOpen(path, "w");
    write_level(tiff, 0);
    if (overview)
        write_level(tiff, overview);
    TIFFClose(tiff);
    g_autoptr(CbImage) image = cb_image_open(path, NULL);
    return cb_pyramid_new(image, CB_BANDS_NATURAL, NULL, NULL);
}

static double mean_grey(int level, CbPixel pixel)
{
    int side = 1 << level;
    double sum = 0;
    for (int i = 0; i < side * side; i++)
        sum += grey_at(pixel.row * side + i / side, pixel.col * side + i % side);
    return sum / (side * side);
}

static void test_every_level_is_sharp(void)
{
    g_autoptr(CbPyramid) pyramid = open_pyramid(0);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int level = 0; level <= 5; level++) {
        g_assert_cmpint(cb_pyramid_level_for(pyramid, ldexp(1, -level)), ==, level);
        CbSize size = cb_pyramid_size(pyramid, level), part = {600 >> level, 1400 >> level};
        CbRect window = {{g_rand_int_range(random, 0, size.rows - part.rows - 1),
                          g_rand_int_range(random, 0, size.cols - part.cols - 1)},
                         part};
        g_autofree guint32 *colours = cb_pyramid_read(pyramid, level, window);
        for (int i = 0; i < part.rows * part.cols; i += 7) {
            CbPixel pixel = {window.origin.row + i / part.cols, window.origin.col + i % part.cols};
            g_assert_cmpfloat_with_epsilon(colours[i] & 0xFF, mean_grey(level, pixel),
                                           0.01 + level / 2.0);
        }
    }
}

static void test_a_glance_becomes_the_picture(void)
{
    g_autoptr(CbPyramid) pyramid = open_pyramid(0);
    CbRect whole = {{0, 0}, cb_pyramid_size(pyramid, 4)};
    gsize bytes = cb_rect_area(whole) * sizeof(guint32);
    g_autofree guint32 *blurred = cb_pyramid_glance(pyramid, 4, whole);
    g_assert_cmpuint(cb_pyramid_request(pyramid, 4, whole), >, 0);
    while (cb_pyramid_request(pyramid, 4, whole))
        g_usleep(G_USEC_PER_SEC / 100);
    g_autofree guint32 *glance = cb_pyramid_glance(pyramid, 4, whole);
    g_autofree guint32 *picture = cb_pyramid_read(pyramid, 4, whole);
    g_assert_cmpmem(glance, bytes, picture, bytes);
    g_assert_cmpint(memcmp(blurred, picture, bytes), !=, 0);
    g_assert_null(cb_pyramid_error(pyramid));
}

/* The overview is a pixel short each way, as some programs round down. */
static void test_overviews_are_used_to_their_edge(void)
{
    g_autoptr(CbPyramid) pyramid = open_pyramid(3);
    for (int level = 3; level <= 6; level++) {
        CbRect whole = {{0, 0}, cb_pyramid_size(pyramid, level)};
        g_assert_cmpuint(cb_pyramid_request(pyramid, level, whole), ==, 0);
        g_autofree guint32 *colours = cb_pyramid_glance(pyramid, level, whole);
        for (gsize i = 0; i < cb_rect_area(whole); i++)
            g_assert_cmpuint(colours[i] & 0xFF, ==, OVERVIEW_GREY);
    }
}

static void test_late_damage_is_named(void)
{
    g_autoptr(CbPyramid) pyramid = open_pyramid(0);
    g_autofree char *path = test_path("large.tif");
    g_assert_cmpint(truncate(path, 1000), ==, 0);
    g_free(cb_pyramid_read(pyramid, 3, (CbRect){{0, 0}, cb_pyramid_size(pyramid, 3)}));
    g_assert_nonnull(strstr(cb_pyramid_error(pyramid)->message, "large.tif"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/pyramid/every-level-is-sharp", test_every_level_is_sharp);
    g_test_add_func("/pyramid/a-glance-becomes-the-picture", test_a_glance_becomes_the_picture);
    g_test_add_func("/pyramid/overviews-are-used-to-their-edge",
                    test_overviews_are_used_to_their_edge);
    g_test_add_func("/pyramid/late-damage-is-named", test_late_damage_is_named);
    return g_test_run();
}
