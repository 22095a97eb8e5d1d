#include "render/draw-truth.h"

#include "render/key.h"

#define TRUTH_WIDTH 1.7
#define DRAFT_WIDTH 3.5
#define SELECTED_WIDTH 2.6

static void add_ends(const CbPen *pen, const CbLines *lines, gboolean detailed)
{
    for (guint i = 0; i < lines->count; i++) {
        const CbLine *line = lines->items[i];
        cb_pen_shape(pen, line->points[0], detailed ? CB_SHAPE_DISC : CB_SHAPE_DIAMOND,
                     detailed ? 4 : 2);
        if (line->count > 1 && !cb_line_is_ring(line))
            cb_pen_shape(pen, cb_line_last(line), CB_SHAPE_SQUARE, detailed ? 3.5 : 2);
    }
}

static void add_selected_vertices(const CbPen *pen, const CbLine *line, CbSelectedLine selected,
                                  double radius)
{
    CbPoint drawn = {INFINITY, INFINITY};
    for (guint i = 0; i < selected.vertex_count; i++) {
        CbPoint at = line->points[selected.vertices[i].vertex];
        if (cb_point_distance(at, drawn) * pen->view.scale >= 3) {
            cb_pen_shape(pen, at, CB_SHAPE_SQUARE, radius);
            drawn = at;
        }
    }
}

/* Handles are squares on squares, which Cairo fills many times faster than it strokes. */
static void draw_handles(const CbPen *pen, const CbLines *lines, const CbSelection *selection,
                         guint32 colour)
{
    const struct {
        gboolean selected;
        double radius;
        guint32 colour;
    } passes[] = {
        {FALSE, 3.5, CB_COLOUR_OUTLINE},
        {FALSE, 2.5, colour},
        {TRUE, 5.5, CB_COLOUR_OUTLINE},
        {TRUE, 4.5, CB_COLOUR_SELECTED},
    };
    for (guint pass = 0; pass < G_N_ELEMENTS(passes); pass++) {
        CbSelectedLine selected;
        for (guint cursor = 0; cb_selection_next(selection, &cursor, &selected);) {
            const CbLine *line = lines->items[selected.line];
            if (!cb_box_intersects(line->bounds, pen->visible))
                continue;
            if (passes[pass].selected)
                add_selected_vertices(pen, line, selected, passes[pass].radius);
            else
                cb_pen_vertices(pen, line, CB_SHAPE_SQUARE, passes[pass].radius);
        }
        cb_pen_fill(pen, passes[pass].colour);
    }
}

static void add_selected_lines(const CbPen *pen, const CbLines *lines, const CbSelection *selection)
{
    CbSelectedLine selected;
    for (guint cursor = 0; cb_selection_next(selection, &cursor, &selected);)
        cb_pen_line(pen, lines->items[selected.line]);
}

static void draw_strokes(const CbPen *pen, const CbLines *lines, const CbSelection *selection,
                         guint32 colour, double width)
{
    if (selection) {
        add_selected_lines(pen, lines, selection);
        cb_pen_stroke(pen, CB_COLOUR_SELECTED, 1, SELECTED_WIDTH + width);
    }
    cb_pen_stroke_lines(pen, lines, colour, width);
}

static void draw_vertices(const CbPen *pen, const CbLines *lines, guint32 colour)
{
    for (guint i = 0; pen->view.scale >= CB_DETAIL_SCALE && i < lines->count; i++)
        cb_pen_vertices(pen, lines->items[i], CB_SHAPE_SQUARE, 2);
    cb_pen_fill(pen, colour);
}

static void draw_ends(const CbPen *pen, const CbLines *lines, gboolean arrows, guint32 colour)
{
    gboolean detailed = pen->view.scale >= CB_DETAIL_SCALE;
    if (arrows && detailed)
        cb_pen_arrows(pen, lines);
    add_ends(pen, lines, detailed);
    (detailed ? cb_pen_fill_outlined : cb_pen_fill)(pen, colour);
}

void cb_draw_truth(const CbPen *pen, const CbLines *lines, const CbSelection *selection,
                   gboolean arrows)
{
    draw_strokes(pen, lines, selection, CB_COLOUR_TRUTH, TRUTH_WIDTH);
    draw_vertices(pen, lines, CB_COLOUR_TRUTH);
    if (arrows)
        draw_ends(pen, lines, TRUE, CB_COLOUR_TRUTH);
    if (selection)
        draw_handles(pen, lines, selection, CB_COLOUR_TRUTH);
}

