#include "highway/series.h"

#include "highway/section.h"

#define DATUM_METRES 1.4
/* The reach of the error that neighbours share. */
#define BLOCK_METRES 3.2
#define LEAST_WANDER 0.0012
#define MOST_WANDER 0.06
/* Errors that neighbours share are shared further than short differences can see: paint meanders,
 * and a scanner's position drifts. */
#define FURTHER 3.0
/* The median of a squared standard normal variable. */
#define MEDIAN_SQUARE 0.455
#define STENCIL 5

static guint first_from(CbSeries series, double station)
{
    guint low = 0, high = series.count;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (series.data[middle].station < station)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

CbSeries cb_series_between(CbSeries series, double from, double to)
{
    guint first = first_from(series, from), end = first_from(series, to);
    return end > first ? (CbSeries){series.data + first, end - first} : (CbSeries){series.data, 0};
}

static double rise_along(const CbChain *chain, guint index, double u, double *slope)
{
    const CbElement *element = &chain->elements[index];
    double start = element->mu0 - chain->elements[0].mu0;
    *slope = start + u * (element->kappa0 + u * element->psi / 2);
    return u * (start + u * (element->kappa0 / 2 + u * element->psi / 6));
}

CbUnrolled cb_unrolled_new(const CbChain *chain)
{
    CbUnrolled unrolled = {chain, g_new0(double, chain->count)};
    double slope;
    for (guint i = 1; i < chain->count; i++)
        unrolled.values[i] =
            unrolled.values[i - 1] + rise_along(chain, i - 1, chain->elements[i - 1].h, &slope);
    return unrolled;
}

void cb_unrolled_clear(CbUnrolled *unrolled)
{
    g_clear_pointer(&unrolled->values, g_free);
}

double cb_unrolled_at(const CbUnrolled *unrolled, double station, double *slope)
{
    const CbChain *chain = unrolled->chain;
    double within = CLAMP(station, 0, chain->length), there;
    guint index = cb_chain_element_at(chain, within);
    double value =
        unrolled->values[index] + rise_along(chain, index, within - chain->stations[index], &there);
    if (slope)
        *slope = there;
    return value + there * (station - within);
}

/* Averages the samples within each stretch of `metres`. */
static GArray *average(const GArray *samples, const CbUnrolled *reference, double metres)
{
    GArray *data = g_array_new(FALSE, FALSE, sizeof(CbDatum));
    const CbSample *all = (const CbSample *)samples->data;
    for (guint i = 0; i < samples->len;) {
        CbDatum sum = {0};
        for (double start = all[i].station; i < samples->len && all[i].station < start + metres;
             i++) {
            double weight = reference ? all[i].weight : all[i].height_weight;
            sum.station += weight * all[i].station;
            sum.value += weight * (reference ? all[i].offset : all[i].at.z);
            sum.weight += weight;
        }
        CbDatum datum = {sum.station / sum.weight, sum.value / sum.weight, sum.weight};
        datum.value += reference ? cb_unrolled_at(reference, datum.station, NULL) : 0;
        g_array_append_val(data, datum);
    }
    return data;
}

GArray *cb_series_new(const GArray *samples, const CbUnrolled *reference, double wander)
{
    GArray *data = average(samples, reference, DATUM_METRES);
    CbDatum *all = (CbDatum *)data->data;
    for (guint first = 0, end = 0; first < data->len; first = end) {
        double total = 0;
        for (; end < data->len && all[end].station < all[first].station + BLOCK_METRES; end++)
            total += all[end].weight;
        for (guint i = first; i < end; i++)
            all[i].weight /= 1 + wander * wander * total;
    }
    return data;
}

/* A fourth divided difference, which every element has none of, scaled to unit length. */
typedef struct {
    double square, variance;
} Roughness;

static Roughness roughness_at(const CbDatum *data)
{
    double sum = 0, norm = 0, variance = 0;
    for (guint i = 0; i < STENCIL; i++) {
        double factor = 1;
        for (guint j = 0; j < STENCIL; j++)
            factor /= j == i ? 1 : data[i].station - data[j].station;
        sum += factor * (data[i].value - data[0].value);
        norm += factor * factor;
        variance += factor * factor / data[i].weight;
    }
    return (Roughness){sum * sum / norm, variance / norm};
}

double cb_series_wander(const GArray *samples, const CbUnrolled *reference)
{
    g_autoptr(GArray) blocks = average(samples, reference, BLOCK_METRES);
    guint count = blocks->len - MIN(blocks->len, STENCIL - 1);
    /* The shared variance that would make each difference typical. */
    g_autofree double *needed = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        Roughness roughness = roughness_at(&g_array_index(blocks, CbDatum, i));
        needed[i] = roughness.square / MEDIAN_SQUARE - roughness.variance;
    }
    double variance = FURTHER * cb_quantile(needed, count, 0.5);
    return sqrt(CLAMP(variance, LEAST_WANDER * LEAST_WANDER, MOST_WANDER * MOST_WANDER));
}
