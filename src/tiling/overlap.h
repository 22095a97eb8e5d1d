#pragma once

#include "geometry/lines.h"

/* One patch's part of a line, in the pixels of the stitched whole. */
typedef struct {
    CbLine *line;
    guint patch;
    /* Whether its start and its end may go on in another patch. */
    gboolean open[2];
} CbFragment;

/* An array that owns its fragments. */
GArray *cb_fragment_array_new(void);

/* Where two patches show the same ground, removes the stretches inside `box` that only repeat
 * `earlier`, the other patch's lines. A stretch that differs from them stays. */
void cb_fragments_drop_repeats(GArray **fragments, CbBox box, const CbLines *earlier, double unit);
