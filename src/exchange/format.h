#pragma once

#include <glib.h>

/* The forms that lines are kept in. */
typedef enum {
    CB_FORMAT_SEQUENCE,
    CB_FORMAT_GEOJSON,
    CB_FORMAT_GEOPACKAGE,
    CB_FORMAT_SHAPEFILE,
    CB_FORMAT_LABELME,
    CB_FORMAT_CVAT,
    CB_FORMAT_MASK,
    CB_FORMAT_COUNT,
} CbFormat;

/* For the command line, in the order above, ending with NULL. */
extern const char *const cb_format_ids[];

/* In lower case, best first, ending with NULL. */
extern const char *const cb_line_extensions[];
extern const char *const cb_mask_extensions[];

/* Translated. */
const char *cb_format_title(CbFormat format);
const char *cb_format_extension(CbFormat format);

/* Going by the extension, in any letter case; .json is taken for a sequence. */
gboolean cb_format_from_path(const char *path, CbFormat *format);

/* Whether a file of that name would be read as the format. */
gboolean cb_format_fits_path(CbFormat format, const char *path);

static inline gboolean cb_format_is_layer(CbFormat format)
{
    return format >= CB_FORMAT_GEOJSON && format <= CB_FORMAT_SHAPEFILE;
}

/* Whether one file can hold the lines of many images. */
static inline gboolean cb_format_holds_many(CbFormat format)
{
    return cb_format_is_layer(format) || format == CB_FORMAT_CVAT;
}
