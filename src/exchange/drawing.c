#include "exchange/drawing.h"

#include "base/limits.h"
#include "geometry/dense.h"

static const char *const point_keys[] = {"init_vertex", "end_vertex", "seq", NULL};

void cb_drawing_clear(CbDrawing *drawing)
{
    g_clear_pointer(&drawing->name, g_free);
    g_clear_pointer(&drawing->image, g_free);
    g_clear_pointer(&drawing->stated_image, g_free);
    g_clear_pointer(&drawing->lines, cb_lines_unref);
}

GArray *cb_drawing_array_new(void)
{
    GArray *drawings = g_array_new(FALSE, TRUE, sizeof(CbDrawing));
    g_array_set_clear_func(drawings, (GDestroyNotify)cb_drawing_clear);
    return drawings;
}

char *cb_drawing_image_name(const CbDrawing *drawing)
{
    if (drawing->image)
        return g_path_get_basename(drawing->image);
    return g_strdup(drawing->stated_image) ?: g_strconcat(drawing->name, ".png", NULL);
}

char *cb_name_from_path(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? g_strndup(name, dot - name) : g_strdup(name);
}

static int stated_side(const char *text)
{
    double side = text ? g_ascii_strtod(text, NULL) : 0;
    return side >= 1 && side <= CB_MAX_IMAGE_SIDE ? (int)side : 0;
}

CbSize cb_size_as_stated(const char *rows, const char *cols)
{
    CbSize size = {stated_side(rows), stated_side(cols)};
    return size.rows && size.cols ? size : (CbSize){0, 0};
}

CbLines *cb_lines_new_checked(GPtrArray *array, const char *path, GError **error)
{
    g_autoptr(CbLines) lines = cb_lines_new_take(array);
    gsize pixels = 0;
    for (guint i = 0; i < lines->count; i++)
        pixels += cb_line_dense_count(lines->items[i]);
    if (pixels <= CB_MAX_BOUNDARY_PIXELS)
        return g_steal_pointer(&lines);
    cb_fail(error, path, _("the lines are longer than the limit of %d pixels"),
            CB_MAX_BOUNDARY_PIXELS);
    return NULL;
}

json_object *cb_line_keys(const CbLine *line)
{
    const char *text = line->attributes;
    json_object *keys = text ? cb_json_parse(text, strlen(text), "", NULL) : NULL;
    for (const char *const *key = point_keys; keys && *key; key++)
        json_object_object_del(keys, *key);
    return keys ?: json_object_new_object();
}

void cb_line_set_keys(CbLine *line, json_object *keys)
{
    g_autoptr(json_object) all = json_object_new_object();
    /* The nulls hold the keys' places. */
    for (const char *const *key = point_keys; *key; key++)
        json_object_object_add(all, *key, NULL);
    int places = json_object_object_length(all);
    json_object_object_foreach(keys, key, value) {
        gboolean is_default = g_str_equal(key, "label") &&
                              g_strcmp0(json_object_get_string(value), CB_DEFAULT_LABEL) == 0;
        if (!is_default && !g_strv_contains(point_keys, key))
            json_object_object_add(all, key, json_object_get(value));
    }
    g_clear_pointer(&line->attributes, g_ref_string_release);
    if (json_object_object_length(all) > places)
        line->attributes = g_ref_string_new(cb_json_text(all));
    line->as_read = FALSE;
}

const char *cb_keys_label(json_object *keys)
{
    json_object *label = json_object_object_get(keys, "label");
    return json_object_get_string_len(label) ? json_object_get_string(label) : CB_DEFAULT_LABEL;
}
