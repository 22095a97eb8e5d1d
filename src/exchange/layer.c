#include "exchange/layer.h"

#include "base/limits.h"
#include "exchange/shape.h"
#include "geo/clip.h"
#include "geo/layer.h"

/* Coarser than the error of a trip through degrees, so that whole pixels come back whole. */
#define STEPS_A_PIXEL 100

struct CbLineLayer {
    char *path;
    CbMapLayer *source;
    GArray *drawings;
};

static json_object *keys_from(const CbLine *line)
{
    json_object *fields = cb_line_keys(line);
    json_object_object_del(fields, CB_FIELD_PATCH);
    if (g_strcmp0(cb_json_string_at(fields, CB_FIELD_UNITS), CB_UNITS_PIXELS) == 0)
        json_object_object_del(fields, CB_FIELD_UNITS);
    return fields;
}

static char *field_text(const CbLine *line, const char *name)
{
    g_autoptr(json_object) fields = cb_line_keys(line);
    return g_strdup(cb_json_string_at(fields, name));
}

/* QGIS counts y upwards, so that an image lies below the axis. Other programs count it downwards.
 */
static double sign_of_rows(const CbLineLayer *layer)
{
    const GPtrArray *lines = cb_map_layer_lines(layer->source);
    double sum = 0;
    for (guint i = 0; i < lines->len; i++)
        sum += ((const CbLine *)lines->pdata[i])->bounds.min.row +
               ((const CbLine *)lines->pdata[i])->bounds.max.row;
    return sum < 0 ? -1 : 1;
}

static gboolean add_in_pixels(const CbLineLayer *layer, const CbLine *line, double sign,
                              GPtrArray *lines, GError **error)
{
    g_auto(CbLineBuilder) builder = {0};
    for (guint i = 0; i < line->count; i++)
        if (!cb_shape_add(&builder, (CbCorner){line->points[i].col, sign * line->points[i].row}))
            return cb_fail(error, layer->path,
                           _("its coordinates are not pixels, within ±%d, and there is no "
                             "georeferenced image to place them on"),
                           CB_MAX_COORDINATE);
    g_autoptr(json_object) keys = keys_from(line);
    g_ptr_array_add(lines, cb_shape_end(&builder, FALSE, keys));
    return TRUE;
}

static gboolean says_pixels(const GPtrArray *lines)
{
    /* Features that were added in a GIS, at the end, have empty fields. */
    g_autofree char *units = lines->len ? field_text(lines->pdata[0], CB_FIELD_UNITS) : NULL;
    return g_strcmp0(units, CB_UNITS_PIXELS) == 0;
}

static gboolean has_one_patch(const GPtrArray *lines, const char *first)
{
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *name = field_text(lines->pdata[i], CB_FIELD_PATCH);
        if (name && !g_str_equal(name, first))
            return FALSE;
    }
    return TRUE;
}

