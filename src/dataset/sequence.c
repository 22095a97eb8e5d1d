#include "dataset/sequence.h"

#include "base/file.h"
#include "base/json.h"
#include "base/limits.h"
#include "exchange/drawing.h"
#include "geometry/dense.h"

typedef struct {
    const char *path;
    GError **error;
    /* Counted from 0, like an instance's index. */
    guint line;
} Reader;

static gboolean is_point(const json_object *value)
{
    return cb_json_is_array(value) && json_object_array_length(value) >= 2 &&
           cb_json_is_number(json_object_array_get_idx(value, 0)) &&
           cb_json_is_number(json_object_array_get_idx(value, 1));
}

static CbPoint point_of(const json_object *value)
{
    return (CbPoint){json_object_get_double(json_object_array_get_idx(value, 0)),
                     json_object_get_double(json_object_array_get_idx(value, 1))};
}

/* What follows the row and col, ready to be written back after them. */
static char *extra_values(const json_object *point)
{
    if (!cb_json_is_array(point) || json_object_array_length(point) <= 2)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 2; i < json_object_array_length(point); i++)
        g_string_append_printf(text, ", %s", cb_json_text(json_object_array_get_idx(point, i)));
    return g_ref_string_new(text->str);
}

static gboolean read_point(const Reader *reader, json_object *value, CbLineBuilder *builder)
{
    guint vertex = cb_line_builder_count(builder);
    if (!is_point(value))
        return cb_fail(reader->error, reader->path,
                       _("vertex %u of instance %u is %.40s, not [row, col]"), vertex, reader->line,
                       cb_json_text(value));
    CbPoint point = point_of(value);
    if (!(fabs(point.row) <= CB_MAX_COORDINATE && fabs(point.col) <= CB_MAX_COORDINATE))
        return cb_fail(reader->error, reader->path,
                       _("vertex %u of instance %u is %.40s; coordinates are pixels, within ±%d"),
                       vertex, reader->line, cb_json_text(value), CB_MAX_COORDINATE);
    g_autoptr(GRefString) extra = extra_values(value);
    cb_line_builder_add_with_extra(builder, point, extra);
    return TRUE;
}

static gboolean misstates(const json_object *keys, const char *key, CbPoint point)
{
    const json_object *stated = json_object_object_get(keys, key);
    return stated && !(is_point(stated) && cb_point_equal(point_of(stated), point));
}

/* Takes a point list, or an object with one under "seq". An empty bare list adds no line: a tracer
 * writes one for a start that led nowhere. */
static gboolean read_line(const Reader *reader, json_object *value, GPtrArray *lines)
{
    gboolean keyed = json_object_is_type(value, json_type_object);
    json_object *points = keyed ? json_object_object_get(value, "seq") : value;
    if (!cb_json_is_array(points))
        return cb_fail(reader->error, reader->path, _("instance %u has no “seq” list of points"),
                       reader->line);
    g_auto(CbLineBuilder) builder = {0};
    for (gsize i = 0; i < json_object_array_length(points); i++)
        if (!read_point(reader, json_object_array_get_idx(points, i), &builder))
            return FALSE;
    CbLine *line = cb_line_builder_end(&builder, NULL);
    if (!line)
        return !keyed || cb_fail(reader->error, reader->path, _("instance %u has an empty “seq”"),
                                 reader->line);
    if (keyed) {
        line->start_misstated = misstates(value, "init_vertex", line->points[0]);
        line->end_misstated = misstates(value, "end_vertex", cb_line_last(line));
        /* The null holds the key's place. */
        json_object_object_add(value, "seq", NULL);
        line->attributes = g_ref_string_new(cb_json_text(value));
    }
    line->as_read = TRUE;
    g_ptr_array_add(lines, line);
    return TRUE;
}

CbLines *cb_sequence_from_json(json_object *root, const char *path, gboolean *flat, GError **error)
{
    if (!cb_json_is_array(root)) {
        cb_fail(error, path, _("not a list of lines such as [{\"seq\": [[row, col], …]}]"));
        return NULL;
    }
    gboolean is_flat = is_point(json_object_array_get_idx(root, 0));
    if (flat)
        *flat = is_flat;

    g_autoptr(GPtrArray) lines = cb_line_array_new();
    Reader reader = {path, error, 0};
    for (; reader.line < (is_flat ? 1 : json_object_array_length(root)); reader.line++)
        if (!read_line(&reader, is_flat ? root : json_object_array_get_idx(root, reader.line),
                       lines))
            return NULL;
    return cb_lines_new_checked(g_steal_pointer(&lines), path, error);
}

