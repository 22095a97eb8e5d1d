#pragma once

#include "base/error.h"
#include "raster/layout.h"

/* One file format's side of a CbImage: pixels in a grid of equal blocks. A format embeds this as
 * its first member. */
typedef struct CbSource CbSource;
struct CbSource {
    char *path;
    CbLayout layout;
    CbSize block;
    /* Reading a block again is only a copy from the system's cache. */
    gboolean uncompressed;
    /* 0xRRGGBB for each value of a one-band image, or NULL. */
    guint32 *palette;
    /* The file itself may say where it lies on the map. */
    gboolean map_tags;
    /* The alpha band is known not to be infrared. */
    gboolean true_alpha;
    /* A block takes longer than a frame to decode. */
    gboolean slow;
    /* The value that stands for none, as GDAL spells it, or NULL. */
    char *no_data;
    /* The EXIF orientation that has been applied, or 0. */
    int orientation;
    /* Fills a whole block; what lies past the image's edge may be left. Called from any thread. */
    gboolean (*decode)(CbSource *source, CbPixel origin, guint8 *block, GError **error);
    /* The file's own copy that is 2^level times smaller, or NULL. May itself be NULL. */
    CbSource *(*open_overview)(CbSource *source, int level);
    /* Frees what the format added. May be NULL. */
    void (*clear)(CbSource *source);
};

void cb_source_free(CbSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSource, cb_source_free)

CbSource *cb_tiff_source_open(const char *path, GError **error);
CbSource *cb_png_source_open(const char *path, GError **error);
CbSource *cb_photo_source_open(const char *path, GError **error);
CbSource *cb_gdal_source_open(const char *path, GError **error);
