#pragma once

#include "geometry/xyz.h"
#include "render/view.h"

/* A parallel projection, so one scale bar holds for the whole picture. With no tilt it is a plan.
 * Panning changes only `spot`, which lets a picture be scrolled and not drawn again. */
typedef struct {
    /* A place, and where on the screen it is. */
    CbXyz pivot;
    CbSpot spot;
    /* Screen units to a metre. */
    double scale;
    /* The heading that points right, and the angle between the line of sight and the vertical. */
    double turn, tilt;
    /* Heights are multiplied by this. */
    double lift;
} CbViewpoint;

#define CB_MAX_TILT 1.5

/* The camera as a matrix, for projecting many places. */
typedef struct {
    CbXyz pivot;
    CbSpot spot;
    /* In screen units to a metre. */
    CbXyz right, down;
    /* In metres. */
    CbXyz nearer;
} CbMapping;

CbMapping cb_camera_mapping(const CbViewpoint *camera);

static inline CbSpot cb_mapping_spot(const CbMapping *mapping, CbXyz place)
{
    CbXyz offset = cb_xyz_sub(place, mapping->pivot);
    return (CbSpot){mapping->spot.x + cb_xyz_dot(offset, mapping->right),
                    mapping->spot.y + cb_xyz_dot(offset, mapping->down)};
}

/* The place at height `z` that is seen at a spot. */
CbXyz cb_camera_place(const CbViewpoint *camera, CbSpot spot, double z);

/* Changes the scale and leaves what is at `anchor` in place. */
CbViewpoint cb_camera_zoom(CbViewpoint camera, double factor, CbSpot anchor);

/* Keeps the angles, and shows all these places in a picture of this size. */
CbViewpoint cb_camera_frame(CbViewpoint camera, const CbXyz *places, guint count, CbSpot size);

/* The turn that lays the places' longest spread across the screen, with north not downwards. */
double cb_turn_along(const CbXyz *places, guint count);

static inline double cb_spot_distance(CbSpot a, CbSpot b)
{
    return hypot(a.x - b.x, a.y - b.y);
}
