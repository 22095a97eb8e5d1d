#pragma once

#include "raster/image.h"

/* Writes an uncompressed TIFF, atomically. Three bands or more are RGB and fewer are grey; further
 * bands are plain data, unless the layout calls the last one alpha. */
gboolean cb_tiff_write(const char *path, const CbLayout *layout, const void *pixels,
                       GError **error);

typedef struct {
    /* As cb_image_palette() and cb_image_no_data() give them. */
    const guint32 *palette;
    const char *no_data;
    /* The band that the layout calls alpha is not infrared, whatever folder it is in. */
    gboolean true_alpha;
    /* GDAL's geotransform, and a GeoTIFF whose coordinate system is copied. Either may be NULL. */
    const double *affine;
    GBytes *crs_sample;
} CbTiffTags;

/* Writes such a TIFF row by row, in place: for a folder that is not yet in use. */
typedef struct CbTiffWriter CbTiffWriter;

CbTiffWriter *cb_tiff_writer_new(const char *path, const CbLayout *layout, const CbTiffTags *tags,
                                 GError **error);
gboolean cb_tiff_writer_add_rows(CbTiffWriter *writer, const guint8 *pixels, gsize stride,
                                 int count, GError **error);
gboolean cb_tiff_writer_finish(CbTiffWriter *writer, GError **error);
void cb_tiff_writer_free(CbTiffWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbTiffWriter, cb_tiff_writer_free)
