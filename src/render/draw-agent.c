#include "render/draw-agent.h"

#include "render/tag.h"

#define TRAIL_WIDTH 2.5
#define CURB_WIDTH 5
#define VERTEX_RADIUS 2.8
/* Marks have their full size from this scale on, and names from the next. */
#define FULL_SIZE_SCALE 2.5
#define NAMING_SCALE 3
#define NAME_ROOM 130
#define NAME_GAP 17
#define NAME_DIRECTIONS 12
#define NAME_RINGS 3

typedef enum { AGENT, PREDICTION, LABEL, ICURB, CORNER, PROJECTION, MARK_COUNT } Mark;
typedef enum { ATTENTION, REGION, EXPLORED, AVAILABLE, CIRCLE } Stroke;

static const struct {
    guint32 colour;
    CbShape shape;
    double radius;
    gboolean hollow;
    const char *name;
} marks[] = {
    [AGENT] = {CB_COLOUR_PREDICTED_VERTEX, CB_SHAPE_DISC, 7.5, FALSE, N_("agent v")},
    [PREDICTION] = {CB_COLOUR_PREDICTION, CB_SHAPE_DISC, CB_HANDLE_RADIUS, TRUE, N_("prediction")},
    [LABEL] = {CB_COLOUR_LABEL, CB_SHAPE_DISC, 5, FALSE, N_("label")},
    [ICURB] = {CB_COLOUR_ICURB, CB_SHAPE_SQUARE, 5.5, FALSE, "iCurb"},
    [CORNER] = {CB_COLOUR_SELECTED, CB_SHAPE_DIAMOND, 4.5, FALSE, N_("corner")},
    [PROJECTION] = {CB_COLOUR_SELECTED, CB_SHAPE_SALTIRE, 3.6, FALSE, "v′"},
};

static const struct {
    guint32 colour;
    double width, dash;
} strokes[] = {
    [ATTENTION] = {CB_COLOUR_PREDICTED_VERTEX, 2},
    [REGION] = {CB_COLOUR_LABEL, 2},
    [EXPLORED] = {CB_COLOUR_WRONG, CURB_WIDTH + 2},
    [AVAILABLE] = {CB_COLOUR_RIGHT, CURB_WIDTH - 1},
    [CIRCLE] = {CB_COLOUR_ICURB, 2, 8},
};

static double size_at(const CbPen *pen)
{
    return CLAMP(0.35 + 0.65 * pen->view.scale / FULL_SIZE_SCALE, 0.6, 1);
}

static void draw_mark(const CbPen *pen, Mark mark, CbPoint at, double size)
{
    cb_pen_shape(pen, at, marks[mark].shape, marks[mark].radius * size);
    if (marks[mark].hollow)
        cb_pen_stroke_outlined(pen, marks[mark].colour, 2.5 * size);
    else
        cb_pen_fill_outlined(pen, marks[mark].colour);
}

static void stroke_dashed(const CbPen *pen, guint32 colour, double width, double dash)
{
    cairo_set_dash(pen->cr, (double[]){dash, 6}, dash > 0 ? 2 : 0, 0);
    cb_pen_stroke_outlined(pen, colour, width);
    cairo_set_dash(pen->cr, NULL, 0, 0);
}

static void stroke(const CbPen *pen, Stroke kind)
{
    stroke_dashed(pen, strokes[kind].colour, strokes[kind].width * size_at(pen),
                  strokes[kind].dash);
}

void cb_draw_trail(const CbPen *pen, const CbLines *lines)
{
    cb_pen_stroke_lines(pen, lines, CB_COLOUR_PREDICTION, TRAIL_WIDTH);
    for (guint i = 0; i < lines->count; i++)
        cb_pen_vertices(pen, lines->items[i], CB_SHAPE_DISC,
                        VERTEX_RADIUS * MAX(size_at(pen), 0.75));
    cb_pen_fill(pen, CB_COLOUR_PREDICTED_VERTEX);
}

static CbBox outer_edges(CbBox pixels)
{
    return cb_box_grow(pixels, 0.5);
}

static CbBox attention_of(const CbMoment *moment)
{
    return outer_edges(cb_box_around(cb_point_round(moment->step.stance.at), CB_ATTENTION_REACH));
}

CbBox cb_moment_bounds(const CbMoment *moment, double scale)
{
    /* The label region and iCurb's circle may be centred on the attention region's edge. */
    CbBox box = cb_box_grow(attention_of(moment), CB_LABEL_REACH + 1);
    box = cb_box_include(box, cb_moment_prediction(moment));
    return cb_box_grow(box, (scale >= NAMING_SCALE ? NAME_ROOM : CB_MARK_REACH) / scale);
}

