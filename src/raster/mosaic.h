#pragma once

#include "raster/composite.h"

/* The screen colours of an image too large to read before showing it. They are made a cell at a
 * time, from the file's overviews where it has them, and only so many are kept. Counted, and safe
 * to use from several threads. pyramid.h says what the functions do. */
typedef struct CbMosaic CbMosaic;

/* Cells of `kept_level` are never dropped, and coarser levels are made from them. */
CbMosaic *cb_mosaic_new(const CbComposite *composite, int kept_level, GError **error);
void cb_mosaic_unref(CbMosaic *mosaic);

void cb_mosaic_read(CbMosaic *mosaic, int level, CbRect window, guint32 *colours);
guint cb_mosaic_request(CbMosaic *mosaic, int level, CbRect window);
void cb_mosaic_glance(CbMosaic *mosaic, int level, CbRect window, guint32 *colours);
const GError *cb_mosaic_error(CbMosaic *mosaic);
