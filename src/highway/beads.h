#pragma once

#include "highway/cells.h"

#include <stdbool.h>

/* The points of about a metre of marking, taken as one. Markings are strung from beads. */
typedef struct {
    CbXyz at;
    guint count;
    /* Across the marking: the variance of its points, and of `at`. */
    double spread, variance;
    /* Of the long axis, either way. The variance is infinite for a bead with none. */
    double direction, direction_variance;
    /* It has far fewer points than most, as stray points do. */
    bool faint;
    /* It is part of something short and wide, such as an arrow or a letter. */
    bool symbol;
    /* It has neighbours on all sides. */
    bool crowded;
} CbBead;

/* Whether most points are in patches too broad for any marking, as those of a whole scan are. */
gboolean cb_beads_cover_ground(const GArray *beads);

/* CbBead. Points that are sorted give beads that do not depend on the order of the file. */
GArray *cb_beads_gather(const CbXyz *points, guint count);
