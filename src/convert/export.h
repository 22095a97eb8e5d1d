#pragma once

#include "convert/cargo.h"

typedef struct {
    CbFormat format;
    const char *path;
    /* `path` is a folder, which gets one file for each patch. */
    gboolean folder;
    /* Files that the folder already has may be replaced. */
    gboolean overwrite;
} CbExport;

/* Fails if there is nothing to write, if the patches do not fit one file, or if an input would be
 * replaced. G_IO_ERROR_EXISTS says that only `overwrite` is missing. */
gboolean cb_export_check(const CbExport *target, const CbCargo *cargo, GError **error);

/* Checks, and writes each file atomically. A damaged image costs only its own patch. */
gboolean cb_export_write(const CbExport *target, const CbCargo *cargo, const CbWork *work,
                         GError **error);

/* Saves the lines as the labels of the dataset that they were matched to, just as the window saves:
 * originals are kept and derived labels follow. Fails with G_IO_ERROR_EXISTS, having changed
 * nothing, if a patch has labels and `overwrite` is not set. */
gboolean cb_export_as_labels(const CbDataset *dataset, const CbCargo *cargo, gboolean overwrite,
                             const CbWork *work, GError **error);
