#pragma once

#include "geo/georef.h"
#include "tiling/overlap.h"
#include "tiling/stitch.h"

/* A patch's lines in the pixels of the stitched whole, which are those of the first patch. */
typedef struct {
    guint patch;
    CbGeoref *georef;
    CbLines *lines;
    /* CbFragment, whose `patch` is an index among the placed. */
    GArray *fragments;
    /* Round its outer edges. */
    CbBox box;
    /* The size of one of its own pixels. */
    double unit;
} CbPlacedPatch;

/* An end this near its patch's border may go on in the next. */
#define CB_SEAM_REACH_PX 5

/* A CbPlacedPatch for each patch that has labels, or a prediction. */
GArray *cb_patches_place(const CbStitchSource *source, const CbWork *work, GError **error);
