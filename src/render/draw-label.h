#pragma once

#include "render/key.h"
#include "render/lens.h"

/* Maps with a value at every pixel go under the lines. The rest lie on the truth, and go over it.
 */
void cb_draw_label(const CbPen *pen, const CbLabelLayer *layer);
void cb_draw_label_marks(const CbPen *pen, const CbLabelLayer *layer);

void cb_label_add_keys(CbLabelKind kind, GArray *keys);

/* The endpoint, inverse distance or direction map. */
void cb_draw_label_field(const CbPen *pen, const CbLabeller *labeller, CbLabelKind kind);
void cb_draw_direction_arrow(const CbPen *pen, CbPoint at, guint8 value);

/* The colour of a value of a map, as 0xAARRGGBB. 0 is transparent. A direction's value runs from 1
 * to 255 round the circle, in the sense of the orientation map. */
guint32 cb_label_colour(CbLabelKind kind, guint8 value);

/* An opaque colour for a share from 0 to 1, which fades into `ground` towards 0. */
guint32 cb_heat_colour(double share, guint32 ground);