static gboolean sort_by_patch(CbLineLayer *layer, GHashTable *groups, GError **error)
{
    const GPtrArray *lines = cb_map_layer_lines(layer->source);
    g_autofree char *first =
        field_text(lines->pdata[0], CB_FIELD_PATCH) ?: cb_name_from_path(layer->path);
    gboolean alone = has_one_patch(lines, first);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *name =
            alone ? g_strdup(first) : field_text(lines->pdata[i], CB_FIELD_PATCH);
        if (!name)
            return cb_fail(error, layer->path, _("line %u is in pixels, but its “%s” is empty"), i,
                           CB_FIELD_PATCH);
        if (!g_hash_table_contains(groups, name)) {
            CbDrawing drawing = {g_strdup(name)};
            g_array_append_val(layer->drawings, drawing);
            g_hash_table_insert(groups, drawing.name, cb_line_array_new());
        }
        if (!add_in_pixels(layer, lines->pdata[i], -1, g_hash_table_lookup(groups, name), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_drawings(CbLineLayer *layer, GError **error)
{
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    if (!sort_by_patch(layer, groups, error))
        return FALSE;
    for (guint i = 0; i < layer->drawings->len; i++) {
        CbDrawing *drawing = &g_array_index(layer->drawings, CbDrawing, i);
        GPtrArray *lines = g_ptr_array_ref(g_hash_table_lookup(groups, drawing->name));
        drawing->lines = cb_lines_new_checked(lines, layer->path, error);
        if (!drawing->lines)
            return FALSE;
    }
    return TRUE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbLineLayer, cb_line_layer_free)

CbLineLayer *cb_line_layer_read(const char *path, GError **error)
{
    CbLayerOptions options = {.dissolve = TRUE, .keep_fields = TRUE};
    CbMapLayer *source = cb_map_layer_read(path, &options, NULL, error);
    if (!source)
        return NULL;
    g_autoptr(CbLineLayer) layer = g_new(CbLineLayer, 1);
    *layer = (CbLineLayer){g_strdup(path), source, cb_drawing_array_new()};
    if (says_pixels(cb_map_layer_lines(source)) && !read_drawings(layer, error))
        return NULL;
    return g_steal_pointer(&layer);
}

void cb_line_layer_free(CbLineLayer *layer)
{
    cb_map_layer_free(layer->source);
    g_array_unref(layer->drawings);
    g_free(layer->path);
    g_free(layer);
}

const GPtrArray *cb_line_layer_lines(const CbLineLayer *layer)
{
    return cb_map_layer_lines(layer->source);
}

guint cb_line_layer_other_shapes(const CbLineLayer *layer)
{
    return cb_map_layer_skipped(layer->source);
}

GArray *cb_line_layer_drawings(const CbLineLayer *layer)
{
    return g_array_ref(layer->drawings);
}

static gboolean lies_within(CbBox bounds, CbSize frame)
{
    CbBox image = cb_box_grow((CbBox){{0, 0}, {frame.rows - 1, frame.cols - 1}}, 0.51);
    return cb_box_contains(image, bounds.min) && cb_box_contains(image, bounds.max);
}

/* Patches may overlap. A line that names another patch, and lies within it, is that one's alone. */
static gboolean is_another_patchs(const CbLine *line, const CbGeoref *georef, const char *own_name)
{
    g_autofree char *name = field_text(line, CB_FIELD_PATCH);
    if (!name || g_str_equal(name, own_name) || strchr(name, '/'))
        return FALSE;
    const char *image = cb_georef_path(georef);
    g_autofree char *folder = g_path_get_dirname(image);
    g_autofree char *path = g_strconcat(folder, "/", name, strrchr(image, '.'), NULL);
    g_autoptr(CbGeoref) other = NULL;
    if (!cb_georef_read(path, &other, NULL) || !other ||
        cb_georef_crs(other) != cb_georef_crs(georef))
        return FALSE;
    CbBox bounds = CB_BOX_EMPTY;
    for (guint i = 0; i < line->count; i++)
        bounds = cb_box_include(
            bounds, cb_georef_to_pixel(other, cb_georef_to_map(georef, line->points[i])));
    return lies_within(bounds, cb_georef_frame(other));
}

static gboolean names_patch(const CbLines *lines, const char *patch)
{
    for (guint i = 0; i < lines->count; i++) {
        g_autofree char *name = field_text(lines->items[i], CB_FIELD_PATCH);
        if (g_strcmp0(name, patch) == 0)
            return TRUE;
    }
    return FALSE;
}

static CbLine *whole_line(const CbLine *line, json_object *keys)
{
    g_auto(CbLineBuilder) builder = {0};
    for (guint i = 0; i < line->count; i++) {
        CbPoint steps = cb_point_round(cb_point_scale(line->points[i], STEPS_A_PIXEL));
        cb_line_builder_add(&builder,
                            (CbPoint){steps.row / STEPS_A_PIXEL, steps.col / STEPS_A_PIXEL});
    }
    return cb_shape_end(&builder, FALSE, keys);
}

/* A line that fits keeps its fractions; one that has to be cut is in whole pixels. */
static CbLines *parts_inside(const CbLine *line, CbSize frame)
{
    g_autoptr(json_object) keys = keys_from(line);
    GPtrArray *array = cb_line_array_new();
    if (lies_within(line->bounds, frame)) {
        g_ptr_array_add(array, whole_line(line, keys));
        return cb_lines_new_take(array);
    }
    g_ptr_array_add(array, cb_line_ref(line));
    g_autoptr(CbLines) whole = cb_lines_new_take(array);
    CbLines *parts = cb_lines_clip(whole, (CbPixel){0, 0}, frame);
    for (guint i = 0; i < parts->count; i++)
        cb_line_set_keys(parts->items[i], keys);
    return parts;
}

static gboolean place_on_map(const CbLineLayer *layer, const CbGeoref *georef, CbDrawing *patch,
                             GError **error)
{
    g_autoptr(CbLines) near = cb_map_layer_project(layer->source, georef, 0, error);
    if (!near)
        return FALSE;
    gboolean named = names_patch(near, patch->name);
    g_autoptr(GPtrArray) lines = cb_line_array_new();
    for (guint i = 0; i < near->count; i++) {
        g_autoptr(CbLines) parts = parts_inside(near->items[i], cb_georef_frame(georef));
        if (!parts->count || (named && is_another_patchs(near->items[i], georef, patch->name)))
            continue;
        for (guint j = 0; j < parts->count; j++)
            g_ptr_array_add(lines, cb_line_ref(parts->items[j]));
    }
    if (!lines->len)
        return TRUE;
    patch->size = cb_georef_frame(georef);
    patch->lines = cb_lines_new_checked(g_steal_pointer(&lines), layer->path, error);
    return patch->lines != NULL;
}

static gboolean place_in_pixels(const CbLineLayer *layer, CbDrawing *patch, GError **error)
{
    const GPtrArray *source = cb_map_layer_lines(layer->source);
    g_autoptr(GPtrArray) lines = cb_line_array_new();
    double sign = sign_of_rows(layer);
    for (guint i = 0; i < source->len; i++)
        if (!add_in_pixels(layer, source->pdata[i], sign, lines, error))
            return FALSE;
    patch->lines = cb_lines_new_checked(g_steal_pointer(&lines), layer->path, error);
    if (!patch->lines)
        return FALSE;
    CbBox image = {{0, 0}, {patch->size.rows, patch->size.cols}};
    if (patch->size.rows && !cb_box_intersects(image, cb_lines_bounds(patch->lines)))
        g_clear_pointer(&patch->lines, cb_lines_unref);
    return TRUE;
}

gboolean cb_line_layer_place(const CbLineLayer *layer, CbDrawing *patch, gboolean chosen,
                             GError **error)
{
    if (!cb_map_layer_count(layer->source)) {
        patch->lines = chosen ? cb_lines_new_empty() : NULL;
        return TRUE;
    }
    g_autoptr(CbGeoref) georef = NULL;
    if (patch->image && !cb_georef_read(patch->image, &georef, error))
        return FALSE;
    if (georef)
        return place_on_map(layer, georef, patch, error);
    if (chosen && !cb_map_layer_crs(layer->source))
        return place_in_pixels(layer, patch, error);
    return cb_fail(
        error, layer->path,
        _("its lines are on the map, and “%s” has no georeferenced image to place them on"),
        patch->name);
}
