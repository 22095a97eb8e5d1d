#include "raster/pyramid.h"

#include "base/parallel.h"
#include "raster/mosaic.h"
#include "raster/reduce.h"

#define MAX_SLOW_PIXELS 2000000
#define MAX_KEPT_PIXELS 7000000
/* A screen of any coarser level covers too many of the file's pixels to read within a frame. */
#define COARSEST_READ_LEVEL 1
#define STRIPE_ROWS 64

struct CbPyramid {
    /* Its image is NULL in an excerpt. */
    CbComposite composite;
    CbRect region;
    int first_kept, last;
    guint32 *levels[CB_MAX_LEVELS];
    /* In place of the levels, for an image that is read only as it is looked at. */
    CbMosaic *mosaic;
};

static gsize area(CbSize size)
{
    return (gsize)size.rows * size.cols;
}

CbSize cb_pyramid_size(const CbPyramid *pyramid, int level)
{
    return cb_size_shrink(pyramid->region.size, level);
}

static gboolean read_from_file(const CbPyramid *pyramid, int level, CbRect window, guint32 *colours,
                               GError **error)
{
    return cb_composite_read_reduced(&pyramid->composite, pyramid->region, level, window, colours,
                                     error);
}

static gboolean build_stripe(guint index, gpointer data, GError **error)
{
    const CbPyramid *pyramid = data;
    int level = pyramid->first_kept, rows = STRIPE_ROWS >> level;
    CbRect stripe = cb_rect_band(cb_pyramid_size(pyramid, level), (int)index * rows, rows);
    return read_from_file(pyramid, level, stripe,
                          pyramid->levels[level] + (gsize)stripe.origin.row * stripe.size.cols,
                          error);
}

static gboolean build_levels(CbPyramid *pyramid, GCancellable *cancellable, GError **error)
{
    int level = pyramid->first_kept;
    CbSize size = cb_pyramid_size(pyramid, level);
    pyramid->levels[level] = g_new(guint32, area(size));
    if (!cb_parallel_try((size.rows - 1) / (STRIPE_ROWS >> level) + 1, build_stripe, pyramid,
                         &(CbWork){.cancellable = cancellable}, error))
        return FALSE;
    for (; level < pyramid->last; level++) {
        pyramid->levels[level + 1] = g_new(guint32, area(cb_pyramid_size(pyramid, level + 1)));
        cb_colours_halve(pyramid->levels[level], cb_pyramid_size(pyramid, level),
                         pyramid->levels[level + 1]);
    }
    return TRUE;
}

static gboolean takes_long_to_read(const CbPyramid *pyramid)
{
    return pyramid->first_kept > COARSEST_READ_LEVEL ||
           (cb_image_is_slow(pyramid->composite.image) &&
            area(pyramid->region.size) > MAX_SLOW_PIXELS);
}

static CbPyramid *build_pyramid(CbImage *image, CbRect region, int bands, GCancellable *cancellable,
                                GError **error)
{
    CbComposite composite;
    if (!cb_composite_init(&composite, image, bands, error))
        return NULL;
    g_autoptr(CbPyramid) pyramid = g_atomic_rc_box_new0(CbPyramid);
    pyramid->composite = composite;
    pyramid->region = region;
    cb_image_ref(image);
    while (area(cb_pyramid_size(pyramid, pyramid->first_kept)) > MAX_KEPT_PIXELS)
        pyramid->first_kept++;
    while (area(cb_pyramid_size(pyramid, pyramid->last)) > 1)
        pyramid->last++;
    if (takes_long_to_read(pyramid) && cb_size_equal(region.size, cb_image_layout(image)->size)) {
        pyramid->mosaic = cb_mosaic_new(&composite, pyramid->first_kept, error);
        return pyramid->mosaic ? g_steal_pointer(&pyramid) : NULL;
    }
    if (pyramid->first_kept == 0)
        cb_image_expect_one_pass(image);
    return build_levels(pyramid, cancellable, error) ? g_steal_pointer(&pyramid) : NULL;
}

CbPyramid *cb_pyramid_new(CbImage *image, int bands, GCancellable *cancellable, GError **error)
{
    return build_pyramid(image, (CbRect){{0, 0}, cb_image_layout(image)->size}, bands, cancellable,
                         error);
}

CbPyramid *cb_pyramid_new_excerpt(CbImage *image, CbRect region, int bands)
{
    CbPyramid *pyramid = area(region.size) <= MAX_KEPT_PIXELS
                             ? build_pyramid(image, region, bands, NULL, NULL)
                             : NULL;
    if (pyramid)
        g_clear_pointer(&pyramid->composite.image, cb_image_unref);
    return pyramid;
}

CbPyramid *cb_pyramid_ref(const CbPyramid *pyramid)
{
    return g_atomic_rc_box_acquire((CbPyramid *)pyramid);
}

static void pyramid_clear(gpointer data)
{
    CbPyramid *pyramid = data;
    for (int level = 0; level < CB_MAX_LEVELS; level++)
        g_free(pyramid->levels[level]);
    g_clear_pointer(&pyramid->mosaic, cb_mosaic_unref);
    g_clear_pointer(&pyramid->composite.image, cb_image_unref);
}

void cb_pyramid_unref(CbPyramid *pyramid)
{
    g_atomic_rc_box_release_full(pyramid, pyramid_clear);
}

CbImage *cb_pyramid_image(const CbPyramid *pyramid)
{
    return pyramid->composite.image;
}

int cb_pyramid_level_for(const CbPyramid *pyramid, double scale)
{
    int level = 0;
    while (level < pyramid->last && scale * (2 << level) <= 1)
        level++;
    return level;
}

guint32 *cb_pyramid_read(const CbPyramid *pyramid, int level, CbRect window)
{
    g_autofree guint32 *colours = g_new(guint32, area(window.size));
    if (pyramid->mosaic) {
        cb_mosaic_read(pyramid->mosaic, level, window, colours);
        return g_steal_pointer(&colours);
    }
    if (level < pyramid->first_kept)
        return read_from_file(pyramid, level, window, colours, NULL) ? g_steal_pointer(&colours)
                                                                     : NULL;
    gsize stride = cb_pyramid_size(pyramid, level).cols;
    const guint32 *corner = pyramid->levels[level] + window.origin.row * stride + window.origin.col;
    for (gsize row = 0; row < (gsize)window.size.rows; row++)
        memcpy(colours + row * window.size.cols, corner + row * stride,
               window.size.cols * sizeof *colours);
    return g_steal_pointer(&colours);
}

guint32 *cb_pyramid_glance(const CbPyramid *pyramid, int level, CbRect window)
{
    if (!pyramid->mosaic)
        return cb_pyramid_read(pyramid, level, window);
    guint32 *colours = g_new(guint32, area(window.size));
    cb_mosaic_glance(pyramid->mosaic, level, window, colours);
    return colours;
}

guint cb_pyramid_request(const CbPyramid *pyramid, int level, CbRect window)
{
    return pyramid->mosaic ? cb_mosaic_request(pyramid->mosaic, level, window) : 0;
}

const GError *cb_pyramid_error(const CbPyramid *pyramid)
{
    return pyramid->mosaic ? cb_mosaic_error(pyramid->mosaic) : NULL;
}
