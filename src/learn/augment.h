#pragma once

#include "learn/examples.h"

/* Which square of an example is seen: the pixel at the centre of its first cell, and the way to the
 * next cell down and across. */
typedef struct {
    int side;
    CbPoint origin, down, across;
} CbFraming;

static inline CbPoint cb_framing_point(const CbFraming *framing, int row, int col)
{
    return cb_point_add(framing->origin, cb_point_add(cb_point_scale(framing->down, row),
                                                      cb_point_scale(framing->across, col)));
}

/* At any angle, mirrored or not, at 0.7 to 1.4 times the scale, and mostly with a line in it. */
CbFraming cb_framing_random(const CbExample *example, int side, Dice *dice);

/* Fills the square's cells, row after row, with the encoder's input as another camera might give it
 * on another day: with other shadows, trees, haze, focus, noise, colour and contrast. */
void cb_augment(const CbExample *example, const CbFraming *framing, gboolean infrared, Dice *dice,
                CbLight *cells);