void cb_draw_plain_truth(const CbPen *pen, const CbLines *lines)
{
    draw_strokes(pen, lines, NULL, CB_COLOUR_TRUTH, TRUTH_WIDTH);
}

void cb_draw_draft_lines(const CbPen *pen, const CbLines *lines, const CbSelection *selection)
{
    draw_strokes(pen, lines, selection, CB_COLOUR_PREDICTION, DRAFT_WIDTH);
}

void cb_draw_draft_marks(const CbPen *pen, const CbLines *lines, const CbSelection *selection,
                         gboolean arrows)
{
    draw_vertices(pen, lines, CB_COLOUR_PREDICTED_VERTEX);
    draw_ends(pen, lines, arrows, CB_COLOUR_PREDICTION);
    if (selection)
        draw_handles(pen, lines, selection, CB_COLOUR_PREDICTED_VERTEX);
}

static void draw_mark(const CbPen *pen, CbMark mark, CbPoint at)
{
    static const struct {
        CbShape shape;
        double radius;
        guint32 colour;
    } marks[] = {
        [CB_MARK_VERTEX] = {CB_SHAPE_SQUARE, 7, CB_COLOUR_SELECTED},
        [CB_MARK_NEW] = {CB_SHAPE_DISC, 4, CB_COLOUR_SELECTED},
        [CB_MARK_SNAP] = {CB_SHAPE_DIAMOND, 7, CB_COLOUR_JOIN},
        [CB_MARK_JOIN] = {CB_SHAPE_DISC, 10, CB_COLOUR_JOIN},
        [CB_MARK_DELETE] = {CB_SHAPE_TRIANGLE, 8, CB_COLOUR_DELETE},
    };
    cb_pen_shape(pen, at, marks[mark].shape, marks[mark].radius);
    cb_pen_stroke_outlined(pen, marks[mark].colour, TRUTH_WIDTH);
}

static void draw_box(const CbPen *pen, CbBox box)
{
    CbSpot low = cb_view_spot(pen->view, box.min), high = cb_view_spot(pen->view, box.max);
    cairo_rectangle(pen->cr, round(low.x) + 0.5, round(low.y) + 0.5, round(high.x - low.x),
                    round(high.y - low.y));
    cb_pen_colour(pen, CB_COLOUR_SELECTED, 0.12);
    cairo_fill_preserve(pen->cr);
    cb_pen_stroke(pen, CB_COLOUR_SELECTED, 1, 1);
}

void cb_draw_overlay(const CbPen *pen, const CbOverlay *overlay)
{
    if (overlay->offer) {
        cb_pen_line(pen, overlay->offer);
        cb_pen_stroke_outlined(pen, CB_COLOUR_PREDICTION, TRUTH_WIDTH);
        cb_pen_vertices(pen, overlay->offer, CB_SHAPE_DISC, 3);
        cb_pen_fill_outlined(pen, CB_COLOUR_PREDICTED_VERTEX);
    }
    if (overlay->ghost) {
        cb_pen_line(pen, overlay->ghost);
        cb_pen_stroke_outlined(pen, CB_COLOUR_SELECTED, TRUTH_WIDTH);
    }
    if (overlay->has_box)
        draw_box(pen, overlay->box);
    if (overlay->mark != CB_MARK_NONE)
        draw_mark(pen, overlay->mark, overlay->mark_at);
}

CbBox cb_overlay_bounds(const CbOverlay *overlay)
{
    CbBox bounds = overlay->ghost ? overlay->ghost->bounds : CB_BOX_EMPTY;
    if (overlay->offer)
        bounds = cb_box_union(bounds, overlay->offer->bounds);
    if (overlay->has_box)
        bounds = cb_box_union(bounds, overlay->box);
    return overlay->mark != CB_MARK_NONE ? cb_box_include(bounds, overlay->mark_at) : bounds;
}

static void draw_key(const CbPen *pen, guint is_draft)
{
    g_autoptr(CbLines) lines = cb_key_lines_new();
    if (is_draft) {
        cb_draw_draft_lines(pen, lines, NULL);
        cb_draw_draft_marks(pen, lines, NULL, FALSE);
    } else {
        cb_draw_plain_truth(pen, lines);
    }
}

void cb_truth_add_key(GArray *keys)
{
    cb_keys_add(keys, draw_key, FALSE, _("Ground truth"));
}

void cb_draft_add_key(GArray *keys)
{
    cb_keys_add(keys, draw_key, TRUE, _("Edited prediction"));
}
