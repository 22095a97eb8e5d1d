#include "learn/augment.h"

/* The chances below are for this many cells, and a larger square gets more shadows and trees. */
#define USUAL_AREA (160.0 * 160)

static double log_uniform(Dice *dice, double low, double high)
{
    return exp(dice_range(dice, log(low), log(high)));
}

static CbPoint random_direction(Dice *dice)
{
    double angle = dice_range(dice, 0, 2 * G_PI);
    return (CbPoint){sin(angle), cos(angle)};
}

static CbPoint point_of_cell(const CbExample *example, guint cell)
{
    guint cols = cb_size_in_cells(example->picture.size).cols, row = cell / cols;
    return (CbPoint){CB_CELL * row, CB_CELL * (cell % cols)};
}

CbFraming cb_framing_random(const CbExample *example, int side, Dice *dice)
{
    CbSize size = example->picture.size;
    CbPoint centre = {size.rows * dice_range(dice, 0.1, 0.9),
                      size.cols * dice_range(dice, 0.1, 0.9)};
    const GArray *curb = example->curb_cells;
    if (curb->len && dice_chance(dice, 0.7)) {
        CbPoint point =
            point_of_cell(example, g_array_index(curb, guint, dice_below(dice, curb->len)));
        /* Drawn towards the other point, so that less of the square is off the picture. */
        centre = cb_point_add(point, cb_point_scale(cb_point_unit(cb_point_sub(centre, point)),
                                                    dice_range(dice, 0, 0.7 * side)));
    }
    double scale = CB_CELL * sqrt(log_uniform(dice, 0.7, 1.4) * log_uniform(dice, 0.7, 1.4));
    CbPoint across = cb_point_scale(random_direction(dice), scale);
    CbPoint down = cb_point_scale((CbPoint){across.col, -across.row},
                                  dice_sign(dice) * log_uniform(dice, 0.9, 1.11));
    return (CbFraming){side,
                       cb_point_sub(centre, cb_point_scale(cb_point_add(down, across), side / 2.0)),
                       down, across};
}

/* A box with rounded corners and a soft edge, in cells. */
typedef struct {
    CbPoint centre, along;
    float length, width, rounding, softness;
} Blot;

static float blot_cover(const Blot *blot, int row, int col)
{
    CbPoint offset = cb_point_sub((CbPoint){row, col}, blot->centre);
    float a = fabs(cb_point_dot(offset, blot->along)) - blot->length,
          b = fabs(cb_point_cross(offset, blot->along)) - blot->width;
    float outside = a > 0 && b > 0 ? sqrtf(a * a + b * b) : MAX(a, b);
    float cover = (blot->rounding - outside) / blot->softness;
    return CLAMP(cover, 0, 1);
}

static CbRect blot_bounds(const Blot *blot, int side)
{
    double reach = hypotf(blot->length, blot->width) + blot->rounding;
    CbBox box = cb_box_around(blot->centre, reach);
    CbPixel first = cb_pixel_from_point(cb_point_clamp(box.min, (CbSize){side, side}));
    CbPixel last = cb_pixel_from_point(cb_point_clamp(box.max, (CbSize){side, side}));
    return (CbRect){first, {last.row - first.row + 1, last.col - first.col + 1}};
}

static Blot random_blot(int side, double length, double width, Dice *dice)
{
    Blot blot = {.length = length, .width = width};
    blot.centre.row = dice_range(dice, 0, side);
    blot.centre.col = dice_range(dice, 0, side);
    blot.along = random_direction(dice);
    return blot;
}

static void cast_shadow(CbLight *cells, int side, Dice *dice)
{
    double length = dice_range(dice, 10, 70);
    Blot blot = random_blot(side, length, dice_range(dice, 3, 40), dice);
    blot.rounding = blot.softness = dice_range(dice, 0.7, 2.5);
    float left = dice_range(dice, 0.25, 0.65), blue = dice_range(dice, 0.02, 0.15);
    CbLight lost = 1 - left * (CbLight){1 + blue, 1, 1 - blue, 1 - 2 * blue};
    CbRect bounds = blot_bounds(&blot, side);
    for (int row = bounds.origin.row; row < bounds.origin.row + bounds.size.rows; row++)
        for (int col = bounds.origin.col; col < bounds.origin.col + bounds.size.cols; col++)
            cells[row * side + col] *= 1 - blot_cover(&blot, row, col) * lost;
}

