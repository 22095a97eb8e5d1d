#pragma once

#include "highway/fit.h"

/* Where the centre of a marking is, from the points along a metre of it. */
typedef struct {
    CbXyz at;
    /* The reciprocals of its variances across and in height. */
    double weight, height_weight;
    /* Its place by the curve that it was last located on. The station may lie beyond the ends. */
    double station, offset;
} CbSample;

/* Finds each CbSample's place by a chain whose stations are near those that it has, and sorts them
 * by station. */
void cb_samples_locate(GArray *samples, const CbChain *chain);

/* The same for a chain that is new to them. */
void cb_samples_locate_afresh(GArray *samples, const CbChain *chain);

void cb_samples_sort(GArray *samples);

/* The spine of sorted samples, on which they are then located. */
CbChain *cb_samples_spine(GArray *samples);

/* All that is known of a marking before any element is fitted. */
typedef struct {
    CbChain *spine;
    /* CbSample, located on the spine. */
    GArray *samples;
    /* Its centre at the first paint and the last. */
    CbXyz ends[2];
} CbTrace;

/* The CbTrace of each marking among the points, the best attested first. The order of the points
 * makes no difference. Cancelling leaves the list incomplete. Returns NULL for points that cover
 * the ground. */
GArray *cb_traces_find(CbFitInput input, GCancellable *cancellable);
