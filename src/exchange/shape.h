#pragma once

#include "exchange/drawing.h"

/* Lines as annotation tools keep them: x comes first and is measured from the image's corner, so
 * the first pixel's centre is at 0.5, 0.5; and a ring is a polygon, with no repeated vertex. */

typedef struct {
    double x, y;
} CbCorner;

CbCorner cb_corner_from_point(CbPoint point);

/* Returns FALSE for a position past the limits. */
gboolean cb_shape_add(CbLineBuilder *builder, CbCorner position);

/* NULL if no vertex was added. */
CbLine *cb_shape_end(CbLineBuilder *builder, gboolean polygon, json_object *keys);

gboolean cb_shape_is_polygon(const CbLine *line);

/* How many vertices to write, and each one's position. A lone vertex is written twice, as the tools
 * have no line of one. */
guint cb_shape_count(const CbLine *line);
CbCorner cb_shape_vertex(const CbLine *line, guint index);

/* For foreign lines, moves each vertex to the centre of the pixel that it lies in. Rounding half to
 * even would send the whole numbers of other tools, which are pixels' corners, this way and that.
 */
CbLines *cb_drawing_snap(const CbDrawing *drawing);
