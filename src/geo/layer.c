#include "geo/layer.h"

/* A vertex further away than this has no place on the image's map. */
#define MAX_DISTANCE_PX 1e9
#define EDGE_STEPS 8
#define DISSOLVE_GAP_METRES 0.05
#define EARTH_RADIUS 6371000.0

struct CbMapLayer {
    const CbGdal *gdal;
    char *path;
    /* NULL means that of the image. */
    const CbCrs *crs;
    /* CbLine, with x as `col` and y as `row`. */
    GPtrArray *lines;
    guint skipped;
    gboolean damaged;
};

gboolean cb_map_layer_is_named_like(const char *path)
{
    static const char *const extensions[] = {
        "geojson", "geojsonl", "geojsons", "topojson", "gpkg", "shp", "zip", "sqlite", "gdb", "fgb",
        "gml",     "kml",      "kmz",      "gpx",      "dxf",  "dgn", "tab", "mif",    "osm", NULL};
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = dot ? g_ascii_strdown(dot + 1, -1) : NULL;
    return extension && g_strv_contains(extensions, extension);
}

GStrv cb_map_layer_list(const char *path, GError **error)
{
    const CbGdal *gdal = cb_gdal(path, error);
    return gdal ? gdal->list_layers(path, error) : NULL;
}

void cb_map_layer_free(CbMapLayer *layer)
{
    g_free(layer->path);
    g_ptr_array_unref(layer->lines);
    g_free(layer);
}

const CbCrs *cb_map_layer_crs(const CbMapLayer *layer)
{
    return layer->crs;
}

const GPtrArray *cb_map_layer_lines(const CbMapLayer *layer)
{
    return layer->lines;
}

guint cb_map_layer_count(const CbMapLayer *layer)
{
    return layer->lines->len;
}

guint cb_map_layer_skipped(const CbMapLayer *layer)
{
    return layer->skipped;
}

static gboolean transform(const CbMapLayer *layer, const CbCrs *from, const CbCrs *to,
                          CbMapPoint *points, gsize count, GError **error)
{
    return !from || !to || layer->gdal->transform(from->wkt, to->wkt, points, count) ||
           cb_fail(error, layer->path, _("there is no known way from “%s” to “%s”"), from->name,
                   to->name);
}

/* Grows a box in the layer's coordinates to hold an image and a margin. */
static gboolean include_image(const CbMapLayer *layer, const CbGeoref *georef, double margin,
                              CbBox *box, GError **error)
{
    CbSize frame = cb_georef_frame(georef);
    CbMapPoint points[EDGE_STEPS + 1][EDGE_STEPS + 1];
    /* Edges bend a little between the points. */
    margin += 1 + MAX(frame.rows, frame.cols) / 1000.0;
    for (int row = 0; row <= EDGE_STEPS; row++)
        for (int col = 0; col <= EDGE_STEPS; col++)
            points[row][col] = cb_georef_to_map(
                georef, (CbPoint){row * (frame.rows + 2 * margin) / EDGE_STEPS - margin,
                                  col * (frame.cols + 2 * margin) / EDGE_STEPS - margin});
    if (!transform(layer, cb_georef_crs(georef), layer->crs, points[0],
                   sizeof points / sizeof(CbMapPoint), error))
        return FALSE;
    for (int row = 0; row <= EDGE_STEPS; row++)
        for (int col = 0; col <= EDGE_STEPS; col++)
            if (!isnan(points[row][col].x))
                *box = cb_box_include(*box, (CbPoint){points[row][col].y, points[row][col].x});
    return TRUE;
}

/* GeoJSON is in degrees by definition, but is often saved in other units without a word. */
static const CbCrs *likely_crs(const CbGdal *gdal, const CbLayerInfo *info)
{
    const CbCrs *stated = info->wkt ? gdal->crs(info->wkt) : NULL;
    gboolean could_be_degrees =
        info->min.x >= -180 && info->max.x <= 360 && info->min.y >= -90 && info->max.y <= 90;
    if (stated)
        return stated->geographic && !could_be_degrees ? NULL : stated;
    return could_be_degrees ? gdal->crs("EPSG:4326") : NULL;
}

static double dissolve_gap(const CbCrs *crs)
{
    if (!crs)
        return DISSOLVE_GAP_METRES;
    return DISSOLVE_GAP_METRES / crs->unit_size / (crs->geographic ? EARTH_RADIUS : 1);
}

