/* The centres of the empty discs that touch a point are its Voronoi cell, so a point is on the
 * alpha shape if its cell reaches as far as alpha. That takes only the neighbours within twice
 * alpha: no triangulation, and the same answer on both sides of a partition's border. */
#include "cloud/alpha.h"

#define MOST_CORNERS 64

/* Convex, and measured from the point. */
typedef struct {
    guint count;
    struct {
        double x, y;
    } corners[MOST_CORNERS];
    /* The square of the distance to the furthest corner. */
    double reach2;
} Cell;

/* Keeps the part of the cell that is nearer the point than the neighbour at (x, y). */
static void clip(const Cell *cell, double x, double y, Cell *clipped)
{
    double half = (x * x + y * y) / 2;
    guint count = 0;
    for (guint i = 0, last = cell->count - 1; i < cell->count && count + 2 <= MOST_CORNERS;
         last = i++) {
        double from = cell->corners[last].x * x + cell->corners[last].y * y - half;
        double to = cell->corners[i].x * x + cell->corners[i].y * y - half;
        if ((from > 0) != (to > 0)) {
            double share = from / (from - to);
            clipped->corners[count].x =
                cell->corners[last].x + share * (cell->corners[i].x - cell->corners[last].x);
            clipped->corners[count++].y =
                cell->corners[last].y + share * (cell->corners[i].y - cell->corners[last].y);
        }
        if (to <= 0)
            clipped->corners[count++] = cell->corners[i];
    }
    clipped->count = count;
    clipped->reach2 = 0;
    for (guint i = 0; i < count; i++)
        clipped->reach2 = MAX(clipped->reach2, clipped->corners[i].x * clipped->corners[i].x +
                                                   clipped->corners[i].y * clipped->corners[i].y);
}

/* Clips by the neighbours between two distances. Returns FALSE once the cell is smaller than alpha.
 */
static gboolean clip_ring(const CbGrid *grid, const CbWorkPoint *point, float inner, float outer,
                          float alpha, Cell **cell, Cell **spare)
{
    CbGridWindow near = cb_grid_near(grid, point, outer);
    for (int row = near.south; row <= near.north; row++) {
        CbPointRange range = cb_grid_range(grid, near, row);
        for (guint i = range.first; i < range.end; i++) {
            const CbWorkPoint *other = &grid->points[i];
            float distance2 = cb_work_distance2(point, other);
            if (distance2 > outer * outer || distance2 <= inner * inner ||
                other->cluster != point->cluster)
                continue;
            Cell *clipped = *spare;
            clip(*cell, other->x - point->x, other->y - point->y, clipped);
            *spare = *cell;
            *cell = clipped;
            if (clipped->reach2 < alpha * alpha)
                return FALSE;
        }
    }
    return TRUE;
}

gboolean cb_is_on_alpha_shape(const CbGrid *grid, const CbWorkPoint *point, float alpha)
{
    Cell cells[2], *cell = &cells[0], *spare = &cells[1];
    cell->count = 4;
    for (guint i = 0; i < 4; i++) {
        cell->corners[i].x = i == 1 || i == 2 ? 2 * alpha : -2 * alpha;
        cell->corners[i].y = i >= 2 ? 2 * alpha : -2 * alpha;
    }
    /* The nearest neighbours settle most points that are inside. */
    return clip_ring(grid, point, 0, alpha / 2, alpha, &cell, &spare) &&
           clip_ring(grid, point, alpha / 2, 2 * alpha, alpha, &cell, &spare);
}
