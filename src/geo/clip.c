#include "geo/clip.h"

#include "geometry/clip.h"

typedef struct {
    CbPoint origin;
    CbSize frame;
    /* The pixels' outer edges. */
    CbBox box;
    const CbLine *line;
    CbLineBuilder builder;
    GPtrArray *parts;
} Clipper;

static void add_point(Clipper *clipper, CbPoint point)
{
    CbPoint inside = cb_point_clamp(cb_point_sub(point, clipper->origin), clipper->frame);
    cb_line_builder_add_distinct(&clipper->builder, cb_point_round(inside));
}

static void end_part(Clipper *clipper)
{
    g_autoptr(CbLine) part = cb_line_builder_end(&clipper->builder, clipper->line);
    if (part && part->count > 1)
        g_ptr_array_add(clipper->parts, g_steal_pointer(&part));
}

static void clip_segment(Clipper *clipper, CbPoint a, CbPoint b)
{
    CbBox box = clipper->box;
    double from = 0, to = 1;
    cb_shares_narrow(&from, &to, a.row, b.row, box.min.row, box.max.row);
    cb_shares_narrow(&from, &to, a.col, b.col, box.min.col, box.max.col);
    if (from < to) {
        add_point(clipper, cb_point_lerp(a, b, from));
        add_point(clipper, cb_point_lerp(a, b, to));
    }
    if (!cb_box_contains(box, b))
        end_part(clipper);
}

/* A ring is walked from a vertex outside, so that no part is cut in two where the ring starts. */
static guint first_vertex(const CbLine *line, CbBox box)
{
    for (guint i = 0; i < line->count && cb_line_is_ring(line); i++)
        if (!cb_box_contains(box, line->points[i]))
            return i;
    return 0;
}

static void clip_line(Clipper *clipper, const CbLine *line)
{
    guint segments = line->count - 1, first = first_vertex(line, clipper->box);
    clipper->line = line;
    for (guint done = 0; done < segments;) {
        guint i = (first + done) % segments, span = i / CB_SPAN_SEGMENTS;
        if (cb_box_intersects(line->spans[span], clipper->box)) {
            clip_segment(clipper, line->points[i], line->points[i + 1]);
            done++;
        } else {
            done += cb_line_span_end(line, span) - i;
        }
    }
    end_part(clipper);
}

CbLines *cb_lines_clip_at(const CbLines *lines, CbPoint origin, CbSize frame)
{
    /* The edges lie a hair off the half pixel, so that a line along a seam is in one window only.
     */
    const double edge = 0.5 + 1.0 / 4096;
    CbPoint corner = {origin.row - edge, origin.col - edge};
    Clipper clipper = {origin,
                       frame,
                       {corner, {corner.row + frame.rows, corner.col + frame.cols}},
                       .parts = cb_line_array_new()};
    for (guint i = 0; i < lines->count; i++)
        if (cb_box_intersects(lines->items[i]->bounds, clipper.box))
            clip_line(&clipper, lines->items[i]);
    cb_line_builder_clear(&clipper.builder);
    return cb_lines_new_take(clipper.parts);
}

CbLines *cb_lines_clip(const CbLines *lines, CbPixel origin, CbSize frame)
{
    return cb_lines_clip_at(lines, cb_point_from_pixel(origin), frame);
}
