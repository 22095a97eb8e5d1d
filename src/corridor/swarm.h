#pragma once

#include "geometry/xyz.h"

#include <gio/gio.h>

/* A point to draw, about its swarm's origin. What the tag means is up to the swarm's maker. */
typedef struct {
    float x, y, z;
    guint32 tag;
} CbDot;

/* Neighbouring dots in random order, so the first few stand for them all from afar. */
typedef struct {
    CbDot low, high;
    guint first, count;
} CbCell;

/* Millions of dots, arranged so that drawing them costs by the screen's size and not by their
 * number. */
typedef struct {
    CbXyz origin;
    GArray *dots, *cells;
    /* The usual distance between neighbours, seen from above. */
    double spacing;
} CbSwarm;

/* An array of this many CbDot, which are not yet set. */
GArray *cb_dots_new(guint count);

/* Takes the array of CbDot, and reorders it. If cancelled, the result is fit only to be freed. */
CbSwarm *cb_swarm_new(CbXyz origin, GArray *dots, GCancellable *cancellable);
void cb_swarm_free(CbSwarm *swarm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSwarm, cb_swarm_free)

static inline CbDot cb_dot_at(CbXyz place, CbXyz origin, guint32 tag)
{
    return (CbDot){place.x - origin.x, place.y - origin.y, place.z - origin.z, tag};
}

static inline CbXyz cb_swarm_place(const CbSwarm *swarm, CbDot dot)
{
    return cb_xyz_add(swarm->origin, (CbXyz){dot.x, dot.y, dot.z});
}

/* Appends about `count` places that are typical of the swarm to an array of CbXyz. */
void cb_swarm_sample(const CbSwarm *swarm, guint count, GArray *places);

/* The one of an array of CbXyz that is nearest in plan, or `place` itself if there is none. */
CbXyz cb_nearest_place(const GArray *places, CbXyz place);
