#include "cloud/columns.h"
#include "cloud/source.h"
#include "cloud/text.h"

#define MAX_PROPERTIES 256
#define MAX_HEADER_LINES 10000
#define BUFFER_BYTES 65536

typedef enum {
    INT8,
    UINT8,
    INT16,
    UINT16,
    INT32,
    UINT32,
    INT64,
    UINT64,
    FLOAT32,
    FLOAT64,
    LIST
} Type;
typedef enum { ASCII, LITTLE_ENDIAN_BINARY, BIG_ENDIAN_BINARY, NO_ENCODING } Encoding;

static const struct {
    const char *name, *other_name;
    guint size;
} types[] = {
    {"char", "int8", 1},      {"uchar", "uint8", 1},   {"short", "int16", 2},
    {"ushort", "uint16", 2},  {"int", "int32", 4},     {"uint", "uint32", 4},
    {"int64", "int64", 8},    {"uint64", "uint64", 8}, {"float", "float32", 4},
    {"double", "float64", 8}, {"list", "list", 0},
};

typedef struct {
    gboolean is_vertex, has_list;
    guint64 count;
    guint record_size, property_count;
    Type types[MAX_PROPERTIES];
    guint offsets[MAX_PROPERTIES];
} Element;

typedef struct {
    CbCloudSource base;
    Encoding encoding;
    /* The last that was declared, up to the vertices. */
    Element element;
    gboolean past_vertices;
    GPtrArray *names;
    CbColumns columns;
    /* What the elements before the vertices take. */
    guint64 skipped_rows, skipped_bytes;
    guint64 done;
    CbTextLines lines;
    guint8 buffer[BUFFER_BYTES];
} Ply;

