#pragma once

#include "cloud/grid.h"

/* Sums from which a plane is fitted. They add up over cells. */
typedef struct {
    double n, x, y, z, xx, xy, yy, xz, yz, zz;
} CbMoments;

/* The height is z + dx x + dy y. */
typedef struct {
    float z, dx, dy;
    /* The points' standard deviation about it. */
    float roughness;
} CbHeightPlane;

static inline void cb_moments_add_point(CbMoments *sums, const CbWorkPoint *point)
{
    double x = point->x, y = point->y, z = point->z;
    *sums = (CbMoments){sums->n + 1,      sums->x + x,      sums->y + y,      sums->z + z,
                        sums->xx + x * x, sums->xy + x * y, sums->yy + y * y, sums->xz + x * z,
                        sums->yz + y * z, sums->zz + z * z};
}

static inline void cb_moments_add(CbMoments *sums, const CbMoments *more)
{
    *sums = (CbMoments){sums->n + more->n,   sums->x + more->x,   sums->y + more->y,
                        sums->z + more->z,   sums->xx + more->xx, sums->xy + more->xy,
                        sums->yy + more->yy, sums->xz + more->xz, sums->yz + more->yz,
                        sums->zz + more->zz};
}

/* Fails if the points are too few, or lie in a strip much narrower than `width`. */
static inline gboolean cb_moments_fit(const CbMoments *sums, double width, CbHeightPlane *plane)
{
    double n = sums->n;
    if (n < 6)
        return FALSE;
    double x = sums->x / n, y = sums->y / n, z = sums->z / n;
    double xx = sums->xx / n - x * x, xy = sums->xy / n - x * y, yy = sums->yy / n - y * y;
    double xz = sums->xz / n - x * z, yz = sums->yz / n - y * z, zz = sums->zz / n - z * z;
    double determinant = xx * yy - xy * xy;
    if (determinant <= 1e-4 * pow(width, 4))
        return FALSE;
    double dx = (xz * yy - yz * xy) / determinant, dy = (yz * xx - xz * xy) / determinant;
    double variance = (zz - dx * xz - dy * yz) * n / (n - 3);
    *plane = (CbHeightPlane){(float)(z - dx * x - dy * y), (float)dx, (float)dy,
                             (float)sqrt(MAX(variance, 0))};
    return TRUE;
}

/* No road is steeper than one in three. */
static inline gboolean cb_plane_is_drivable(CbHeightPlane plane)
{
    return plane.dx * plane.dx + plane.dy * plane.dy < 1.0F / 9;
}
