#include "highway/spine.h"

#include <gsl/gsl_linalg.h>

/* Nodes lie a metre apart, and this many of them beyond each end. */
#define MARGIN 2
/* The weight of third differences, and that of a point whose own is not given. Their ratio is kept
 * in a range that smooths over 1.3 to 2.5 m. */
#define STIFFNESS 1.5e6
#define USUAL_WEIGHT 3e4
/* Holds the curve where too few points leave it free. */
#define TETHER 1e-9
#define BAND 4
#define NODES_PER_ELEMENT 2

typedef struct {
    guint count;
    CbXyz *nodes;
    /* The normal equations of the nodes' corrections, as GSL lays out a band. */
    double *matrix, *sides[3];
} Grid;

/* Asks that a weighted sum of the nodes from `first` on be `target`. The factors sum to 0 or 1. */
static void add_equation(Grid *grid, guint first, const double *factors, guint count, CbXyz target,
                         double weight)
{
    CbXyz miss = target;
    for (guint i = 0; i < count; i++)
        miss = cb_xyz_sub(miss, cb_xyz_scale(grid->nodes[first + i], factors[i]));
    for (guint i = 0; i < count; i++) {
        for (guint j = i; j < count; j++)
            grid->matrix[(gsize)(first + i) * BAND + j - i] += weight * factors[i] * factors[j];
        grid->sides[0][first + i] += weight * factors[i] * miss.x;
        grid->sides[1][first + i] += weight * factors[i] * miss.y;
        grid->sides[2][first + i] += weight * factors[i] * miss.z;
    }
}

static void solve(Grid *grid)
{
    gsl_matrix_view matrix = gsl_matrix_view_array(grid->matrix, grid->count, BAND);
    gsl_linalg_ldlt_band_decomp(&matrix.matrix);
    for (guint axis = 0; axis < 3; axis++) {
        gsl_vector_view side = gsl_vector_view_array(grid->sides[axis], grid->count);
        gsl_linalg_ldlt_band_svx(&matrix.matrix, &side.vector);
    }
    for (guint i = 0; i < grid->count; i++)
        grid->nodes[i] = cb_xyz_add(
            grid->nodes[i], (CbXyz){grid->sides[0][i], grid->sides[1][i], grid->sides[2][i]});
}

static void lay_on_polyline(Grid *grid, const CbXyz *points, const double *places, guint count)
{
    for (guint i = 0, at = 0; i < grid->count; i++) {
        while (at + 2 < count && places[at + 1] < i)
            at++;
        double share = (i - places[at]) / MAX(places[at + 1] - places[at], 1e-3);
        CbXyz step = cb_xyz_scale(cb_xyz_sub(points[at + 1], points[at]), CLAMP(share, 0, 1));
        grid->nodes[i] = cb_xyz_add(cb_xyz_sub(points[at], points[0]), step);
    }
}

/* Nodes about the first point. `places` are the points' rising positions among the nodes. */
static CbXyz *smooth(const CbXyz *points, const double *weights, const double *places, guint count,
                     guint nodes)
{
    g_autofree double *numbers = g_new0(double, (gsize)nodes *(BAND + 3));
    Grid grid = {nodes, g_new0(CbXyz, nodes), numbers};
    for (guint axis = 0; axis < 3; axis++)
        grid.sides[axis] = numbers + (gsize)nodes * (BAND + axis);
    lay_on_polyline(&grid, points, places, count);
    double total = 0;
    for (guint i = 0; weights && i < count; i++)
        total += weights[i];
    double stiffness = CLAMP(STIFFNESS / (weights ? total / count : USUAL_WEIGHT), 5, 250);
    for (guint i = 0; i < count; i++) {
        guint middle = CLAMP((guint)lrint(places[i]), 1, nodes - 2);
        double t = places[i] - middle, factors[] = {t * (t - 1) / 2, 1 - t * t, t * (t + 1) / 2};
        add_equation(&grid, middle - 1, factors, 3, cb_xyz_sub(points[i], points[0]),
                     weights ? weights[i] * count / total : 1);
    }
    for (guint i = 0; i < nodes; i++) {
        grid.matrix[(gsize)i * BAND] += TETHER;
        if (i + 3 < nodes)
            add_equation(&grid, i, (double[]){-1, 3, -3, 1}, 4, (CbXyz){0}, stiffness);
        /* A little tension keeps a dash's noise from swinging the curve wide in the next gap. */
        if (i + 2 < nodes)
            add_equation(&grid, i, (double[]){1, -2, 1}, 3, (CbXyz){0}, stiffness * 1e-3);
    }
    solve(&grid);
    return grid.nodes;
}

