#pragma once

#include "geometry/point.h"

/* Where a line begins. */
typedef struct {
    CbPoint at;
    /* A unit vector, or zero if the direction is not known. */
    CbPoint heading;
    /* It may lie in mid-line: trace along the heading, then from here against it. */
    gboolean two_way;
    /* It may be wrong or one of several on a line, so it is dropped if it lies near the trail or
     * its line stays short. */
    gboolean predicted;
    /* The expert's instance that begins here, from 1, or 0 if that is not known. */
    guint instance;
    /* For the policy that gave the start. Other starts have 0. */
    guint tag;
} CbStart;

/* A person's click says neither which way the line runs nor that it ends there. */
static inline CbStart cb_start_placed(CbPoint at)
{
    return (CbStart){at, .two_way = TRUE};
}

static inline gboolean cb_start_is_placed(CbStart start)
{
    return start.two_way && !start.predicted;
}

static inline GArray *cb_start_array_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(CbStart));
}
