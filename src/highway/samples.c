#include "highway/samples.h"

#include "highway/spine.h"

static int by_station(gconstpointer first, gconstpointer second)
{
    const CbSample *a = first, *b = second;
    return (a->station > b->station) - (a->station < b->station);
}

void cb_samples_sort(GArray *samples)
{
    g_array_sort(samples, by_station);
}

static void place(CbSample *sample, CbProjection seen)
{
    sample->station = seen.station + seen.beyond;
    sample->offset = seen.offset;
}

void cb_samples_locate(GArray *samples, const CbChain *chain)
{
    /* Stations drift apart along two curves, so each sample starts from the drift of the last. */
    double drift = 0;
    for (guint i = 0; i < samples->len; i++) {
        CbSample *sample = &g_array_index(samples, CbSample, i);
        double before = sample->station;
        place(sample, cb_chain_project_near(chain, sample->at, before + drift));
        drift = sample->station - before;
    }
    cb_samples_sort(samples);
}

void cb_samples_locate_afresh(GArray *samples, const CbChain *chain)
{
    for (guint i = 0; i < samples->len; i++) {
        CbSample *sample = &g_array_index(samples, CbSample, i);
        place(sample, cb_chain_project(chain, sample->at));
    }
    cb_samples_sort(samples);
}

CbChain *cb_samples_spine(GArray *samples)
{
    g_autofree CbXyz *points = g_new(CbXyz, samples->len);
    g_autofree double *weights = g_new(double, samples->len);
    double start = g_array_index(samples, CbSample, 0).station;
    for (guint i = 0; i < samples->len; i++) {
        CbSample *sample = &g_array_index(samples, CbSample, i);
        points[i] = sample->at;
        weights[i] = sample->weight;
        sample->station -= start;
    }
    CbChain *spine = cb_spine_new(points, weights, samples->len);
    cb_samples_locate(samples, spine);
    return spine;
}
