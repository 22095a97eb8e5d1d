#pragma once

#include "base/error.h"
#include "raster/layout.h"

/* An image file, read by window. Counted, and safe to read from several threads. Opening reads only
 * the header, so damage further in is reported by the read that meets it. */
typedef struct CbImage CbImage;

CbImage *cb_image_open(const char *path, GError **error);
CbImage *cb_image_ref(const CbImage *image);
void cb_image_unref(CbImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbImage, cb_image_unref)

/* The extensions of image files, in lower case, best first, ending with NULL. */
extern const char *const cb_image_extensions[];

const CbLayout *cb_image_layout(const CbImage *image);

/* 0xRRGGBB for each value of the first band, or NULL. */
const guint32 *cb_image_palette(const CbImage *image);

/* Whether the fourth band is near infrared, and not a validity mask. */
gboolean cb_image_has_infrared(const CbImage *image);

/* The value that stands for none, as the file spells it, or NULL. */
const char *cb_image_no_data(const CbImage *image);

/* Whether the file itself may say where it lies on the map. */
gboolean cb_image_has_map_tags(const CbImage *image);

/* The EXIF orientation by which the stored pixels were turned, from 1 to 8, or 0. */
int cb_image_orientation(const CbImage *image);

/* For an image that will be read once from top to bottom: keeps no more of it than that needs. */
void cb_image_expect_one_pass(CbImage *image);

/* Keeps no more than this of what was decoded. To be called before threads share the image. */
void cb_image_limit_cache(CbImage *image, gsize bytes);

/* The pieces in which the file is decoded. Windows that follow them are read fastest. */
CbSize cb_image_block(const CbImage *image);

/* Whether decoding one takes longer than a frame. */
gboolean cb_image_is_slow(const CbImage *image);

/* Whether a pixel can be read without keeping the window waiting. */
gboolean cb_image_is_at_hand(CbImage *image, CbPixel pixel);

/* The file's own copy that is 2^level times smaller, give or take a pixel, or NULL. */
CbImage *cb_image_open_overview(CbImage *image, int level);

/* For an image larger than a patch: its smallest overview with a side of `side` or more, or NULL.
 */
CbImage *cb_image_open_reduced(CbImage *image, int side);

/* Is given `count` pixels of one row, starting at `first`, as the layout describes them. */
typedef void (*CbPixelRunFunc)(CbPixel first, int count, const void *samples, gpointer data);

/* Visits every pixel of a window inside the image once, in no fixed order. */
gboolean cb_image_visit(CbImage *image, CbRect window, CbPixelRunFunc func, gpointer data,
                        GError **error);

/* Copies a window, as the layout describes it. */
gboolean cb_image_read(CbImage *image, CbRect window, void *pixels, GError **error);

/* Fills one value a band. */
gboolean cb_image_read_pixel(CbImage *image, CbPixel pixel, double *values, GError **error);
