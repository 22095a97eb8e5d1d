#pragma once

#include "highway/beads.h"

#define CB_RUN_BEADS 16

/* Some beads of a track, from one of its ends inward. */
typedef struct {
    guint count;
    const CbBead *beads[CB_RUN_BEADS];
} CbRun;

/* The log odds that two ends belong to one marking and are not side by side by chance, where
 * `clutter` ends lie in each square metre. A marking is taken to be a curve whose curvature
 * drifts, as slowly as on a motorway or as fast as in a hairpin. */
double cb_affinity(const CbRun *a, const CbRun *b, double clutter);

/* The unit vector in plan that points out of the end. Zero for a single bead. */
CbXyz cb_run_outward(const CbRun *run);
