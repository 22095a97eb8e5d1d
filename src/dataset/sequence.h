#pragma once

#include "base/json.h"
#include "geometry/lines.h"

/* Reads the JSON forms that lines come in: a sequence file, a list of point lists, or one flat list
 * of points. The last gives one line and sets `flat`, which may be NULL. */
CbLines *cb_sequence_parse(GBytes *text, const char *path, gboolean *flat, GError **error);
CbLines *cb_sequence_read(const char *path, gboolean *flat, GError **error);
CbLines *cb_sequence_from_json(json_object *root, const char *path, gboolean *flat, GError **error);

/* Joining every point of a flat list would invent a segment from each line's end to the next
 * line's start. Returns FALSE. */
gboolean cb_sequence_refuse_flat(const char *path, GError **error);

/* A sequence file, one line of text an instance, with every key and value that was read. */
GBytes *cb_sequence_format(const CbLines *lines);
gboolean cb_sequence_write(const char *path, const CbLines *lines, GError **error);

/* The lines as their dense sequences, for a file in dense_seq. */
CbLines *cb_sequence_densify(const CbLines *lines);

/* Gives a line that is still being made the keys of `other` that it lacks. */
void cb_sequence_inherit_keys(CbLine *line, const CbLine *other);
