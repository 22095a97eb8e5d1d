#include "highway/cells.h"
#include "highway/fit.h"
#include "highway/section.h"

/* A point this near a curve is described by it, though it may still be an outlier. */
#define NEAR 1.0
/* No marking is wider or rougher than this allows, whatever lies around a badly placed curve. */
#define WIDEST_OFFSET 0.5
#define WIDEST_HEIGHT 0.3
#define SEARCH_STEP 2.0

static void claim_points(CbFit *fit, guint curve, const CbXyz *points, const CbCells *cells,
                         float *distances)
{
    const CbChain *chain = fit->curves[curve].chain;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    guint steps = 1 + (guint)(chain->length / SEARCH_STEP);
    double step = chain->length / steps;
    for (guint i = 0; i < steps; i++) {
        double station = (i + 0.5) * step;
        CbPose pose = cb_chain_pose(chain, station);
        CbXyz ahead = {cos(pose.heading), sin(pose.heading), 0};
        cb_cells_find(cells, pose.at, step / 2 + NEAR, found);
        for (guint j = 0; j < found->len; j++) {
            guint index = g_array_index(found, guint, j);
            double along = cb_xyz_dot(cb_xyz_sub(points[index], pose.at), ahead);
            if ((i > 0 && along < -0.6 * step) || (i + 1 < steps && along > 0.6 * step))
                continue;
            CbProjection seen = cb_chain_project_near(chain, points[index], station + along);
            if (seen.distance >= distances[index])
                continue;
            distances[index] = seen.distance;
            fit->points[index] =
                (CbPointFit){curve,       seen.offset,  seen.height,
                             seen.offset, seen.station, .outlier = fabs(seen.beyond) > 0.1};
        }
    }
}

static int by_station(gconstpointer a, gconstpointer b)
{
    double first = (*(CbPointFit *const *)a)->station, second = (*(CbPointFit *const *)b)->station;
    return (first > second) - (first < second);
}

CbScatter cb_scatter_of(const GPtrArray *near)
{
    g_autofree double *offsets = g_new(double, near->len), *heights = g_new(double, near->len);
    guint count = 0;
    for (guint i = 0; i < near->len; i++) {
        const CbPointFit *point = near->pdata[i];
        offsets[count] = point->offset;
        heights[count] = point->height;
        count += !point->outlier;
    }
    return cb_scatter_estimate(offsets, heights, count);
}

/* Neighbouring points that are further apart than this have a gap between them. */
static double longest_step(const double *stations, guint count)
{
    g_autofree double *steps = g_new(double, count);
    for (guint i = 1; i < count; i++)
        steps[i - 1] = stations[i] - stations[i - 1];
    return MAX(0.75, 2.5 * cb_quantile(steps, count ? count - 1 : 0, 0.6));
}

static void measure_coverage(CbCurve *curve, const double *stations, guint count)
{
    const CbChain *chain = curve->chain;
    double longest = longest_step(stations, count);
    for (guint i = 1; i < count; i++) {
        if (stations[i] - stations[i - 1] > longest)
            continue;
        for (guint j = cb_chain_element_at(chain, stations[i - 1]);
             j < chain->count && chain->stations[j] < stations[i]; j++) {
            double shared =
                MIN(stations[i], chain->stations[j + 1]) - MAX(stations[i - 1], chain->stations[j]);
            CbSupport *support = &curve->supports[j];
            if (shared > 0)
                support->coverage = fmin(1, support->coverage + shared / chain->elements[j].h);
        }
    }
}

static void measure_curve(CbCurve *curve, GPtrArray *near)
{
    CbScatter scatter = cb_scatter_of(near);
    curve->section = scatter.section;
    curve->width = scatter.width;
    memset(curve->supports, 0, curve->chain->count * sizeof(CbSupport));
    g_autofree double *stations = g_new(double, near->len);
    guint count = 0;
    for (guint i = 0; i < near->len; i++) {
        CbPointFit *point = near->pdata[i];
        point->residual = cb_scatter_residual(scatter, point->offset);
        point->outlier |= !cb_scatter_holds(scatter, point->offset, point->height);
        if (point->outlier)
            continue;
        CbSupport *support = &curve->supports[cb_chain_element_at(curve->chain, point->station)];
        support->points++;
        support->rms += point->residual * point->residual + point->height * point->height;
        stations[count++] = point->station;
    }
    for (guint i = 0; i < curve->chain->count; i++) {
        CbSupport *support = &curve->supports[i];
        support->rms = support->points ? sqrt(support->rms / support->points) : NAN;
    }
    measure_coverage(curve, stations, count);
    curve->support = cb_curve_support(curve, 0, curve->chain->count);
}

static void assign_points(CbFit *fit, CbFitInput input)
{
    fit->point_count = input.count;
    fit->points = g_new(CbPointFit, input.count);
    g_autofree float *distances = g_new(float, input.count);
    for (guint i = 0; i < input.count; i++) {
        fit->points[i] = (CbPointFit){.curve = CB_NO_CURVE, .outlier = true};
        distances[i] = NEAR;
    }
    g_autoptr(CbCells) cells = cb_cells_new(input.points, input.count, SEARCH_STEP);
    for (guint i = 0; i < fit->count; i++)
        claim_points(fit, i, input.points, cells, distances);
    for (guint i = 0; i < input.count; i++) {
        CbPointFit *point = &fit->points[i];
        point->excluded = input.excluded && input.excluded[i];
        point->outlier |= point->excluded || fabsf(point->offset) > WIDEST_OFFSET ||
                          fabsf(point->height) > WIDEST_HEIGHT;
    }
}

GPtrArray *cb_fit_assign(CbFit *fit, CbFitInput input)
{
    assign_points(fit, input);
    GPtrArray *near = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < fit->count; i++)
        g_ptr_array_add(near, g_ptr_array_new());
    for (guint i = 0; i < input.count; i++)
        if (fit->points[i].curve != CB_NO_CURVE)
            g_ptr_array_add(near->pdata[fit->points[i].curve], &fit->points[i]);
    for (guint i = 0; i < fit->count; i++)
        g_ptr_array_sort(near->pdata[i], by_station);
    return near;
}

CbFit *cb_fit_measure(const CbFit *fit, CbFitInput input)
{
    CbFit *result = cb_fit_copy(fit);
    g_autoptr(GPtrArray) near = cb_fit_assign(result, input);
    result->outlier_count = input.count;
    for (guint i = 0; i < result->count; i++) {
        measure_curve(&result->curves[i], near->pdata[i]);
        result->outlier_count -= result->curves[i].support.points;
    }
    return result;
}
