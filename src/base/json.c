#include "base/json.h"

#include "base/file.h"
#include "base/limits.h"

#include <json_visit.h>
#include <math.h>

#define DIGITS "0123456789"

static gboolean overflows(const char *integer)
{
    if (*integer == '-')
        return g_ascii_strtoll(integer, NULL, 10) == G_MININT64;
    return g_ascii_strtoull(integer, NULL, 10) == G_MAXUINT64;
}

static const char *skip_string(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* The next integer in the text that 64 bits cannot be trusted to hold, or NULL. */
static char *next_wide_integer(const char **cursor)
{
    while (**cursor) {
        const char *token = *cursor;
        gsize length = strspn(token, DIGITS "+-.eE");
        *cursor = *token == '"' ? skip_string(token) : token + MAX(length, 1);
        if (length && strspn(token, "-" DIGITS) == length && overflows(token))
            return g_strndup(token, length);
    }
    return NULL;
}

static void free_spelling(G_GNUC_UNUSED json_object *value, void *spelling)
{
    g_free(spelling);
}

/* json-c clamps integers to 64 bits, which would change an identifier such as a UUID on saving. */
static int respell_wide_integer(json_object *value, G_GNUC_UNUSED int flags,
                                G_GNUC_UNUSED json_object *parent, G_GNUC_UNUSED const char *key,
                                G_GNUC_UNUSED size_t *index, void *cursor)
{
    if (json_object_is_type(value, json_type_int) &&
        (json_object_get_uint64(value) == G_MAXUINT64 ||
         json_object_get_int64(value) == G_MININT64)) {
        char *spelling = next_wide_integer(cursor);
        if (spelling)
            json_object_set_serializer(value, json_object_userdata_to_json_string, spelling,
                                       free_spelling);
    }
    return JSON_C_VISIT_RETURN_CONTINUE;
}

static void fail_to_parse(const char *text, gsize size, gsize stop, enum json_tokener_error cause,
                          const char *path, GError **error)
{
    guint line = 1;
    for (gsize i = 0; i < MIN(stop, size); i++)
        line += text[i] == '\n';
    if (text[strspn(text, " \t\r\n")] == '\0' && strlen(text) == size)
        cb_fail(error, path, _("the file is empty"));
    else if (strlen(text) < size)
        cb_fail(error, path, _("not UTF-8 text; save it as JSON in UTF-8"));
    else if (cause == json_tokener_error_depth)
        cb_fail(error, path, _("nested deeper than the limit of %d levels"), CB_MAX_JSON_DEPTH);
    else if (cause == json_tokener_success)
        cb_fail(error, path, _("not one JSON list or object (line %u)"), line);
    else if (stop >= size)
        cb_fail(error, path, _("the JSON ends early, on line %u; the file may be cut short"), line);
    else
        cb_fail(error, path, _("not valid JSON on line %u: %s"), line,
                json_tokener_error_desc(cause));
}

/* A parsed value takes many times the memory of its text, so they are counted first. */
static gboolean check_counts(const char *text, gsize size, const char *path, GError **error)
{
    if (size <= CB_MAX_JSON_OBJECTS)
        return TRUE;
    gsize objects = 0, lists = 0, commas = 0;
    for (const char *at = text; *at; at = *at == '"' ? skip_string(at) : at + 1) {
        objects += *at == '{';
        lists += *at == '[';
        commas += *at == ',';
    }
    if (objects > CB_MAX_JSON_OBJECTS)
        return cb_fail(error, path, _("more objects than the limit of %d"), CB_MAX_JSON_OBJECTS);
    return (lists <= CB_MAX_VERTICES && commas / 3 <= CB_MAX_VERTICES) ||
           cb_fail(error, path, _("more vertices than the limit of %d"), CB_MAX_VERTICES);
}

json_object *cb_json_parse(const char *text, gsize size, const char *path, GError **error)
{
    if (g_str_has_prefix(text, "\xEF\xBB\xBF"))
        return cb_json_parse(text + 3, size - 3, path, error);
    if (!check_counts(text, size, path, error))
        return NULL;
    json_tokener *tokener = json_tokener_new_ex(CB_MAX_JSON_DEPTH);
    g_autoptr(json_object) root = json_tokener_parse_ex(tokener, text, (int)size + 1);
    enum json_tokener_error cause = json_tokener_get_error(tokener);
    gsize stop = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    if (!root || stop < size) {
        fail_to_parse(text, size, stop, cause, path, error);
        return NULL;
    }
    json_c_visit(root, 0, respell_wide_integer, &text);
    return g_steal_pointer(&root);
}

json_object *cb_json_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = cb_file_read(path, CB_MAX_JSON_BYTES, error);
    if (!bytes)
        return NULL;
    return cb_json_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), path, error);
}

const char *cb_json_text(json_object *value)
{
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
}

const char *cb_json_pretty_text(json_object *value)
{
    return json_object_to_json_string_ext(
        value, JSON_C_TO_STRING_NOSLASHESCAPE | JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}

gboolean cb_json_is_array(const json_object *value)
{
    return json_object_is_type(value, json_type_array);
}

gboolean cb_json_is_number(const json_object *value)
{
    return json_object_is_type(value, json_type_int) ||
           json_object_is_type(value, json_type_double);
}

const char *cb_json_string_at(json_object *object, const char *key)
{
    return json_object_get_string(json_object_object_get(object, key));
}

/* printf would take most of the time to journal a long line. */
static const char *spell_integer(char text[G_ASCII_DTOSTR_BUF_SIZE], int value)
{
    char *digit = text + G_ASCII_DTOSTR_BUF_SIZE - 1;
    *digit = '\0';
    int rest = ABS(value);
    do
        *--digit = DIGITS[rest % 10];
    while (rest /= 10);
    if (value < 0)
        *--digit = '-';
    return digit;
}

static const char *spell_number(char text[G_ASCII_DTOSTR_BUF_SIZE], double value)
{
    if (fabs(value) < G_MAXINT && value == (int)value)
        return spell_integer(text, (int)value);
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, formats[i], value);
        if (g_ascii_strtod(text, NULL) == value)
            break;
    }
    return text;
}

json_object *cb_json_number(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return isfinite(value) ? json_object_new_double_s(value, spell_number(text, value)) : NULL;
}

void cb_json_append_number(GString *text, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, isfinite(value) ? spell_number(digits, value) : "null");
}

json_object *cb_json_string(const char *bytes)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    return json_object_new_string(text);
}
