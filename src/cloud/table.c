/* XYZ, CSV and PTS: a point to a line. */
#include "cloud/columns.h"
#include "cloud/source.h"
#include "cloud/text.h"

#define MAX_FIELDS 256
#define GREATEST_HEIGHT 30000
#define MAX_TITLE_LINES 1000

/* A comma is tried after the others because it may be a decimal mark. */
static const char separators[] = "\t;|, ";

static const char *const column_names[] = {"x", "y", "z", "intensity"};

typedef struct {
    CbCloudSource base;
    CbColumns columns;
    char separator, mark;
    /* The first row, which was read in looking for the header. */
    char *waiting;
    /* The header's line, which files that were joined repeat. */
    char *heading;
    guint heading_width;
    /* A line that names no columns that we know, and its number. */
    char *title;
    guint64 title_number;
    /* Of the first row. */
    guint width;
    CbTextLines lines;
} Table;

static gboolean is_blank(const char *line)
{
    return !line[strspn(line, " \t;|,\"\x1A")];
}

static gboolean is_spreadsheet_error(const char *text)
{
    static const char *const errors[] = {"#N/A",   "#REF!", "#DIV/0!", "#VALUE!",
                                         "#NAME?", "#NUM!", "#NULL!"};
    for (guint i = 0; i < G_N_ELEMENTS(errors); i++)
        if (g_str_has_prefix(text, errors[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_comment(const char *line)
{
    line += strspn(line, " \t\"");
    return (*line == '#' && !is_spreadsheet_error(line)) || *line == '%' ||
           (line[0] == '/' && line[1] == '/');
}

static guint count_numbers(const char *line, char separator, guint *width)
{
    g_autofree char *copy = g_strdup(line);
    char *fields[MAX_FIELDS], mark;
    guint numbers = 0;
    double value;
    *width = cb_text_split(copy, separator, fields, MAX_FIELDS);
    for (guint i = 0; i < *width; i++)
        numbers += cb_text_number(fields[i], &value, &mark);
    return numbers;
}

/* A unit set apart by a space, as in "x [m] y [m]", is not a column. */
static guint drop_lone_units(char **fields, guint count)
{
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        if (kept && strchr("[(", fields[i][0]))
            fields[kept - 1][strlen(fields[kept - 1])] = ' ';
        else
            fields[kept++] = fields[i];
    }
    return kept;
}

static gboolean take_heading(Table *table, const char *line)
{
    for (const char *separator = separators; *separator; separator++) {
        g_autofree char *copy = g_strdup(line + strspn(line, "#%/"));
        char *fields[MAX_FIELDS];
        guint count = cb_text_split(copy, *separator, fields, MAX_FIELDS), width;
        CbColumns columns;
        if (*separator == ' ')
            count = drop_lone_units(fields, count);
        if (cb_columns_find(fields, count, &columns) && !count_numbers(line, *separator, &width)) {
            table->columns = columns;
            g_free(table->heading);
            table->heading = g_strdup(line);
            table->heading_width = count;
            return TRUE;
        }
    }
    return FALSE;
}

/* Sets the separator to the one that leaves the most numbers, and says whether that makes the line
 * a row. A row with a bad value must not pass for a title, and be lost. */
static gboolean take_separator(Table *table, const char *line)
{
    guint most = 0;
    for (const char *separator = separators; *separator; separator++) {
        guint width, numbers = count_numbers(line, *separator, &width);
        if (numbers > most && width > 1) {
            most = numbers;
            table->separator = *separator;
            table->width = width;
        }
    }
    if (table->heading)
        return most > 0;
    /* "Survey 12 2024" is a title. */
    gboolean is_prose = table->separator == ' ' && g_ascii_isalpha(line[strspn(line, " \t\"")]);
    return !is_prose && (most >= 3 || (most == 2 && table->width <= 3));
}

/* Names that we do not know could stand for anything, such as a time before x. */
static gboolean settle_unnamed_columns(Table *table, GError **error)
{
    guint width = 0;
    if (table->title && !count_numbers(table->title, table->separator, &width) &&
        width == table->width && width > 3 && table->separator != ' ')
        return cb_fail(error, table->base.path, _("line %llu names no columns x, y and z"),
                       (unsigned long long)table->title_number);
    table->columns = cb_columns_by_position(table->width);
    return TRUE;
}

/* Otherwise "1,5,2,5,3,5" under "x,y,z" would be read as 1, 5, 2, and a row's number as its x. */
static gboolean settle_columns(Table *table, GError **error)
{
    gboolean fits = table->width == table->heading_width ||
                    (table->width < table->heading_width && table->separator != ' ');
    if (table->heading && !fits && is_comment(table->heading))
        g_clear_pointer(&table->heading, g_free);
    if (!table->heading)
        return settle_unnamed_columns(table, error);
    return fits ||
           cb_fail(error, table->base.path, _("line %llu has %u values, and the header names %u"),
                   (unsigned long long)table->lines.number, table->width, table->heading_width);
}

static gboolean find_first_row(Table *table, GError **error)
{
    for (guint titles = 0; titles < MAX_TITLE_LINES;) {
        char *line;
        if (!cb_text_next_line(&table->lines, &line, error))
            return FALSE;
        if (!line && (table->heading || !table->title))
            return TRUE;
        if (!line)
            break;
        if (is_blank(line))
            continue;
        if (!is_comment(line) && take_separator(table, line)) {
            table->waiting = line;
            return settle_columns(table, error);
        }
        titles++;
        if (!take_heading(table, line) && !is_comment(line)) {
            g_free(table->title);
            table->title = g_strdup(line);
            table->title_number = table->lines.number;
        }
    }
    return cb_fail(error, table->base.path,
                   _("not LAS, LAZ, PLY, or text with x, y and z on each line"));
}

static gboolean read_value(Table *table, const char *field, double *value, GError **error)
{
    unsigned long long line = table->lines.number;
    char mark = table->mark;
    if (!*field)
        return cb_fail(error, table->base.path, _("line %llu has an empty value"), line);
    if (!cb_text_number(field, value, &mark))
        return cb_fail(error, table->base.path, _("line %llu: “%.40s” is not a number"), line,
                       field);
    if (table->mark && mark != table->mark)
        return cb_fail(error, table->base.path,
                       _("line %llu: “%.40s” mixes decimal points with commas; save the file "
                         "without thousands separators"),
                       line, field);
    table->mark = mark;
    return TRUE;
}

static gboolean read_row(Table *table, char *line, CbScanPoint *point, GError **error)
{
    char *fields[MAX_FIELDS];
    guint count = cb_text_split(line, table->separator, fields, MAX_FIELDS);
    double values[CB_COLUMN_GROUP] = {0};
    for (CbCloudColumn column = 0; column < CB_COLUMN_GROUP; column++) {
        int at = table->columns.at[column];
        if (at >= (int)count)
            return cb_fail(error, table->base.path,
                           table->lines.offset == table->base.size
                               ? _("truncated: the last line, %llu, has no %s")
                               : _("line %llu has no %s"),
                           (unsigned long long)table->lines.number, column_names[column]);
        if (at >= 0 && !read_value(table, fields[at], &values[column], error))
            return FALSE;
    }
    if (!table->heading && count > 3 && fabs(values[CB_COLUMN_Z]) > GREATEST_HEIGHT &&
        isfinite(values[CB_COLUMN_Z]))
        return cb_fail(error, table->base.path,
                       _("line %llu: the third value cannot be a height; add a header that names "
                         "the columns x, y and z"),
                       (unsigned long long)table->lines.number);
    *point = (CbScanPoint){{values[0], values[1], values[2]}, (float)values[3]};
    return TRUE;
}

static gboolean is_row(const Table *table, const char *line)
{
    return g_ascii_isdigit(*line) ||
           !(is_blank(line) || is_comment(line) || g_strcmp0(line, table->heading) == 0);
}

static int next(CbCloudSource *source, CbScanPoint *points, guint room, GError **error)
{
    Table *table = (Table *)source;
    guint count = 0;
    while (count < room) {
        char *line = g_steal_pointer(&table->waiting);
        if (!line && !cb_text_next_line(&table->lines, &line, error))
            return -1;
        if (!line)
            break;
        if (is_row(table, line) && !read_row(table, line, &points[count++], error))
            return -1;
    }
    source->progress = (double)table->lines.offset / (double)MAX(source->size, 1);
    return (int)count;
}

static void clear(CbCloudSource *source)
{
    g_free(((Table *)source)->heading);
    g_free(((Table *)source)->title);
}

CbCloudSource *cb_table_open(const CbCloudSource *base, GError **error)
{
    Table *table = g_new0(Table, 1);
    g_autoptr(CbCloudSource) source = &table->base;
    *source = *base;
    source->next = next;
    source->clear = clear;
    table->lines.file = base->file;
    table->lines.path = base->path;
    table->columns = cb_columns_by_position(3);
    if (!find_first_row(table, error))
        return NULL;
    g_strlcpy(source->header.format, "text", sizeof source->header.format);
    cb_columns_describe(&table->columns, &source->header);
    return g_steal_pointer(&source);
}
