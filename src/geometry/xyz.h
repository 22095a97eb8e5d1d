#pragma once

#include <glib.h>
#include <math.h>

/* A place in a scan, in metres: x east, y north, z up. */
typedef struct {
    double x, y, z;
} CbXyz;

static inline CbXyz cb_xyz_add(CbXyz a, CbXyz b)
{
    return (CbXyz){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline CbXyz cb_xyz_sub(CbXyz a, CbXyz b)
{
    return (CbXyz){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline CbXyz cb_xyz_scale(CbXyz a, double factor)
{
    return (CbXyz){a.x * factor, a.y * factor, a.z * factor};
}

static inline double cb_xyz_dot(CbXyz a, CbXyz b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double cb_xyz_distance(CbXyz a, CbXyz b)
{
    CbXyz between = cb_xyz_sub(a, b);
    return sqrt(cb_xyz_dot(between, between));
}

/* Seen from above. */
static inline double cb_xyz_plan_distance(CbXyz a, CbXyz b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}
