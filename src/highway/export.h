#pragma once

#include "highway/fit.h"

typedef enum {
    CB_CURVES_UNKNOWN,
    CB_CURVES_JSON,
    CB_CURVES_CSV,
    CB_CURVES_LANDXML,
    CB_CURVES_OPENDRIVE,
} CbCurvesFormat;

/* Metres between the rows of a CSV file. */
#define CB_DEFAULT_STATION_STEP 1.0
#define CB_MIN_STATION_STEP 0.001

/* From the extension, in either case: .json, .csv, .xml or .landxml, and .xodr. */
CbCurvesFormat cb_curves_format_of(const char *path);

/* Writes the curves in the format that the path names. Only CSV uses `step`. */
gboolean cb_fit_export(const CbFit *fit, const char *path, double step, GError **error);
