#include "geo/layer-write.h"

#include "base/draft.h"

#include <glib/gstdio.h>

typedef struct {
    CbGeoref *georef;
    CbLine *line;
    json_object *fields;
} Entry;

struct CbLayerWriter {
    GArray *entries;
};

static const struct {
    const char *driver, *extension;
} formats[] = {
    [CB_LAYER_GEOJSON] = {"GeoJSON", "geojson"},
    [CB_LAYER_GEOPACKAGE] = {"GPKG", "gpkg"},
    [CB_LAYER_SHAPEFILE] = {"ESRI Shapefile", "shp"},
};

gboolean cb_layer_format_for(const char *path, CbLayerFormat *format)
{
    const char *dot = strrchr(path, '.');
    for (*format = 0; dot && *format < G_N_ELEMENTS(formats); ++*format)
        if (g_ascii_strcasecmp(dot + 1, formats[*format].extension) == 0)
            return TRUE;
    *format = CB_LAYER_GEOJSON;
    return dot && g_ascii_strcasecmp(dot, ".json") == 0;
}

const char *cb_layer_format_extension(CbLayerFormat format)
{
    return formats[format].extension;
}

static void entry_clear(gpointer data)
{
    Entry *entry = data;
    cb_georef_unref(entry->georef);
    g_clear_pointer(&entry->line, cb_line_unref);
    json_object_put(entry->fields);
}

CbLayerWriter *cb_layer_writer_new(void)
{
    CbLayerWriter *writer = g_new(CbLayerWriter, 1);
    writer->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(writer->entries, entry_clear);
    return writer;
}

void cb_layer_writer_free(CbLayerWriter *writer)
{
    g_array_unref(writer->entries);
    g_free(writer);
}

void cb_layer_writer_add(CbLayerWriter *writer, const CbGeoref *georef, const CbLine *line,
                         json_object *fields)
{
    Entry entry = {cb_georef_ref(georef), line ? cb_line_ref(line) : NULL, fields};
    g_array_append_val(writer->entries, entry);
}

static gboolean add_feature(GArray *features, const Entry *entry, const CbCrs *target,
                            const CbGdal *gdal, GError **error)
{
    const CbCrs *own = cb_georef_crs(entry->georef);
    const char *image = cb_georef_path(entry->georef);
    if (!own != !target)
        return cb_fail(error, image,
                       own ? _("names a coordinate system, but the first image does not")
                           : _("names no coordinate system, so its place on Earth is unknown"));
    if (!entry->line)
        return TRUE;
    guint count = entry->line->count;
    CbMapFeature feature = {g_new(CbMapPoint, count), count, entry->fields};
    g_array_append_val(features, feature);
    for (guint i = 0; i < count; i++)
        feature.points[i] = cb_georef_to_map(entry->georef, entry->line->points[i]);
    gboolean placed = !own || gdal->transform(own->wkt, target->wkt, feature.points, count);
    for (guint i = 0; i < count; i++)
        placed = placed && !isnan(feature.points[i].x);
    return placed ||
           cb_fail(error, image, _("its lines have no place in the layer’s coordinate system"));
}

static void feature_clear(gpointer data)
{
    g_free(((CbMapFeature *)data)->points);
}

static GHashTable *encode(const CbLayerWriter *writer, const char *path, CbLayerFormat format,
                          GError **error)
{
    const CbGdal *gdal = cb_gdal(path, error);
    if (!gdal)
        return NULL;
    const Entry *entries = (void *)writer->entries->data;
    const CbGeoref *first = writer->entries->len ? entries->georef : NULL;
    const CbCrs *crs = first ? cb_georef_crs(first) : NULL;
    if (format == CB_LAYER_GEOJSON && !(first && cb_georef_is_plain(first)))
        crs = gdal->crs("EPSG:4326");
    g_autoptr(GArray) features = g_array_new(FALSE, FALSE, sizeof(CbMapFeature));
    g_array_set_clear_func(features, feature_clear);
    for (guint i = 0; i < writer->entries->len; i++)
        if (!add_feature(features, &entries[i], crs, gdal, error))
            return NULL;
    return gdal->encode_layer(path, formats[format].driver, crs ? crs->wkt : NULL,
                              (void *)features->data, features->len, error);
}

/* In the letter case of the Shapefile's own extension. */
static char *companion_path(const char *path, const char *extension)
{
    CbLayerFormat format;
    if (!cb_layer_format_for(path, &format) || format != CB_LAYER_SHAPEFILE)
        return g_strconcat(path, ".", extension, NULL);
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen("shp"));
    g_autofree char *upper = g_ascii_strup(extension, -1);
    return g_strconcat(stem, g_str_has_suffix(path, "SHP") ? upper : extension, NULL);
}

static gboolean add_draft(GPtrArray *drafts, const char *path, GBytes *bytes, GError **error)
{
    CbDraft *draft = cb_draft_new(path, error);
    if (draft)
        g_ptr_array_add(drafts, draft);
    return draft && cb_draft_write_bytes(draft, bytes, error);
}

gboolean cb_layer_writer_save(const CbLayerWriter *writer, const char *path, CbLayerFormat format,
                              GError **error)
{
    static const char *const companions[] = {"shx", "dbf", "prj", "cpg", "qix", "sbn", "sbx"};
    g_autoptr(GHashTable) files = encode(writer, path, format, error);
    g_autoptr(GPtrArray) drafts = cb_draft_array_new();
    if (!files ||
        !add_draft(drafts, path, g_hash_table_lookup(files, formats[format].extension), error))
        return FALSE;
    /* An index or a system left from an older file would mislead whoever reads the new one. */
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; format == CB_LAYER_SHAPEFILE && i < G_N_ELEMENTS(companions); i++) {
        g_autofree char *companion = companion_path(path, companions[i]);
        GBytes *bytes = g_hash_table_lookup(files, companions[i]);
        if (!bytes)
            g_ptr_array_add(stale, g_steal_pointer(&companion));
        else if (!add_draft(drafts, companion, bytes, error))
            return FALSE;
    }
    if (cb_drafts_place(drafts, error) != drafts->len)
        return FALSE;
    for (guint i = 0; i < stale->len; i++)
        g_unlink(stale->pdata[i]);
    return TRUE;
}
