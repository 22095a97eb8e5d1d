#include "gdal/module.h"

/* In the order in which each can hold those before it. */
typedef enum { FIELD_BOOLEAN, FIELD_INTEGER, FIELD_REAL, FIELD_TEXT } FieldKind;

typedef struct {
    const char *key;
    FieldKind kind;
} Field;

static FieldKind kind_of(json_object *value)
{
    switch (json_object_get_type(value)) {
    case json_type_boolean:
        return FIELD_BOOLEAN;
    case json_type_int:
        return FIELD_INTEGER;
    case json_type_double:
        return FIELD_REAL;
    default:
        return FIELD_TEXT;
    }
}

static void note_fields(json_object *values, GArray *fields, GHashTable *numbers)
{
    json_object_object_foreach(values, key, value) {
        if (!value)
            continue;
        if (!g_hash_table_contains(numbers, key)) {
            g_hash_table_insert(numbers, key, GUINT_TO_POINTER(fields->len));
            g_array_append_vals(fields, &(Field){key}, 1);
        }
        Field *field =
            &g_array_index(fields, Field, GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key)));
        field->kind = MAX(field->kind, kind_of(value));
    }
}

static GArray *collect_fields(const CbMapFeature *features, guint count)
{
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++)
        if (features[i].fields)
            note_fields(features[i].fields, fields, numbers);
    return fields;
}

/* Tables ignore letter case, and keep some names for themselves. */
static gboolean is_taken(OGRLayerH layer, const char *name)
{
    return !*name || EQUAL(name, OGR_L_GetFIDColumn(layer)) ||
           EQUAL(name, OGR_L_GetGeometryColumn(layer)) ||
           OGR_FD_GetFieldIndex(OGR_L_GetLayerDefn(layer), name) >= 0;
}

static gboolean create_field(OGRLayerH layer, Field field)
{
    static const OGRFieldType types[] = {OFTInteger, OFTInteger64, OFTReal, OFTString};
    g_autoptr(GString) name = g_string_new(field.key);
    while (is_taken(layer, name->str))
        g_string_append_c(name, '_');
    OGRFieldDefnH definition = OGR_Fld_Create(name->str, types[field.kind]);
    if (field.kind == FIELD_BOOLEAN)
        OGR_Fld_SetSubType(definition, OFSTBoolean);
    gboolean created = OGR_L_CreateField(layer, definition, TRUE) == OGRERR_NONE;
    OGR_Fld_Destroy(definition);
    return created;
}

static void set_field(OGRFeatureH feature, int number, FieldKind kind, json_object *value)
{
    if (kind == FIELD_TEXT)
        OGR_F_SetFieldString(feature, number, json_object_get_string(value));
    else if (kind == FIELD_REAL)
        OGR_F_SetFieldDouble(feature, number, json_object_get_double(value));
    else
        OGR_F_SetFieldInteger64(feature, number, json_object_get_int64(value));
}

static gboolean create_feature(OGRLayerH layer, const CbMapFeature *source, const GArray *fields)
{
    g_auto(OGRFeatureH) feature = OGR_F_Create(OGR_L_GetLayerDefn(layer));
    for (guint i = 0; i < fields->len && source->fields; i++) {
        Field field = g_array_index(fields, Field, i);
        json_object *value = json_object_object_get(source->fields, field.key);
        if (value)
            set_field(feature, (int)i, field.kind, value);
    }
    OGRGeometryH line = OGR_G_CreateGeometry(wkbLineString);
    /* A LineString needs two positions. */
    for (guint i = 0; i < MAX(source->count, 2); i++) {
        CbMapPoint point = source->points[MIN(i, source->count - 1)];
        OGR_G_AddPoint_2D(line, point.x, point.y);
    }
    OGR_F_SetGeometryDirectly(feature, line);
    return OGR_L_CreateFeature(layer, feature) == OGRERR_NONE;
}

static gboolean fill_layer(OGRLayerH layer, const CbMapFeature *features, guint count)
{
    g_autoptr(GArray) fields = collect_fields(features, count);
    for (guint i = 0; i < fields->len; i++)
        if (!create_field(layer, g_array_index(fields, Field, i)))
            return FALSE;
    if (OGR_L_StartTransaction(layer) != OGRERR_NONE)
        return FALSE;
    for (guint i = 0; i < count; i++)
        if (!create_feature(layer, &features[i], fields))
            return FALSE;
    return OGR_L_CommitTransaction(layer) == OGRERR_NONE;
}

static char **layer_options(const char *driver, gboolean has_crs)
{
    /* Nine decimals of a degree are a tenth of a millimetre. */
    static const char *geojson[] = {"RFC7946=YES", "COORDINATE_PRECISION=9", NULL};
    static const char *shapefile[] = {"ENCODING=UTF-8", "DBF_DATE_LAST_UPDATE=1970-01-01", NULL};
    if (g_str_equal(driver, "GPKG"))
        return NULL;
    if (g_str_equal(driver, "GeoJSON"))
        return (char **)(has_crs ? geojson : geojson + 1);
    return (char **)shapefile;
}

/* GeoPackage keeps some first words and characters for itself. */
static char *layer_name(const char *path)
{
    g_autofree char *name = g_utf8_make_valid(CPLGetBasename(path), -1);
    gboolean plain = g_unichar_isalnum(g_utf8_get_char(name)) && !STARTS_WITH_CI(name, "gpkg") &&
                     !STARTS_WITH_CI(name, "sqlite_");
    return g_strdup(plain ? name : "lines");
}

static gboolean write_layer(const char *file, const char *name, const char *driver_name,
                            const char *wkt, const CbMapFeature *features, guint count)
{
    GDALDriverH driver = GDALGetDriverByName(driver_name);
    g_auto(OGRSpatialReferenceH) reference = reference_new(wkt);
    g_auto(GDALDatasetH) dataset =
        driver ? GDALCreate(driver, file, 0, 0, 0, GDT_Unknown, NULL) : NULL;
    OGRLayerH layer = dataset ? GDALDatasetCreateLayer(dataset, name, reference, wkbLineString,
                                                       layer_options(driver_name, wkt != NULL))
                              : NULL;
    return layer && fill_layer(layer, features, count);
}

static GHashTable *take_files(const char *folder)
{
    GHashTable *files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    char **names = VSIReadDir(folder);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_hash_table_insert(files, g_strdup(CPLGetExtension(*name)), take_memory_file(path));
    }
    CSLDestroy(names);
    VSIRmdir(folder);
    return files;
}

GHashTable *encode_layer(const char *path, const char *driver, const char *wkt,
                         const CbMapFeature *features, guint count, GError **error)
{
    const char *extension = g_str_equal(driver, "GPKG")      ? "gpkg"
                            : g_str_equal(driver, "GeoJSON") ? "geojson"
                                                             : "shp";
    g_autofree char *folder = memory_path();
    g_autofree char *file = g_strdup_printf("%s/lines.%s", folder, extension);
    g_autofree char *name = layer_name(path);
    VSIMkdir(folder, 0777);
    CPLErrorReset();
    gboolean written = write_layer(file, name, driver, wkt, features, count) ||
                       fail_as_gdal(error, path, _("GDAL could not write the layer"));
    g_autoptr(GHashTable) files = take_files(folder);
    return written ? g_steal_pointer(&files) : NULL;
}
