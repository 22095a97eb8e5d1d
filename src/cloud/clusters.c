#include "cloud/alpha.h"
#include "cloud/select.h"
#include "cloud/steps.h"

#define FEWEST_POINTS 6
#define LEAST_EVIDENCE 4
#define SMALLEST_CELL 0.1
#define DROPPED ((1U << 26) - 1)

typedef struct {
    guint count, solid_count;
    /* A point adds 1 if it has twice the contrast asked for, and nothing if it barely has it. */
    float evidence;
    float west, east, south, north;
} Extent;

/* The candidates in a grid of their own, each with its place in the partition as its cluster. */
static CbGrid *gather(const CbSteps *steps)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(CbWorkPoint));
    for (guint i = 0; i < steps->grid->count; i++) {
        CbWorkPoint point = steps->grid->points[i];
        point.cluster = i;
        if (point.stage == CB_STAGE_CANDIDATE)
            g_array_append_val(found, point);
    }
    double side = MAX(steps->settings->cluster_distance, SMALLEST_CELL);
    return found->len ? cb_grid_new((CbWorkPoint *)found->data, found->len, (CbXyz){0}, side)
                      : NULL;
}

static float widened(const CbSteps *steps, const CbWorkPoint *point, double length)
{
    return (float)length * steps->sparseness[cb_grid_cell(steps->grid, point)];
}

static guint32 *link_neighbours(const CbSteps *steps, const CbGrid *grid)
{
    guint32 *sets = cb_sets_new(grid->count);
    for (guint i = 0; i < grid->count; i++) {
        const CbWorkPoint *point = &grid->points[i];
        float distance = widened(steps, point, steps->settings->cluster_distance);
        CbGridWindow near = cb_grid_near(grid, point, distance);
        for (int row = near.south; row <= near.north; row++) {
            CbPointRange range = cb_grid_range(grid, near, row);
            for (guint j = range.first; j < MIN(range.end, i); j++)
                if (sets[j] != sets[i] &&
                    cb_work_distance2(point, &grid->points[j]) <= distance * distance)
                    cb_sets_join(sets, i, j);
        }
    }
    return sets;
}

static void extend(Extent *extent, const CbWorkPoint *point, float contrast)
{
    if (!extent->count++)
        *extent = (Extent){1, 0, 0, point->x, point->x, point->y, point->y};
    extent->solid_count += point->is_solid;
    extent->evidence += CLAMP(point->excess / contrast - 1, 0, 1);
    extent->west = MIN(extent->west, point->x);
    extent->east = MAX(extent->east, point->x);
    extent->south = MIN(extent->south, point->y);
    extent->north = MAX(extent->north, point->y);
}

static gboolean is_marking(const CbHullSettings *settings, Extent extent)
{
    return extent.solid_count >= MAX(FEWEST_POINTS, extent.count / 3) &&
           (settings->plain || extent.evidence >= MAX(LEAST_EVIDENCE, extent.count / 4.0)) &&
           hypotf(extent.east - extent.west, extent.north - extent.south) >=
               settings->shortest_marking;
}

static guint number_clusters(const CbSteps *steps, CbGrid *grid)
{
    g_autofree guint32 *sets = link_neighbours(steps, grid);
    g_autofree Extent *extents = g_new0(Extent, grid->count);
    for (guint i = 0; i < grid->count; i++)
        extend(&extents[cb_sets_find(sets, i)], &grid->points[i], (float)steps->settings->contrast);
    guint count = 0;
    for (guint i = 0; i < grid->count; i++) {
        guint32 first = cb_sets_find(sets, i);
        if (first != i)
            grid->points[i].cluster = grid->points[first].cluster;
        else
            grid->points[i].cluster = is_marking(steps->settings, extents[i]) ? count++ : DROPPED;
    }
    return count;
}

guint cb_outline_clusters(CbSteps *steps)
{
    g_autoptr(CbGrid) grid = gather(steps);
    if (!grid)
        return 0;
    g_autofree guint32 *places = g_new0(guint32, grid->count);
    for (guint i = 0; i < grid->count; i++)
        places[i] = grid->points[i].cluster;
    guint count = number_clusters(steps, grid);
    for (guint i = 0; i < grid->count; i++) {
        const CbWorkPoint *point = &grid->points[i];
        if (point->cluster == DROPPED)
            continue;
        float alpha = widened(steps, point, steps->settings->alpha);
        CbWorkPoint *original = &steps->grid->points[places[i]];
        original->cluster = point->cluster;
        original->stage =
            cb_is_on_alpha_shape(grid, point, alpha) ? CB_STAGE_HULL : CB_STAGE_CLUSTER;
    }
    return count;
}
