#include "highway/family.h"

#include "highway/section.h"
#include "highway/series.h"

#define WIDEST_OFFSET 25.0
#define HIGHEST_RISE 2.5
/* A spine is good only this near to its own samples; further off it may be wrong by LOOSE. */
#define ATTESTED 4.0
#define LOOSE 0.6
#define STRETCH_METRES 20.0
/* Paint that keeps this near to parallel is parallel, however well it is measured. */
#define TOLERANCE 0.003
/* A rare stretch may be out by this much, as where a ramp or an arrow touches the line. */
#define BLEMISH 0.025

double cb_length_beside(const CbChain *chain, double offset, double from, double to)
{
    double turn = cb_chain_pose(chain, to).heading - cb_chain_pose(chain, from).heading;
    return to - from - offset * turn;
}

static CbXyz shifted(CbXyz point, const CbChain *chain, double station, double offset)
{
    CbPose pose = cb_chain_pose(chain, CLAMP(station, 0, chain->length));
    pose.at = point;
    return cb_pose_beside(pose, offset);
}

GArray *cb_samples_shift(const GArray *samples, const CbChain *chain, double offset, double from,
                         double to)
{
    GArray *moved = g_array_new(FALSE, FALSE, sizeof(CbSample));
    for (guint i = 0; i < samples->len; i++) {
        CbSample sample = g_array_index(samples, CbSample, i);
        if (sample.station < from || sample.station > to)
            continue;
        sample.at = shifted(sample.at, chain, sample.station, offset);
        sample.station = cb_length_beside(chain, offset, from, sample.station);
        g_array_append_val(moved, sample);
    }
    return moved;
}

/* A trace's samples as the family's spine sees them, in the trace's order. */
static CbProjection *project_trace(const CbFamily *family, const CbTrace *trace)
{
    CbProjection *seen = g_new(CbProjection, trace->samples->len);
    for (guint i = 0; i < trace->samples->len; i++)
        seen[i] = cb_chain_project(family->spine, g_array_index(trace->samples, CbSample, i).at);
    return seen;
}

/* The family's sample nearest to a station. */
static const CbSample *sample_near(const CbFamily *family, double station)
{
    const CbSample *low = (const CbSample *)family->samples->data,
                   *high = low + family->samples->len - 1;
    while (high - low > 1) {
        const CbSample *middle = low + (high - low) / 2;
        *(middle->station < station ? &low : &high) = middle;
    }
    return station - low->station < high->station - station ? low : high;
}

/* The offsets of the trace where both are well known, as CbDatum by the trace's stations. */
static GArray *compare(const CbFamily *family, const CbTrace *trace, const CbProjection *seen)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(CbDatum));
    for (guint i = 0; i < trace->samples->len; i++) {
        const CbSample *own = &g_array_index(trace->samples, CbSample, i);
        const CbSample *other = sample_near(family, seen[i].station);
        double apart = fabs(other->station - seen[i].station);
        if (seen[i].beyond != 0 || apart > ATTESTED)
            continue;
        double guess = 0.002 * apart * apart;
        CbDatum datum = {own->station, seen[i].offset,
                         1 / (1 / own->weight + 1 / other->weight + guess * guess)};
        g_array_append_val(offsets, datum);
    }
    return offsets;
}

static CbDatum mean_of(CbSeries series)
{
    CbDatum sum = {0};
    for (guint i = 0; i < series.count; i++) {
        sum.value += series.data[i].weight * series.data[i].value;
        sum.weight += series.data[i].weight;
    }
    return (CbDatum){0, sum.value / sum.weight, sum.weight};
}

static gboolean is_constant(CbSeries offsets, double mean)
{
    double squares = 0;
    guint stretches = 0, blemishes = 0;
    for (guint i = 0; i < offsets.count; stretches++) {
        double start = offsets.data[i].station;
        CbSeries stretch = cb_series_between(offsets, start, start + STRETCH_METRES);
        CbDatum local = mean_of(stretch);
        double miss = local.value - mean,
               square = miss * miss / (1 / local.weight + TOLERANCE * TOLERANCE);
        if (square > 16 && fabs(miss) > BLEMISH)
            return FALSE;
        blemishes += square > 16;
        squares += square > 16 ? 1 : square;
        i += stretch.count;
    }
    return stretches >= 2 && 12 * blemishes <= stretches &&
           squares < stretches + 3 * sqrt(2.0 * stretches);
}

/* Two rings are parallel, but unless they start abreast, no one alignment runs along both. */
static gboolean keeps_order(const CbTrace *trace, const CbProjection *seen)
{
    const CbSample *own = (const CbSample *)trace->samples->data;
    for (guint i = 1; i < trace->samples->len; i++)
        if (fabs(seen[i].station - seen[i - 1].station) >
            4 * (own[i].station - own[i - 1].station) + 5)
            return FALSE;
    return TRUE;
}

