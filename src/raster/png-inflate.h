#pragma once

#include "raster/layout.h"

/* Decodes a plain PNG whole, many times faster than zlib does a mask. The file must not be
 * interlaced, and must store its samples as `layout` says. Each row of the result has one spare
 * byte before it, and 16-bit samples stay big-endian. Returns NULL if anything is amiss. */
guint8 *cb_png_inflate(GBytes *file, const CbLayout *layout);
