#pragma once

#include "raster/pyramid.h"
#include "tiling/align.h"

/* A part of an orthophoto to judge a shift by. */
typedef struct {
    CbSpecimen specimen;
    CbPyramid *picture;
} CbExcerpt;

/* What the chosen files would give. Counted, and immutable once it has been read. */
typedef struct {
    GStrv images;
    char *vectors, *layer, *where, *crs;

    /* The rest is filled by reading, as far as that gets. */
    GStrv layers;
    CbSources *sources;
    CbAlignment alignment;
    /* CbExcerpt. */
    GArray *samples;
} CbProspect;

/* Any of the last four may be NULL or empty. Without `layer`, the file's first is read. */
CbProspect *cb_prospect_new(char *const *images, const char *vectors, const char *layer,
                            const char *where, const char *crs);
void cb_prospect_unref(gpointer prospect);

/* `data` is the prospect. */
gboolean cb_prospect_read(gpointer data, const CbWork *work, GError **error);
