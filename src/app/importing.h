#pragma once

#include "app/window.h"

/* Each reads in a worker, and does nothing if the dataset has been closed meanwhile. */

/* Brings a file's lines into the shown patch as one edit, asking whether to keep those it has. */
void cb_import_file(CbWindow *window, const char *path);

/* A folder of predictions, or one file. */
void cb_import_run(CbWindow *window, const char *path);

/* Imports a file of lines, adds a folder of predictions for the open dataset, and opens anything
 * else. */
void cb_import_dropped(CbWindow *window, const char *path);
