#include "highway/double-line.h"

#include "highway/section.h"
#include "highway/spine.h"

#define SLICE_METRES 1.0
#define REACH 0.7
#define HEIGHT 0.15
#define FEWEST_POINTS 4
#define NARROWEST 0.22
#define FEWEST_SLICES 6
#define FURTHEST_VOTER 15.0
#define BANDS 10

/* A metre of the marking. */
typedef struct {
    double station, height, middle, width;
    /* The mean offsets of the points to the right of the middle, and to the left. */
    double sides[2];
    /* Points by their distance from the middle, in tenths of half the width. */
    guint bands[BANDS];
    /* Both halves have their share of points, and the middle has few. */
    gboolean balanced;
    /* Whose it is if it holds one line: 0 for the right, 1 for the left, or −1. */
    int side;
} Slice;

static void measure_across(Slice *slice, double *offsets, guint count)
{
    double low = cb_quantile(offsets, count, 0.08), high = cb_quantile(offsets, count, 0.92);
    slice->middle = (low + high) / 2;
    slice->width = MAX(high - low, 1e-6);
    guint counts[2] = {0};
    for (guint i = 0; i < count; i++) {
        double share = 2 * (offsets[i] - slice->middle) / slice->width;
        if (fabs(share) > 1.3)
            continue;
        slice->sides[share > 0] += offsets[i];
        counts[share > 0]++;
        slice->bands[MIN(BANDS - 1, (guint)(fabs(share) * BANDS))]++;
    }
    slice->balanced = 4 * MIN(counts[0], counts[1]) >= count && 4 * slice->bands[0] < count;
    for (guint side = 0; side < 2; side++)
        slice->sides[side] = counts[side] ? slice->sides[side] / counts[side] : slice->middle;
}

static GArray *cut_slices(const GPtrArray *near)
{
    GArray *slices = g_array_new(FALSE, FALSE, sizeof(Slice));
    g_autofree double *offsets = g_new(double, near->len);
    CbPointFit *const *points = (CbPointFit *const *)near->pdata;
    for (guint i = 0; i < near->len;) {
        Slice slice = {.side = -1};
        guint count = 0;
        for (double end = points[i]->station + SLICE_METRES;
             i < near->len && points[i]->station < end; i++) {
            if (fabsf(points[i]->offset) > REACH || fabsf(points[i]->height) > HEIGHT)
                continue;
            offsets[count++] = points[i]->offset;
            slice.station += (points[i]->station - slice.station) / count;
            slice.height += (points[i]->height - slice.height) / count;
        }
        if (count < FEWEST_POINTS)
            continue;
        measure_across(&slice, offsets, count);
        g_array_append_val(slices, slice);
    }
    return slices;
}

static gboolean is_both(const Slice *slice, double width)
{
    return slice->balanced && fabs(slice->width / width - 1) <= 0.15;
}

/* Whether slices of about this width have paint well inside their outer edges, but none in the
 * middle. A wide line's outline has neither, and a filled one has both. */
static gboolean is_double_at(const GArray *slices, double width)
{
    guint count = 0, first = 0, last = 0, bands[BANDS] = {0}, total = 0, inner = 0, peak = 0;
    for (guint i = 0; i < slices->len; i++) {
        const Slice *slice = &g_array_index(slices, Slice, i);
        /* A heap of strays beside the line can make one slice look double, but seldom the next too.
         */
        if (!is_both(slice, width) || !i || !is_both(slice - 1, width))
            continue;
        first = count++ ? first : i;
        last = i;
        for (guint band = 0; band < BANDS; band++)
            bands[band] += slice->bands[band];
    }
    for (guint band = 0; band < BANDS; band++) {
        total += bands[band];
        inner += band < 6 ? bands[band] : 0;
        peak = band < 6 ? MAX(peak, bands[band]) : peak;
    }
    guint outer = MAX(bands[BANDS - 2], bands[BANDS - 1]);
    return count >= FEWEST_SLICES && (count >= 5 * FEWEST_SLICES || 20 * count > last - first) &&
           inner > 0.28 * total && bands[0] < 0.2 * peak && peak > 0.35 * outer;
}

