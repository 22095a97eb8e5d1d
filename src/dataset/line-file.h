#pragma once

#include "dataset/dataset.h"
#include "exchange/format.h"
#include "exchange/layer.h"

/* A file of lines in any format, read whole. */
typedef struct {
    char *path;
    CbFormat format;
    /* A CbDrawing for each image that the file names. A layer on the map has none. */
    GArray *drawings;
    CbLineLayer *layer;
    /* A sequence file that is one flat list of points, or a mask that had to be thinned. */
    gboolean flat, thinned;
    /*< private >*/
    GHashTable *by_name;
} CbLineFile;

CbLineFile *cb_line_file_read(const char *path, GError **error);
void cb_line_file_free(CbLineFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbLineFile, cb_line_file_free)

/* Whether the extension is that of a format of lines, and not of a mask. */
gboolean cb_path_names_lines(const char *path);

/* Whether the file begins as a sequence does. Reads only its start. */
gboolean cb_file_is_sequence(const char *path);

/* A patch's name, image and size, with no lines. */
CbDrawing cb_dataset_drawing(const CbDataset *dataset, guint patch);

/* Gives `patch` the lines that the file has for it, going by name or by place on the map, and its
 * size if it has none. Its lines stay NULL if the file does not speak of it. Fails if the file is
 * for an image of another size. Safe from several threads. */
gboolean cb_line_file_find(const CbLineFile *file, CbDrawing *patch, GError **error);

/* The same for a file that was chosen for this patch: one image's lines are taken whatever their
 * name, and the lines are never left NULL. */
gboolean cb_line_file_apply(const CbLineFile *file, CbDrawing *patch, GError **error);
