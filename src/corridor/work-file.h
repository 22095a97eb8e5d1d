#pragma once

#include "corridor/dossier.h"

/* A dossier on disk, as docs/highway.md describes it. */
#define CB_WORK_SUFFIX ".highway"
#define CB_WORK_VERSION 1

gboolean cb_work_has_suffix(const char *path);

/* Sets `*digest`, unless it is NULL, to a fingerprint of the file. */
CbDossier *cb_work_read(const char *path, char **digest, GError **error);

/* Replaces the file atomically. If `*digest` is not NULL, fails with G_IO_ERROR_WRONG_ETAG unless
 * the file is gone or still has that fingerprint. Then sets `*digest` to the new one. */
gboolean cb_work_write(const CbDossier *dossier, const char *path, char **digest, GError **error);

/* Where the unsaved work on a scan or a work file waits in case the program is killed. */
char *cb_work_rescue_path(const char *path);
