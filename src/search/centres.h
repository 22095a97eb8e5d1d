#pragma once

#include "highway/cells.h"
#include "highway/fit.h"

#define CB_NO_CENTRE (-1)
/* Centres on one marking are at least this far apart, and each stands for as much either way. */
#define CB_CENTRE_SPACING 0.5
/* How far to the side of a centre, or above it, a place still belongs to its marking. */
#define CB_CENTRE_REACH 0.3

/* The points, averaged into short pieces of centre line. Among hull points themselves the best
 * curve would be one edge of a marking. Points that lie on no line give no centre. */
typedef struct {
    guint count;
    CbXyz *places;
    /* A unit vector in plan, either way along the marking, with the grade as z. */
    CbXyz *directions;
    CbCells *cells;

    /*< private >*/
    guint *first_neighbours;
    GArray *neighbours, *found;
} CbCentres;

/* The order of the points does not matter. */
CbCentres *cb_centres_new(CbFitInput input);
void cb_centres_free(CbCentres *centres);

/* A place as seen from a centre: x along its direction, y to the left and z above. */
static inline CbXyz cb_centre_view(CbXyz centre, CbXyz direction, CbXyz place)
{
    CbXyz to = cb_xyz_sub(place, centre);
    double along = to.x * direction.x + to.y * direction.y;
    return (CbXyz){along, to.y * direction.x - to.x * direction.y, to.z - along * direction.z};
}

/* The nearest centre, if the place is on its marking, and the squared distance from its line.
 * `hint` is the answer for a place within CB_CENTRE_SPACING, or CB_NO_CENTRE. */
int cb_centres_match(CbCentres *centres, CbXyz place, int hint, double *squared_distance);
