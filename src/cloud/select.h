#pragma once

#include <glib.h>

/* The value that a share from 0 to 1 of one or more values lie below. Reorders them. */
float cb_float_quantile(float *values, guint count, double share);

/* Otsu's threshold: the cut that leaves the least variance within the two classes. With no two
 * values that differ, it is infinite. */
float cb_otsu_threshold(const float *values, guint count);

/* Sets of numbers that can be joined. Each number starts as its own parent. */
guint32 *cb_sets_new(guint count);

/* The least number of the set. */
static inline guint32 cb_sets_find(guint32 *parents, guint32 member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void cb_sets_join(guint32 *parents, guint32 a, guint32 b)
{
    a = cb_sets_find(parents, a);
    b = cb_sets_find(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}
