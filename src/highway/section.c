#include "highway/section.h"

#include <gsl/gsl_statistics_double.h>

/* Exact data would otherwise make outliers of rounding errors. */
#define LEAST_NOISE 0.002
#define OUTLIER_SIGMAS 4.0
#define MEDIAN_TO_SIGMA 1.4826
#define BINS 64

double cb_quantile(double *values, guint count, double share)
{
    return count ? gsl_stats_select(values, 1, count, MIN(count - 1, (guint)(share * count))) : 0;
}

static double size_quantile(const double *values, guint count, double share)
{
    g_autofree double *sizes = g_new(double, count);
    for (guint i = 0; i < count; i++)
        sizes[i] = fabs(values[i]);
    return cb_quantile(sizes, count, share);
}

/* Counts of points by their distance from the centre, up to `reach`. */
typedef struct {
    double counts[BINS], reach, total;
} Histogram;

static double density(CbScatter scatter, double offset)
{
    double half = scatter.width / 2, unit = G_SQRT2 * scatter.noise;
    double inner = (offset - half) / unit, outer = (offset + half) / unit;
    if (scatter.section == CB_SECTION_FILLED)
        return (erf(outer) - erf(inner)) / scatter.width;
    return (exp(-inner * inner) + exp(-outer * outer)) / (unit * sqrt(G_PI));
}

static double likelihood(const Histogram *histogram, CbScatter scatter)
{
    const double strays = 0.02;
    double sum = 0;
    for (guint i = 0; i < BINS; i++)
        if (histogram->counts[i] > 0)
            sum += histogram->counts[i] *
                   log((1 - strays) * density(scatter, (i + 0.5) * histogram->reach / BINS) +
                       strays / histogram->reach);
    return sum;
}

/* A compass search on the width and the noise. Returns the log likelihood. */
static double climb(const Histogram *histogram, CbScatter *scatter)
{
    double best = likelihood(histogram, *scatter), least = MAX(LEAST_NOISE, histogram->reach / 100);
    double step = 1.3;
    for (guint round = 0; round < 60 && step > 1.004; round++) {
        gboolean moved = FALSE;
        for (guint way = 0; way < 4; way++) {
            CbScatter tried = *scatter;
            *(way < 2 ? &tried.width : &tried.noise) *= way % 2 ? step : 1 / step;
            tried.noise = MAX(tried.noise, least);
            double value = likelihood(histogram, tried);
            if (value > best) {
                best = value;
                *scatter = tried;
                moved = TRUE;
            }
        }
        step = moved ? step : sqrt(step);
    }
    return best;
}

CbScatter cb_scatter_estimate(const double *offsets, const double *heights, guint count)
{
    double median = MAX(size_quantile(offsets, count, 0.5), LEAST_NOISE);
    double height_noise = MAX(MEDIAN_TO_SIGMA * size_quantile(heights, count, 0.5), LEAST_NOISE);
    Histogram histogram = {.reach = 5 * median};
    for (guint i = 0; i < count; i++)
        if (fabs(offsets[i]) < histogram.reach) {
            histogram.counts[MIN(BINS - 1, (int)(fabs(offsets[i]) / histogram.reach * BINS))]++;
            histogram.total++;
        }
    CbScatter best = {CB_SECTION_CENTRE, 0, MEDIAN_TO_SIGMA * median, height_noise};
    /* A width must earn its place, and by more than a slightly flat-topped error would give it. */
    double most = climb(&histogram, &best) + 4 + 0.004 * histogram.total;
    CbScatter others[] = {{CB_SECTION_FILLED, 4 * median, median / 3, height_noise},
                          {CB_SECTION_EDGES, 2 * median, median / 3, height_noise}};
    for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
        double value = climb(&histogram, &others[i]);
        if (value > most) {
            most = value;
            best = others[i];
        }
    }
    return best;
}

double cb_scatter_residual(CbScatter scatter, double offset)
{
    return scatter.section == CB_SECTION_EDGES ? offset - copysign(scatter.width / 2, offset)
                                               : offset;
}

double cb_scatter_reach(CbScatter scatter)
{
    return scatter.width / 2 + OUTLIER_SIGMAS * scatter.noise;
}

gboolean cb_scatter_holds(CbScatter scatter, double offset, double height)
{
    return fabs(offset) <= cb_scatter_reach(scatter) &&
           fabs(height) <= OUTLIER_SIGMAS * scatter.height_noise + 0.01;
}
