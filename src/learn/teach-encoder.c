#include "learn/teach-encoder.h"

#include "learn/augment.h"
#include "learn/lesson.h"

#define CROP_SIDE 152
#define CROP_AREA ((gsize)CROP_SIDE * CROP_SIDE)
#define CROPS_PER_PART 3
#define RATE 0.003
#define DECAY 0.08

/* In pixels: how soft the road's edge is, how wide a curb is, and how far its extra weight reaches.
 */
#define EDGE_WIDTH 5.0f
#define CURB_REACH 7.0f
#define HEAVY_REACH 16.0f
#define CURB_WEIGHT 6

typedef struct {
    Dice dice;
    CbLight cells[CROP_AREA];
    /* Signed, in folded order. NAN is off the picture. */
    float distances[CROPS_PER_PART * CROP_AREA];
} Desk;

struct CbEncoderSchool {
    const CbModel *model;
    const CbExamples *examples;
    CbLesson *lesson;
    Desk desks[CB_LESSON_PARTS];
};

static float distance_at(const CbExample *example, CbPoint point)
{
    CbSize size = cb_size_in_cells(example->picture.size);
    float row = point.row / CB_CELL, col = point.col / CB_CELL;
    if (row < 0 || col < 0 || row >= size.rows - 1 || col >= size.cols - 1)
        return NAN;
    int top = row, left = col;
    const gint8 *upper = example->distances + (gsize)top * size.cols + left,
                *lower = upper + size.cols;
    /* Beyond a line's open end the sign jumps with no curb there. */
    if (MAX(abs(upper[0] - lower[1]), abs(upper[1] - lower[0])) > 2 * CB_CELL * CB_DISTANCE_STEPS)
        return upper[0] / (float)CB_DISTANCE_STEPS;
    float above = upper[0] + (col - left) * (upper[1] - upper[0]),
          below = lower[0] + (col - left) * (lower[1] - lower[0]);
    return (above + (row - top) * (below - above)) / CB_DISTANCE_STEPS;
}

static void prepare(guint part, float *input, gpointer data)
{
    CbEncoderSchool *self = data;
    Desk *desk = &self->desks[part];
    for (int crop = 0; crop < CROPS_PER_PART; crop++) {
        const CbExample *example = cb_examples_pick(self->examples, &desk->dice);
        CbFraming framing = cb_framing_random(example, CROP_SIDE, &desk->dice);
        float zoom = CB_CELL / cb_point_length(framing.across);
        cb_augment(example, &framing, self->model->infrared, &desk->dice, desk->cells);
        for (int row = 0; row < CROP_SIDE; row++)
            for (int col = 0; col < CROP_SIDE; col++) {
                gsize place = crop * CROP_AREA + cb_folded_cell(CROP_SIDE, row, col);
                ((CbLight *)input)[place] = desk->cells[row * CROP_SIDE + col];
                desk->distances[place] =
                    zoom * distance_at(example, cb_framing_point(&framing, row, col));
            }
    }
}

/* 1 at no distance, falling smoothly to 0 at `reach`. */
static float bump(float distance, float reach)
{
    float left = 1 - distance * distance / (reach * reach);
    return left > 0 ? left * left : 0;
}

static double grade(guint part, const float *output, float *gradient, gpointer data)
{
    const float *distances = ((CbEncoderSchool *)data)->desks[part].distances;
    const float share = 1.0f / (CROPS_PER_PART * CROP_AREA);
    double loss = 0;
    for (gsize cell = 0; cell < CROPS_PER_PART * CROP_AREA;
         cell++, output += CB_FEATURE_COUNT, gradient += CB_FEATURE_COUNT) {
        float distance = distances[cell];
        if (isnan(distance)) {
            gradient[CB_FEATURE_ROAD] = gradient[CB_FEATURE_CURB] = 0;
            continue;
        }
        float road = CLAMP(0.5f + distance / EDGE_WIDTH, 0, 1), near = bump(distance, HEAVY_REACH);
        float wanted[] = {road, bump(distance, CURB_REACH)},
              weights[] = {1 + CURB_WEIGHT * near, 1 + CURB_WEIGHT * near};
        for (int i = 0; i < CB_FEATURE_COUNT; i++) {
            loss += share * weights[i] * cb_cross_entropy(output[i], wanted[i], &gradient[i]);
            gradient[i] *= share * weights[i];
        }
    }
    return loss;
}

CbEncoderSchool *cb_encoder_school_new(CbModel *model, const CbExamples *examples, Dice dice)
{
    CbEncoderSchool *self = g_new0(CbEncoderSchool, 1);
    self->model = model;
    self->examples = examples;
    self->lesson = cb_lesson_new(&cb_encoder_network, model->encoder,
                                 cb_folded_extent(CROPS_PER_PART, CROP_SIDE),
                                 (CbTeacher){prepare, grade, self});
    for (int part = 0; part < CB_LESSON_PARTS; part++)
        self->desks[part].dice = dice_fork(&dice);
    return self;
}

void cb_encoder_school_free(CbEncoderSchool *self)
{
    cb_lesson_free(self->lesson);
    g_free(self);
}

double cb_encoder_school_step(CbEncoderSchool *self, double pace, guint jobs)
{
    return cb_lesson_step(self->lesson, RATE * pace, DECAY, jobs);
}
