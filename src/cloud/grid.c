#include "cloud/grid.h"

static void cover(CbGrid *grid, const CbWorkPoint *points, CbXyz corner, double side)
{
    float west = points->x, east = west, south = points->y, north = south;
    for (guint i = 1; i < grid->count; i++) {
        west = MIN(west, points[i].x);
        east = MAX(east, points[i].x);
        south = MIN(south, points[i].y);
        north = MAX(north, points[i].y);
    }
    /* Points lie on whole millimetres, so this keeps them off the edges of cells. */
    const double shift = 0.0005;
    grid->west = (float)(floor((corner.x + west + shift) / side) * side - corner.x - shift);
    grid->south = (float)(floor((corner.y + south + shift) / side) * side - corner.y - shift);
    grid->side = (float)side;
    grid->columns = (int)((east - grid->west) / side) + 1;
    grid->rows = (int)((north - grid->south) / side) + 1;
}

CbGrid *cb_grid_new(const CbWorkPoint *points, guint count, CbXyz corner, double side)
{
    CbGrid *grid = g_new0(CbGrid, 1);
    grid->count = count;
    cover(grid, points, corner, side);
    int cell_count = cb_grid_cell_count(grid);
    grid->starts = g_new0(guint32, cell_count + 2);
    grid->points = g_new(CbWorkPoint, count);
    g_autofree int *cells = g_new(int, count);
    for (guint i = 0; i < count; i++) {
        cells[i] = cb_grid_cell(grid, &points[i]);
        grid->starts[cells[i] + 2]++;
    }
    for (int cell = 2; cell <= cell_count; cell++)
        grid->starts[cell] += grid->starts[cell - 1];
    for (guint i = 0; i < count; i++)
        grid->points[grid->starts[cells[i] + 1]++] = points[i];
    return grid;
}

void cb_grid_free(CbGrid *grid)
{
    g_free(grid->points);
    g_free(grid->starts);
    g_free(grid);
}
