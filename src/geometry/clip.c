#include "geometry/clip.h"

#include "geometry/stretch.h"

#define MAX_PRESSED_PX 3

void cb_shares_narrow(double *from, double *to, double start, double end, double low, double high)
{
    if (start == end) {
        if (start < low || start > high)
            *to = *from;
        return;
    }
    double at_low = (low - start) / (end - start), at_high = (high - start) / (end - start);
    *from = MAX(*from, MIN(at_low, at_high));
    *to = MIN(*to, MAX(at_low, at_high));
}

static CbLine *press(const CbLine *line, CbSize frame)
{
    g_auto(CbLineBuilder) builder = {0};
    for (guint i = 0; i < line->count; i++) {
        CbPoint point = line->points[i], pressed = cb_point_clamp(point, frame);
        if (cb_point_distance(point, pressed) <= MAX_PRESSED_PX)
            point = pressed;
        cb_line_builder_add_moved(&builder, line, i, point);
    }
    return cb_line_builder_end(&builder, line);
}

static void add_part(const CbLine *line, double from, double to, GPtrArray *parts)
{
    g_autoptr(CbLine) part = cb_line_stretch(line, from, to);
    if (part->count > 1)
        g_ptr_array_add(parts, g_steal_pointer(&part));
}

/* A ring is walked from a vertex outside, so that no part is cut in two where the ring starts. */
static guint first_vertex(const CbLine *line, CbSize frame)
{
    for (guint i = 0; i < line->count && cb_line_is_ring(line); i++)
        if (cb_point_is_outside(line->points[i], frame))
            return i;
    return 0;
}

void cb_line_bring_inside(const CbLine *line, CbSize frame, GPtrArray *parts)
{
    g_autoptr(CbLine) pressed = press(line, frame);
    guint first = first_vertex(pressed, frame);
    double part_from = first, part_to = first;
    for (guint i = first; i + 1 < first + pressed->count; i++) {
        CbPoint a = cb_line_point_at(pressed, i), b = cb_line_point_at(pressed, i + 1);
        double from = 0, to = 1;
        cb_shares_narrow(&from, &to, a.row, b.row, 0, frame.rows - 1);
        cb_shares_narrow(&from, &to, a.col, b.col, 0, frame.cols - 1);
        if (from >= to)
            continue;
        if (i + from > part_to) {
            add_part(pressed, part_from, part_to, parts);
            part_from = i + from;
        }
        part_to = i + to;
    }
    add_part(pressed, part_from, part_to, parts);
}
