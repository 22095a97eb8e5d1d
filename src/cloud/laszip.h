#pragma once

#include "cloud/las.h"

/* A LAZ file, decompressed by the LASzip library, which is loaded when it is first needed. */
typedef struct CbLaszip CbLaszip;

/* Fails with G_IO_ERROR_NOT_SUPPORTED, saying what to install, if there is no LASzip. */
CbLaszip *cb_laszip_open(const char *path, GError **error);
void cb_laszip_free(CbLaszip *laszip);

/* The next point, or NULL if the data is damaged. */
const CbLasRecord *cb_laszip_next(CbLaszip *laszip);