/* Hides a round spot under ground from far off the road, as a tree's crown does. */
static void plant_tree(const CbExample *example, CbLight *cells, int side, Dice *dice)
{
    CbSize size = cb_size_in_cells(example->picture.size);
    guint cell = dice_below(dice, size.rows * size.cols);
    if (example->distances[cell] > -G_MAXINT8)
        return;
    Blot blot = random_blot(side, dice_range(dice, 0, 6), 0, dice);
    blot.rounding = dice_range(dice, 8, 22);
    blot.softness = dice_range(dice, 2, 8);
    float opacity = dice_range(dice, 0.5, 1);
    CbPoint source =
        cb_point_sub(point_of_cell(example, cell), cb_point_scale(blot.centre, CB_CELL));
    CbRect bounds = blot_bounds(&blot, side);
    for (int row = bounds.origin.row; row < bounds.origin.row + bounds.size.rows; row++)
        for (int col = bounds.origin.col; col < bounds.origin.col + bounds.size.cols; col++) {
            CbLight leaves = cb_picture_light(&example->picture, source.row + CB_CELL * row,
                                              source.col + CB_CELL * col);
            cells[row * side + col] +=
                opacity * blot_cover(&blot, row, col) * (leaves - cells[row * side + col]);
        }
}

/* A negative amount sharpens. `step` is 1 to work along rows and `side` to work along columns. */
static void blur(CbLight *cells, int side, int step, float amount)
{
    for (int line = 0; line < side; line++) {
        CbLight *cell = cells + (gsize)line * (side / step), before = *cell;
        for (int i = 1; i < side; i++, cell += step) {
            CbLight own = *cell;
            *cell += amount * (before + cell[step] - 2 * own);
            before = own;
        }
    }
}

static void add_haze_and_noise(CbLight *cells, int count, Dice *dice)
{
    float haze = dice_range(dice, -8, 14), noise = pow(dice_range(dice, 0, 1), 2) * 10 / 255;
    for (int i = 0; i < count; i++) {
        CbLight grain = cb_light_from_pixel(dice_next(dice)) - 127.5f;
        cells[i] += haze + noise * (0.4f * grain + grain[3]);
    }
}

static void shift_colours(CbLight *cells, int count, Dice *dice)
{
    float contrast = log_uniform(dice, 0.7, 1.4),
          saturation = dice_chance(dice, 0.04) ? 0 : log_uniform(dice, 0.55, 1.7);
    float hue = dice_spread(dice, 0.4), curve = dice_spread(dice, 0.12);
    CbLight bias, tint = {0};
    for (int i = 0; i < CB_INPUT_CHANNELS; i++)
        bias[i] = dice_spread(dice, i ? 0.3 * MIN(saturation, 1) : 0.5);
    tint[1] = dice_spread(dice, 0.2);
    tint[2] = dice_spread(dice, 0.2);
    for (int i = 0; i < count; i++) {
        CbLight in = cells[i];
        float bright = CLAMP(in[0], -3, 3);
        cells[i] = bias + saturation * bright * tint +
                   (CbLight){contrast * (in[0] + curve * (bright * bright - 1)),
                             saturation * (in[1] + hue * in[2]), saturation * (in[2] - hue * in[1]),
                             contrast * in[3]};
    }
}

void cb_augment(const CbExample *example, const CbFraming *framing, gboolean infrared, Dice *dice,
                CbLight *cells)
{
    const CbPicture *picture = &example->picture;
    int side = framing->side, count = side * side;
    for (int row = 0; row < side; row++)
        for (int col = 0; col < side; col++) {
            CbPoint point = cb_framing_point(framing, row, col);
            cells[row * side + col] = cb_picture_light(picture, point.row, point.col);
        }
    for (int i = 0; i < 3 * count / USUAL_AREA; i++) {
        if (dice_chance(dice, 0.4))
            plant_tree(example, cells, side, dice);
        if (dice_chance(dice, 0.2))
            cast_shadow(cells, side, dice);
    }
    if (dice_chance(dice, 0.5)) {
        float amount = dice_range(dice, -0.12, 0.25);
        blur(cells, side, 1, amount);
        blur(cells, side, side, amount);
    }
    add_haze_and_noise(cells, count, dice);
    cb_picture_normalise(picture, cells, count);
    shift_colours(cells, count, dice);
    /* Infrared is often withheld, so that a model that uses it also works without. */
    CbLight kept = {1, 1, 1, infrared && picture->has_infrared && dice_chance(dice, 0.6)};
    for (int row = 0; row < side; row++)
        for (int col = 0; col < side; col++) {
            gboolean inside =
                cb_picture_shows(picture, cb_pixel_from_point(cb_framing_point(framing, row, col)));
            cells[row * side + col] *= inside ? kept : (CbLight){0};
        }
}
