#pragma once

#include "raster/composite.h"

/* A picture whose longer side is at most `side`, made without reading much. That of a very large
 * image without overviews is only a blur. */
guint32 *cb_composite_thumbnail(const CbComposite *composite, int side, CbSize *size,
                                GError **error);
