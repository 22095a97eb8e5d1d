#pragma once

#include "base/error.h"
#include "raster/layout.h"

/* Reads any image that may be a mask row by row, as unsigned samples of 8 or 16 bits. Palettes
 * become RGB. Of signed and real samples, those from 0 to 1 are spread over the 16 bits, logits
 * become the probabilities they stand for, and “no data” is 0. */
typedef struct CbLevels CbLevels;

CbLevels *cb_levels_open(const char *path, GError **error);

/* The same for one band in memory, which is borrowed. */
CbLevels *cb_levels_new_for_array(const CbLayout *layout, const void *samples);
void cb_levels_free(CbLevels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbLevels, cb_levels_free)

const CbLayout *cb_levels_layout(const CbLevels *levels);

/* Whether the levels are known to be probabilities out of 65,535. */
gboolean cb_levels_are_shares(const CbLevels *levels);

/* The next row, valid until the call after. */
const void *cb_levels_next_row(CbLevels *levels, GError **error);
