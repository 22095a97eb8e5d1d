#pragma once

#include "highway/chain.h"

/* A smooth curve of many short elements through ordered points, which claims nothing about the
 * road's design. It runs on a little past both ends. `weights`, which may be NULL, are the
 * reciprocals of the points' variances. There must be two points or more. */
CbChain *cb_spine_new(const CbXyz *points, const double *weights, guint count);
