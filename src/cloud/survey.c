#include "cloud/part.h"
#include "cloud/plane.h"
#include "cloud/select.h"

#define SAMPLED_BLOCKS 64
/* So that a place where the vehicle stood still does not speak for the whole cloud. */
#define HEAVIEST_BLOCK 20000
#define POINTS_PER_CELL 24
#define MOST_CELLS_ACROSS 4
#define PROBES 4
/* Nine in ten places on a square grid lie this many spacings from a point, or nearer. */
#define GRID_GAP 0.56

/* A cell that may be ground. */
typedef struct {
    float roughness, density;
    /* From places in it to their nearest points. */
    float gaps[PROBES];
} Sample;

static float gap_at(const CbGrid *grid, int cell, guint probe)
{
    /* A sequence that fills the square evenly and falls in step with no scan pattern. */
    double turn = cell * PROBES + probe + grid->count;
    int row = cell / grid->columns;
    CbWorkPoint place = {
        grid->west + grid->side * (float)(cell % grid->columns + fmod(turn * 0.7548776662, 1)),
        grid->south + grid->side * (float)(row + fmod(turn * 0.5698402910, 1))};
    CbGridWindow near = cb_grid_near(grid, &place, grid->side / 2);
    float nearest = grid->side * grid->side;
    for (row = near.south; row <= near.north; row++) {
        CbPointRange range = cb_grid_range(grid, near, row);
        for (guint i = range.first; i < range.end; i++)
            nearest = MIN(nearest, cb_work_distance2(&place, &grid->points[i]));
    }
    return sqrtf(nearest);
}

static void sample_block(const CbCloudPart *part, GArray *samples)
{
    int across = (int)sqrt((double)part->count / POINTS_PER_CELL);
    double side = CB_BLOCK_SIDE / CLAMP(across, 1, MOST_CELLS_ACROSS);
    g_autoptr(CbGrid) grid = cb_grid_new(part->points, part->count, (CbXyz){0}, side);
    for (int cell = 0; cell < cb_grid_cell_count(grid); cell++) {
        CbMoments sums = {0};
        CbHeightPlane plane;
        for (guint i = grid->starts[cell]; i < grid->starts[cell + 1]; i++)
            cb_moments_add_point(&sums, &grid->points[i]);
        if (!cb_moments_fit(&sums, side, &plane) || !cb_plane_is_drivable(plane))
            continue;
        Sample sample = {plane.roughness, (float)(sums.n / (side * side))};
        for (guint probe = 0; probe < PROBES; probe++)
            sample.gaps[probe] = gap_at(grid, cell, probe);
        g_array_append_val(samples, sample);
    }
}

static CbCloudSurvey conclude(const Sample *samples, guint count)
{
    g_autofree float *values = g_new(float, count);
    g_autofree float *gaps = g_new(float, (gsize)count *PROBES);
    for (guint i = 0; i < count; i++)
        values[i] = samples[i].roughness;
    /* The smoothest quarter is road. Whatever is not much rougher is too. */
    float limit = 2 * cb_float_quantile(values, count, 0.25) + 0.001F;
    g_autofree float *densities = g_new(float, count);
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        if (samples[i].roughness > limit)
            continue;
        memcpy(gaps + (gsize)kept * PROBES, samples[i].gaps, sizeof samples[i].gaps);
        densities[kept] = samples[i].density;
        values[kept++] = samples[i].roughness;
    }
    return (CbCloudSurvey){cb_float_quantile(gaps, kept * PROBES, 0.9) / GRID_GAP,
                           cb_float_quantile(values, kept, 0.5),
                           cb_float_quantile(densities, kept, 0.5)};
}

static guint weight_of(const CbBlock *block)
{
    return MIN(block->count, HEAVIEST_BLOCK);
}

gboolean cb_cloud_survey(const CbCloud *cloud, CbCloudSurvey *survey, GError **error)
{
    double total = 0, passed = 0;
    for (guint i = 0; i < cloud->blocks->len; i++)
        total += weight_of(cloud->blocks->pdata[i]);
    double step = total / SAMPLED_BLOCKS, next = step / 2;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    for (guint i = 0; i < cloud->blocks->len; i++) {
        if ((passed += weight_of(cloud->blocks->pdata[i])) < next)
            continue;
        next += step * (floor((passed - next) / step) + 1);
        g_auto(CbCloudPart) part = {0};
        if (!cb_part_read_block(&part, cloud, cloud->blocks->pdata[i], error))
            return FALSE;
        sample_block(&part, samples);
    }
    /* With no ground to measure, values that are of the right size for a mobile scan. */
    *survey = samples->len ? conclude((Sample *)samples->data, samples->len)
                           : (CbCloudSurvey){0.1, 0.01, 100};
    return TRUE;
}
