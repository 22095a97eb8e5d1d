/* Region growing by smoothness. It grows over cells and not points, which gives the same regions
 * without a search for each point's neighbours. */
#include "cloud/plane.h"
#include "cloud/select.h"
#include "cloud/steps.h"

#define HEIGHT_SAMPLES 15
#define SMALLEST_REGION_M2 5
#define LARGEST_ROOF_M2 40
#define LOWEST_ROOF 0.7
#define MOST_SPARSENESS 4
/* Cells beside a curb have no normal of their own, and paint is often there. */
#define FRINGE_RINGS 2

typedef struct {
    CbSteps *steps;
    const CbGrid *grid;
    CbMoments *sums;
    CbHeightPlane *planes;
    /* First the cells that are smooth, then those that are road. */
    guint8 *kept;
} Surface;

/* Not the lowest points: the scanner may be on a bridge, and wet roads mirror. */
static float densest_height(const CbWorkPoint *points, guint count, float thickness)
{
    float heights[HEIGHT_SAMPLES], best = 0;
    guint samples = MIN(count, HEIGHT_SAMPLES), most = 0;
    for (guint i = 0; i < samples; i++)
        heights[i] = points[i * count / samples].z;
    for (guint i = 0; i < samples && 2 * most <= samples; i++) {
        guint near = 0;
        float sum = 0;
        for (guint j = 0; j < samples; j++) {
            gboolean is_near = fabsf(heights[j] - heights[i]) <= thickness;
            near += is_near;
            sum += is_near ? heights[j] : 0;
        }
        if (near > most || (near == most && heights[i] < best)) {
            most = near;
            best = sum / (float)near;
        }
    }
    return best;
}

static void sum_cell(Surface *surface, int cell)
{
    const CbGrid *grid = surface->grid;
    const CbWorkPoint *points = grid->points + grid->starts[cell];
    guint count = cb_grid_size_of(grid, cell);
    CbMoments sums = {0};
    surface->steps->ground[cell] =
        densest_height(points, count, 2 * (float)surface->steps->settings->surface_tolerance);
    for (guint i = 0; i < count; i++)
        if (cb_steps_is_ground(surface->steps, cell, &points[i]))
            cb_moments_add_point(&sums, &points[i]);
    surface->sums[cell] = sums;
}

static void fit_cell(Surface *surface, int cell)
{
    const CbGrid *grid = surface->grid;
    CbSteps *steps = surface->steps;
    CbGridWindow around = cb_grid_around(grid, cell, 1);
    CbMoments sums = {0};
    for (int row = around.south; row <= around.north; row++)
        for (int column = around.west; column <= around.east; column++)
            cb_moments_add(&sums, &surface->sums[row * grid->columns + column]);
    double width = 3 * grid->side;
    double sparseness = sqrt(steps->survey->density * width * width / MAX(sums.n, 1));
    steps->sparseness[cell] =
        steps->settings->plain ? 1 : (float)CLAMP(sparseness, 1, MOST_SPARSENESS);
    CbHeightPlane *plane = &surface->planes[cell];
    surface->kept[cell] = cb_moments_fit(&sums, width, plane) && cb_plane_is_drivable(*plane) &&
                          plane->roughness <= steps->settings->surface_tolerance / 2;
}

static double angle_between(CbHeightPlane a, CbHeightPlane b)
{
    CbXyz first = {a.dx, a.dy, 1}, second = {b.dx, b.dy, 1};
    double cosine =
        cb_xyz_dot(first, second) / sqrt(cb_xyz_dot(first, first) * cb_xyz_dot(second, second));
    return sqrt(2 * MAX(1 - cosine, 0));
}

static void join_neighbours(const Surface *surface, int cell, guint32 *regions)
{
    const CbGrid *grid = surface->grid;
    /* Normals from fewer points are less sure. */
    double limit =
        surface->steps->settings->smoothness * G_PI / 180 * surface->steps->sparseness[cell];
    CbGridWindow around = cb_grid_around(grid, cell, 1);
    for (int row = around.south; row <= around.north; row++) {
        for (int column = around.west; column <= around.east; column++) {
            int other = row * grid->columns + column;
            if (other < cell && surface->kept[other] &&
                angle_between(surface->planes[cell], surface->planes[other]) <= limit)
                cb_sets_join(regions, cell, other);
        }
    }
}

