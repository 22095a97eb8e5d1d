#pragma once

#include "highway/fit.h"

/* The two lines of a double line are tracked as one. Given a spine and its CbPointFit by station,
 * this says whether it is two lines anywhere, and if so makes a spine for each. */
gboolean cb_double_line_split(const CbChain *spine, const GPtrArray *near, CbChain *spines[2]);
