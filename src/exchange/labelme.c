#include "exchange/labelme.h"

#include "base/limits.h"
#include "exchange/shape.h"

#define WRITTEN_VERSION "5.1.1"

static const char *const shape_keys[] = {"points", "shape_type", "mask", NULL};
/* labelme writes these whether or not they hold anything. */
static const char *const standing_keys[] = {"label",      "group_id",   "flags", "description",
                                            "line_color", "fill_color", NULL};

gboolean cb_labelme_is(json_object *root)
{
    return json_object_object_get_ex(root, "shapes", NULL);
}

static gboolean is_blank(json_object *value)
{
    if (json_object_is_type(value, json_type_object))
        return !json_object_object_length(value);
    return !value || !*json_object_get_string(value);
}

static json_object *read_keys(json_object *shape)
{
    json_object *keys = json_object_new_object();
    json_object_object_foreach(shape, key, value) {
        if (!g_strv_contains(shape_keys, key) &&
            !(g_strv_contains(standing_keys, key) && is_blank(value)))
            json_object_object_add(keys, key, json_object_get(value));
    }
    return keys;
}

static gboolean read_vertex(json_object *pair, CbLineBuilder *builder)
{
    if (!cb_json_is_array(pair) || json_object_array_length(pair) != 2)
        return FALSE;
    json_object *x = json_object_array_get_idx(pair, 0), *y = json_object_array_get_idx(pair, 1);
    return cb_json_is_number(x) && cb_json_is_number(y) &&
           cb_shape_add(builder, (CbCorner){json_object_get_double(x), json_object_get_double(y)});
}

typedef struct {
    const char *path;
    GError **error;
    GPtrArray *lines;
    guint other_shapes;
} Reader;

static gboolean read_shape(Reader *reader, json_object *shape, guint index)
{
    json_object *points = json_object_object_get(shape, "points");
    if (!cb_json_is_array(points))
        return cb_fail(reader->error, reader->path, _("shape %u has no “points” list"), index);
    const char *type = cb_json_string_at(shape, "shape_type") ?: "polygon";
    gboolean polygon = g_ascii_strcasecmp(type, "polygon") == 0;
    if (!polygon && g_ascii_strcasecmp(type, "linestrip") != 0 &&
        g_ascii_strcasecmp(type, "line") != 0) {
        reader->other_shapes++;
        return TRUE;
    }
    g_auto(CbLineBuilder) builder = {0};
    for (guint i = 0; i < json_object_array_length(points); i++)
        if (!read_vertex(json_object_array_get_idx(points, i), &builder))
            return cb_fail(reader->error, reader->path,
                           _("vertex %u of shape %u is %.40s, not [x, y] within ±%d"), i, index,
                           cb_json_text(json_object_array_get_idx(points, i)), CB_MAX_COORDINATE);
    g_autoptr(json_object) keys = read_keys(shape);
    CbLine *line = cb_shape_end(&builder, polygon, keys);
    if (line)
        g_ptr_array_add(reader->lines, line);
    return TRUE;
}

gboolean cb_labelme_parse(json_object *root, const char *path, CbDrawing *drawing, GError **error)
{
    json_object *shapes = json_object_object_get(root, "shapes");
    if (!cb_json_is_array(shapes))
        return cb_fail(error, path, _("“shapes” is not a list"));
    g_autoptr(GPtrArray) lines = cb_line_array_new();
    Reader reader = {path, error, lines};
    for (guint i = 0; i < json_object_array_length(shapes); i++)
        if (!read_shape(&reader, json_object_array_get_idx(shapes, i), i))
            return FALSE;
    drawing->stated_image = g_strdup(cb_json_string_at(root, "imagePath"));
    drawing->other_shapes = reader.other_shapes;
    drawing->size = cb_size_as_stated(cb_json_string_at(root, "imageHeight"),
                                      cb_json_string_at(root, "imageWidth"));
    drawing->lines = cb_lines_new_checked(g_steal_pointer(&lines), path, error);
    return drawing->lines != NULL;
}

gboolean cb_labelme_keeps(const char *key, json_object *value)
{
    if (g_str_equal(key, "label"))
        return json_object_is_type(value, json_type_string);
    if (g_str_equal(key, "flags"))
        return json_object_is_type(value, json_type_object);
    if (g_str_equal(key, "group_id"))
        return !value || json_object_is_type(value, json_type_int);
    return !g_strv_contains(shape_keys, key);
}

static json_object *shape_without_points(const CbLine *line)
{
    g_autoptr(json_object) keys = cb_line_keys(line);
    json_object *shape = json_object_new_object();
    json_object_object_add(shape, "label", cb_json_string(cb_keys_label(keys)));
    json_object_object_add(shape, "shape_type",
                           cb_json_string(cb_shape_is_polygon(line) ? "polygon" : "linestrip"));
    json_object_object_add(shape, "group_id", NULL);
    json_object_object_add(shape, "flags", json_object_new_object());
    json_object_object_foreach(keys, key, value) {
        if (cb_labelme_keeps(key, value) && !g_str_equal(key, "label"))
            json_object_object_add(shape, key, json_object_get(value));
    }
    return shape;
}

/* labelme reads in the system's encoding, which on Windows is seldom UTF-8. */
static void append_as_ascii(GString *text, const char *json, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(json, length);
    g_autofree gunichar2 *units = g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; *unit; unit++) {
        if (*unit < 0x80)
            g_string_append_c(text, (char)*unit);
        else
            g_string_append_printf(text, "\\u%04x", *unit);
    }
}

static void append_shape(GString *text, const CbLine *line)
{
    g_autoptr(json_object) shape = shape_without_points(line);
    const char *members = cb_json_text(shape);
    append_as_ascii(text, members, (gssize)strlen(members) - 1);
    for (guint i = 0; i < cb_shape_count(line); i++) {
        CbCorner position = cb_shape_vertex(line, i);
        g_string_append(text, i ? ",[" : ",\"points\":[[");
        cb_json_append_number(text, position.x);
        g_string_append_c(text, ',');
        cb_json_append_number(text, position.y);
        g_string_append_c(text, ']');
    }
    g_string_append(text, "]}");
}

GBytes *cb_labelme_format(const CbDrawing *drawing, const char *image_path, GBytes *picture)
{
    GString *text = g_string_new("{\n  \"version\": \"" WRITTEN_VERSION "\",\n  \"flags\": {},\n"
                                 "  \"shapes\": [");
    for (guint i = 0; i < drawing->lines->count; i++) {
        g_string_append(text, i ? ",\n    " : "\n    ");
        append_shape(text, drawing->lines->items[i]);
    }
    g_autoptr(json_object) image = cb_json_string(image_path);
    append_as_ascii(g_string_append(text, "\n  ],\n  \"imagePath\": "), cb_json_text(image), -1);
    g_string_append_printf(text,
                           ",\n  \"imageHeight\": %d,\n  \"imageWidth\": %d,\n  \"imageData\": ",
                           drawing->size.rows, drawing->size.cols);
    if (picture) {
        g_autofree char *data =
            g_base64_encode(g_bytes_get_data(picture, NULL), g_bytes_get_size(picture));
        g_string_append_c(g_string_append(g_string_append_c(text, '"'), data), '"');
    }
    return g_string_free_to_bytes(g_string_append(text, picture ? "\n}\n" : "null\n}\n"));
}