CbLines *cb_sequence_parse(GBytes *text, const char *path, gboolean *flat, GError **error)
{
    g_autoptr(json_object) root =
        cb_json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), path, error);
    return root ? cb_sequence_from_json(root, path, flat, error) : NULL;
}

gboolean cb_sequence_refuse_flat(const char *path, GError **error)
{
    return cb_fail(error, path,
                   _("a flat list of points does not say where lines break; add the mask in %s, or "
                     "write one list of points a line"),
                   "skeleton");
}

CbLines *cb_sequence_read(const char *path, gboolean *flat, GError **error)
{
    g_autoptr(GBytes) text = cb_file_read(path, CB_MAX_JSON_BYTES, error);
    return text ? cb_sequence_parse(text, path, flat, error) : NULL;
}

static void append_point(GString *text, CbPoint point, const char *extra)
{
    g_string_append_c(text, '[');
    cb_json_append_number(text, point.row);
    g_string_append(text, ", ");
    cb_json_append_number(text, point.col);
    if (extra)
        g_string_append(text, extra);
    g_string_append_c(text, ']');
}

static void append_points(GString *text, const CbLine *line)
{
    for (guint i = 0; i < line->count; i++) {
        g_string_append(text, i ? ", " : "[");
        append_point(text, line->points[i], line->extras ? line->extras[i] : NULL);
    }
    g_string_append_c(text, ']');
}

/* An end follows its vertex once the line is edited, and keeps any values of its own. */
static void append_end(GString *text, const CbLine *line, guint vertex, json_object *stored)
{
    if (line->as_read && line->attributes && !is_point(stored)) {
        g_string_append(text, cb_json_text(stored));
        return;
    }
    CbPoint point = line->points[vertex];
    if (line->as_read && stored)
        point = point_of(stored);
    g_autoptr(GRefString) own = extra_values(stored);
    const char *of_vertex = line->extras ? line->extras[vertex] : NULL;
    append_point(text, point, own && of_vertex && !line->as_read ? of_vertex : own);
}

static json_object *keys_of(const CbLine *line)
{
    const char *text =
        line->attributes ?: "{\"init_vertex\":null,\"end_vertex\":null,\"seq\":null}";
    return cb_json_parse(text, strlen(text), "", NULL);
}

void cb_sequence_inherit_keys(CbLine *line, const CbLine *other)
{
    if (!other->attributes)
        return;
    g_autoptr(json_object) own = keys_of(line);
    g_autoptr(json_object) offered = keys_of(other);
    json_object_object_foreach(offered, key, value) {
        if (!json_object_object_get_ex(own, key, NULL))
            json_object_object_add(own, key, json_object_get(value));
    }
    g_clear_pointer(&line->attributes, g_ref_string_release);
    line->attributes = g_ref_string_new(cb_json_text(own));
}

static void append_line(GString *text, const CbLine *line)
{
    g_autoptr(json_object) keys = keys_of(line);
    const char *gap = "{";
    json_object_object_foreach(keys, key, value) {
        g_autoptr(json_object) quoted = json_object_new_string(key);
        g_string_append_printf(text, "%s%s: ", gap, cb_json_text(quoted));
        gap = ", ";
        if (g_str_equal(key, "seq"))
            append_points(text, line);
        else if (g_str_equal(key, "init_vertex"))
            append_end(text, line, 0, value);
        else if (g_str_equal(key, "end_vertex"))
            append_end(text, line, line->count - 1, value);
        else
            g_string_append(text, cb_json_text(value));
    }
    g_string_append_c(text, '}');
}

GBytes *cb_sequence_format(const CbLines *lines)
{
    GString *text = g_string_new("[");
    for (guint i = 0; i < lines->count; i++) {
        if (i)
            g_string_append(text, ",\n ");
        append_line(text, lines->items[i]);
    }
    g_string_append(text, "]\n");
    return g_string_free_to_bytes(text);
}

gboolean cb_sequence_write(const char *path, const CbLines *lines, GError **error)
{
    g_autoptr(GBytes) text = cb_sequence_format(lines);
    return cb_file_write(path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
}

CbLines *cb_sequence_densify(const CbLines *lines)
{
    GPtrArray *result = cb_line_array_new();
    g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(CbPixel));
    for (guint i = 0; i < lines->count; i++) {
        g_auto(CbLineBuilder) builder = {0};
        cb_line_densify(lines->items[i], g_array_set_size(pixels, 0));
        for (guint j = 0; j < pixels->len; j++)
            cb_line_builder_add(&builder, cb_point_from_pixel(g_array_index(pixels, CbPixel, j)));
        CbLine *dense = cb_line_builder_end(&builder, lines->items[i]);
        if (dense) {
            dense->dense = TRUE;
            g_ptr_array_add(result, dense);
        }
    }
    return cb_lines_new_take(result);
}
