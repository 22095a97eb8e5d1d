#pragma once

#include "dataset/line-file.h"
#include "dataset/run.h"
#include "dataset/sequence.h"

struct CbRun {
    char *folder, *name;
    const char *starts;
    GError *record_error;
    /* May be NULL. */
    CbDataset *dataset;
    /* From a patch's name to its path. */
    GHashTable *masks, *lines;
    /* From a patch's name to its CbShare, where one file holds many patches. */
    GHashTable *shares;
};

/* One patch's part of a file. Either the drawing has lines, or there is an error. */
typedef struct {
    CbDrawing drawing;
    GError *error;
} CbShare;

void cb_share_free(CbShare *share);

/* Reads the run's files as files of many patches each. */
gboolean cb_run_share_out(CbRun *run, GError **error);
