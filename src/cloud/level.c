/* Intensity fades with range and differs between pavements, so each point is compared with the
 * ground around it. Fields here have a value for each cell, or NaN. */
#include "cloud/select.h"
#include "cloud/steps.h"

#define CELL_SAMPLES 21
/* In metres. The window is over twice as wide as a double line, and narrower than a lane. */
#define MEDIAN_REACH 0.75
#define MOST_RINGS 8
#define SAME_LEVEL 0.35F
#define DEVIATIONS_PER_MAD 1.4826F
/* Even where the scanner has no noise, a fifth brighter is not paint. */
#define LEAST_RELATIVE_NOISE 0.1F

/* The median intensity of each cell's ground, or with `levels`, the median distance from those. */
static float *cell_medians(const CbSteps *steps, const float *levels)
{
    const CbGrid *grid = steps->grid;
    float *field = g_new0(float, cb_grid_cell_count(grid));
    for (int cell = 0; cell < cb_grid_cell_count(grid); cell++) {
        guint size = cb_grid_size_of(grid, cell), samples = MIN(size, CELL_SAMPLES), count = 0;
        float values[CELL_SAMPLES];
        for (guint i = 0; i < samples; i++) {
            const CbWorkPoint *point = &grid->points[grid->starts[cell] + i * size / samples];
            if (cb_steps_is_ground(steps, cell, point))
                values[count++] =
                    levels ? fabsf(point->intensity - levels[cell]) : point->intensity;
        }
        field[cell] = count ? cb_float_quantile(values, count, 0.5) : NAN;
    }
    return field;
}

/* Over the cells at about the same height, which leaves out vehicles and walls. Of an even number
 * it takes the brighter, or a cloud that ends near the scanner gets a false line. */
static float *median_along(const CbSteps *steps, const float *field, gboolean along_rows)
{
    const CbGrid *grid = steps->grid;
    float *result = g_new0(float, cb_grid_cell_count(grid));
    int rings = (int)CLAMP(round(MEDIAN_REACH / grid->side), 1, MOST_RINGS);
    int stride = along_rows ? 1 : grid->columns, length = along_rows ? grid->columns : grid->rows;
    for (int cell = 0; cell < cb_grid_cell_count(grid); cell++) {
        result[cell] = NAN;
        if (!cb_grid_size_of(grid, cell))
            continue;
        float values[2 * MOST_RINGS + 1];
        guint count = 0;
        int place = along_rows ? cell % grid->columns : cell / grid->columns;
        for (int step = MAX(-rings, -place); step <= MIN(rings, length - 1 - place); step++) {
            int other = cell + step * stride;
            values[count] = field[other];
            count += !isnan(field[other]) &&
                     fabsf(steps->ground[other] - steps->ground[cell]) < SAME_LEVEL;
        }
        if (count)
            result[cell] = cb_float_quantile(values, count, 0.5);
    }
    return result;
}

/* A median takes out lines and leaves steps, such as a verge or a concrete lane, where they are. */
static float *typical(const CbSteps *steps, const float *levels)
{
    g_autofree float *medians = cell_medians(steps, levels);
    g_autofree float *across = median_along(steps, medians, TRUE);
    return median_along(steps, across, FALSE);
}

/* A cell that a step runs through is judged by the step's bright side. */
static int brightest_around(const CbGrid *grid, const float *levels, int cell)
{
    CbGridWindow around = cb_grid_around(grid, cell, 1);
    for (int row = around.south; row <= around.north; row++)
        for (int column = around.west; column <= around.east; column++)
            if (levels[row * grid->columns + column] > levels[cell])
                cell = row * grid->columns + column;
    return cell;
}

void cb_level_intensity(CbSteps *steps)
{
    const CbGrid *grid = steps->grid;
    g_autofree float *levels = typical(steps, NULL);
    g_autofree float *spreads = typical(steps, levels);
    for (int cell = 0; cell < cb_grid_cell_count(grid); cell++) {
        if (isnan(levels[cell]))
            continue;
        int judge = brightest_around(grid, levels, cell);
        float level = levels[judge];
        float least =
            MAX(LEAST_RELATIVE_NOISE * (level - steps->least_intensity), steps->intensity_step);
        float scale = 1 / MAX(DEVIATIONS_PER_MAD * spreads[judge], least);
        for (guint i = grid->starts[cell]; i < grid->starts[cell + 1]; i++)
            grid->points[i].excess = (grid->points[i].intensity - level) * scale;
    }
}
