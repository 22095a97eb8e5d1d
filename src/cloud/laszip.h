#pragma once

#include "cloud/las.h"

/* A LAZ file, decompressed by the LASzip library, which is loaded when it is first needed. LASzip
 * crashes on some damaged files, so it runs in a child process. */
typedef struct CbLaszip CbLaszip;

/* Fails with G_IO_ERROR_NOT_SUPPORTED, saying what to install, if there is no LASzip. */
gboolean cb_laszip_check(const char *path, GError **error);

/* After that check. `count` is the number of points in the file's header. */
CbLaszip *cb_laszip_open(const char *path, guint64 count, GError **error);
void cb_laszip_free(CbLaszip *laszip);

/* Fails if the data is damaged. */
gboolean cb_laszip_next(CbLaszip *laszip, CbLasRecord *record);
