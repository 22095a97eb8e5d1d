#pragma once

#include "geometry/point.h"

/* The segment of a line that starts at `vertex`. A point is a segment with `a` equal to `b`. */
typedef struct {
    CbPoint a, b;
    guint line, vertex;
} CbSegment;

/* A hashed grid of segments, which may be searched between additions. */
typedef struct CbSegmentIndex CbSegmentIndex;

/* `cell` is the side of a cell in pixels; `expected` is roughly how many cells will be used. */
CbSegmentIndex *cb_segment_index_new(double cell, gsize expected);
void cb_segment_index_free(CbSegmentIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSegmentIndex, cb_segment_index_free)

void cb_segment_index_add(CbSegmentIndex *index, CbSegment segment);

/* Takes back the newest segment. */
void cb_segment_index_pop(CbSegmentIndex *index);

/* Each CbSegment that may be within `reach` of a→b, once. Valid until the next search. */
const GArray *cb_segment_index_near(CbSegmentIndex *index, CbPoint a, CbPoint b, double reach);
