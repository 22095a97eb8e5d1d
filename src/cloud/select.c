#include "cloud/select.h"

#include <math.h>

#define OTSU_BINS 256

/* Moves the values below the pivot to the front, without a branch to mispredict. */
static guint gather_below(float *values, guint count, float pivot)
{
    guint below = 0;
    for (guint i = 0; i < count; i++) {
        float value = values[i];
        values[i] = values[below];
        values[below] = value;
        below += value < pivot;
    }
    return below;
}

float cb_float_quantile(float *values, guint count, double share)
{
    guint rank = MIN((guint)(share * count), count - 1);
    while (count > 1) {
        float pivot = values[count / 2];
        guint below = gather_below(values, count, pivot);
        if (rank < below) {
            count = below;
            continue;
        }
        if (!below && rank < (below = gather_below(values, count, nextafterf(pivot, INFINITY))))
            return pivot;
        /* Only NaN and infinity come to this. */
        if (!below)
            return pivot;
        values += below;
        count -= below;
        rank -= below;
    }
    return values[0];
}

float cb_otsu_threshold(const float *values, guint count)
{
    double low = INFINITY, high = -INFINITY, bins[OTSU_BINS] = {0}, sums[OTSU_BINS] = {0},
           total = 0;
    for (guint i = 0; i < count; i++) {
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    if (!(high > low) || !isfinite(high - low))
        return INFINITY;
    double width = (high - low) / OTSU_BINS;
    for (guint i = 0; i < count; i++) {
        int bin = MIN((int)((values[i] - low) / width), OTSU_BINS - 1);
        bins[bin]++;
        sums[bin] += values[i];
        total += values[i];
    }
    double below = 0, sum = 0, best = -1;
    int first = 0, last = 0;
    for (int bin = 0; bin < OTSU_BINS - 1; bin++) {
        below += bins[bin];
        sum += sums[bin];
        double gap = sum / below - (total - sum) / (count - below);
        double between = below * (count - below) * gap * gap;
        first = between > best ? bin : first;
        last = between >= best ? bin : last;
        best = MAX(best, between);
    }
    return (float)(low + width * ((first + last) / 2.0 + 1));
}

guint32 *cb_sets_new(guint count)
{
    guint32 *parents = g_new(guint32, count);
    for (guint i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}
