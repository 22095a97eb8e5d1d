#pragma once

#include "base/json.h"
#include "geometry/lines.h"

/* What annotation tools call a line that has no label of its own. */
#define CB_DEFAULT_LABEL "curb"

/* The lines of one image. */
typedef struct {
    /* The patch's name, and its image's path, which may be NULL. */
    char *name, *image;
    /* 0 × 0 if unknown. */
    CbSize size;
    CbLines *lines;
    /* Boxes, points and the like, which the file had and which are not lines. */
    guint other_shapes;
    /* What an annotation tool's file calls the image, or NULL. */
    char *stated_image;
    /* The lines are from a program that counts from the image's corner. */
    gboolean foreign;
} CbDrawing;

void cb_drawing_clear(CbDrawing *drawing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbDrawing, cb_drawing_clear)

/* An array that owns its CbDrawing values. */
GArray *cb_drawing_array_new(void);

/* What to call the image in an annotation tool's file. */
char *cb_drawing_image_name(const CbDrawing *drawing);

/* A file's name without its folders, written either way, and its extension. */
char *cb_name_from_path(const char *path);

/* A size from a file's text, or 0 × 0 if either side is NULL or is no image's. */
CbSize cb_size_as_stated(const char *rows, const char *cols);

/* Takes an array of CbLine, and refuses it if it is past the limits for one image. */
CbLines *cb_lines_new_checked(GPtrArray *array, const char *path, GError **error);

/* A line's keys, without those that hold its points. Never NULL. */
json_object *cb_line_keys(const CbLine *line);

/* Gives keys to a line that is still being made. The default label is not kept. */
void cb_line_set_keys(CbLine *line, json_object *keys);

/* The "label" among the keys if that is text, else the default. */
const char *cb_keys_label(json_object *keys);
