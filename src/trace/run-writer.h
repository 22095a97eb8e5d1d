#pragma once

#include "trace/recipe.h"

/* Whether the folder has no predictions, or only those of a run with this run.json. */
gboolean cb_run_folder_fits(const char *folder, json_object *record);

/* Writes run.json for a run of these patches, given as guint numbers. One folder never mixes two
 * runs: an earlier run of Curbline's is removed if these patches replace all of it, and any other
 * is an error. */
gboolean cb_run_folder_claim(const char *folder, json_object *record, const CbDataset *dataset,
                             const GArray *patches, GError **error);

/* Writes the patch's mask and its vertices, which are rounded to whole pixels. */
gboolean cb_run_folder_add(const char *folder, const char *patch_name, const CbLines *lines,
                           CbSize frame, GError **error);
