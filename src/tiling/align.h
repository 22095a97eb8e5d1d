#pragma once

#include "tiling/sources.h"

/* A part of an orthophoto that has many lines. */
typedef struct {
    const CbOrthophoto *photo;
    CbRect window;
} CbSpecimen;

/* Up to `most` CbSpecimen, spread over the photos, richest first. */
GArray *cb_specimens_choose(const CbSources *sources, guint most);

typedef struct {
    /* Metres east and north that lay the lines on the images' edges. */
    CbMapPoint shift;
    /* No other shift fits nearly as well. */
    gboolean clear;
    /* It is clear, and large enough to matter. */
    gboolean needed;
} CbAlignment;

/* How far the search reaches, each way. */
#define CB_ALIGN_REACH_METRES 5

gboolean cb_align(const CbSources *sources, const CbWork *work, CbAlignment *alignment,
                  GError **error);
