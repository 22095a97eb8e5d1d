#pragma once

#include "base/error.h"

#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* Opens a regular file for reading. A pipe or a device is refused, as reading it could hang. */
FILE *cb_file_open(const char *path, GError **error);

/* The whole file. A zero byte follows the data, outside its size. */
GBytes *cb_file_read(const char *path, gsize max_bytes, GError **error);

/* Whether both exist and are one file or folder, under any names. */
gboolean cb_file_is_same(const char *a, const char *b);

/* Makes the folder if it is not there, and fails if it holds anything. */
gboolean cb_file_make_empty_folder(const char *folder, GError **error);

gboolean cb_file_make_parents(const char *path, GError **error);

/* Replaces a file atomically and durably, keeping its permissions: a failure, a kill or a power
 * cut leaves the old file or the new one, whole. Makes parent folders. */
gboolean cb_file_write(const char *path, const void *data, gsize size, GError **error);

/* Fails unless the folder is absent or empty. */
gboolean cb_file_check_empty_folder(const char *folder, GError **error);
