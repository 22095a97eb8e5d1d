#pragma once

#include "raster/image.h"

/* Which bands are shown: one of these, or a single band's number from 0. */
enum { CB_BANDS_NATURAL = -1, CB_BANDS_FALSE_COLOUR = -2 };

/* Turns an image's bands into opaque screen colours. No band is ever blended. */
typedef struct {
    /* Borrowed. */
    CbImage *image;
    int bands[3];
    const guint32 *palette;
    /* Samples deeper than 8 bits are shown as (value - low) × gain. */
    double low[3], gain[3];
} CbComposite;

gboolean cb_image_offers_bands(const CbImage *image, int bands);

/* Bands that the image does not offer give its natural colours. */
gboolean cb_composite_init(CbComposite *composite, CbImage *image, int bands, GError **error);

/* Fills the window's pixels as 0xFFRRGGBB, with no padding between rows. */
gboolean cb_composite_read(const CbComposite *composite, CbRect window, guint32 *colours,
                           GError **error);
