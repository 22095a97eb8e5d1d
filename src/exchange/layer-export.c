#include "exchange/layer.h"

#include "geo/layer-write.h"
#include "raster/image.h"

#define SHAPEFILE_NAME_BYTES 10
#define SHAPEFILE_TEXT_BYTES 254

gboolean cb_line_layer_keeps(CbFormat format, const char *key, json_object *value)
{
    if (cb_json_is_array(value) || json_object_is_type(value, json_type_object) || !*key ||
        g_ascii_strcasecmp(key, CB_FIELD_PATCH) == 0 ||
        g_ascii_strcasecmp(key, CB_FIELD_UNITS) == 0)
        return FALSE;
    /* A field's integers have 64 bits, and a Shapefile's 18 digits. */
    if (json_object_is_type(value, json_type_int) && fabs(json_object_get_double(value)) >= 1e17)
        return FALSE;
    return format != CB_FORMAT_SHAPEFILE ||
           (strlen(key) <= SHAPEFILE_NAME_BYTES &&
            json_object_get_string_len(value) <= SHAPEFILE_TEXT_BYTES);
}

gboolean cb_drawing_is_on_map(const CbDrawing *drawing)
{
    g_autoptr(CbGeoref) georef = NULL;
    g_autoptr(CbImage) image = drawing->image ? cb_image_open(drawing->image, NULL) : NULL;
    return image && (cb_image_has_map_tags(image) ||
                     (cb_georef_read(drawing->image, &georef, NULL) && georef));
}

static json_object *fields_for(const CbLine *line, CbFormat format, const char *patch,
                               gboolean in_pixels)
{
    json_object *fields = json_object_new_object();
    json_object_object_add(fields, CB_FIELD_PATCH, cb_json_string(patch));
    if (in_pixels)
        json_object_object_add(fields, CB_FIELD_UNITS, cb_json_string(CB_UNITS_PIXELS));
    g_autoptr(json_object) keys = cb_line_keys(line);
    json_object_object_foreach(keys, key, value) {
        if (cb_line_layer_keeps(format, key, value))
            json_object_object_add(fields, key, json_object_get(value));
    }
    return fields;
}

gboolean cb_line_layer_write(const char *path, CbFormat format, const CbDrawing *drawings,
                             guint count, GError **error)
{
    g_autoptr(CbLayerWriter) writer = cb_layer_writer_new();
    static const double below_the_axis[] = {0, 1, 0, 0, 0, -1};
    gboolean in_pixels = FALSE;
    for (const CbDrawing *drawing = drawings; drawing < drawings + count; drawing++) {
        g_autoptr(CbGeoref) georef = NULL;
        if (drawing->image && !cb_georef_read(drawing->image, &georef, error))
            return FALSE;
        if (drawing > drawings && in_pixels != !georef)
            return cb_fail(error, path,
                           _("“%s” has a georeferenced image and “%s” has none, so they cannot "
                             "share a layer"),
                           georef ? drawing->name : drawings->name,
                           georef ? drawings->name : drawing->name);
        in_pixels = !georef;
        if (in_pixels)
            georef = cb_georef_new_plain(path, drawing->size, below_the_axis);
        cb_layer_writer_add(writer, georef, NULL, NULL);
        for (guint i = 0; i < drawing->lines->count; i++)
            cb_layer_writer_add(
                writer, georef, drawing->lines->items[i],
                fields_for(drawing->lines->items[i], format, drawing->name, in_pixels));
    }
    return cb_layer_writer_save(writer, path,
                                format == CB_FORMAT_GEOJSON      ? CB_LAYER_GEOJSON
                                : format == CB_FORMAT_GEOPACKAGE ? CB_LAYER_GEOPACKAGE
                                                                 : CB_LAYER_SHAPEFILE,
                                error);
}
