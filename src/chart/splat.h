#pragma once

#include "chart/camera.h"
#include "corridor/swarm.h"

#include <cairo.h>

/* The top byte of a dot's colour says how it is drawn. Without one of these, it is not. */
#define CB_AS_DOT 0x01000000U
#define CB_AS_CROSS 0x02000000U

#define CB_MAX_SPLAT_LAYERS 4

typedef struct {
    const CbSwarm *swarm;
    /* A dot's colour is colours[tag >> shift & mask]. */
    const guint32 *colours;
    guint32 shift, mask;
    /* The side of a dot, in screen units. */
    double size;
    /* It hides what is up to this many metres nearer. */
    float precedence;
} CbSplatLayer;

typedef struct {
    CbSplatLayer layers[CB_MAX_SPLAT_LAYERS];
    guint count;
    /* Changes whenever a swarm or a colour does. */
    guint version;
} CbSplatScene;

/* A picture of swarms that is kept between frames. Start from zeroes. */
typedef struct {
    guint32 *pixels;
    float *depths;
    int width, height, density;
    CbViewpoint camera;
    guint version;
    gboolean rough;
} CbSplat;

void cb_splat_clear(CbSplat *splat);

/* Brings the picture up to date; after a pan, only at its edges. `density` is its pixels to a
 * screen unit. If `hurried`, a whole new picture is made from fewer dots and marked rough. */
void cb_splat_update(CbSplat *splat, const CbSplatScene *scene, const CbViewpoint *camera,
                     CbSize size, int density, gboolean hurried);

/* Paints the picture at the origin. */
void cb_splat_paint(const CbSplat *splat, cairo_t *cr);
