#include "highway/double-line.h"
#include "highway/paths.h"
#include "highway/samples.h"
#include "highway/section.h"
#include "highway/spine.h"

#define SAMPLE_METRES 1.0
#define FEWEST_SAMPLES 5
/* A little more than the tracker bridges. */
#define LONGEST_GAP 65.0
/* Points this near the spine should be the marking's. If most are not, they are a heap of strays.
 */
#define CORRIDOR 0.4
/* The spine may be this far off, whatever the noise. */
#define SLACK 0.03

static int by_coordinates(const void *first, const void *second)
{
    const CbXyz *a = first, *b = second;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->z > b->z) - (a->z < b->z);
}

/* Sorted, with no point twice: a copy is no further evidence. */
static GArray *usable_points(CbFitInput input)
{
    GArray *usable = g_array_sized_new(FALSE, FALSE, sizeof(CbXyz), input.count);
    for (guint i = 0; i < input.count; i++) {
        CbXyz point = input.points[i];
        if (!(input.excluded && input.excluded[i]) && cb_xyz_dot(point, point) < 1e20)
            g_array_append_val(usable, point);
    }
    g_array_sort(usable, by_coordinates);
    CbXyz *points = (CbXyz *)usable->data;
    guint kept = 0;
    for (guint i = 0; i < usable->len; i++)
        if (!kept || by_coordinates(&points[kept - 1], &points[i]))
            points[kept++] = points[i];
    return g_array_set_size(usable, kept);
}

/* The points of one marking, by station, and how they scatter. */
typedef struct {
    const CbChain *spine;
    CbPointFit **points;
    guint count;
    CbScatter scatter;
    /* Whether the edges are far enough apart to tell which a point is on. */
    gboolean by_edge;
} Strip;

static double residual_of(const Strip *strip, const CbPointFit *point)
{
    return strip->by_edge ? cb_scatter_residual(strip->scatter, point->offset) : point->offset;
}

static gboolean belongs(const Strip *strip, const CbPointFit *point)
{
    CbScatter scatter = strip->scatter;
    double reach = strip->by_edge ? 3 * scatter.noise : cb_scatter_reach(scatter);
    return fabs(residual_of(strip, point)) <= MAX(reach, strip->by_edge ? SLACK : 2 * SLACK) &&
           fabsf(point->height) <= MAX(3.5 * scatter.height_noise, 2 * SLACK);
}

static double point_variance(const Strip *strip)
{
    CbScatter scatter = strip->scatter;
    double across = scatter.width * scatter.width / (scatter.section == CB_SECTION_EDGES ? 4 : 12);
    return scatter.noise * scatter.noise + (strip->by_edge ? 0 : across);
}

typedef struct {
    guint count, near;
    double first, last, stations, residuals, heights;
} Bin;

/* Sums the points from `*next` on that lie within a sample's length. */
static Bin fill_bin(const Strip *strip, guint *next)
{
    Bin bin = {0};
    for (double start = strip->points[*next]->station;
         *next < strip->count && strip->points[*next]->station < start + SAMPLE_METRES; ++*next) {
        const CbPointFit *point = strip->points[*next];
        bin.near += fabsf(point->offset) < CORRIDOR && fabsf(point->height) < CORRIDOR;
        if (!belongs(strip, point))
            continue;
        bin.first = bin.count++ ? bin.first : point->station;
        bin.last = point->station;
        bin.stations += point->station;
        bin.residuals += residual_of(strip, point);
        bin.heights += point->height;
    }
    return bin;
}

static CbSample sample_from(const Strip *strip, const Bin *bin)
{
    double noise = strip->scatter.height_noise;
    CbSample sample = {.weight = bin->count / point_variance(strip),
                       .height_weight = bin->count / (noise * noise),
                       .station = bin->stations / bin->count};
    sample.at =
        cb_pose_beside(cb_chain_pose(strip->spine, sample.station), bin->residuals / bin->count);
    sample.at.z += bin->heights / bin->count;
    return sample;
}

static GArray *fill_bins(const Strip *strip)
{
    GArray *bins = g_array_new(FALSE, FALSE, sizeof(Bin));
    for (guint next = 0; next < strip->count;) {
        Bin bin = fill_bin(strip, &next);
        if (2 * bin.count > bin.near)
            g_array_append_val(bins, bin);
    }
    return bins;
}

/* A stray point or two in a gap may lie on the spine by chance, as the spine is a guess there. */
static gboolean is_speck(const GArray *bins, guint index)
{
    const Bin *all = (const Bin *)bins->data;
    guint most = 0;
    for (guint i = index - MIN(index, 4); i < MIN(bins->len, index + 5); i++)
        most = MAX(most, all[i].count);
    gboolean touches = (index > 0 && all[index].first - all[index - 1].last < 0.3) ||
                       (index + 1 < bins->len && all[index + 1].first - all[index].last < 0.3);
    return all[index].count <= 2 && 6 * all[index].count < most && !touches;
}

/* Where another line merges with this one, its points come on top and pull the centre aside. */
static gboolean is_shared(const GArray *bins, guint index)
{
    const Bin *all = (const Bin *)bins->data;
    /* Dashes differ in density for reasons of their own. */
    if (index < 3 || index + 3 >= bins->len ||
        all[index + 3].first - all[index - 3].first > 9 * SAMPLE_METRES)
        return FALSE;
    guint lesser = 0, full = 0;
    for (guint i = index - MIN(index, 20); i < MIN(bins->len, index + 21); i++) {
        /* The end of a dash has few points because it is short. */
        if (all[i].last - all[i].first < 0.8 * SAMPLE_METRES)
            continue;
        full++;
        lesser += 1.4 * all[i].near + 2 < all[index].near;
    }
    return full >= 10 && lesser > 0.7 * full;
}

