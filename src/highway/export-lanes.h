#pragma once

#include "highway/fit.h"

/* The lane to the right of a marking. */
typedef struct {
    /* FALSE at the right edge of a carriageway, where there is only a strip of shoulder. */
    gboolean is_driven;
    /* double, evenly spaced from end to end. A single one holds throughout. */
    GArray *widths;
} CbLane;

/* CbLane for each curve: as wide as the distance to the next marking, where there is one. */
GArray *cb_fit_lanes(const CbFit *fit);
