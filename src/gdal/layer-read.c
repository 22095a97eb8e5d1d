#include "base/limits.h"
#include "gdal/module.h"

#define ARC_STEP_DEGREES 2

typedef struct {
    GDALDatasetH dataset;
    OGRLayerH layer;
    char *path;
} Layer;

static gboolean may_hold_lines(OGRLayerH layer)
{
    OGRwkbGeometryType type = wkbFlatten(OGR_L_GetGeomType(layer));
    return type != wkbNone && type != wkbPoint && type != wkbMultiPoint;
}

static GStrv layer_names(GDALDatasetH dataset)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = 0; i < GDALDatasetGetLayerCount(dataset); i++)
        if (may_hold_lines(GDALDatasetGetLayer(dataset, i)))
            g_strv_builder_add(names, OGR_L_GetName(GDALDatasetGetLayer(dataset, i)));
    return g_strv_builder_end(names);
}

GStrv list_layers(const char *path, GError **error)
{
    g_auto(GDALDatasetH) dataset = open_dataset(path, GDAL_OF_VECTOR, error);
    return dataset ? layer_names(dataset) : NULL;
}

static OGRLayerH choose_layer(GDALDatasetH dataset, const char *path, const char *name,
                              GError **error)
{
    g_auto(GStrv) names = layer_names(dataset);
    g_autofree char *list = g_strjoinv(", ", names);
    OGRLayerH layer = name || g_strv_length(names) == 1
                          ? GDALDatasetGetLayerByName(dataset, name ?: *names)
                          : NULL;
    if (layer)
        return layer;
    if (!*names)
        cb_fail(error, path, _("holds no layer of lines or polygons"));
    else if (name)
        cb_fail(error, path, _("has no layer “%s”; it has: %s"), name, list);
    else
        cb_fail(error, path, _("holds several layers; choose one of: %s"), list);
    return NULL;
}

/* A GeoPackage cannot leave its system out, so it names one that is undefined. */
static const char *layer_wkt(OGRLayerH layer)
{
    OGRSpatialReferenceH reference = OGR_L_GetSpatialRef(layer);
    const char *name = reference ? OSRGetName(reference) : NULL;
    return name && STARTS_WITH_CI(name, "Undefined") ? NULL : reference_wkt(reference);
}

gpointer open_layer(const char *path, const char *name, CbLayerInfo *info, GError **error)
{
    g_auto(GDALDatasetH) dataset = open_dataset(path, GDAL_OF_VECTOR, error);
    OGRLayerH chosen = dataset ? choose_layer(dataset, path, name, error) : NULL;
    if (!chosen)
        return NULL;
    OGREnvelope extent = {0};
    if (OGR_L_GetExtent(chosen, &extent, TRUE) != OGRERR_NONE)
        extent = (OGREnvelope){0};
    *info = (CbLayerInfo){g_intern_string(OGR_L_GetName(chosen)),
                          layer_wkt(chosen),
                          {extent.MinX, extent.MinY},
                          {extent.MaxX, extent.MaxY}};
    Layer layer = {g_steal_pointer(&dataset), chosen, g_strdup(path)};
    return g_memdup2(&layer, sizeof layer);
}

void close_layer(gpointer handle)
{
    Layer *layer = handle;
    GDALClose(layer->dataset);
    g_free(layer->path);
    g_free(layer);
}

static json_object *field_value(OGRFeatureH feature, int field, OGRFieldDefnH definition)
{
    OGRFieldType type = OGR_Fld_GetType(definition);
    if (OGR_Fld_GetSubType(definition) == OFSTBoolean && type == OFTInteger)
        return json_object_new_boolean(OGR_F_GetFieldAsInteger(feature, field));
    if (type == OFTInteger || type == OFTInteger64)
        return json_object_new_int64(OGR_F_GetFieldAsInteger64(feature, field));
    if (type == OFTReal) {
        double value = OGR_F_GetFieldAsDouble(feature, field);
        return isfinite(value) ? json_object_new_double(value) : NULL;
    }
    g_autofree char *text = g_utf8_make_valid(OGR_F_GetFieldAsString(feature, field), -1);
    return json_object_new_string(text);
}

static char *fields_text(OGRFeatureH feature)
{
    g_autoptr(json_object) fields = json_object_new_object();
    for (int i = 0; i < OGR_F_GetFieldCount(feature); i++) {
        OGRFieldDefnH definition = OGR_F_GetFieldDefnRef(feature, i);
        g_autofree char *name = g_utf8_make_valid(OGR_Fld_GetNameRef(definition), -1);
        if (OGR_F_IsFieldSetAndNotNull(feature, i))
            json_object_object_add(fields, name, field_value(feature, i, definition));
    }
    return g_strdup(json_object_to_json_string_ext(fields, JSON_C_TO_STRING_PLAIN));
}

