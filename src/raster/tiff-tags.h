#pragma once

#include "raster/tiff-write.h"

#include <tiffio.h>

/* The tags that libtiff does not know by itself: GeoTIFF's, GDAL's and Curbline's. */

gboolean cb_tiff_has_map_tags(TIFF *tiff);
gboolean cb_tiff_has_true_alpha(TIFF *tiff);
char *cb_tiff_no_data(TIFF *tiff);

void cb_tiff_set_tags(TIFF *tiff, const CbLayout *layout, const CbTiffTags *tags);
