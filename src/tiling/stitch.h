#pragma once

#include "base/parallel.h"
#include "dataset/run.h"

typedef struct {
    const CbDataset *dataset;
    /* guint numbers. */
    const GArray *patches;
    /* NULL for the labels. */
    const CbRun *run;
    /* From a patch's number to CbLines that stand in for its labels. May be NULL. */
    GHashTable *unsaved;
} CbStitchSource;

typedef struct {
    /* `without` had no labels or no prediction. */
    guint patches, without, pieces, lines;
} CbStitchSummary;

/* Joins the patches' lines across their seams, and writes them as one layer: GeoJSON, GeoPackage or
 * Shapefile, by the extension. Any patch that cannot be read or placed fails the whole. */
gboolean cb_stitch(const CbStitchSource *source, const char *path, const CbWork *work,
                   CbStitchSummary *summary, GError **error);

/* One sentence for the user. */
char *cb_stitch_summary_text(const CbStitchSummary *summary);
