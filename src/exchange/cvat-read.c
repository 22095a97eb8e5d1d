#include "exchange/cvat.h"

#include "base/limits.h"
#include "exchange/shape.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SPACE " \t\r\n"

typedef struct {
    GArray *drawings;
    /* For each drawing, an array of CbLine. */
    GPtrArray *lines;
    /* From the name of a video's frame to its drawing's index, plus one. */
    GHashTable *frames;
    /* From "LABEL\nATTRIBUTE" to the type that the file declares for it. */
    GHashTable *types;
    guint depth;
    gsize vertices;
    gboolean has_root;
    GString *text;

    /* What has been met on the way to the current element. */
    char *label, *attribute, *video_width, *video_height;
    guint drawing;
    CbLineBuilder shape;
    /* NULL outside a line. */
    json_object *keys;
} Reader;

static void reader_clear(Reader *reader)
{
    g_clear_pointer(&reader->drawings, g_array_unref);
    g_ptr_array_unref(reader->lines);
    g_hash_table_unref(reader->frames);
    g_hash_table_unref(reader->types);
    g_string_free(reader->text, TRUE);
    g_free(reader->label);
    g_free(reader->attribute);
    g_free(reader->video_width);
    g_free(reader->video_height);
    cb_line_builder_clear(&reader->shape);
    json_object_put(reader->keys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

typedef struct {
    const char *name, *parent;
    const char **keys, **values;
} Element;

static const char *value_of(const Element *element, const char *key)
{
    for (guint i = 0; element->keys[i]; i++)
        if (g_str_equal(element->keys[i], key))
            return element->values[i];
    return NULL;
}

static void remember(char **slot, const char *text)
{
    g_free(*slot);
    *slot = g_strdup(text);
}

G_GNUC_PRINTF(2, 3) static void refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, arguments));
    va_end(arguments);
}

static void add_drawing(Reader *reader, const char *image, CbSize size)
{
    CbDrawing drawing = {cb_name_from_path(image), NULL, size, .stated_image = g_strdup(image)};
    reader->drawing = reader->drawings->len;
    g_array_append_val(reader->drawings, drawing);
    g_ptr_array_add(reader->lines, cb_line_array_new());
}

/* Frames are named as CVAT names them when it exports their pictures. */
static void enter_frame(Reader *reader, const char *number)
{
    g_autofree char *name =
        g_strdup_printf("frame_%06" G_GUINT64_FORMAT, g_ascii_strtoull(number ?: "0", NULL, 10));
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(reader->frames, name));
    reader->drawing = known - 1;
    if (known)
        return;
    add_drawing(reader, name, cb_size_as_stated(reader->video_height, reader->video_width));
    g_hash_table_insert(reader->frames, g_steal_pointer(&name),
                        GUINT_TO_POINTER(reader->drawings->len));
}

/* Reads a number and the separator after it, which the last need not have. */
static gboolean take_number(const char **at, char separator, double *number)
{
    char *end;
    *number = g_ascii_strtod(*at, &end);
    if (end == *at)
        return FALSE;
    end += strspn(end, SPACE);
    *at = *end ? end + 1 + strspn(end + 1, SPACE) : end;
    return !*end || *end == separator;
}

static void read_points(Reader *reader, const char *points, GError **error)
{
    for (const char *at = points; *at;) {
        const char *start = at;
        CbCorner position;
        if (!take_number(&at, ',', &position.x) || !take_number(&at, ';', &position.y) ||
            !cb_shape_add(&reader->shape, position)) {
            refuse(error, _("a point is “%.*s”, not x,y within ±%d"),
                   (int)MIN(strcspn(start, ";"), 40), start, CB_MAX_COORDINATE);
            return;
        }
        if (++reader->vertices > CB_MAX_VERTICES) {
            refuse(error, _("more vertices than the limit of %d"), CB_MAX_VERTICES);
            return;
        }
    }
}

static void start_shape(Reader *reader, const Element *element, GError **error)
{
    if (g_strcmp0(value_of(element, "outside"), "1") == 0 || g_str_equal(element->name, "tag") ||
        g_str_equal(element->name, "attribute"))
        return;
    if (g_str_equal(element->parent, "track"))
        enter_frame(reader, value_of(element, "frame"));
    else
        remember(&reader->label, value_of(element, "label"));
    if (!g_str_equal(element->name, "polyline") && !g_str_equal(element->name, "polygon")) {
        g_array_index(reader->drawings, CbDrawing, reader->drawing).other_shapes++;
        return;
    }
    reader->keys = json_object_new_object();
    if (reader->label && *reader->label)
        json_object_object_add(reader->keys, "label", cb_json_string(reader->label));
    const char *points = value_of(element, "points");
    if (points)
        read_points(reader, points, error);
    else
        refuse(error, _("a %s has no “points”"), element->name);
}

static const char *parent_name(GMarkupParseContext *context)
{
    const GSList *parent = g_markup_parse_context_get_element_stack(context)->next;
    return parent ? parent->data : "";
}

