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
#define FOOT_HEIGHT 0.4F
#define SOLID_SHARE 0.7F

/* Sums over a point's neighbours on the surface. */
typedef struct {
    float radius;
    float count, sum, squares;
    float bright_count, bright_excess;
    /* Of the neighbours just above the surface. */
    float raised_count;
} Neighbourhood;

static void add_neighbour(Neighbourhood *around, const CbWorkPoint *point, const CbWorkPoint *other,
                          const CbHullSettings *settings)
{
    if (other->stage < CB_STAGE_SURFACE) {
        around->raised_count += other->z > point->z && other->z < point->z + FOOT_HEIGHT;
        return;
    }
    float contrast = (float)settings->contrast;
    float value = settings->plain ? other->intensity - point->intensity
                                  : CLAMP(other->excess, 0, EXCESS_CAP * contrast);
    around->count++;
    around->sum += value;
    around->squares += value * value;
    around->bright_count += other->excess > contrast;
    around->bright_excess += other->excess > contrast ? other->excess : 0;
}

static Neighbourhood measure(const CbSteps *steps, const CbWorkPoint *point)
{
    const CbGrid *grid = steps->grid;
    float radius =
        (float)steps->settings->variance_radius * steps->sparseness[cb_grid_cell(grid, point)];
    Neighbourhood around = {radius};
    CbGridWindow near = cb_grid_near(grid, point, radius);
    for (int row = near.south; row <= near.north; row++) {
        CbPointRange range = cb_grid_range(grid, near, row);
        for (guint i = range.first; i < range.end; i++)
            if (cb_work_distance2(point, &grid->points[i]) <= radius * radius)
                add_neighbour(&around, point, &grid->points[i], steps->settings);
    }
    return around;
}

/* The share of the neighbourhood that the narrowest line covers, seen from the line's edge. */
static float share_on_paint(const Neighbourhood *around)
{
    return MIN(0.5F, 2 * NARROWEST_LINE / ((float)G_PI * around->radius));
}

/* The plain variance is about the neighbours' mean, and is high along both sides of an edge. Ours
 * is about the road's level, and counts only what is brighter, so it is high on the paint. */
static float variance_of(const Neighbourhood *around, gboolean plain)
{
    float mean = around->sum / around->count, square = around->squares / around->count;
    float gain = MAX(1, USUAL_SHARE / share_on_paint(around));
    float variance = plain ? square - mean * mean : BARE_VARIANCE + (square - BARE_VARIANCE) * gain;
    return MAX(variance, 0);
}

/* Paint ends where it is half as bright. The foot of a curb, a barrier or a wheel is not paint. */
static gboolean is_paint(const Neighbourhood *around, const CbWorkPoint *point)
{
    return 2 * point->excess * around->bright_count > around->bright_excess &&
           around->raised_count < around->bright_count;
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
        Neighbourhood around = measure(steps, &grid->points[i]);
        float variance = variance_of(&around, plain);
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
        if (variance_of(&around, plain) > threshold && (plain || is_paint(&around, point)))
            point->stage = CB_STAGE_CANDIDATE;
        point->is_solid =
            plain || around.bright_count >= SOLID_SHARE * share_on_paint(&around) * around.count;
    }
}
