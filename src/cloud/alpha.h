#pragma once

#include "cloud/grid.h"

/* Whether a point is on the alpha shape of the grid's points that have its cluster: whether an
 * empty disc of radius `alpha` can touch it. */
gboolean cb_is_on_alpha_shape(const CbGrid *grid, const CbWorkPoint *point, float alpha);
