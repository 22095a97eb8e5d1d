#pragma once

#include "base/dice.h"
#include "geometry/point.h"

/* Red, green, blue and near infrared from 0 to 255. Paints leave the last to the sensor. */
typedef float Colour __attribute__((vector_size(16)));

/* What sets one tile apart from another. Lengths here and throughout are in pixels of 15 cm. */
typedef struct {
    gboolean urban;
    /* Shares, from 0 to 1. */
    double flat_roofs, tree_cover, bare_trees, parked_cars;
    double curviness, corner_radius;
    /* From the curb to the lots, and the strip of grass within that. */
    double roadside, verge;
    Colour asphalt, pavement, lawn, foliage, centre_line;

    /* The unit vector towards the sun, and a shadow's length for each pixel of height. */
    CbPoint sun;
    double shadow_length;
    /* The gain of each band in the sun and in the shade, and what the air adds to both. */
    Colour sunlight, skylight, haze;
    float blur, noise;
} Style;

/* Tiles alternate between leafy suburb and dense town. */
Style demo_style_choose(guint tile, Dice dice);

static inline Colour colour_scale(Colour colour, double factor)
{
    return colour * (float)factor;
}

static inline Colour colour_mix(Colour a, Colour b, double share)
{
    return a + colour_scale(b - a, share);
}

/* Changes the brightness by up to `amount`, and the hue by less. */
Colour demo_colour_vary(Colour colour, double amount, Dice *dice);
