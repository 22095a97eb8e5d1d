#pragma once

#include "dataset/line-file.h"
#include "dataset/run.h"
#include "dataset/sequence.h"

struct CbRun {
    char *folder, *name;
    const char *starts;
    /* May be NULL. */
    CbDataset *dataset;
    /* From a patch's name to its path. */
    GHashTable *masks, *lines;
    /* The CbLineFile that hold many patches, and from a patch's name to the one that holds it. */
    GPtrArray *collections;
    GHashTable *shared_files;
};
