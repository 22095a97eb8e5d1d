#pragma once

#include "base/parallel.h"
#include "convert/losses.h"
#include "dataset/dataset.h"

/* The lines that a conversion has read, and is to write. */
typedef struct {
    /* Holds CbDrawing, each with a name of its own and with lines. */
    GArray *drawings;
    CbLosses losses;
    /* A GError for each file or patch that could not be read. The others are still here. */
    GPtrArray *failures;
    /* The files and folders that were read, which must not be written over. */
    GPtrArray *inputs;
    /*< private >*/
    GHashTable *names;
} CbCargo;

CbCargo *cb_cargo_new(void);
void cb_cargo_free(CbCargo *cargo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbCargo, cb_cargo_free)

/* Adds the labels of those `patches` that have any. `unsaved` maps patch numbers to CbLines that
 * stand in for their files, and may be NULL. Fails only when cancelled. */
gboolean cb_cargo_add_labels(CbCargo *cargo, const CbDataset *dataset, const GArray *patches,
                             GHashTable *unsaved, const CbWork *work, GError **error);

/* Adds a file of lines in any format, or a folder of them. With a dataset, the lines are matched to
 * its `patches`. Fails if cancelled, or if a folder cannot be listed. */
gboolean cb_cargo_add_files(CbCargo *cargo, const char *path, const CbDataset *dataset,
                            const GArray *patches, const CbWork *work, GError **error);

/* Each of these drops all the others. */
void cb_cargo_keep_patch(CbCargo *cargo, const char *name);
void cb_cargo_keep_label(CbCargo *cargo, const char *label);

void cb_cargo_simplify(CbCargo *cargo, double tolerance);

guint cb_cargo_count_lines(const CbCargo *cargo);

/* Such as "12 lines in 3 patches". */
char *cb_cargo_describe(const CbCargo *cargo);

/* For the two readers. The drawing is taken. */
void cb_cargo_add_drawing(CbCargo *cargo, const char *source, CbDrawing *drawing);
void cb_cargo_protect_dataset(CbCargo *cargo, const CbDataset *dataset);
