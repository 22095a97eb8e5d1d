#include "render/scene.h"

/* A vertex decides how its neighbours are marked, and a mark's heading looks three ahead. */
#define INFLUENCE 4

static gboolean same_bytes(GBytes *a, GBytes *b)
{
    return a == b || (a && b && g_bytes_equal(a, b));
}

static void add_vertices(GArray *boxes, const CbLine *line, guint first, guint last)
{
    first -= MIN(first, INFLUENCE);
    last = MIN(last + INFLUENCE, line->count - 1);
    for (guint span = first / CB_SPAN_SEGMENTS; span < line->span_count; span++) {
        if (span * CB_SPAN_SEGMENTS > last)
            break;
        g_array_append_val(boxes, line->spans[span]);
    }
}

static void add_line(GArray *boxes, const CbLine *line)
{
    g_array_append_vals(boxes, line->spans, line->span_count);
}

/* Lines are thinned span by span, so a span is redrawn whole or not at all. */
static void compare_line(const CbLine *before, const CbLine *after, GArray *boxes)
{
    guint shared = MIN(before->count, after->count), head = 0, tail = 0;
    while (head < shared && cb_point_equal(before->points[head], after->points[head]))
        head++;
    while (before->count == after->count && head + tail < shared &&
           cb_point_equal(before->points[shared - 1 - tail], after->points[shared - 1 - tail]))
        tail++;
    add_vertices(boxes, before, head, before->count - 1 - MIN(tail, before->count - 1));
    add_vertices(boxes, after, head, after->count - 1 - MIN(tail, after->count - 1));
}

static void add_lines_not_in(GArray *boxes, const CbLines *lines, const CbLines *others)
{
    g_autoptr(GHashTable) index = cb_lines_index(others);
    for (guint i = 0; i < lines->count; i++)
        if (!g_hash_table_contains(index, lines->items[i]))
            add_line(boxes, lines->items[i]);
}

static void compare_lines(const CbLines *before, const CbLines *after, GArray *boxes)
{
    if (before->count != after->count) {
        add_lines_not_in(boxes, before, after);
        add_lines_not_in(boxes, after, before);
        return;
    }
    for (guint i = 0; i < before->count; i++)
        if (before->items[i] != after->items[i])
            compare_line(before->items[i], after->items[i], boxes);
}

static const CbLines *edited_lines(const CbScene *scene)
{
    return scene->draft ?: scene->truth;
}

static void add_selection_not_in(GArray *boxes, const CbScene *scene, const CbScene *other)
{
    CbSelectedLine own, theirs;
    for (guint cursor = 0;
         scene->selection && cb_selection_next(scene->selection, &cursor, &own);) {
        const CbLine *line = edited_lines(scene)->items[own.line];
        if (!other->selection || edited_lines(other)->count != edited_lines(scene)->count ||
            !cb_selection_find(other->selection, own.line, &theirs) ||
            MAX(own.vertex_count, theirs.vertex_count) > 1)
            add_line(boxes, line);
        else if (own.vertex_count)
            add_vertices(boxes, line, own.vertices[0].vertex, own.vertices[0].vertex);
    }
}

static void add_lines(GArray *boxes, const CbLines *lines)
{
    for (guint i = 0; lines && i < lines->count; i++)
        add_line(boxes, lines->items[i]);
}

static gboolean same_lines(const CbLines *a, const CbLines *b)
{
    return a == b || (a && b && cb_lines_equal(a, b));
}

static guint hash_pin(gconstpointer pin)
{
    return g_double_hash(&((const CbPin *)pin)->at.row) * 31 +
           g_double_hash(&((const CbPin *)pin)->at.col);
}

static gboolean same_pin(gconstpointer a, gconstpointer b)
{
    const CbPin *left = a, *right = b;
    return cb_point_equal(left->at, right->at) && left->kind == right->kind &&
           left->number == right->number;
}

static void add_pins_not_in(GArray *boxes, GBytes *pins, GBytes *others)
{
    g_autoptr(GHashTable) known = g_hash_table_new(hash_pin, same_pin);
    for (guint i = 0; i < cb_pin_count(others); i++)
        g_hash_table_add(known, (gpointer)cb_pin_at(others, i));
    for (guint i = 0; i < cb_pin_count(pins); i++) {
        const CbPin *pin = cb_pin_at(pins, i);
        if (!g_hash_table_contains(known, pin))
            g_array_append_vals(boxes, &(CbBox){pin->at, pin->at}, 1);
    }
}

static void compare_context(const CbScene *before, const CbScene *after, GArray *boxes)
{
    if (!same_lines(before->added, after->added) || !same_lines(before->removed, after->removed)) {
        add_lines(boxes, before->added);
        add_lines(boxes, before->removed);
        add_lines(boxes, after->added);
        add_lines(boxes, after->removed);
    }
    if (!same_bytes(before->pins, after->pins)) {
        add_pins_not_in(boxes, before->pins, after->pins);
        add_pins_not_in(boxes, after->pins, before->pins);
    }
}

static gboolean same_lens(const CbScene *before, const CbScene *after)
{
    const CbLens *a = &before->lens, *b = &after->lens;
    if (!cb_lens_is_on(a) || !cb_lens_is_on(b))
        return cb_lens_is_on(a) == cb_lens_is_on(b);
    /* A lens ties its marks to the truth, from as far as a prediction reaches. */
    return a->kind == b->kind && a->score == b->score && a->tolerance == b->tolerance &&
           a->instance == b->instance && a->fault == b->fault && a->sample == b->sample &&
           a->pair == b->pair && before->truth == after->truth;
}

static gboolean same_label(const CbLabelLayer *a, const CbLabelLayer *b)
{
    return a->labeller == b->labeller &&
           (!a->labeller || (a->kind == b->kind && a->opacity == b->opacity));
}

gboolean cb_scene_compare(const CbScene *before, const CbScene *after, GArray *boxes)
{
    if (before->content != after->content || before->neighbours != after->neighbours ||
        before->arrows != after->arrows || before->tone.brightness != after->tone.brightness ||
        before->tone.contrast != after->tone.contrast ||
        before->truth_opacity != after->truth_opacity || before->piece_run != after->piece_run ||
        !same_bytes(before->run_opacities, after->run_opacities) ||
        !same_bytes(before->piece_numbers, after->piece_numbers) || !same_lens(before, after) ||
        !same_label(&before->label, &after->label) || !before->truth != !after->truth ||
        !before->draft != !after->draft || !before->trail != !after->trail)
        return FALSE;
    compare_context(before, after, boxes);
    if (before->truth)
        compare_lines(before->truth, after->truth, boxes);
    if (before->draft)
        compare_lines(before->draft, after->draft, boxes);
    if (before->trail)
        compare_lines(before->trail, after->trail, boxes);
    if (edited_lines(before) && (before->selection != after->selection ||
                                 edited_lines(before)->count != edited_lines(after)->count)) {
        add_selection_not_in(boxes, before, after);
        add_selection_not_in(boxes, after, before);
    }
    return TRUE;
}
