#include "exchange/shape.h"

#include "base/limits.h"

#define STEPS_A_PIXEL 1e6

/* Without rounding, 10.1 would come back from a round trip as 10.099999999999998. */
static double shift(double value, double amount)
{
    return rint((value + amount) * STEPS_A_PIXEL) / STEPS_A_PIXEL + 0.0;
}

CbCorner cb_corner_from_point(CbPoint point)
{
    return (CbCorner){shift(point.col, 0.5), shift(point.row, 0.5)};
}

gboolean cb_shape_add(CbLineBuilder *builder, CbCorner position)
{
    CbPoint point = {shift(position.y, -0.5), shift(position.x, -0.5)};
    if (!(fabs(point.row) <= CB_MAX_COORDINATE && fabs(point.col) <= CB_MAX_COORDINATE))
        return FALSE;
    cb_line_builder_add(builder, point);
    return TRUE;
}

CbLine *cb_shape_end(CbLineBuilder *builder, gboolean polygon, json_object *keys)
{
    guint count = cb_line_builder_count(builder);
    if (!count)
        return NULL;
    CbPoint first = g_array_index(builder->points, CbPoint, 0);
    if (polygon && count > 2)
        cb_line_builder_add_distinct(builder, first);
    gboolean lone = count == 2 && cb_line_builder_ends_at(builder, first);
    g_autoptr(CbLine) whole = cb_line_builder_end(builder, NULL);
    CbLine *line = lone ? cb_line_new(&first, 1) : g_steal_pointer(&whole);
    cb_line_set_keys(line, keys);
    return line;
}

gboolean cb_shape_is_polygon(const CbLine *line)
{
    return line->count > 3 && cb_line_is_ring(line) &&
           !cb_point_equal(line->points[0], line->points[line->count - 2]);
}

guint cb_shape_count(const CbLine *line)
{
    return MAX(2, line->count - cb_shape_is_polygon(line));
}

CbCorner cb_shape_vertex(const CbLine *line, guint index)
{
    return cb_corner_from_point(line->points[MIN(index, line->count - 1)]);
}

/* The image's far edge belongs to its last pixel. */
static double snap(double value, int side)
{
    return side && value == side - 0.5 ? side - 1 : floor(value + 0.5);
}

CbLines *cb_drawing_snap(const CbDrawing *drawing)
{
    const CbLines *lines = drawing->lines;
    CbSize frame = drawing->size;
    if (!drawing->foreign)
        return cb_lines_ref(lines);
    GPtrArray *snapped = cb_line_array_new();
    for (guint i = 0; i < lines->count; i++) {
        const CbLine *line = lines->items[i];
        g_auto(CbLineBuilder) builder = {0};
        for (guint j = 0; j < line->count; j++)
            cb_line_builder_add_distinct(&builder,
                                         (CbPoint){snap(line->points[j].row, frame.rows),
                                                   snap(line->points[j].col, frame.cols)});
        g_ptr_array_add(snapped, cb_line_builder_end(&builder, line));
    }
    return cb_lines_new_take(snapped);
}
