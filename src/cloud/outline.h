#pragma once

#include "cloud/hull.h"

typedef struct {
    CbXyz at;
    float intensity;
    guint32 cluster : 31;
    guint32 is_own : 1;
} CbOutlinePoint;

/* What is left of a partition: its hull points, with those of its margin. */
typedef struct {
    /* CbOutlinePoint. May be NULL. */
    GArray *points;
    guint cluster_count;
    /* How many of its own points stopped at each stage. */
    guint stopped[CB_STAGE_COUNT];
} CbOutline;

/* Fills in the hull's points and clusters from the outline of each of its partitions, which it
 * empties. Clusters that have a point in common become one. */
void cb_outlines_merge(CbOutline *outlines, CbHull *hull);
