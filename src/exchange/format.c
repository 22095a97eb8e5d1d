#include "exchange/format.h"

#include <glib/gi18n-lib.h>

const char *const cb_format_ids[] = {"sequence", "geojson", "gpkg", "shapefile",
                                     "labelme",  "cvat",    "mask", NULL};
const char *const cb_line_extensions[] = {"json", "geojson", "gpkg", "shp", "xml", NULL};
const char *const cb_mask_extensions[] = {"png", "tiff", "tif", NULL};

static const struct {
    const char *title, *extension;
} formats[CB_FORMAT_COUNT] = {
    [CB_FORMAT_SEQUENCE] = {N_("Topo-boundary JSON"), "json"},
    [CB_FORMAT_GEOJSON] = {N_("GeoJSON"), "geojson"},
    [CB_FORMAT_GEOPACKAGE] = {N_("GeoPackage"), "gpkg"},
    [CB_FORMAT_SHAPEFILE] = {N_("Shapefile"), "shp"},
    [CB_FORMAT_LABELME] = {N_("labelme JSON"), "json"},
    [CB_FORMAT_CVAT] = {N_("CVAT XML"), "xml"},
    [CB_FORMAT_MASK] = {N_("Mask"), "png"},
};

const char *cb_format_title(CbFormat format)
{
    return _(formats[format].title);
}

const char *cb_format_extension(CbFormat format)
{
    return formats[format].extension;
}

gboolean cb_format_from_path(const char *path, CbFormat *format)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    for (*format = 0; *format < CB_FORMAT_MASK; (*format)++)
        if (g_str_equal(extension, formats[*format].extension))
            return TRUE;
    return g_strv_contains(cb_mask_extensions, extension);
}

gboolean cb_format_fits_path(CbFormat format, const char *path)
{
    CbFormat named;
    gboolean is_json = format == CB_FORMAT_LABELME || format == CB_FORMAT_GEOJSON;
    return cb_format_from_path(path, &named) &&
           (named == format || (named == CB_FORMAT_SEQUENCE && is_json));
}