typedef struct {
    CbLayerQuery *query;
    /* Waiting to be dissolved, or NULL. */
    OGRGeometryH polygons;
    const char *fields;
    gsize vertices;
} Reader;

static gboolean count_vertices(Reader *reader, OGRGeometryH geometry)
{
    if (!OGR_G_GetGeometryCount(geometry) && OGR_G_GetDimension(geometry) == 1 &&
        !OGR_G_IsEmpty(geometry))
        reader->vertices += OGR_G_GetPointCount(geometry);
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++)
        count_vertices(reader, OGR_G_GetGeometryRef(geometry, i));
    return reader->vertices <= CB_MAX_LAYER_VERTICES;
}

static gboolean add_line(const Reader *reader, OGRGeometryH line)
{
    int count = OGR_G_GetPointCount(line);
    if (count < 2)
        return FALSE;
    g_autofree CbMapPoint *points = g_new(CbMapPoint, count);
    OGR_G_GetPoints(line, &points->x, sizeof *points, &points->y, sizeof *points, NULL, 0);
    reader->query->add(points, count, reader->fields, reader->query->data);
    return TRUE;
}

/* Returns whether there was a line or a polygon in it. */
static gboolean add_geometry(const Reader *reader, OGRGeometryH geometry)
{
    OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (type == wkbLineString)
        return add_line(reader, geometry);
    if (reader->polygons && (type == wkbPolygon || type == wkbTriangle)) {
        dissolve_add(reader->polygons, geometry, reader->query->dissolve_gap);
        return TRUE;
    }
    gboolean found = FALSE;
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++)
        found |= add_geometry(reader, OGR_G_GetGeometryRef(geometry, i));
    return found;
}

static gboolean add_feature(Reader *reader, OGRFeatureH feature)
{
    OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
    g_auto(OGRGeometryH) straightened =
        geometry && OGR_G_HasCurveGeometry(geometry, FALSE)
            ? OGR_G_GetLinearGeometry(geometry, ARC_STEP_DEGREES, NULL)
            : NULL;
    geometry = straightened ?: geometry;
    if (geometry && !count_vertices(reader, geometry))
        return FALSE;
    g_autofree char *fields = reader->query->keep_fields ? fields_text(feature) : NULL;
    reader->fields = fields;
    reader->query->skipped += !geometry || !add_geometry(reader, geometry);
    reader->fields = NULL;
    return TRUE;
}

static gboolean read_features(const Layer *layer, Reader *reader, GError **error)
{
    OGR_L_ResetReading(layer->layer);
    while (!g_cancellable_set_error_if_cancelled(reader->query->cancellable, error)) {
        CPLErrorReset();
        g_auto(OGRFeatureH) feature = OGR_L_GetNextFeature(layer->layer);
        if (CPLGetLastErrorType() >= CE_Failure)
            return fail_as_gdal(error, layer->path, _("the layer is damaged or cut short"));
        if (!feature)
            return TRUE;
        if (!add_feature(reader, feature))
            return cb_fail(error, layer->path, _("over the limit of %d vertices"),
                           CB_MAX_LAYER_VERTICES);
    }
    return FALSE;
}

gboolean read_layer(gpointer handle, CbLayerQuery *query, GError **error)
{
    const Layer *layer = handle;
    CPLErrorReset();
    if (OGR_L_SetAttributeFilter(layer->layer, query->where) != OGRERR_NONE)
        return cb_fail(error, layer->path, _("cannot select “%s”: %s"), query->where,
                       CPLGetLastErrorMsg());
    if (query->box)
        OGR_L_SetSpatialFilterRect(layer->layer, query->box[0].x, query->box[0].y, query->box[1].x,
                                   query->box[1].y);
    g_auto(OGRGeometryH) polygons = OGR_G_CreateGeometry(wkbMultiPolygon);
    Reader reader = {query, query->dissolve_gap > 0 ? polygons : NULL};
    if (!read_features(layer, &reader, error))
        return FALSE;
    if (OGR_G_IsEmpty(polygons))
        return TRUE;
    g_auto(OGRGeometryH) dissolved = dissolve_finish(polygons, query->dissolve_gap);
    if (!dissolved)
        return fail_as_gdal(error, layer->path, _("its polygons could not be dissolved"));
    add_geometry(&(Reader){query}, dissolved);
    return TRUE;
}