typedef struct {
    CbMoments sums;
    double area;
} Region;

/* Unless the method is plain, the largest region is not the only road: there may be a second
 * carriageway, or a corner that the partition cuts off. The roof of a vehicle is not one. */
static gboolean is_road(const Region *region, const Region *largest, gboolean plain)
{
    if (plain || region->area < SMALLEST_REGION_M2)
        return plain && region == largest;
    const CbMoments *sums = &region->sums;
    CbHeightPlane road;
    return region->area > LARGEST_ROOF_M2 || !cb_moments_fit(&largest->sums, 1, &road) ||
           (sums->z - road.dx * sums->x - road.dy * sums->y) / sums->n - road.z < LOWEST_ROOF;
}

static GArray *grow_regions(const Surface *surface, guint32 *numbers)
{
    int count = cb_grid_cell_count(surface->grid);
    g_autofree guint32 *sets = cb_sets_new(count);
    GArray *regions = g_array_new(FALSE, TRUE, sizeof(Region));
    for (int cell = 0; cell < count; cell++)
        if (surface->kept[cell])
            join_neighbours(surface, cell, sets);
    for (int cell = 0; cell < count; cell++) {
        if (!surface->kept[cell])
            continue;
        guint32 first = cb_sets_find(sets, cell);
        numbers[cell] = first == (guint32)cell ? regions->len : numbers[first];
        if (numbers[cell] == regions->len)
            g_array_set_size(regions, regions->len + 1);
        Region *region = &g_array_index(regions, Region, numbers[cell]);
        cb_moments_add(&region->sums, &surface->sums[cell]);
        region->area += surface->grid->side * surface->grid->side;
    }
    return regions;
}

static void keep_road(Surface *surface)
{
    g_autofree guint32 *numbers = g_new0(guint32, (guint)cb_grid_cell_count(surface->grid));
    g_autoptr(GArray) grown = grow_regions(surface, numbers);
    const Region *regions = (Region *)grown->data, *largest = regions;
    for (guint i = 0; i < grown->len; i++)
        largest = regions[i].sums.n > largest->sums.n ? &regions[i] : largest;
    for (int cell = 0; cell < cb_grid_cell_count(surface->grid); cell++)
        if (surface->kept[cell])
            surface->kept[cell] =
                is_road(&regions[numbers[cell]], largest, surface->steps->settings->plain);
}

/* The plane of the nearest road cell, or NULL. */
static const CbHeightPlane *road_plane(const Surface *surface, int cell)
{
    const CbGrid *grid = surface->grid;
    for (int rings = 0; rings <= FRINGE_RINGS; rings++) {
        CbGridWindow around = cb_grid_around(grid, cell, rings);
        for (int row = around.south; row <= around.north; row++)
            for (int column = around.west; column <= around.east; column++)
                if (surface->kept[row * grid->columns + column])
                    return &surface->planes[row * grid->columns + column];
    }
    return NULL;
}

static void mark_cell(Surface *surface, int cell)
{
    const CbHeightPlane *plane = road_plane(surface, cell);
    float tolerance = (float)surface->steps->settings->surface_tolerance;
    for (guint i = surface->grid->starts[cell]; plane && i < surface->grid->starts[cell + 1]; i++) {
        CbWorkPoint *point = &surface->grid->points[i];
        if (fabsf(point->z - plane->z - plane->dx * point->x - plane->dy * point->y) <= tolerance)
            point->stage = CB_STAGE_SURFACE;
    }
}

static void for_each_filled_cell(Surface *surface, void (*func)(Surface *surface, int cell))
{
    for (int cell = 0; cell < cb_grid_cell_count(surface->grid); cell++)
        if (cb_grid_size_of(surface->grid, cell))
            func(surface, cell);
}

void cb_find_surface(CbSteps *steps)
{
    int count = cb_grid_cell_count(steps->grid);
    g_autofree CbMoments *sums = g_new0(CbMoments, count);
    g_autofree CbHeightPlane *planes = g_new(CbHeightPlane, count);
    g_autofree guint8 *kept = g_new0(guint8, count);
    Surface surface = {steps, steps->grid, sums, planes, kept};
    for_each_filled_cell(&surface, sum_cell);
    for_each_filled_cell(&surface, fit_cell);
    keep_road(&surface);
    for_each_filled_cell(&surface, mark_cell);
}