static void on_start(GMarkupParseContext *context, const char *name, const char **keys,
                     const char **values, gpointer data, GError **error)
{
    Reader *reader = data;
    const Element element = {name, parent_name(context), keys, values};
    guint depth = ++reader->depth;
    reader->has_root = TRUE;
    g_string_truncate(reader->text, 0);
    if (depth > CB_MAX_JSON_DEPTH)
        refuse(error, _("nested deeper than the limit of %d levels"), CB_MAX_JSON_DEPTH);
    else if (depth == 1 && !g_str_equal(name, "annotations"))
        refuse(error, _("not CVAT’s XML, which begins with <annotations>"));
    else if (depth == 2 && g_str_equal(name, "image"))
        add_drawing(reader, value_of(&element, "name") ?: "",
                    cb_size_as_stated(value_of(&element, "height"), value_of(&element, "width")));
    else if (depth == 2 && g_str_equal(name, "track"))
        remember(&reader->label, value_of(&element, "label"));
    else if (depth == 3 &&
             (g_str_equal(element.parent, "image") || g_str_equal(element.parent, "track")))
        start_shape(reader, &element, error);
    else if (g_str_equal(name, "attribute"))
        remember(&reader->attribute, value_of(&element, "name"));
}

static char *type_key(const Reader *reader)
{
    return g_strconcat(reader->label ?: "", "\n", reader->attribute, NULL);
}

static void add_attribute(Reader *reader)
{
    const char *text = reader->text->str;
    g_autofree char *key = type_key(reader);
    const char *type = g_hash_table_lookup(reader->types, key);
    char *end;
    double number = g_ascii_strtod(text, &end);
    json_object *value;
    if (g_strcmp0(type, "checkbox") == 0)
        value = json_object_new_boolean(g_ascii_strcasecmp(text, "true") == 0);
    else if (g_strcmp0(type, "number") == 0 && !*end && isfinite(number))
        value = cb_json_number(number);
    else
        value = cb_json_string(text);
    json_object_object_add(reader->keys, reader->attribute, value);
}

static void end_shape(Reader *reader, const char *name)
{
    g_autoptr(json_object) keys = g_steal_pointer(&reader->keys);
    CbLine *line = cb_shape_end(&reader->shape, g_str_equal(name, "polygon"), keys);
    if (line)
        g_ptr_array_add(reader->lines->pdata[reader->drawing], line);
}

static void end_declaration(Reader *reader, const char *name, const char *parent)
{
    const char *text = reader->text->str;
    if (g_str_equal(name, "name") && g_str_equal(parent, "label"))
        remember(&reader->label, text);
    else if (g_str_equal(name, "name") && g_str_equal(parent, "attribute"))
        remember(&reader->attribute, text);
    else if (g_str_equal(name, "input_type"))
        g_hash_table_insert(reader->types, type_key(reader), g_strdup(text));
    else if (g_str_equal(name, "width"))
        remember(&reader->video_width, text);
    else if (g_str_equal(name, "height"))
        remember(&reader->video_height, text);
}

static void on_end(GMarkupParseContext *context, const char *name, gpointer data,
                   G_GNUC_UNUSED GError **error)
{
    Reader *reader = data;
    guint depth = reader->depth--;
    if (!reader->keys)
        end_declaration(reader, name, parent_name(context));
    else if (depth == 3)
        end_shape(reader, name);
    else if (g_str_equal(name, "attribute") && reader->attribute && reader->text->len)
        add_attribute(reader);
}

static void on_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                    gpointer data, G_GNUC_UNUSED GError **error)
{
    g_string_append_len(((Reader *)data)->text, text, (gssize)length);
}

static gsize count_elements(const char *text, gsize size)
{
    gsize count = 0;
    for (gsize i = 0; i + 1 < size; i++)
        count += text[i] == '<' && text[i + 1] != '/';
    return count;
}

static gboolean run_parser(Reader *reader, const char *text, gsize size, const char *path,
                           GError **error)
{
    static const GMarkupParser parser = {on_start, on_end, on_text};
    if (!g_utf8_validate_len(text, size, NULL))
        return cb_fail(error, path, _("not UTF-8 text; save it as XML in UTF-8"));
    if (count_elements(text, size) > CB_MAX_JSON_OBJECTS)
        return cb_fail(error, path, _("more elements than the limit of %d"), CB_MAX_JSON_OBJECTS);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(
        &parser, G_MARKUP_TREAT_CDATA_AS_TEXT | G_MARKUP_PREFIX_ERROR_POSITION, reader, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_markup_parse_context_parse(context, text, (gssize)size, &cause) ||
        !g_markup_parse_context_end_parse(context, &cause))
        return cb_fail(error, path, "%.300s", cause->message);
    return reader->has_root || cb_fail(error, path, _("the file is empty"));
}

GArray *cb_cvat_parse(GBytes *text, const char *path, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(text, &size) ?: "";
    gsize mark = size >= 3 && memcmp(data, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    g_auto(Reader) reader = {
        .drawings = cb_drawing_array_new(),
        .lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .text = g_string_new(NULL),
    };
    if (!run_parser(&reader, data + mark, size - mark, path, error))
        return NULL;
    for (guint i = 0; i < reader.drawings->len; i++) {
        CbDrawing *drawing = &g_array_index(reader.drawings, CbDrawing, i);
        drawing->lines = cb_lines_new_checked(g_ptr_array_ref(reader.lines->pdata[i]), path, error);
        if (!drawing->lines)
            return NULL;
    }
    return g_steal_pointer(&reader.drawings);
}
