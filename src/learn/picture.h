#pragma once

#include "learn/model.h"
#include "raster/composite.h"

static inline CbSize cb_size_in_cells(CbSize picture)
{
    return (CbSize){(picture.rows + CB_CELL - 1) / CB_CELL, (picture.cols + CB_CELL - 1) / CB_CELL};
}

/* An image's colours, and its infrared band if that is wanted. */
typedef struct {
    CbComposite colours, infrared;
    gboolean has_infrared;
} CbCamera;

/* Borrows the image. */
gboolean cb_camera_init(CbCamera *camera, CbImage *image, gboolean wants_infrared, GError **error);

/* A window of an image, as the encoder is given it. */
typedef struct {
    CbSize size;
    /* 0xIIRRGGBB. */
    guint32 *pixels;
    gboolean has_infrared;
    /* These take the picture's logarithms to mean 0 and deviation 1, which undoes most of what the
     * camera's exposure, white balance and gamma did. */
    float means[CB_INPUT_CHANNELS], gain;
    /* From cb_find_blank_cells(). */
    guint8 *blank;
} CbPicture;

/* Whether a pixel is inside the picture, and has data. */
static inline gboolean cb_picture_shows(const CbPicture *picture, CbPixel pixel)
{
    return cb_size_contains(picture->size, pixel) &&
           !(picture->blank &&
             picture->blank[pixel.row / CB_CELL * cb_size_in_cells(picture->size).cols +
                            pixel.col / CB_CELL]);
}

gboolean cb_picture_read(CbPicture *picture, const CbCamera *camera, CbRect window, GError **error);
void cb_picture_clear(CbPicture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbPicture, cb_picture_clear)

/* Blue, green, red and infrared. */
typedef float CbLight __attribute__((vector_size(CB_INPUT_CHANNELS * sizeof(float))));

static inline CbLight cb_light_from_pixel(guint32 pixel)
{
    typedef gint32 Whole __attribute__((vector_size(sizeof(CbLight))));
    Whole bands = {pixel & 0xFF, pixel >> 8 & 0xFF, pixel >> 16 & 0xFF, pixel >> 24};
    return __builtin_convertvector(bands, CbLight);
}

/* Between pixels, by bilinear weights. A point outside the picture is moved onto its border. */
static inline CbLight cb_picture_light(const CbPicture *picture, float row, float col)
{
    row = CLAMP(row, 0, picture->size.rows - 1);
    col = CLAMP(col, 0, picture->size.cols - 1);
    int top = row, left = col;
    float down = row - top, across = col - left;
    const guint32 *upper = picture->pixels + (gsize)top * picture->size.cols + left;
    const guint32 *lower = upper + (down > 0 ? picture->size.cols : 0);
    CbLight above = cb_light_from_pixel(upper[0]), below = cb_light_from_pixel(lower[0]);
    above += across * (cb_light_from_pixel(upper[across > 0]) - above);
    below += across * (cb_light_from_pixel(lower[across > 0]) - below);
    return above + down * (below - above);
}

/* Turns light into the encoder's input, in place. */
void cb_picture_normalise(const CbPicture *picture, CbLight *cells, gsize count);
