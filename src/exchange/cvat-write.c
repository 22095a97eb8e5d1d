#include "exchange/cvat.h"

#include "exchange/shape.h"

gboolean cb_cvat_keeps(const char *key, json_object *value)
{
    if (g_str_equal(key, "label"))
        return json_object_is_type(value, json_type_string);
    return *key && !cb_json_is_array(value) && !json_object_is_type(value, json_type_object);
}

static gboolean is_attribute(const char *key, json_object *value)
{
    return value && cb_cvat_keeps(key, value) && !g_str_equal(key, "label");
}

/* XML has no way to write most control characters, and a parser flattens bare line breaks. */
static void append_escaped(GString *xml, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (strchr("<>&\"\t\r\n", *at))
            g_string_append_printf(xml, "&#%u;", character);
        else
            g_string_append_unichar(xml, character < ' ' || (character | 1) == 0xFFFF ? 0xFFFD
                                                                                      : character);
    }
}

static void append_between(GString *xml, const char *before, const char *text, const char *after)
{
    append_escaped(g_string_append(xml, before), text);
    g_string_append(xml, after);
}

static const char *type_of(json_object *value)
{
    if (json_object_is_type(value, json_type_boolean))
        return "checkbox";
    /* CVAT's numbers are doubles, which would round a long identifier. */
    return cb_json_is_number(value) && fabs(json_object_get_double(value)) < 1e15 ? "number"
                                                                                  : "text";
}

/* `labels` maps each label to its attributes' types. One that has values of two types is text. */
static void declare(json_object *labels, json_object *keys)
{
    json_object *types = json_object_object_get(labels, cb_keys_label(keys));
    if (!types) {
        types = json_object_new_object();
        json_object_object_add(labels, cb_keys_label(keys), types);
    }
    json_object_object_foreach(keys, key, value) {
        if (!is_attribute(key, value))
            continue;
        const char *known = cb_json_string_at(types, key), *type = type_of(value);
        json_object_object_add(types, key,
                               cb_json_string(!known || g_str_equal(known, type) ? type : "text"));
    }
}

static void append_label(GString *xml, const char *label, json_object *types)
{
    append_between(xml, "        <label>\n          <name>", label, "</name>\n");
    g_string_append(xml, "          <attributes>\n");
    json_object_object_foreach(types, key, type) {
        append_between(xml, "            <attribute><name>", key, "</name>");
        append_between(xml, "<mutable>False</mutable><input_type>", json_object_get_string(type),
                       "</input_type><default_value/><values/></attribute>\n");
    }
    g_string_append(xml, "          </attributes>\n        </label>\n");
}

static void append_shape(GString *xml, const CbLine *line, json_object *labels)
{
    g_autoptr(json_object) keys = cb_line_keys(line);
    declare(labels, keys);
    const char *element = cb_shape_is_polygon(line) ? "polygon" : "polyline";
    g_string_append_printf(xml, "    <%s", element);
    append_between(xml, " label=\"", cb_keys_label(keys), "\" occluded=\"0\" z_order=\"0\"");
    for (guint i = 0; i < cb_shape_count(line); i++) {
        CbCorner position = cb_shape_vertex(line, i);
        cb_json_append_number(g_string_append(xml, i ? ";" : " points=\""), position.x);
        cb_json_append_number(g_string_append_c(xml, ','), position.y);
    }
    g_string_append(xml, "\">\n");
    json_object_object_foreach(keys, key, value) {
        if (!is_attribute(key, value))
            continue;
        append_between(xml, "      <attribute name=\"", key, "\">");
        append_between(xml, "", json_object_get_string(value), "</attribute>\n");
    }
    g_string_append_printf(xml, "    </%s>\n", element);
}

static void append_image(GString *xml, const CbDrawing *drawing, guint id, json_object *labels)
{
    g_autofree char *name = cb_drawing_image_name(drawing);
    g_string_append_printf(xml, "  <image id=\"%u\"", id);
    append_between(xml, " name=\"", name, "\"");
    g_string_append_printf(xml, " width=\"%d\" height=\"%d\">\n", drawing->size.cols,
                           drawing->size.rows);
    for (guint i = 0; i < drawing->lines->count; i++)
        append_shape(xml, drawing->lines->items[i], labels);
    g_string_append(xml, "  </image>\n");
}

GBytes *cb_cvat_format(const CbDrawing *drawings, guint count)
{
    g_autoptr(json_object) labels = json_object_new_object();
    g_autoptr(GString) images = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        append_image(images, &drawings[i], i, labels);

    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<annotations>\n"
                                "  <version>1.1</version>\n  <meta>\n    <task>\n");
    g_string_append_printf(xml, "      <size>%u</size>\n      <mode>annotation</mode>\n", count);
    g_string_append(xml, "      <labels>\n");
    json_object_object_foreach(labels, label, types) {
        append_label(xml, label, types);
    }
    g_string_append(xml, "      </labels>\n    </task>\n  </meta>\n");
    g_string_append_len(xml, images->str, (gssize)images->len);
    return g_string_free_to_bytes(g_string_append(xml, "</annotations>\n"));
}
