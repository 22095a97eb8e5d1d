#pragma once

#include <glib.h>

/* Colours are 0xRRGGBB. Truth and predictions follow the Topo-boundary paper. */
#define CB_COLOUR_TRUTH 0x00E5FF
#define CB_COLOUR_PREDICTION 0xFF7F0E
#define CB_COLOUR_PREDICTED_VERTEX 0xFFE600
#define CB_COLOUR_SELECTED 0xFFFFFF
#define CB_COLOUR_OUTLINE 0x101418
#define CB_COLOUR_BACKDROP 0x26282B
#define CB_COLOUR_NO_IMAGE 0x3A3D42
#define CB_COLOUR_JOIN 0x57E389
#define CB_COLOUR_DELETE 0xFF4B4B
#define CB_COLOUR_PROBLEM 0xFF3D7F
#define CB_COLOUR_NOTE 0xF6F5F4
#define CB_COLOUR_RIGHT 0x4CD137
#define CB_COLOUR_DOUBTFUL 0xFFD43B
#define CB_COLOUR_WRONG 0xFF4B4B
#define CB_COLOUR_SPURIOUS 0xC4C7CC
#define CB_COLOUR_FOUND_PATH 0xE879FF
#define CB_COLOUR_LABEL 0xFF8AD0
#define CB_COLOUR_ICURB 0xB9A4FF

typedef enum {
    CB_SHAPE_DISC,
    CB_SHAPE_DIAMOND,
    CB_SHAPE_TRIANGLE,
    CB_SHAPE_CROSS,
    CB_SHAPE_SQUARE,
    CB_SHAPE_SALTIRE,
} CbShape;

/* Runs differ in the shape of their marks as well as in colour. */
static inline guint32 cb_run_colour(guint run)
{
    static const guint32 colours[] = {CB_COLOUR_PREDICTION,
                                      0xE066FF,
                                      0x8FF04A,
                                      0xFF4B4B,
                                      0x6C8CFF,
                                      0xF9E04B,
                                      0xFFB3C7,
                                      0x2EC27E,
                                      0xC9A27A};
    return colours[run % G_N_ELEMENTS(colours)];
}

static inline CbShape cb_run_shape(guint run)
{
    return run % (CB_SHAPE_SQUARE + 1);
}