static gboolean is_parallel(const CbFamily *family, const CbTrace *trace, const CbProjection *seen,
                            double *offset)
{
    g_autoptr(GArray) offsets = compare(family, trace, seen);
    if (4 * offsets->len < trace->samples->len || !keeps_order(trace, seen))
        return FALSE;
    *offset = mean_of(cb_series_of(offsets)).value;
    for (guint i = 0; i < trace->samples->len; i++)
        if (seen[i].beyond == 0 &&
            (fabs(seen[i].offset - *offset) > LOOSE || fabs(seen[i].height) > HIGHEST_RISE ||
             *offset * cb_chain_pose(family->spine, seen[i].station).curvature > 0.7))
            return FALSE;
    return is_constant(cb_series_of(offsets), *offset);
}

static void redraw_spine(CbFamily *family)
{
    cb_samples_sort(family->samples);
    cb_chain_unref(family->spine);
    family->spine = cb_samples_spine(family->samples);
}

/* Past the family's ends, a sample is moved by its own spine, and is placed by how far it lies
 * from the nearest sample that is not past them. */
static void adopt(CbFamily *family, const CbTrace *trace, const CbProjection *seen, double offset)
{
    const CbSample *own = (const CbSample *)trace->samples->data;
    guint first = 0, last = trace->samples->len - 1;
    while (seen[first].beyond != 0)
        first++;
    while (seen[last].beyond != 0)
        last--;
    double sense = seen[last].station > seen[first].station ? 1 : -1;
    for (guint i = 0; i < trace->samples->len; i++) {
        CbSample sample = own[i];
        guint anchor = CLAMP(i, first, last);
        if (anchor == i && seen[i].beyond != 0)
            continue;
        sample.at = anchor == i ? shifted(sample.at, family->spine, seen[i].station, -offset)
                                : shifted(sample.at, trace->spine, sample.station, -sense * offset);
        sample.at.z -= seen[anchor].height;
        sample.station = seen[anchor].station + sense * (own[i].station - own[anchor].station);
        g_array_append_val(family->samples, sample);
    }
    redraw_spine(family);
}

static gboolean lies_beside(const CbFamily *family, const CbTrace *trace)
{
    for (guint i = 1; i < 8; i += 2) {
        CbXyz probe = cb_chain_pose(trace->spine, trace->spine->length * i / 8).at;
        if (cb_chain_project(family->spine, probe).distance < WIDEST_OFFSET)
            return TRUE;
    }
    return FALSE;
}

static gboolean try_to_join(CbFamily *family, const CbTrace *trace, guint index)
{
    if (!lies_beside(family, trace))
        return FALSE;
    g_autofree CbProjection *seen = project_trace(family, trace);
    CbMember member = {index};
    if (!is_parallel(family, trace, seen, &member.offset))
        return FALSE;
    adopt(family, trace, seen, member.offset);
    g_array_append_val(family->members, member);
    return TRUE;
}

static void centre(CbFamily *family)
{
    CbMember *members = (CbMember *)family->members->data;
    double left = 0, right = 0;
    for (guint i = 0; i < family->members->len; i++) {
        left = MAX(left, members[i].offset);
        right = MIN(right, members[i].offset);
    }
    double middle = (left + right) / 2;
    for (guint i = 0; i < family->members->len; i++)
        members[i].offset -= middle;
    g_autoptr(GArray) before = family->samples;
    family->samples = cb_samples_shift(before, family->spine, middle, 0, family->spine->length);
    redraw_spine(family);
}

static void family_clear(gpointer data)
{
    CbFamily *family = data;
    g_array_unref(family->members);
    cb_chain_unref(family->spine);
    g_array_unref(family->samples);
}

GArray *cb_families_find(const GArray *traces, GCancellable *cancellable)
{
    GArray *families = g_array_new(FALSE, FALSE, sizeof(CbFamily));
    g_array_set_clear_func(families, family_clear);
    for (guint i = 0; i < traces->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const CbTrace *trace = &g_array_index(traces, CbTrace, i);
        gboolean joined = FALSE;
        for (guint j = 0; j < families->len && !joined; j++)
            joined = try_to_join(&g_array_index(families, CbFamily, j), trace, i);
        if (joined)
            continue;
        CbFamily family = {g_array_new(FALSE, FALSE, sizeof(CbMember)), cb_chain_ref(trace->spine),
                           g_array_copy(trace->samples)};
        g_array_append_vals(family.members, &(CbMember){i}, 1);
        g_array_append_val(families, family);
    }
    for (guint i = 0; i < families->len; i++)
        if (g_array_index(families, CbFamily, i).members->len > 1)
            centre(&g_array_index(families, CbFamily, i));
    return families;
}
