#include "highway/affinity.h"

/* Kinds of road: how fast the variance of curvature grows with distance, the curvature to expect,
 * and how common the kind is. */
static const struct {
    double drift, curvature, share;
} roads[] = {{2e-9, 1e-3, 0.45}, {1e-7, 4e-3, 0.3}, {4e-6, 0.012, 0.17}, {1.5e-4, 0.04, 0.08}};

#define ROADS G_N_ELEMENTS(roads)

/* How long a road keeps to one kind. */
#define KIND_METRES 80.0
#define RHYTHM_ODDS 10.0
#define SHARPEST_TURN 1.3
/* A bead may be a stray that got strung, with this density across the marking. */
#define STRAY_DENSITY 0.004
#define STRAY_DIRECTION 0.05
/* As dense at its middle as a direction that may be anything. */
#define HEADING_VARIANCE (G_PI / 2)

/* A bead on a path that has been laid out straight, so that turning becomes a second derivative
 * and the filter is linear. */
typedef struct {
    double step, offset, slope, direction;
    const CbBead *bead;
} Stop;

/* Offset, slope and curvature, with their covariance, and the density of all seen so far. */
typedef struct {
    double mean[3], covariance[3][3], density;
} Filter;

static void advance(Filter *filter, double d, double drift)
{
    double(*c)[3] = filter->covariance, half = d * d / 2;
    filter->mean[0] += d * filter->mean[1] + half * filter->mean[2];
    filter->mean[1] += d * filter->mean[2];
    for (guint i = 0; i < 3; i++) {
        c[0][i] += d * c[1][i] + half * c[2][i];
        c[1][i] += d * c[2][i];
    }
    double q = drift * d;
    double added[3][3] = {{half * half / 5, half * d / 4, half / 3},
                          {half * d / 4, d * d / 3, d / 2},
                          {half / 3, d / 2, 1}};
    for (guint i = 0; i < 3; i++) {
        c[i][0] += d * c[i][1] + half * c[i][2] + q * added[i][0];
        c[i][1] += d * c[i][2] + q * added[i][1];
        c[i][2] += q * added[i][2];
    }
}

/* Returns the density of the value. One less likely than `stray` is passed over. */
static double observe(Filter *filter, guint which, double value, double variance, double stray)
{
    double total = filter->covariance[which][which] + variance, miss = value - filter->mean[which];
    double density = exp(-miss * miss / (2 * total)) / sqrt(2 * G_PI * total);
    if (density < stray)
        return stray;
    double row[3];
    memcpy(row, filter->covariance[which], sizeof row);
    for (guint i = 0; i < 3; i++) {
        double gain = row[i] / total;
        filter->mean[i] += gain * miss;
        for (guint j = 0; j < 3; j++)
            filter->covariance[i][j] -= gain * row[j];
    }
    return density;
}

static void pass(Filter *filter, const Stop *stop, gboolean is_first)
{
    if (!is_first)
        filter->density *= observe(filter, 0, stop->offset, stop->bead->variance,
                                   STRAY_DENSITY / (1 + stop->step * stop->step));
    if (isfinite(stop->bead->direction_variance))
        filter->density *= observe(filter, 1, stop->direction, stop->bead->direction_variance,
                                   STRAY_DIRECTION / G_PI);
}

/* A filter for each kind of road that the last stretch may have been. */
typedef struct {
    Filter filters[ROADS];
} Belief;

static Belief belief_at(const Stop *stop)
{
    Belief belief;
    for (guint road = 0; road < ROADS; road++) {
        double curvature = roads[road].curvature;
        belief.filters[road] =
            (Filter){{stop->offset, stop->slope, 0},
                     {{stop->bead->variance}, {0, HEADING_VARIANCE}, {0, 0, curvature * curvature}},
                     roads[road].share};
        pass(&belief.filters[road], stop, TRUE);
    }
    return belief;
}

/* The kind may change at any step. Each keeps only the likelier of its own past and the best. */
static void believe(Belief *belief, const Stop *stop)
{
    const Filter *likeliest = belief->filters;
    for (guint road = 1; road < ROADS; road++)
        if (belief->filters[road].density > likeliest->density)
            likeliest = &belief->filters[road];
    Filter best = *likeliest;
    double chance = stop->step / (stop->step + KIND_METRES);
    for (guint road = 0; road < ROADS; road++) {
        Filter *filter = &belief->filters[road];
        double stayed = filter->density * (1 - chance), changed = best.density * chance / ROADS;
        if (changed > stayed)
            *filter = best;
        filter->density = stayed + changed;
        advance(filter, stop->step, roads[road].drift);
        pass(filter, stop, FALSE);
    }
}

