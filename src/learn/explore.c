#include "learn/explore.h"

#include "agent/tracer.h"
#include "geometry/stretch.h"
#include "learn/augment.h"
#include "learn/learned.h"
#include "learn/starts.h"

/* In restricted exploration, a prediction further than this from the label is replaced by it. */
#define LEASH_PX 15
/* An agent further than this from its line is drawing something else, and should stop. */
#define ASTRAY_PX 12
#define BORDER_PX 5
#define MAX_STRAY_STEPS 8
#define MAX_EXPERIENCES 1500
#define START_SPREAD_PX 7
#define START_TURN 0.8
#define PIXELS_PER_START 120
#define STEPS_PER_START 6

typedef enum { LED, RESTRICTED, FREE } Freedom;

typedef struct {
    CbFeatures *features;
    CbPolicy *policy;
    CbExpert *expert;
    GArray *experiences;
} Outing;

static CbFeatures *encode_in_other_light(const CbModel *model, const CbExample *example, Dice *dice)
{
    CbSize size = example->picture.size;
    CbFraming upright = {cb_encoder_side(size), {0.5, 0.5}, {CB_CELL, 0}, {0, CB_CELL}};
    g_autofree CbLight *cells = g_new(CbLight, (gsize)upright.side * upright.side);
    cb_augment(example, &upright, model->infrared, dice, cells);
    CbFeatureMap map;
    cb_encode_cells(model, cells, size, 1, NULL, &map, NULL);
    return cb_features_new_take(&map, size);
}

static gboolean is_at_border(const Outing *outing, CbPoint point)
{
    CbSize frame = cb_features_frame(outing->features);
    return !cb_box_contains(
        cb_box_grow((CbBox){{0, 0}, {frame.rows - 1, frame.cols - 1}}, -BORDER_PX), point);
}

/* Where a line ends on the border, the label goes on past it and the loop ends the line. Taught to
 * stop there instead, a policy that misses the moment turns and follows the border. */
static CbDecision ask_expert(const Outing *outing, const CbStance *stance)
{
    CbExpertLabel label = cb_expert_label(outing->expert, stance->cursor, stance->at);
    if (label.reason == CB_REASON_LOST ||
        cb_point_distance(label.projection, stance->at) > ASTRAY_PX)
        return (CbDecision){stance->at, 1};
    CbPoint end = label.stop ? label.projection : label.next;
    if ((label.reason == CB_REASON_END || label.reason == CB_REASON_FINISHED) &&
        is_at_border(outing, end))
        return (CbDecision){cb_point_add(end, cb_point_scale(label.tangent, 2 * BORDER_PX))};
    return (CbDecision){label.next, label.stop};
}

static void remember(const Outing *outing, const CbTracer *tracer, CbDecision label)
{
    CbExperience experience = {.wanted[CB_MOVE_STOP] = label.stop};
    cb_sight_take(&experience.sight, outing->features, cb_tracer_stance(tracer),
                  cb_tracer_trail(tracer), NULL, NULL);
    cb_sight_move_to(&experience.sight, label.next, experience.wanted);
    g_array_append_val(outing->experiences, experience);
}

/* A stop that comes too soon is ignored even when free, or the rest of the line would teach
 * nothing. */
static CbDecision choose_move(Freedom freedom, CbDecision prediction, CbDecision label, int strayed)
{
    if (freedom == FREE && cb_decision_stops(label))
        return strayed > MAX_STRAY_STEPS ? label : prediction;
    if (freedom == FREE ||
        (freedom == RESTRICTED && cb_point_distance(prediction.next, label.next) <= LEASH_PX))
        return (CbDecision){prediction.next, label.stop};
    return label;
}

static void trace_line(const Outing *outing, CbTracer *tracer, Freedom freedom, guint limit)
{
    int strayed = 0;
    for (const CbStance *stance;
         (stance = cb_tracer_stance(tracer)) && outing->experiences->len < limit;) {
        CbDecision label = ask_expert(outing, stance), prediction = label;
        remember(outing, tracer, label);
        if (freedom != LED)
            outing->policy->class->decide(outing->policy, stance, cb_tracer_trail(tracer),
                                          &prediction, NULL, NULL);
        strayed = cb_decision_stops(label) && stance->step ? strayed + 1 : 0;
        cb_tracer_move(tracer, prediction, choose_move(freedom, prediction, label, strayed));
    }
}

/* Takes the starts. */
static void trace_from(const Outing *outing, GArray *starts, Freedom freedom)
{
    g_autoptr(CbTracer) tracer = cb_tracer_new(cb_features_frame(outing->features), outing->expert);
    guint limit = outing->experiences->len + MAX_EXPERIENCES;
    for (guint i = 0; i < starts->len; i++)
        if (cb_tracer_begin(tracer, g_array_index(starts, CbStart, i)))
            trace_line(outing, tracer, freedom, limit);
    g_array_unref(starts);
}

/* As a user might click: near a line, and facing roughly along it. */
static GArray *rough_starts(const CbExample *example, Dice *dice)
{
    GArray *starts = cb_start_array_new();
    for (guint i = 0; i < example->lines->count; i++) {
        const CbLine *line = example->lines->items[i];
        double length = cb_line_length(line);
        for (int k = 0; k < length / PIXELS_PER_START; k++) {
            double position = cb_line_advance(line, 0, dice_range(dice, 0, length));
            CbPoint way = cb_line_direction_at(line, position), right = {way.col, -way.row};
            CbPoint at = cb_point_add(cb_line_point_at(line, position),
                                      cb_point_scale(right, dice_spread(dice, START_SPREAD_PX)));
            CbPoint heading = cb_point_unit(
                cb_point_add(way, cb_point_scale(right, dice_spread(dice, START_TURN))));
            CbStart start = {at, cb_point_scale(heading, dice_sign(dice)), .two_way = TRUE};
            if (cb_size_contains(example->picture.size, cb_pixel_from_point(at)))
                g_array_append_val(starts, start);
        }
    }
    return starts;
}

static void trace_rough_starts(const Outing *outing, const CbExample *example, Dice *dice)
{
    g_autoptr(GArray) starts = rough_starts(example, dice);
    guint end = outing->experiences->len + MAX_EXPERIENCES;
    for (guint i = 0; i < starts->len; i++) {
        g_autoptr(CbTracer) tracer = cb_tracer_new(example->picture.size, outing->expert);
        cb_tracer_begin(tracer, g_array_index(starts, CbStart, i));
        trace_line(outing, tracer, RESTRICTED,
                   MIN(outing->experiences->len + STEPS_PER_START, end));
    }
}

GArray *cb_explore(const CbModel *model, const CbExample *example, CbImitation imitation,
                   Dice *dice)
{
    g_autoptr(CbFeatures) features = encode_in_other_light(model, example, dice);
    g_autoptr(CbPolicy) policy = cb_learned_policy_new_for(model, features);
    g_autoptr(CbExpert) expert = cb_expert_new(example->lines, example->picture.size);
    Outing outing = {features, policy, expert, g_array_new(FALSE, FALSE, sizeof(CbExperience))};
    if (imitation == CB_IMITATION_CLONING) {
        trace_from(&outing, cb_expert_starts(expert), LED);
    } else {
        trace_rough_starts(&outing, example, dice);
        trace_from(&outing, cb_find_starts(features, NULL, NULL), FREE);
    }
    return outing.experiences;
}
