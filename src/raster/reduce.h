#pragma once

#include "raster/composite.h"

/* `half` may be `full` itself. An odd last row or column stands for its missing neighbour. */
void cb_colours_halve(const guint32 *full, CbSize size, guint32 *half);

/* Fills a window of the picture that is 2^steps times smaller than `region` of the image. The
 * region may reach a little past the image, whose edge is then repeated. */
gboolean cb_composite_read_reduced(const CbComposite *composite, CbRect region, int steps,
                                   CbRect window, guint32 *colours, GError **error);
