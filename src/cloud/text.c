#include "cloud/text.h"

#include <errno.h>

#define EXACT_DIGITS 15
#define LONGEST_NUMBER 400

static gboolean refill(CbTextLines *lines, GError **error)
{
    lines->end -= lines->start;
    memmove(lines->buffer, lines->buffer + lines->start, lines->end);
    lines->start = 0;
    gsize room = sizeof lines->buffer - 1 - lines->end;
    gsize got = fread(lines->buffer + lines->end, 1, room, lines->file);
    lines->end += got;
    lines->buffer[lines->end] = '\0';
    lines->exhausted = got < room;
    return !ferror(lines->file) || cb_fail_errno(error, lines->path, errno);
}

gboolean cb_text_next_line(CbTextLines *lines, char **line, GError **error)
{
    *line = NULL;
    if (!lines->exhausted && lines->end - lines->start < CB_MAX_TEXT_LINE + 2 &&
        !refill(lines, error))
        return FALSE;
    if (lines->start == lines->end)
        return TRUE;
    char *text = lines->buffer + lines->start;
    gsize length = strcspn(text, "\r\n");
    lines->number++;
    if (length > CB_MAX_TEXT_LINE)
        return cb_fail(error, lines->path, _("line %llu is longer than the limit of %d bytes"),
                       (unsigned long long)lines->number, CB_MAX_TEXT_LINE);
    if (!text[length] && lines->start + length < lines->end)
        return cb_fail(error, lines->path, _("line %llu is not UTF-8 text"),
                       (unsigned long long)lines->number);
    gsize ending = !text[length] ? 0 : 1 + (text[length] == '\r' && text[length + 1] == '\n');
    text[length] = '\0';
    lines->start += length + ending;
    lines->offset += length + ending;
    *line = g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
    return TRUE;
}

static gboolean is_padding(char c, char separator)
{
    return c == ' ' || (c == '\t' && separator != '\t');
}

static gboolean is_separator(char c, char separator)
{
    return c == separator || (separator == ' ' && c == '\t');
}

/* Ends the field that starts at `*at`, and moves `*at` to the next. */
static char *take_field(char **at, char separator)
{
    char *start = *at, *end = NULL;
    while (is_padding(*start, separator))
        start++;
    if (*start == '"' && (end = strchr(start + 1, '"'))) {
        while (end[1] == '"' && strchr(end + 2, '"'))
            end = strchr(end + 2, '"');
        start++;
        while (*start == ' ')
            start++;
    }
    char *stop = end ? end : start;
    while (*stop && !is_separator(*stop, separator))
        stop++;
    *at = *stop ? stop + 1 : stop;
    end = end ? end : stop;
    while (end > start && is_padding(end[-1], separator))
        end--;
    *end = '\0';
    return start;
}

guint cb_text_split(char *line, char separator, char **fields, guint room)
{
    guint count = 0;
    for (guint i = 0; *line && i < room; i++) {
        fields[i] = take_field(&line, separator);
        if (*fields[i])
            count = i + 1;
    }
    return count;
}

static gboolean read_any_number(const char *field, double *value, char *mark)
{
    char copy[LONGEST_NUMBER], *end;
    gboolean has_minus_sign = g_str_has_prefix(field, "−");
    if (g_strlcpy(copy, field + (has_minus_sign ? 2 : 0), sizeof copy) >= sizeof copy)
        return FALSE;
    if (has_minus_sign)
        copy[0] = '-';
    char *found = strpbrk(copy, ".,");
    if (found) {
        *mark = *found;
        *found = '.';
    }
    *value = g_ascii_strtod(copy, &end);
    return end != copy && !*end && !strpbrk(copy, "xX");
}

/* Plain decimals, which are nearly all, take a fifth of strtod()'s time this way. A division of two
 * exact doubles rounds as strtod() does. */
gboolean cb_text_number(const char *field, double *value, char *mark)
{
    static const double tens[EXACT_DIGITS + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *at = field + (*field == '-'), *point = NULL;
    guint64 whole = 0;
    guint digits = 0;
    for (;; at++) {
        if (*at >= '0' && *at <= '9') {
            whole = whole * 10 + (*at - '0');
            digits++;
        } else if (!point && (*at == '.' || *at == ',')) {
            point = at;
        } else {
            break;
        }
    }
    if (*at || digits == 0 || digits > EXACT_DIGITS)
        return read_any_number(field, value, mark);
    if (point)
        *mark = *point;
    *value = (*field == '-' ? -(double)whole : (double)whole) / tens[point ? at - point - 1 : 0];
    return TRUE;
}
