#include "geo/ground.h"

/* Each cell has three nodes a side, and a parabola through each three. */
#define CELLS 4
#define NODES (2 * CELLS + 1)

struct CbGround {
    CbSize frame;
    double nodes[NODES][NODES][3];
};

static void place_on_ellipsoid(const CbCrs *crs, CbMapPoint angles, double *position)
{
    double longitude = angles.x * crs->globe_unit_radians;
    double latitude = angles.y * crs->globe_unit_radians;
    double a = crs->equator_radius, b = crs->polar_radius;
    double root = hypot(a * cos(latitude), b * sin(latitude));
    position[0] = a * a / root * cos(latitude) * cos(longitude);
    position[1] = a * a / root * cos(latitude) * sin(longitude);
    position[2] = b * b / root * sin(latitude);
}

CbGround *cb_ground_new(const CbGeoref *georef, const CbGdal *gdal)
{
    const CbCrs *crs = cb_georef_crs(georef);
    CbGround ground = {cb_georef_frame(georef)};
    CbMapPoint points[NODES][NODES];
    for (int row = 0; row < NODES; row++)
        for (int col = 0; col < NODES; col++)
            points[row][col] =
                cb_georef_to_map(georef, (CbPoint){row * ground.frame.rows / (NODES - 1.0) - 0.5,
                                                   col * ground.frame.cols / (NODES - 1.0) - 0.5});
    if (crs->globe && !gdal->transform(crs->wkt, crs->globe, points[0], (gsize)NODES * NODES))
        return NULL;
    for (int i = 0; i < NODES * NODES; i++) {
        CbMapPoint point = points[i / NODES][i % NODES];
        double *position = ground.nodes[i / NODES][i % NODES];
        if (isnan(point.x))
            return NULL;
        position[0] = point.x * crs->unit_size;
        position[1] = point.y * crs->unit_size;
        if (crs->globe)
            place_on_ellipsoid(crs, point, position);
    }
    return g_atomic_rc_box_dup(sizeof ground, &ground);
}

/* Returns the first of the three nodes that the weights are for. */
static int weigh(double coordinate, int side, double *weights)
{
    double place = (coordinate + 0.5) / side * CELLS;
    int cell = (int)CLAMP(place, 0, CELLS - 1);
    double t = 2 * (place - cell) - 1;
    weights[0] = t * (t - 1) / 2;
    weights[1] = 1 - t * t;
    weights[2] = t * (t + 1) / 2;
    return 2 * cell;
}

static void add_position(const CbGround *ground, CbPoint point, double sign, double *sum)
{
    double down[3], across[3];
    int top = weigh(point.row, ground->frame.rows, down);
    int left = weigh(point.col, ground->frame.cols, across);
    for (int row = 0; row < 3; row++)
        for (int col = 0; col < 3; col++)
            for (int axis = 0; axis < 3; axis++)
                sum[axis] +=
                    sign * down[row] * across[col] *
                    (ground->nodes[top + row][left + col][axis] - ground->nodes[0][0][axis]);
}

/* The chord: over 10 km it is a millimetre short of the arc. */
double cb_ground_distance(const CbGround *ground, CbPoint a, CbPoint b)
{
    double chord[3] = {0};
    add_position(ground, a, 1, chord);
    add_position(ground, b, -1, chord);
    return sqrt(chord[0] * chord[0] + chord[1] * chord[1] + chord[2] * chord[2]);
}
