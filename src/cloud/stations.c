#include "cloud/stations.h"

#define STEP 1.0
#define NEAR_ENOUGH 5.0
/* A later pass over the same road takes a block only if it comes this much nearer. */
#define LANE 4.0

typedef struct {
    const CbCloud *cloud;
    double reach;
    float *stations, *distances;
    double station;
    /* Where the last step was, as a block. */
    gint32 column, row;
} Walk;

static CbXyz centre_of(const CbBlock *block)
{
    return (CbXyz){(block->column + 0.5) * CB_BLOCK_SIDE, (block->row + 0.5) * CB_BLOCK_SIDE};
}

static double distance_to_bounds(const CbCloudSummary *summary, CbXyz at)
{
    return cb_xyz_plan_distance(at, (CbXyz){CLAMP(at.x, summary->min.x, summary->max.x),
                                            CLAMP(at.y, summary->min.y, summary->max.y)});
}

static void claim(Walk *walk, const CbBlock *block, CbXyz at)
{
    double distance = cb_xyz_plan_distance(centre_of(block), at);
    float *station = &walk->stations[block->index], *best = &walk->distances[block->index];
    double margin = walk->station - *station > 3 * walk->reach ? LANE : 0;
    if (distance <= walk->reach + CB_BLOCK_SIDE / 2 &&
        (*station < 0 || distance < *best - margin)) {
        *station = (float)walk->station;
        *best = (float)distance;
    }
}

static void visit(Walk *walk, CbXyz at)
{
    gint32 column = (gint32)floor(at.x / CB_BLOCK_SIDE), row = (gint32)floor(at.y / CB_BLOCK_SIDE);
    if ((column == walk->column && row == walk->row) ||
        distance_to_bounds(&walk->cloud->summary, at) > walk->reach)
        return;
    walk->column = column;
    walk->row = row;
    int rings = (int)(walk->reach / CB_BLOCK_SIDE) + 1;
    for (int down = -rings; down <= rings; down++) {
        for (int across = -rings; across <= rings; across++) {
            const CbBlock *block = cb_cloud_block(walk->cloud, column + across, row + down);
            if (block)
                claim(walk, block, at);
        }
    }
}

static CbXyz position(const GArray *trajectory, guint index, CbXyz scale)
{
    CbXyz at = g_array_index(trajectory, CbXyz, index);
    return (CbXyz){at.x * scale.x, at.y * scale.y};
}

/* Positions less than a step from the last are passed over, so that standing still adds nothing.
 * Returns the length. With a `walk` of NULL it only measures. */
static double follow(const GArray *trajectory, CbXyz scale, Walk *walk)
{
    CbXyz from = position(trajectory, 0, scale);
    double total = 0;
    if (walk)
        visit(walk, from);
    for (guint i = 1; i < trajectory->len; i++) {
        CbXyz to = position(trajectory, i, scale);
        double length = cb_xyz_plan_distance(from, to);
        if (length < STEP)
            continue;
        for (guint step = 1, steps = walk ? (guint)(length / STEP) : 0; step <= steps; step++) {
            double share = (double)step / steps;
            walk->station = total + share * length;
            visit(walk, cb_xyz_add(from, cb_xyz_scale(cb_xyz_sub(to, from), share)));
        }
        total += length;
        from = to;
    }
    return total;
}

static gboolean passes_over(const Walk *walk)
{
    for (guint i = 0; i < walk->cloud->blocks->len; i++)
        if (walk->stations[i] >= 0 && walk->distances[i] <= NEAR_ENOUGH)
            return TRUE;
    return FALSE;
}

float *cb_block_stations(const CbCloud *cloud, const CbHullRequest *request, GError **error)
{
    const char *path = request->trajectory_path ? request->trajectory_path : cloud->path;
    CbXyz scale;
    if (!cb_cloud_header_scale(&cloud->summary.header, cloud->path, &scale, error))
        return NULL;
    if (follow(request->trajectory, scale, NULL) > CB_MAX_TRAJECTORY_KM * 1000.0) {
        cb_fail(error, path,
                _("the trajectory is longer than the limit of %d km; look for a stray position"),
                CB_MAX_TRAJECTORY_KM);
        return NULL;
    }
    g_autofree float *stations = g_new(float, cloud->blocks->len);
    g_autofree float *distances = g_new0(float, cloud->blocks->len);
    for (guint i = 0; i < cloud->blocks->len; i++)
        stations[i] = -1;
    Walk walk = {cloud, request->settings.reach, stations, distances, 0, G_MININT32};
    follow(request->trajectory, scale, &walk);
    if (passes_over(&walk))
        return g_steal_pointer(&stations);
    CbXyz start = g_array_index(request->trajectory, CbXyz, 0);
    cb_fail(error, path,
            _("the trajectory lies elsewhere: it starts at %.0f, %.0f and never passes over the "
              "cloud, which is near %.0f, %.0f. Both must be in the same coordinates"),
            start.x, start.y, cloud->origin.x / scale.x, cloud->origin.y / scale.y);
    return NULL;
}