static void draw_stretch(const CbPen *pen, const CbMoment *moment, int from, int to, Stroke kind)
{
    g_autoptr(CbLine) line =
        cb_expert_stretch(moment->expert, moment->step.stance.cursor, from, to);
    if (line->count < 2)
        return;
    cb_pen_line(pen, line);
    cb_pen_stroke(pen, strokes[kind].colour, 1, strokes[kind].width * size_at(pen));
}

/* The trail is in the scene below, so the stretch of it that explored curb covers is drawn again.
 */
static void draw_curb(const CbPen *pen, const CbMoment *moment, const CbExpertLabel *label)
{
    cairo_save(pen->cr);
    cb_pen_area(pen, attention_of(moment));
    cairo_clip(pen->cr);
    draw_stretch(pen, moment, MAX(label->projected - 2 * CB_ATTENTION_SIDE, 0), label->projected,
                 EXPLORED);
    draw_stretch(pen, moment, label->projected, label->available, AVAILABLE);
    cairo_restore(pen->cr);
}

static void draw_last_step(const CbPen *pen, const CbStance *stance)
{
    if (cb_point_equal(stance->previous, stance->at))
        return;
    cb_pen_segment(pen, stance->previous, stance->at);
    cb_pen_stroke(pen, CB_COLOUR_PREDICTION, 1, TRAIL_WIDTH);
    cb_pen_shape(pen, stance->previous, CB_SHAPE_DISC, VERTEX_RADIUS);
    cb_pen_fill(pen, CB_COLOUR_PREDICTED_VERTEX);
}

static void add_circle(const CbPen *pen, CbPoint centre, double radius)
{
    CbSpot spot = cb_view_spot(pen->view, centre);
    cairo_new_sub_path(pen->cr);
    cairo_arc(pen->cr, spot.x, spot.y, radius * pen->view.scale, 0, 2 * G_PI);
}

/* Where each mark goes. Those that are not drawn are NAN. */
typedef struct {
    CbPoint at[MARK_COUNT];
} Places;

static void draw_enhanced(const CbPen *pen, const CbExpertLabel *label, Places *places)
{
    cb_pen_area(pen, outer_edges(label->region));
    stroke(pen, REGION);
    cb_pen_segment(pen, places->at[AGENT], label->projection);
    stroke_dashed(pen, CB_COLOUR_SELECTED, 1, 0);
    places->at[PROJECTION] = label->projection;
    if (label->turn)
        places->at[CORNER] = label->corner;
    if (!label->stop)
        places->at[LABEL] = label->next;
}

static void draw_icurb(const CbPen *pen, const CbMoment *moment, const CbExpertLabel *label,
                       Places *places)
{
    CbPoint prediction = cb_moment_prediction(moment);
    CbICurbLabel older =
        cb_expert_icurb_label(moment->expert, moment->step.stance.cursor, label, prediction);
    if (cb_box_contains(label->attention, older.centre)) {
        add_circle(pen, older.centre, CB_LABEL_REACH);
        stroke(pen, CIRCLE);
    }
    if (older.stop)
        return;
    cb_pen_segment(pen, prediction, older.next);
    stroke_dashed(pen, CB_COLOUR_ICURB, 1, 0);
    places->at[ICURB] = older.next;
}

static void draw_expert(const CbPen *pen, const CbMoment *moment, Places *places)
{
    const CbStance *stance = &moment->step.stance;
    CbExpertLabel label = cb_expert_label(moment->expert, stance->cursor, stance->at);
    if (label.reason == CB_REASON_LOST)
        return;
    draw_curb(pen, moment, &label);
    draw_last_step(pen, stance);
    if (moment->enhanced)
        draw_enhanced(pen, &label, places);
    if (moment->icurb)
        draw_icurb(pen, moment, &label, places);
}

typedef struct {
    const CbPen *pen;
    CbBox taken[2 * MARK_COUNT];
    guint count;
} Naming;

static gboolean is_free(const Naming *naming, CbBox box)
{
    const CbPen *pen = naming->pen;
    CbBox seen = cb_box_grow(pen->visible, -CB_MARK_REACH / pen->view.scale);
    for (guint i = 0; i < naming->count; i++)
        if (cb_box_intersects(box, naming->taken[i]))
            return FALSE;
    return cb_box_contains(seen, box.min) && cb_box_contains(seen, box.max);
}

