/* Otsu's threshold on the local variance of intensity. */
#include "cloud/select.h"
#include "cloud/steps.h"

#define OTSU_SAMPLES 4000
/* In units of the contrast setting. Without a cap, new paint would set a threshold that worn paint
 * cannot reach. */
#define EXCESS_CAP 2.25F
#define LEAST_EXCESS 0.75F
#define NARROWEST_LINE 0.1F
/* What Gaussian noise alone gives. */
#define BARE_VARIANCE 0.5F
/* In a sparse cloud a line covers less than this of a neighbourhood, which is made up for. */
#define USUAL_SHARE 0.35F
#define SOLID_SHARE 0.7F

typedef struct {
    float variance;
    /* The mean excess of the neighbours that are bright. */
    float paint;
    gboolean is_solid;
} Neighbourhood;

/* The plain variance is about the neighbours' mean, and is high along both sides of an edge. Ours
 * is about the road's level, and counts only what is brighter, so it is high on the paint. */
static Neighbourhood measure(const CbSteps *steps, const CbWorkPoint *point)
{
    const CbGrid *grid = steps->grid;
    gboolean plain = steps->settings->plain;
    float radius =
        (float)steps->settings->variance_radius * steps->sparseness[cb_grid_cell(grid, point)];
    float contrast = (float)steps->settings->contrast;
    float count = 0, sum = 0, squares = 0, bright_count = 0, bright_sum = 0;
    CbGridWindow near = cb_grid_near(grid, point, radius);
    for (int row = near.south; row <= near.north; row++) {
        CbPointRange range = cb_grid_range(grid, near, row);
        for (guint i = range.first; i < range.end; i++) {
            const CbWorkPoint *other = &grid->points[i];
            if (cb_work_distance2(point, other) > radius * radius ||
                other->stage < CB_STAGE_SURFACE)
                continue;
            float value = plain ? other->intensity - point->intensity
                                : CLAMP(other->excess, 0, EXCESS_CAP * contrast);
            count++;
            sum += value;
            squares += value * value;
            bright_count += other->excess > contrast;
            bright_sum += other->excess > contrast ? other->excess : 0;
        }
    }
    /* The share of the disc that the narrowest line covers, seen from the line's edge. */
    float on_paint = MIN(0.5F, 2 * NARROWEST_LINE / ((float)G_PI * radius));
    float variance = squares / count;
    if (plain)
        variance -= sum * sum / (count * count);
    else
        variance = BARE_VARIANCE + (variance - BARE_VARIANCE) * MAX(1, USUAL_SHARE / on_paint);
    return (Neighbourhood){MAX(variance, 0), bright_sum / MAX(bright_count, 1),
                           bright_count >= SOLID_SHARE * on_paint * count};
}

/* Where there is no paint Otsu's method splits the noise, so the contrast is a floor. */
static float choose_threshold(const CbSteps *steps)
{
    const CbGrid *grid = steps->grid;
    gboolean plain = steps->settings->plain;
    float samples[OTSU_SAMPLES];
    guint count = 0;
    for (guint i = 0; i < grid->count; i += grid->count / OTSU_SAMPLES + 1) {
        if (grid->points[i].stage < CB_STAGE_SURFACE)
            continue;
        float variance = measure(steps, &grid->points[i]).variance;
        samples[count++] = plain ? variance : sqrtf(variance);
    }
    float threshold = cb_otsu_threshold(samples, count);
    if (plain)
        return threshold;
    threshold = MAX(isinf(threshold) ? 0 : threshold, (float)steps->settings->contrast);
    return threshold * threshold;
}

void cb_find_candidates(CbSteps *steps)
{
    gboolean plain = steps->settings->plain;
    float threshold = choose_threshold(steps);
    float least = LEAST_EXCESS * (float)steps->settings->contrast;
    for (guint i = 0; i < steps->grid->count; i++) {
        CbWorkPoint *point = &steps->grid->points[i];
        if (point->stage < CB_STAGE_SURFACE || !(plain || point->excess > least))
            continue;
        Neighbourhood around = measure(steps, point);
        /* The paint's edge is where it is half as bright. */
        if (around.variance > threshold && (plain || point->excess > around.paint / 2))
            point->stage = CB_STAGE_CANDIDATE;
        point->is_solid = plain || around.is_solid;
    }
}