/* The usual width of the slices that are wide enough to be two lines, or 0. */
static double wide_width(const GArray *slices)
{
    g_autofree double *widths = g_new(double, slices->len);
    guint count = 0;
    for (guint i = 0; i < slices->len; i++)
        if (g_array_index(slices, Slice, i).width > NARROWEST)
            widths[count++] = g_array_index(slices, Slice, i).width;
    return cb_quantile(widths, count, 0.6);
}

static CbXyz place_on(const CbChain *spine, const Slice *slice, double offset)
{
    CbXyz point = cb_pose_beside(cb_chain_pose(spine, slice->station), offset);
    point.z += slice->height;
    return point;
}

static double separation(const GArray *slices, double width)
{
    g_autofree double *all = g_new(double, slices->len);
    guint count = 0;
    for (guint i = 0; i < slices->len; i++) {
        const Slice *slice = &g_array_index(slices, Slice, i);
        if (is_both(slice, width))
            all[count++] = slice->sides[1] - slice->sides[0];
    }
    return cb_quantile(all, count, 0.5);
}

/* A spine along one side, from its first slice to its last. Where only the other line is painted,
 * it keeps its distance from that, or it would drift over and take that line's points. */
static CbChain *side_spine(const GArray *slices, double width, const CbChain *spine, int side)
{
    g_autofree CbXyz *path = g_new(CbXyz, slices->len);
    double apart = separation(slices, width);
    guint count = 0, painted = 0;
    for (guint i = 0; i < slices->len; i++) {
        const Slice *slice = &g_array_index(slices, Slice, i);
        gboolean both = is_both(slice, width), own = both || slice->side == side;
        if (!both && (slice->side < 0 || slice->width > 0.6 * width || (!own && !count)))
            continue;
        double offset = both ? slice->middle + (side - 0.5) * apart
                             : slice->middle + (side - slice->side) * apart;
        path[count++] = place_on(spine, slice, offset);
        painted = own ? count : painted;
    }
    return cb_spine_new(path, NULL, painted);
}

/* How far each slice is from the nearest that has both lines. */
static double *distances_to_both(const Slice *slices, guint count, double width)
{
    double *distances = g_new(double, count), last = -INFINITY;
    for (guint i = 0; i < count; i++) {
        last = is_both(&slices[i], width) ? slices[i].station : last;
        distances[i] = slices[i].station - last;
    }
    for (guint i = count; i-- > 1;)
        distances[i - 1] =
            MIN(distances[i - 1], distances[i] + slices[i].station - slices[i - 1].station);
    return distances;
}

/* Each unbroken stretch of one line goes to the side that it is nearer to, judged mostly where
 * both lines are close by. Far from there, it goes with the stretch before. */
static void choose_sides(GArray *slices, double width, const CbChain *spine,
                         CbChain *const sides[2])
{
    Slice *all = (Slice *)slices->data;
    g_autofree double *distances = distances_to_both(all, slices->len, width);
    int side = -1;
    for (guint first = 0, end = 0; first < slices->len; first = end = MAX(end, first + 1)) {
        double lean = 0;
        for (; end < slices->len && distances[end] > 0 &&
               (end == first || all[end].station - all[end - 1].station < 2 * SLICE_METRES);
             end++) {
            if (distances[end] > FURTHEST_VOTER)
                continue;
            CbXyz point = place_on(spine, &all[end], all[end].middle);
            lean += (cb_chain_project(sides[0], point).offset +
                     cb_chain_project(sides[1], point).offset) /
                    pow(distances[end] + 2, 3);
        }
        guint from = side < 0 ? 0 : first;
        side = lean != 0 ? lean > 0 : side;
        for (guint i = from; i < end; i++)
            all[i].side = side;
    }
}

gboolean cb_double_line_split(const CbChain *spine, const GPtrArray *near, CbChain *spines[2])
{
    g_autoptr(GArray) slices = cut_slices(near);
    double width = wide_width(slices);
    if (width == 0 || !is_double_at(slices, width))
        return FALSE;
    g_autoptr(CbChain) right = side_spine(slices, width, spine, 0),
                       left = side_spine(slices, width, spine, 1);
    choose_sides(slices, width, spine, (CbChain *[]){right, left});
    for (int side = 0; side < 2; side++)
        spines[side] = side_spine(slices, width, spine, side);
    return TRUE;
}
