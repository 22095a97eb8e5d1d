#pragma once

#include "base/file.h"

#define CB_MAX_TEXT_LINE 65536

/* A file's lines, one at a time, whichever way they end. */
typedef struct {
    FILE *file;
    const char *path;
    /* Of the line last returned, from 1. */
    guint64 number;
    /* The bytes before the next line. */
    guint64 offset;
    gsize start, end;
    gboolean exhausted;
    char buffer[2 * CB_MAX_TEXT_LINE + 1];
} CbTextLines;

/* Sets `*line` to the next line, which the caller may change, or to NULL at the end. */
gboolean cb_text_next_line(CbTextLines *lines, char **line, GError **error);

/* Cuts a line into at most `room` fields, without their quotes or the spaces around them, and
 * returns how many there are before any empty ones at the end. A separator of ' ' is any run of
 * spaces and tabs. */
guint cb_text_split(char *line, char separator, char **fields, guint room);

/* Reads a whole field as a number, with a point or a comma as its decimal mark. `*mark` is set to
 * the mark if there is one. */
gboolean cb_text_number(const char *field, double *value, char *mark);