/* Tries the places round a mark, nearest first, fanning out from `side`. */
static void draw_name(Naming *naming, CbPoint at, CbPoint side, const char *text, guint32 colour)
{
    const CbPen *pen = naming->pen;
    CbBox tag = cb_tag_box(pen, (CbSize){G_MAXINT, G_MAXINT}, (CbPoint){0, 0}, text);
    CbPoint half = cb_point_scale(cb_point_sub(tag.max, tag.min), 0.5);
    for (int try = 0; try < NAME_RINGS * NAME_DIRECTIONS; try++) {
        int ring = try / NAME_DIRECTIONS, fan = (try % NAME_DIRECTIONS + 1) / 2;
        double angle =
            atan2(side.row, side.col) + (try % 2 ? fan : -fan) * 2 * G_PI / NAME_DIRECTIONS;
        double gap = NAME_GAP * (1 + ring) / pen->view.scale;
        CbPoint centre = {at.row + sin(angle) * (gap + half.row),
                          at.col + cos(angle) * (gap + half.col)};
        CbBox box = {cb_point_sub(centre, half), cb_point_add(centre, half)};
        if (!is_free(naming, box))
            continue;
        cb_pen_segment(pen, at, centre);
        cb_pen_stroke(pen, colour, 0.9, 1);
        cb_draw_tag_in(pen, box, text, colour);
        naming->taken[naming->count++] = cb_box_grow(box, 2 / pen->view.scale);
        return;
    }
}

/* The policy's marks are named on one side of the way, and the expert's on the other. */
static void draw_names(const CbPen *pen, const CbMoment *moment, const Places *places)
{
    Naming naming = {pen};
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        if (!isnan(places->at[mark].row))
            naming.taken[naming.count++] =
                cb_box_around(places->at[mark], CB_HANDLE_RADIUS / pen->view.scale);
    gboolean stops = cb_decision_stops(moment->step.move);
    CbPoint way = stops ? moment->step.stance.heading
                        : cb_point_sub(places->at[PREDICTION], places->at[AGENT]);
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        if (!isnan(places->at[mark].row))
            draw_name(&naming, places->at[mark],
                      cb_point_scale((CbPoint){-way.col, way.row}, mark <= PREDICTION ? 1 : -1),
                      mark == PREDICTION && stops ? _("stop") : _(marks[mark].name),
                      marks[mark].colour);
}

void cb_draw_moment(const CbPen *pen, const CbMoment *moment)
{
    static const Mark order[] = {ICURB, AGENT, PROJECTION, CORNER, LABEL, PREDICTION};
    Places places = {{moment->step.stance.at, cb_moment_prediction(moment)}};
    for (Mark mark = LABEL; mark < MARK_COUNT; mark++)
        places.at[mark] = (CbPoint){NAN, NAN};
    cb_pen_area(pen, attention_of(moment));
    stroke(pen, ATTENTION);
    if (moment->expert && (moment->enhanced || moment->icurb))
        draw_expert(pen, moment, &places);
    cb_pen_segment(pen, places.at[AGENT], places.at[PREDICTION]);
    stroke_dashed(pen, CB_COLOUR_PREDICTION, 2 * size_at(pen), 3);
    if (pen->view.scale >= NAMING_SCALE)
        draw_names(pen, moment, &places);
    for (guint i = 0; i < G_N_ELEMENTS(order); i++)
        if (!isnan(places.at[order[i]].row))
            draw_mark(pen, order[i], places.at[order[i]], size_at(pen));
}

static void draw_mark_key(const CbPen *pen, guint mark)
{
    draw_mark(pen, mark, (CbPoint){0, 0}, mark == PREDICTION ? 0.75 : 1);
}

static void draw_stroke_key(const CbPen *pen, guint kind)
{
    g_autoptr(CbLines) lines = cb_key_lines_new();
    if (kind == EXPLORED || kind == AVAILABLE)
        cb_pen_lines(pen, lines);
    else
        cb_pen_area(pen, cb_box_around((CbPoint){0, 0}, 7));
    cb_pen_stroke_outlined(pen, strokes[kind].colour, strokes[kind].width);
}

void cb_moment_add_keys(const CbMoment *moment, GArray *keys)
{
    cb_keys_add(keys, draw_mark_key, AGENT, _("Agent v"));
    cb_keys_add(keys, draw_mark_key, PREDICTION, _("Prediction"));
    cb_keys_add(keys, draw_stroke_key, ATTENTION, _("Attention"));
    if (!moment->expert || (!moment->enhanced && !moment->icurb))
        return;
    cb_keys_add(keys, draw_stroke_key, EXPLORED, _("Explored"));
    cb_keys_add(keys, draw_stroke_key, AVAILABLE, _("Available"));
    if (moment->enhanced) {
        cb_keys_add(keys, draw_stroke_key, REGION, _("Label region"));
        cb_keys_add(keys, draw_mark_key, PROJECTION, _("Projection v′"));
        cb_keys_add(keys, draw_mark_key, CORNER, _("Corner"));
        cb_keys_add(keys, draw_mark_key, LABEL, _("Enhanced label"));
    }
    if (moment->icurb)
        cb_keys_add(keys, draw_mark_key, ICURB, _("iCurb label"));
}

static void draw_trail_key(const CbPen *pen, G_GNUC_UNUSED guint variant)
{
    g_autoptr(CbLines) lines = cb_key_lines_new();
    cb_draw_trail(pen, lines);
}

void cb_trail_add_key(GArray *keys)
{
    cb_keys_add(keys, draw_trail_key, 0, _("Trail"));
}
