#pragma once

#include "raster/composite.h"

/* An image's screen colours at every power of two: level n is 2ⁿ times smaller. The coarse levels
 * are kept in memory, and the fine levels of a large image are read from the file as needed.
 * Immutable and counted. */
typedef struct CbPyramid CbPyramid;

/* Reads the whole image once, so any damage is found here, unless that would take long. */
CbPyramid *cb_pyramid_new(CbImage *image, int bands, GCancellable *cancellable, GError **error);

/* A small part of an image, which it does not keep open. NULL if the image is damaged. */
CbPyramid *cb_pyramid_new_excerpt(CbImage *image, CbRect region, int bands);

CbPyramid *cb_pyramid_ref(const CbPyramid *pyramid);
void cb_pyramid_unref(CbPyramid *pyramid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbPyramid, cb_pyramid_unref)

CbImage *cb_pyramid_image(const CbPyramid *pyramid);

/* The level to draw from when one image pixel covers `scale` screen pixels. */
int cb_pyramid_level_for(const CbPyramid *pyramid, double scale);
CbSize cb_pyramid_size(const CbPyramid *pyramid, int level);

/* A window of a level, as 0xFFRRGGBB with no padding. NULL if the file has since been damaged. */
guint32 *cb_pyramid_read(const CbPyramid *pyramid, int level, CbRect window);

/* The same without waiting: parts of a large image that are still to be read are blurred. */
guint32 *cb_pyramid_glance(const CbPyramid *pyramid, int level, CbRect window);

/* How many parts of the window that is. They are read in the background for as long as this is
 * asked again, several times a second. */
guint cb_pyramid_request(const CbPyramid *pyramid, int level, CbRect window);

/* The first damage that was met in a large image, where it is drawn grey, or NULL. */
const GError *cb_pyramid_error(const CbPyramid *pyramid);
