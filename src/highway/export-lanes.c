#include "highway/export-lanes.h"

#include "highway/cells.h"

#define STEP 10.0
#define MIN_WIDTH 2.0
#define MAX_WIDTH 6.0
#define MAX_RISE 1.0
#define USUAL_WIDTH 3.5
#define SHOULDER_WIDTH 0.5
/* The cosine of 10°. */
#define MIN_ALIGNMENT 0.985
/* Of a marking's length, the share that needs another beside it. */
#define MIN_SHARE 0.25

typedef struct {
    const CbChain *chain;
    double station;
} Post;

/* Places along all the curves. */
typedef struct {
    GArray *posts, *near;
    CbCells *cells;
} Survey;

static guint intervals_of(const CbChain *chain)
{
    return MAX(ceil(chain->length / STEP), 1);
}

/* To the nearest marking that runs alongside at a lane's distance, or infinity. `side` is 1 for
 * the left and −1 for the right. */
static double width_at(const Survey *survey, const CbChain *chain, CbPose pose, int side)
{
    double width = INFINITY;
    cb_cells_find(survey->cells, pose.at, STEP, survey->near);
    for (guint i = 0; i < survey->near->len; i++) {
        Post post = g_array_index(survey->posts, Post, g_array_index(survey->near, guint, i));
        if (post.chain == chain)
            continue;
        CbProjection projection = cb_chain_project_near(post.chain, pose.at, post.station);
        double alignment =
            cos(cb_chain_pose(post.chain, projection.station).heading - pose.heading);
        double across = -side * projection.offset / alignment;
        if (fabs(alignment) >= MIN_ALIGNMENT && fabs(projection.beyond) <= 1 &&
            fabs(projection.height) <= MAX_RISE && across >= MIN_WIDTH && across <= MAX_WIDTH)
            width = fmin(width, across);
    }
    return width;
}

/* Where the other marking is missing, the last known width carries on. NULL if it mostly is. */
static GArray *widths_of(const Survey *survey, const CbChain *chain, int side)
{
    guint intervals = intervals_of(chain), known = 0;
    g_autoptr(GArray) widths = g_array_new(FALSE, FALSE, sizeof(double));
    double last = NAN;
    for (guint i = 0; i <= intervals; i++) {
        CbPose pose = cb_chain_pose(chain, chain->length * i / intervals);
        double width = width_at(survey, chain, pose, side);
        known += isfinite(width);
        last = isfinite(width) ? width : last;
        while (known && widths->len <= i)
            g_array_append_val(widths, last);
    }
    return known > MIN_SHARE * intervals ? g_steal_pointer(&widths) : NULL;
}

static CbLane lane_of(const Survey *survey, const CbChain *chain)
{
    GArray *widths = widths_of(survey, chain, -1);
    if (widths)
        return (CbLane){TRUE, widths};
    g_autoptr(GArray) left = widths_of(survey, chain, 1);
    double width = left ? SHOULDER_WIDTH : USUAL_WIDTH;
    return (CbLane){!left, g_array_append_val(g_array_new(FALSE, FALSE, sizeof width), width)};
}

static void lane_clear(gpointer lane)
{
    g_array_unref(((CbLane *)lane)->widths);
}

GArray *cb_fit_lanes(const CbFit *fit)
{
    g_autoptr(GArray) posts = g_array_new(FALSE, FALSE, sizeof(Post));
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain;
        for (guint j = 0; j <= intervals_of(chain); j++) {
            Post post = {chain, chain->length * j / intervals_of(chain)};
            CbXyz place = cb_chain_pose(chain, post.station).at;
            g_array_append_val(posts, post);
            g_array_append_val(places, place);
        }
    }
    g_autoptr(CbCells) cells = cb_cells_new((CbXyz *)places->data, places->len, 2 * STEP);
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *lanes = g_array_new(FALSE, FALSE, sizeof(CbLane));
    g_array_set_clear_func(lanes, lane_clear);
    for (guint i = 0; i < fit->count; i++) {
        CbLane lane = lane_of(&(Survey){posts, near, cells}, fit->curves[i].chain);
        g_array_append_val(lanes, lane);
    }
    return lanes;
}
