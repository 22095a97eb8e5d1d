#pragma once

#include "geometry/xyz.h"

/* Points sorted into square cells in plan. Memory follows the points, not the area they span. */
typedef struct CbCells CbCells;

/* The points must outlive it. Those that are not finite are left out. */
CbCells *cb_cells_new(const CbXyz *points, guint count, double side);
void cb_cells_free(CbCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbCells, cb_cells_free)

/* Fills `found` with the guint index of each point within `radius` in plan. */
void cb_cells_find(const CbCells *cells, CbXyz centre, double radius, GArray *found);