/* Returns the density of all the stops so far, given the first one's place. */
static double follow(Belief *belief, const Stop *stops, guint count)
{
    for (guint i = 0; i < count; i++)
        believe(belief, &stops[i]);
    double sum = 0;
    for (guint road = 0; road < ROADS; road++)
        sum += belief->filters[road].density;
    return sum;
}

/* How much likelier the stops are as one marking than as two that part at `joint`. */
static double likelihood_ratio(const Stop *stops, guint count, guint joint)
{
    Belief first = belief_at(stops), second = belief_at(stops + joint);
    double apart = follow(&first, stops + 1, joint - 1) *
                   follow(&second, stops + joint + 1, count - joint - 1);
    return follow(&first, stops + joint, count - joint) / apart;
}

/* Fails if the path turns too sharply on either side of the step to stop number `joint`. */
static gboolean straighten(Stop *stops, guint count, guint joint)
{
    double heading = 0, slope = 0;
    for (guint i = 0; i < count; i++) {
        if (i + 1 < count) {
            CbXyz to = cb_xyz_sub(stops[i + 1].bead->at, stops[i].bead->at);
            double next = atan2(to.y, to.x), turn = i ? remainder(next - heading, 2 * G_PI) : 0;
            if (fabs(turn) > SHARPEST_TURN && (i == joint || i + 1 == joint))
                return FALSE;
            heading = next;
            slope += turn;
            stops[i + 1].step = sqrt(to.x * to.x + to.y * to.y);
            stops[i + 1].offset = stops[i].offset + slope * stops[i + 1].step;
        }
        stops[i].slope = slope;
        stops[i].direction = slope + remainder(stops[i].bead->direction - heading, G_PI);
    }
    return TRUE;
}

/* The bead a few metres in from the end, or the furthest there is. */
static const CbBead *inner_bead(const CbRun *run, double distance)
{
    guint i = 0;
    while (i + 1 < run->count &&
           cb_xyz_plan_distance(run->beads[i]->at, run->beads[0]->at) < distance)
        i++;
    return run->beads[i];
}

CbXyz cb_run_outward(const CbRun *run)
{
    CbXyz from = inner_bead(run, 2.5)->at, to = run->beads[0]->at;
    double length = cb_xyz_plan_distance(from, to);
    return length > 0 ? (CbXyz){(to.x - from.x) / length, (to.y - from.y) / length, 0} : (CbXyz){0};
}

/* Nothing where the rise across the gap suits the grades on both sides, and less where not. */
static double height_odds(const CbRun *a, const CbRun *b, double gap)
{
    double weights = 1 / (0.06 * 0.06), sum = 0;
    for (guint side = 0; side < 2; side++) {
        const CbRun *run = side ? b : a;
        CbXyz end = run->beads[0]->at, inner = inner_bead(run, 8)->at;
        double length = cb_xyz_plan_distance(end, inner), weight = length / (0.03 * 0.03);
        sum += weight * (side ? inner.z - end.z : end.z - inner.z);
        weights += weight * length;
    }
    double miss = b->beads[0]->at.z - a->beads[0]->at.z - gap * sum / weights;
    double bend = 4e-4 * gap * (gap + 8);
    return -miss * miss / (2 * (0.04 * 0.04 + gap * gap / weights + bend * bend));
}

/* Gaps of every order of size up to fifty metres are taken to be equally common, except that lone
 * points tend to repeat the last step or the one before. */
static double gap_density(const Stop *stops, guint count, guint joint)
{
    double gap = stops[joint].step, density = 0.25 / (gap + 0.5);
    if (joint > 1 && count - joint > 1)
        return density;
    for (guint back = 1; back <= 2 && back + 1 < count; back++)
        if (fabs(stops[joint > 1 ? joint - back : joint + back].step - gap) < 0.02 + 0.02 * gap)
            return density * RHYTHM_ODDS;
    return density;
}

double cb_affinity(const CbRun *a, const CbRun *b, double clutter)
{
    g_assert(a->count > 0 && a->count <= CB_RUN_BEADS && b->count > 0 && b->count <= CB_RUN_BEADS);
    double gap = cb_xyz_plan_distance(a->beads[0]->at, b->beads[0]->at);
    double heights = height_odds(a, b, gap);
    Stop stops[2 * CB_RUN_BEADS] = {0};
    guint count = a->count + b->count;
    for (guint i = 0; i < a->count; i++)
        stops[i].bead = a->beads[a->count - 1 - i];
    for (guint i = 0; i < b->count; i++)
        stops[a->count + i].bead = b->beads[i];
    if (heights < -10 || !straighten(stops, count, a->count))
        return -INFINITY;

    return log(likelihood_ratio(stops, count, a->count) * gap_density(stops, count, a->count) /
               clutter) +
           heights;
}
