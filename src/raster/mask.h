#pragma once

#include "base/error.h"
#include "geometry/pixel-set.h"
#include "raster/layout.h"

typedef struct {
    CbSize size;
    CbPixelSet *pixels;
    /* The file was grey or its lines were thick, so it was thresholded and thinned. */
    gboolean thinned;
} CbMask;

void cb_mask_clear(CbMask *mask);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbMask, cb_mask_clear)

/* Reads a mask from any image file. A two-valued mask of thin lines is taken as it is. */
gboolean cb_mask_read(const char *path, CbMask *mask, GError **error);

/* The same for one band in memory. `name` stands for it in errors. */
gboolean cb_mask_from_array(const CbLayout *layout, const void *samples, const char *name,
                            CbMask *mask, GError **error);

/* The lines of a mask that is the truth. */
CbLines *cb_mask_true_lines(const CbMask *mask);

/* Writes the pixels, which must lie inside `size`, as 255 in three equal channels. */
gboolean cb_mask_write(const char *path, const CbPixelSet *pixels, CbSize size, GError **error);