static void add_line(const CbMapPoint *points, guint count, const char *fields, gpointer data)
{
    CbMapLayer *layer = data;
    g_autofree CbPoint *swapped = g_new(CbPoint, count);
    for (guint i = 0; i < count; i++) {
        swapped[i] = (CbPoint){points[i].y, points[i].x};
        layer->damaged |= !isfinite(points[i].x + points[i].y);
    }
    CbLine *line = cb_line_new(swapped, count);
    line->attributes = fields ? g_ref_string_new(fields) : NULL;
    g_ptr_array_add(layer->lines, line);
}

static gboolean read_lines(CbMapLayer *layer, gpointer handle, const CbLayerOptions *options,
                           GCancellable *cancellable, GError **error)
{
    CbBox box = CB_BOX_EMPTY;
    for (guint i = 0; options->near && i < options->near->len; i++)
        if (!include_image(layer, options->near->pdata[i],
                           cb_georef_reach(options->near->pdata[i], options->near_metres), &box,
                           error))
            return FALSE;
    CbMapPoint corners[] = {{box.min.col, box.min.row}, {box.max.col, box.max.row}};
    CbLayerQuery query = {options->where,
                          cb_box_is_empty(box) ? NULL : corners,
                          options->dissolve ? dissolve_gap(layer->crs) : 0,
                          options->keep_fields,
                          cancellable,
                          add_line,
                          layer};
    if (!layer->gdal->read_layer(handle, &query, error))
        return FALSE;
    layer->skipped = query.skipped;
    return !layer->damaged || cb_fail(error, layer->path, _("a coordinate is not a number"));
}

CbMapLayer *cb_map_layer_read(const char *path, const CbLayerOptions *options,
                              GCancellable *cancellable, GError **error)
{
    static const CbLayerOptions defaults;
    options = options ?: &defaults;
    const CbGdal *gdal = cb_gdal(path, error);
    if (!gdal)
        return NULL;
    const CbCrs *given = options->crs ? gdal->crs(options->crs) : NULL;
    if (options->crs && !given) {
        cb_fail(error, path, _("“%s” is not a known coordinate system, such as EPSG:2263"),
                options->crs);
        return NULL;
    }
    CbLayerInfo info;
    gpointer handle = gdal->open_layer(path, options->name, &info, error);
    if (!handle)
        return NULL;
    g_autoptr(CbMapLayer) layer = g_new(CbMapLayer, 1);
    *layer =
        (CbMapLayer){gdal, g_strdup(path), given ?: likely_crs(gdal, &info), cb_line_array_new()};
    gboolean read = read_lines(layer, handle, options, cancellable, error);
    gdal->close_layer(handle);
    return read ? g_steal_pointer(&layer) : NULL;
}

static gboolean project_line(const CbMapLayer *layer, const CbLine *line, const CbGeoref *georef,
                             GPtrArray *projected, GError **error)
{
    g_autofree CbMapPoint *points = g_new(CbMapPoint, line->count);
    for (guint i = 0; i < line->count; i++)
        points[i] = (CbMapPoint){line->points[i].col, line->points[i].row};
    if (!transform(layer, layer->crs, cb_georef_crs(georef), points, line->count, error))
        return FALSE;
    g_auto(CbLineBuilder) builder = {0};
    for (guint i = 0; i <= line->count; i++) {
        CbPoint point = i < line->count ? cb_georef_to_pixel(georef, points[i]) : (CbPoint){NAN};
        if (cb_point_length(point) < MAX_DISTANCE_PX)
            cb_line_builder_add(&builder, point);
        else if (cb_line_builder_count(&builder))
            g_ptr_array_add(projected, cb_line_builder_end(&builder, line));
    }
    return TRUE;
}

CbLines *cb_map_layer_project(const CbMapLayer *layer, const CbGeoref *georef, double margin,
                              GError **error)
{
    CbBox box = CB_BOX_EMPTY;
    if (!include_image(layer, georef, margin, &box, error))
        return NULL;
    g_autoptr(GPtrArray) projected = cb_line_array_new();
    for (guint i = 0; i < layer->lines->len; i++) {
        const CbLine *line = layer->lines->pdata[i];
        if (cb_box_intersects(line->bounds, box) &&
            !project_line(layer, line, georef, projected, error))
            return NULL;
    }
    return cb_lines_new_take(g_steal_pointer(&projected));
}
