#pragma once

#include "convert/losses.h"
#include "dataset/dataset.h"

/* Reads one patch's lines from a file in any format, ready for editing: those of other programs in
 * whole pixels, and a mask's without its stair steps. */
CbLines *cb_import_lines(const char *path, const CbDataset *dataset, guint patch, CbLosses *losses,
                         GError **error);
