#pragma once

#include "cloud/cloud.h"

/* A point while its partition is worked on. */
typedef struct {
    /* From the partition's corner. */
    float x, y, z;
    float intensity;
    /* How much brighter than the road around it, in the road's standard deviations. */
    float excess;
    guint32 cluster : 26;
    guint32 stage : 4;
    /* A candidate with enough bright neighbours for a line of paint. One beam of a scanner that
     * reads too high leaves a streak, but with dark points from the other beams among its own. */
    guint32 is_solid : 1;
    /* Else it is from the margin that the partition borrows from its neighbours. */
    guint32 is_own : 1;
} CbWorkPoint;

/* Points sorted into square cells, row by row. */
typedef struct {
    CbWorkPoint *points;
    guint count;
    float west, south, side;
    int columns, rows;
    /* Cell c has the points from starts[c] up to starts[c + 1]. */
    guint32 *starts;
} CbGrid;

/* Copies one or more points. Cells line up with the zero of the coordinates that `corner` is in, so
 * neighbouring partitions have the same ones. */
CbGrid *cb_grid_new(const CbWorkPoint *points, guint count, CbXyz corner, double side);
void cb_grid_free(CbGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbGrid, cb_grid_free)

static inline int cb_grid_cell_count(const CbGrid *grid)
{
    return grid->columns * grid->rows;
}

static inline guint cb_grid_size_of(const CbGrid *grid, int cell)
{
    return grid->starts[cell + 1] - grid->starts[cell];
}

static inline int cb_grid_column(const CbGrid *grid, float x)
{
    int column = (int)((x - grid->west) / grid->side);
    return CLAMP(column, 0, grid->columns - 1);
}

static inline int cb_grid_row(const CbGrid *grid, float y)
{
    int row = (int)((y - grid->south) / grid->side);
    return CLAMP(row, 0, grid->rows - 1);
}

static inline int cb_grid_cell(const CbGrid *grid, const CbWorkPoint *point)
{
    return cb_grid_row(grid, point->y) * grid->columns + cb_grid_column(grid, point->x);
}

/* A rectangle of cells, with its last column and row. */
typedef struct {
    int west, east, south, north;
} CbGridWindow;

static inline CbGridWindow cb_grid_around(const CbGrid *grid, int cell, int rings)
{
    int column = cell % grid->columns, row = cell / grid->columns;
    return (CbGridWindow){MAX(column - rings, 0), MIN(column + rings, grid->columns - 1),
                          MAX(row - rings, 0), MIN(row + rings, grid->rows - 1)};
}

static inline CbGridWindow cb_grid_near(const CbGrid *grid, const CbWorkPoint *point, float radius)
{
    return (CbGridWindow){
        cb_grid_column(grid, point->x - radius), cb_grid_column(grid, point->x + radius),
        cb_grid_row(grid, point->y - radius), cb_grid_row(grid, point->y + radius)};
}

/* The points of one row of a rectangle, which lie together. */
typedef struct {
    guint32 first, end;
} CbPointRange;

static inline CbPointRange cb_grid_range(const CbGrid *grid, CbGridWindow cells, int row)
{
    return (CbPointRange){grid->starts[row * grid->columns + cells.west],
                          grid->starts[row * grid->columns + cells.east + 1]};
}

/* Seen from above, and squared. */
static inline float cb_work_distance2(const CbWorkPoint *a, const CbWorkPoint *b)
{
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}
