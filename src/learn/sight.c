#include "learn/sight.h"

#include "learn/starts.h"

enum { TRAIL = CB_FEATURE_COUNT, INSIDE };

/* In logits. A line broken by a needless stop costs more than a step too many. */
#define STOP_RELUCTANCE 1
#define MIDDLE ((CB_SIGHT_SIDE - 1) / 2.0)
#define CORNER_REACH (G_SQRT2 * CB_ATTENTION_REACH + 1)

/* Between the image and (ahead, right). Each is its own inverse. */
static CbPoint turned(const CbSight *sight, CbPoint way)
{
    return (CbPoint){cb_point_dot(way, sight->heading), cb_point_cross(way, sight->heading)};
}

static guint8 *cell_of(CbSight *sight, int row, int col)
{
    return sight->values + cb_folded_cell(CB_SIGHT_SIDE, row, col) * CB_INPUT_CHANNELS;
}

static void draw_trail(CbSight *sight, const CbTrail *trail)
{
    const GArray *near = cb_trail_near(trail, sight->at, CORNER_REACH);
    for (guint i = 0; i < near->len; i++) {
        CbSegment segment = g_array_index(near, CbSegment, i);
        CbPoint a = turned(sight, cb_point_sub(segment.a, sight->at)),
                b = turned(sight, cb_point_sub(segment.b, sight->at));
        int steps = (int)cb_point_distance(a, b) + 1;
        for (int step = 0; step <= steps; step++) {
            CbPoint point =
                cb_point_scale(cb_point_lerp(a, b, (double)step / steps), 1.0 / CB_CELL);
            CbPixel cell = cb_pixel_from_point((CbPoint){MIDDLE - point.row, MIDDLE + point.col});
            if (cb_size_contains((CbSize){CB_SIGHT_SIDE, CB_SIGHT_SIDE}, cell))
                cell_of(sight, cell.row, cell.col)[TRAIL] = G_MAXUINT8;
        }
    }
}

gboolean cb_sight_take(CbSight *sight, CbFeatures *features, const CbStance *stance,
                       const CbTrail *trail, GCancellable *cancellable, GError **error)
{
    g_auto(CbFeatureWindow) window = {0};
    if (!cb_features_read(features, cb_box_around(stance->at, CORNER_REACH), &window, cancellable,
                          error))
        return FALSE;
    sight->at = stance->at;
    sight->heading = cb_point_length(stance->heading) ? cb_point_unit(stance->heading)
                                                      : cb_curb_heading(&window, stance->at);
    CbSize frame = cb_features_frame(features);
    CbBox image = {{-0.5, -0.5}, {frame.rows - 0.5, frame.cols - 0.5}};
    for (int row = 0; row < CB_SIGHT_SIDE; row++)
        for (int col = 0; col < CB_SIGHT_SIDE; col++) {
            CbPoint point = cb_point_add(
                sight->at,
                turned(sight, (CbPoint){CB_CELL * (MIDDLE - row), CB_CELL * (col - MIDDLE)}));
            guint8 *cell = cell_of(sight, row, col);
            for (int feature = 0; feature < CB_FEATURE_COUNT; feature++)
                cell[feature] = lrintf(fmaxf(cb_feature_at(&window, feature, point), 0));
            cell[TRAIL] = 0;
            cell[INSIDE] = cb_box_contains(image, point) && !cb_feature_is_blank(&window, point)
                               ? G_MAXUINT8
                               : 0;
        }
    draw_trail(sight, trail);
    return TRUE;
}

void cb_sight_input(const CbSight *sight, float *input)
{
    const CbLight usual = {1, 0, 0, 2};
    for (gsize i = 0; i < CB_SIGHT_VALUES; i += CB_INPUT_CHANNELS) {
        guint32 cell;
        memcpy(&cell, sight->values + i, sizeof cell);
        CbLight value = cb_light_from_pixel(cell) * (2.0f / G_MAXUINT8) - usual;
        memcpy(input + i, &value, sizeof value);
    }
}

CbDecision cb_sight_decision(const CbSight *sight, const float *output)
{
    CbPoint move = {CLAMP(output[CB_MOVE_AHEAD], -2, 2), CLAMP(output[CB_MOVE_RIGHT], -2, 2)};
    return (CbDecision){
        cb_point_add(sight->at, turned(sight, cb_point_scale(move, CB_LABEL_REACH))),
        1 / (1 + expf(STOP_RELUCTANCE - output[CB_MOVE_STOP]))};
}

void cb_sight_move_to(const CbSight *sight, CbPoint next, float *output)
{
    CbPoint move = turned(sight, cb_point_sub(next, sight->at));
    output[CB_MOVE_AHEAD] = move.row / CB_LABEL_REACH;
    output[CB_MOVE_RIGHT] = move.col / CB_LABEL_REACH;
}
