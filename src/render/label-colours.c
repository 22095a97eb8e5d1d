#include "render/draw-label.h"

#define OPAQUE 0xFF000000
#define DIRECTION_ALPHA 0xA8000000
/* This much of a turn keeps the hues of any few instances far apart. */
#define GOLDEN_TURN 0.381966

static guint32 pack(double alpha, double red, double green, double blue)
{
    return (guint32)lrint(255 * alpha) << 24 | (guint32)lrint(255 * red) << 16 |
           (guint32)lrint(255 * green) << 8 | (guint32)lrint(255 * blue);
}

/* A wheel of about even brightness, so that no direction draws the eye more than another. */
static guint32 hue(double turns)
{
    double angle = 2 * G_PI * turns, third = 2 * G_PI / 3;
    return pack(0, 0.64 + 0.36 * cos(angle), 0.6 + 0.28 * cos(angle - third),
                0.62 + 0.38 * cos(angle + third));
}

/* From purple through red and yellow to white. */
static guint32 heat(double share, double alpha)
{
    double red = MIN(0.45 + 1.5 * share, 1), green = CLAMP(1.5 * share - 0.4, 0.08, 1);
    double blue = MAX(0.85 - 1.5 * share, 0.1) + MAX(3.5 * (share - 0.8), 0);
    return pack(MIN(alpha, 1), red, green, blue);
}

guint32 cb_heat_colour(double share, guint32 ground)
{
    guint32 hot = heat(share, 1), mixed = OPAQUE;
    double weight = MIN(4 * share, 1);
    for (int shift = 0; shift < 24; shift += 8)
        mixed |=
            (guint32)lrint(weight * (hot >> shift & 0xFF) + (1 - weight) * (ground >> shift & 0xFF))
            << shift;
    return mixed;
}

guint32 cb_label_colour(CbLabelKind kind, guint8 value)
{
    if (!value)
        return 0;
    double share = value / 255.0;
    switch (kind) {
    case CB_LABEL_DENSE:
        return heat(0.25 + 0.7 * share, 1);
    case CB_LABEL_INSTANCE:
        return OPAQUE | hue((value - 1) * GOLDEN_TURN);
    case CB_LABEL_ENDPOINT:
        return heat(share, 0.15 + 2 * share);
    case CB_LABEL_INVERSE_DISTANCE:
        /* It falls so fast that only its logarithm shows more than the line itself. */
        share = log(value) / log(255);
        return heat(share, 0.02 + 1.6 * pow(share, 1.6));
    case CB_LABEL_ORIENTATION:
        return OPAQUE | hue((value - 1.0) / CB_ORIENTATION_CLASSES);
    case CB_LABEL_DIRECTION:
        return DIRECTION_ALPHA | hue((value - 1) / 255.0);
    default:
        return OPAQUE | CB_COLOUR_SELECTED;
    }
}
