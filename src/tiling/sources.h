#pragma once

#include "base/parallel.h"
#include "geo/layer.h"

typedef struct {
    char *path;
    /* What its patches' names start with: the file's, made unique. */
    char *name;
    CbLayout layout;
    CbSize block;
    /* NULL if it has none, which is an error when there is a layer. */
    CbGeoref *georef;
    /* The layer's lines on and around it, joined end to end and not shifted. NULL with no layer. */
    CbLines *lines;
} CbOrthophoto;

/* Orthophotos with a layer laid on them: all that cutting needs but the pixels. Immutable and
 * counted. */
typedef struct {
    guint count;
    CbOrthophoto *photos;
    /* NULL with no layer. */
    char *vectors;
    /* How many of its features near the images were points or had no shape. */
    guint skipped;
} CbSources;

/* The furthest that a layer can be shifted, each way. */
#define CB_MAX_SHIFT_METRES 50

/* `images` ends with NULL, and a folder in it stands for its images. `vectors` may be NULL. */
CbSources *cb_sources_read(char *const *images, const char *vectors, const CbLayerOptions *options,
                           const CbWork *work, GError **error);
CbSources *cb_sources_ref(const CbSources *sources);
void cb_sources_unref(CbSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSources, cb_sources_unref)