/* Moves the places to their lengths along the curve, which chords understate across gaps. */
static void space_by_length(double *places, guint count, const CbXyz *nodes, guint node_count)
{
    double length = 0, start = 0, previous = MARGIN;
    for (guint i = 0, node = 0; i < count; i++) {
        for (; node + 2 < node_count && node + 1 <= places[i]; node++)
            length += cb_xyz_plan_distance(nodes[node], nodes[node + 1]);
        double here =
            length + (places[i] - node) * cb_xyz_plan_distance(nodes[node], nodes[node + 1]);
        start = i ? start : here;
        previous = places[i] = MAX(previous, MARGIN + here - start);
    }
}

static double heading_at(const CbXyz *nodes, guint count, guint index)
{
    guint middle = CLAMP(index, 1, count - 2);
    CbXyz ahead = cb_xyz_sub(nodes[middle + 1], nodes[middle]);
    CbXyz behind = cb_xyz_sub(nodes[middle], nodes[middle - 1]);
    double t = (double)index - middle;
    return atan2((0.5 + t) * ahead.y + (0.5 - t) * behind.y,
                 (0.5 + t) * ahead.x + (0.5 - t) * behind.x);
}

/* The spiral between two places and headings, by the series for small angles. */
static CbElement spiral_between(CbXyz from, CbXyz to, double heading, double next_heading)
{
    double chord = MAX(cb_xyz_plan_distance(from, to), 1e-3);
    double bearing = atan2(to.y - from.y, to.x - from.x);
    double a = remainder(heading - bearing, 2 * G_PI),
           b = remainder(next_heading - bearing, 2 * G_PI);
    double h = chord * (1 + (2 * a * a - a * b + 2 * b * b) / 30);
    return (CbElement){h,
                       from.x,
                       from.y,
                       from.z,
                       heading,
                       (to.z - from.z) / h,
                       0,
                       -(4 * a + 2 * b) / h,
                       6 * (a + b) / (h * h)};
}

static CbChain *chain_through(const CbXyz *nodes, guint count, CbXyz origin)
{
    guint element_count = (count - 1) / NODES_PER_ELEMENT;
    g_autofree CbElement *elements = g_new(CbElement, element_count);
    double heading = heading_at(nodes, count, 0);
    for (guint i = 0; i < element_count; i++) {
        guint from = i * NODES_PER_ELEMENT, to = from + NODES_PER_ELEMENT;
        CbElement *element = &elements[i];
        *element = spiral_between(cb_xyz_add(origin, nodes[from]), cb_xyz_add(origin, nodes[to]),
                                  heading, heading_at(nodes, count, to));
        heading += element->h * (element->kappa0 + element->psi * element->h / 2);
    }
    return cb_chain_new(elements, element_count);
}

static guint nodes_needed(double last_place)
{
    return 1 + NODES_PER_ELEMENT * (guint)ceil((last_place + MARGIN) / NODES_PER_ELEMENT);
}

CbChain *cb_spine_new(const CbXyz *points, const double *weights, guint count)
{
    g_assert(count >= 2);
    g_autofree double *places = g_new(double, count);
    places[0] = MARGIN;
    for (guint i = 1; i < count; i++)
        places[i] = places[i - 1] + cb_xyz_plan_distance(points[i - 1], points[i]);
    guint node_count = nodes_needed(places[count - 1]);
    g_autofree CbXyz *rough = smooth(points, weights, places, count, node_count);
    space_by_length(places, count, rough, node_count);
    node_count = nodes_needed(places[count - 1]);
    g_autofree CbXyz *nodes = smooth(points, weights, places, count, node_count);
    return chain_through(nodes, node_count, points[0]);
}