/* Whether a ring has come round to its first samples again. */
static gboolean laps(const GArray *samples, CbSample sample)
{
    const guint opening = 8;
    for (guint i = 0; samples->len > 3 * opening && i < opening; i++)
        if (cb_xyz_distance(g_array_index(samples, CbSample, i).at, sample.at) <
            0.6 * SAMPLE_METRES)
            return TRUE;
    return FALSE;
}

static void take_samples(CbTrace *trace, GPtrArray *points)
{
    Strip strip = {trace->spine, (CbPointFit **)points->pdata, points->len, cb_scatter_of(points)};
    strip.by_edge =
        strip.scatter.section == CB_SECTION_EDGES && strip.scatter.width > 4 * strip.scatter.noise;
    g_autoptr(GArray) bins = fill_bins(&strip);
    g_array_set_size(trace->samples, 0);
    for (guint i = 0; i < bins->len; i++) {
        const Bin *bin = &g_array_index(bins, Bin, i);
        if (is_speck(bins, i) || is_shared(bins, i))
            continue;
        CbSample sample = sample_from(&strip, bin);
        if (laps(trace->samples, sample))
            break;
        if (!trace->samples->len)
            trace->ends[0] = cb_chain_pose(trace->spine, bin->first).at;
        trace->ends[1] = cb_chain_pose(trace->spine, bin->last).at;

        g_array_append_val(trace->samples, sample);
    }
}

static CbFit *fit_of_spines(const GArray *traces)
{
    g_autofree CbChain **spines = g_new(CbChain *, traces->len);
    for (guint i = 0; i < traces->len; i++)
        spines[i] = g_array_index(traces, CbTrace, i).spine;
    return cb_fit_new(NULL, spines, traces->len);
}

static CbTrace trace_along(CbChain *spine)
{
    return (CbTrace){spine, g_array_new(FALSE, FALSE, sizeof(CbSample))};
}

static gboolean split_double_lines(GArray *traces, const GPtrArray *near)
{
    for (guint i = near->len; i-- > 0;) {
        CbChain *spines[2];
        if (!cb_double_line_split(g_array_index(traces, CbTrace, i).spine, near->pdata[i], spines))
            continue;
        g_array_remove_index(traces, i);
        g_array_insert_vals(traces, i, (CbTrace[]){trace_along(spines[0]), trace_along(spines[1])},
                            2);
    }
    return traces->len > near->len;
}

/* Moves what follows each gap that is too long to bridge into a trace of its own, at the end. */
static void part_at_gaps(GArray *traces, guint index)
{
    GArray *samples = g_array_index(traces, CbTrace, index).samples;
    for (guint i = samples->len; i-- > 1;) {
        const CbSample *after = &g_array_index(samples, CbSample, i);
        if (after->station - after[-1].station < LONGEST_GAP)
            continue;
        CbTrace *whole = &g_array_index(traces, CbTrace, index);
        CbTrace rest = trace_along(cb_chain_ref(whole->spine));
        rest.ends[0] = after->at;
        rest.ends[1] = whole->ends[1];
        whole->ends[1] = after[-1].at;
        g_array_append_vals(rest.samples, after, samples->len - i);
        g_array_set_size(samples, i);
        g_array_append_val(traces, rest);
    }
}

/* Samples each marking about its spine, and draws the spine again through the samples. */
static void resample(GArray *traces, CbFitInput input, gboolean may_split)
{
    g_autoptr(CbFit) fit = fit_of_spines(traces);
    g_autoptr(GPtrArray) near = cb_fit_assign(fit, input);
    if (may_split && split_double_lines(traces, near)) {
        resample(traces, input, FALSE);
        return;
    }
    for (guint i = 0; i < near->len; i++) {
        take_samples(&g_array_index(traces, CbTrace, i), near->pdata[i]);
        part_at_gaps(traces, i);
    }
    for (guint i = traces->len; i-- > 0;) {
        CbTrace *trace = &g_array_index(traces, CbTrace, i);
        if (trace->samples->len < FEWEST_SAMPLES) {
            g_array_remove_index(traces, i);
            continue;
        }
        cb_chain_unref(trace->spine);
        trace->spine = cb_samples_spine(trace->samples);
    }
}

static void trace_clear(gpointer data)
{
    CbTrace *trace = data;
    cb_chain_unref(trace->spine);
    g_array_unref(trace->samples);
}

GArray *cb_traces_find(CbFitInput input, GCancellable *cancellable)
{
    g_autoptr(GArray) usable = usable_points(input);
    CbFitInput sorted = {(const CbXyz *)usable->data, usable->len};
    g_autoptr(GPtrArray) paths = cb_paths_find(sorted.points, sorted.count, cancellable);
    if (!paths)
        return NULL;
    GArray *traces = g_array_new(FALSE, FALSE, sizeof(CbTrace));
    g_array_set_clear_func(traces, trace_clear);
    for (guint i = 0; i < paths->len; i++) {
        const GArray *path = paths->pdata[i];
        CbTrace trace = trace_along(cb_spine_new((const CbXyz *)path->data, NULL, path->len));
        g_array_append_val(traces, trace);
    }
    for (guint round = 0; round < 2 && !g_cancellable_is_cancelled(cancellable); round++)
        resample(traces, sorted, round == 0);
    return traces;
}
