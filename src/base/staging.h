#pragma once

#include "base/error.h"

typedef gboolean (*CbFillFolderFunc)(const char *folder, gpointer data, GError **error);

/* Fills a new or empty folder with all of its content or none. `fill` writes into a folder inside
 * it, from which those of `entries` that it made are moved out in order. They end with NULL. */
gboolean cb_staging_write(const char *folder, const char *const *entries, CbFillFolderFunc fill,
                          gpointer data, GError **error);