static gboolean take_format(Ply *ply, const char *name)
{
    static const char *const names[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    for (ply->encoding = 0; ply->encoding < NO_ENCODING; ply->encoding++)
        if (g_str_equal(name, names[ply->encoding]))
            return TRUE;
    return FALSE;
}

static gboolean take_element(Ply *ply, const char *name, const char *count)
{
    Element *element = &ply->element;
    ply->past_vertices = element->is_vertex;
    if (ply->past_vertices)
        return TRUE;
    if (element->has_list && element->count && ply->encoding != ASCII)
        return FALSE;
    ply->skipped_rows += element->count;
    ply->skipped_bytes += element->count * element->record_size;
    *element = (Element){.is_vertex = g_ascii_strcasecmp(name, "vertex") == 0};
    g_ptr_array_set_size(ply->names, 0);
    return g_ascii_string_to_unsigned(count, 10, 0, CB_MAX_CLOUD_POINTS, &element->count, NULL);
}

static gboolean take_property(Ply *ply, const char *type_name, const char *name)
{
    Element *element = &ply->element;
    Type type = 0;
    if (ply->past_vertices)
        return TRUE;
    while (type <= LIST && !g_str_equal(type_name, types[type].name) &&
           !g_str_equal(type_name, types[type].other_name))
        type++;
    if (type > LIST || element->property_count == MAX_PROPERTIES ||
        (type == LIST && element->is_vertex))
        return FALSE;
    element->has_list |= type == LIST;
    element->types[element->property_count] = type;
    element->offsets[element->property_count++] = element->record_size;
    element->record_size += types[type].size;
    g_ptr_array_add(ply->names, g_strdup(name));
    return TRUE;
}

static gboolean take_header_line(Ply *ply, char **words, guint count)
{
    if (count && g_str_equal(words[0], "format"))
        return count > 1 && take_format(ply, words[1]);
    if (count && g_str_equal(words[0], "element"))
        return count > 2 && take_element(ply, words[1], words[2]);
    if (count && g_str_equal(words[0], "property"))
        return count > 2 && take_property(ply, words[1], words[2]);
    return TRUE;
}

static gboolean read_header(Ply *ply, GError **error)
{
    const char *path = ply->base.path;
    while (ply->lines.number < MAX_HEADER_LINES) {
        char *line, *words[3];
        if (!cb_text_next_line(&ply->lines, &line, error))
            return FALSE;
        if (!line || (ply->lines.offset == ply->base.size && !strstr(line, "end_header")))
            return cb_fail(error, path, _("truncated: it ends inside its PLY header"));
        guint count = cb_text_split(line, ' ', words, G_N_ELEMENTS(words));
        if (ply->lines.number == 1 && !(count && g_ascii_strcasecmp(words[0], "ply") == 0))
            return cb_fail(error, path, _("not a PLY file: it does not start with “ply”"));
        if (count && g_str_equal(words[0], "end_header"))
            return ply->encoding != NO_ENCODING ||
                   cb_fail(error, path, _("its PLY header has no “format” line"));
        if (!take_header_line(ply, words, count))
            return cb_fail(error, path, _("line %u: this PLY %s is malformed or not supported"),
                           (guint)ply->lines.number, words[0]);
    }
    return cb_fail(error, path, _("its PLY header is longer than the limit of %d lines"),
                   MAX_HEADER_LINES);
}

static double decode(const guint8 *bytes, Type type, Encoding encoding)
{
    guint size = types[type].size;
    guint64 bits = 0;
    for (guint i = 0; i < size; i++)
        bits = bits << 8 | bytes[encoding == BIG_ENDIAN_BINARY ? i : size - 1 - i];
    switch (type) {
    case INT8:
        return (gint8)bits;
    case INT16:
        return (gint16)bits;
    case INT32:
        return (gint32)bits;
    case INT64:
        return (double)(gint64)bits;
    case FLOAT32:
        return (union {
                   guint32 bits;
                   float value;
               }){(guint32)bits}
            .value;
    case FLOAT64:
        return (union {
                   guint64 bits;
                   double value;
               }){bits}
            .value;
    default:
        return (double)bits;
    }
}

static gboolean read_binary(Ply *ply, CbScanPoint *points, guint count, GError **error)
{
    const Element *element = &ply->element;
    gsize got = fread(ply->buffer, element->record_size, count, ply->base.file);
    if (got < count)
        return cb_cloud_source_fail_short(&ply->base, ply->done + got, element->count, error);
    for (guint i = 0; i < count; i++) {
        const guint8 *record = ply->buffer + (gsize)i * element->record_size;
        double values[CB_COLUMN_GROUP] = {0};
        for (CbCloudColumn column = 0; column < CB_COLUMN_GROUP; column++) {
            int at = ply->columns.at[column];
            if (at >= 0)
                values[column] =
                    decode(record + element->offsets[at], element->types[at], ply->encoding);
        }
        points[i] = (CbScanPoint){{values[0], values[1], values[2]}, (float)values[3]};
    }
    return TRUE;
}

static gboolean next_row(Ply *ply, char **fields, guint *count, guint64 found, GError **error)
{
    for (*count = 0; !*count;) {
        char *line;
        if (!cb_text_next_line(&ply->lines, &line, error))
            return FALSE;
        if (!line)
            return cb_cloud_source_fail_short(&ply->base, found, ply->element.count, error);
        *count = cb_text_split(line, ' ', fields, MAX_PROPERTIES);
    }
    return TRUE;
}

static gboolean read_row(Ply *ply, CbScanPoint *point, guint64 found, GError **error)
{
    char *fields[MAX_PROPERTIES], mark;
    guint count;
    double values[CB_COLUMN_GROUP] = {0};
    if (!next_row(ply, fields, &count, found, error))
        return FALSE;
    unsigned long long line = ply->lines.number;
    if (count < ply->element.property_count && ply->lines.offset == ply->base.size)
        return cb_cloud_source_fail_short(&ply->base, found, ply->element.count, error);
    if (count != ply->element.property_count)
        return cb_fail(error, ply->base.path, _("line %llu has %u values, and the header names %u"),
                       line, count, ply->element.property_count);
    for (CbCloudColumn column = 0; column < CB_COLUMN_GROUP; column++) {
        int at = ply->columns.at[column];
        if (at >= 0 && !cb_text_number(fields[at], &values[column], &mark))
            return cb_fail(error, ply->base.path, _("line %llu: “%.40s” is not a number"), line,
                           fields[at]);
    }
    *point = (CbScanPoint){{values[0], values[1], values[2]}, (float)values[3]};
    return TRUE;
}

static int next(CbCloudSource *source, CbScanPoint *points, guint room, GError **error)
{
    Ply *ply = (Ply *)source;
    room = MIN(room, BUFFER_BYTES / ply->element.record_size);
    guint count = MIN(room, ply->element.count - ply->done);
    if (ply->encoding != ASCII && !read_binary(ply, points, count, error))
        return -1;
    for (guint i = 0; ply->encoding == ASCII && i < count; i++)
        if (!read_row(ply, &points[i], ply->done + i, error))
            return -1;
    ply->done += count;
    source->progress = (double)ply->done / (double)MAX(ply->element.count, 1);
    return (int)count;
}

static gboolean go_to_vertices(Ply *ply, GError **error)
{
    if (ply->encoding == ASCII) {
        char *fields[MAX_PROPERTIES];
        guint count;
        for (guint64 row = 0; row < ply->skipped_rows; row++)
            if (!next_row(ply, fields, &count, 0, error))
                return FALSE;
        return TRUE;
    }
    guint64 start = MIN(ply->lines.offset + ply->skipped_bytes, ply->base.size);
    guint64 held = (ply->base.size - start) / ply->element.record_size;
    return (held >= ply->element.count && fseeko(ply->base.file, (off_t)start, SEEK_SET) == 0) ||
           cb_cloud_source_fail_short(&ply->base, held, ply->element.count, error);
}

static void clear(CbCloudSource *source)
{
    g_ptr_array_unref(((Ply *)source)->names);
}

CbCloudSource *cb_ply_open(const CbCloudSource *base, GError **error)
{
    Ply *ply = g_new0(Ply, 1);
    g_autoptr(CbCloudSource) source = &ply->base;
    *source = *base;
    source->next = next;
    source->clear = clear;
    ply->encoding = NO_ENCODING;
    ply->names = g_ptr_array_new_with_free_func(g_free);
    ply->lines.file = base->file;
    ply->lines.path = base->path;
    if (!read_header(ply, error))
        return NULL;
    if (!ply->element.is_vertex ||
        !cb_columns_find((char **)ply->names->pdata, ply->names->len, &ply->columns)) {
        cb_fail(error, base->path, _("it has no vertices with x, y and z"));
        return NULL;
    }
    g_strlcpy(source->header.format, "PLY", sizeof source->header.format);
    cb_columns_describe(&ply->columns, &source->header);
    return go_to_vertices(ply, error) ? g_steal_pointer(&source) : NULL;
}
