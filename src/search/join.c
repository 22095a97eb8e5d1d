#include "search/join.h"

#include "search/action-space.h"

#define MAX_BRIDGE 45.0
/* How far apart two ends may be, sideways and in height, if each is carried on halfway. Lanes are
 * much wider. */
#define MAX_SHIFT 1.0
#define MAX_STEP 0.4
#define MAX_HALF_TURN 0.5
/* How much more or less a bridge may turn than its two ends would. */
#define MAX_KINK 0.03
#define MAX_EXTRA_CURVATURE 0.004
/* Ends are cut back, so that a bridge between two that touch has room to turn. */
#define CUT_BACK 4.0
#define BRIDGE_PASSES 16
#define ROAD_WIDTH 50.0
#define FAR_LONGER 5

static CbChain *reversed(const CbChain *chain)
{
    g_autofree CbElement *elements = g_memdup2(chain->elements, chain->count * sizeof *elements);
    cb_elements_reverse(elements, chain->count);
    return cb_chain_new(elements, chain->count);
}

static double bearing(CbXyz from, CbXyz to)
{
    return atan2(to.y - from.y, to.x - from.x);
}

static double turn_between(double from, double to)
{
    return remainder(to - from, 2 * G_PI);
}

static double cut_of(const CbElement *element)
{
    return MIN(CUT_BACK, element->h / 3);
}

static CbPose end_of(const CbChain *chain, gboolean last)
{
    const CbElement *element = &chain->elements[last ? chain->count - 1 : 0];
    return cb_element_pose(element, last ? element->h - cut_of(element) : cut_of(element));
}

/* Both poses head away from their chains. */
static gboolean can_bridge(CbPose from, CbPose to)
{
    double length = cb_xyz_plan_distance(from.at, to.at), chord = bearing(from.at, to.at);
    double leaving = turn_between(from.heading, chord);
    double arriving = turn_between(chord, to.heading + G_PI);
    double step = to.at.z - from.at.z - length * (from.grade - to.grade) / 2;
    double kink = leaving + arriving - length * (from.curvature - to.curvature) / 2;
    return fabs(kink) <= MAX_KINK + MAX_EXTRA_CURVATURE * length && length >= 1 &&
           length <= MAX_BRIDGE && MAX(fabs(leaving), fabs(arriving)) <= MAX_HALF_TURN &&
           fabs(leaving - arriving) * length / 2 <= MAX_SHIFT * MIN(length / 25, 1) &&
           fabs(step) <= MAX_STEP;
}

static CbPose outward(const CbChain *chain, gboolean last)
{
    CbPose pose = end_of(chain, last);
    return last ? pose : (CbPose){pose.at, pose.heading + G_PI, -pose.curvature, -pose.grade};
}

/* The spiral from one pose to another. It is nearly a cubic, which says how to mend each miss. */
static CbElement bridge(CbPose from, CbPose to)
{
    double turn = turn_between(from.heading, to.heading), wiggle = 0;
    double length = cb_xyz_plan_distance(from.at, to.at);
    CbElement element = {length, from.at.x, from.at.y, from.at.z, from.heading};
    for (int pass = 0; pass <= BRIDGE_PASSES; pass++) {
        if (pass) {
            CbXyz end = cb_element_pose(&element, element.h).at;
            wiggle += turn_between(bearing(from.at, end), bearing(from.at, to.at));
            element.h *= length / cb_xyz_plan_distance(from.at, end);
        }
        element.kappa0 = (turn + 6 * wiggle) / element.h;
        element.psi = -12 * wiggle / (element.h * element.h);
    }
    element.eta = (to.grade - from.grade) / element.h;
    element.xi0 = (to.at.z - from.at.z) / element.h - element.eta * element.h / 2;
    return element;
}

static CbChain *joined(const CbChain *first, const CbChain *second)
{
    guint count = first->count + 1 + second->count;
    g_autofree CbElement *elements = g_new(CbElement, count);
    CbElement *middle = elements + first->count;
    memcpy(elements, first->elements, first->count * sizeof *elements);
    memcpy(middle + 1, second->elements, second->count * sizeof *elements);
    middle[0] = bridge(end_of(first, TRUE), end_of(second, FALSE));
    middle[-1].h -= cut_of(&middle[-1]);
    middle[1] = cb_element_from(&middle[1], cut_of(&middle[1]));
    return cb_chain_new(elements, count);
}

/* Takes the nearest chain that carries on from the end of `chain` out of the list. Returns the two
 * as one, or else a reference to `chain`. */
static CbChain *extended(GPtrArray *chains, const CbChain *chain)
{
    CbPose from = outward(chain, TRUE);
    double least = INFINITY;
    guint nearest = 0;
    for (guint end = 0; end < 2 * chains->len; end++) {
        CbPose to = outward(chains->pdata[end / 2], end % 2);
        if (cb_xyz_plan_distance(from.at, to.at) < least && can_bridge(from, to)) {
            least = cb_xyz_plan_distance(from.at, to.at);
            nearest = end;
        }
    }
    if (isinf(least))
        return cb_chain_ref(chain);
    g_autoptr(CbChain) other = g_ptr_array_steal_index(chains, nearest / 2);
    g_autoptr(CbChain) second = nearest % 2 ? reversed(other) : cb_chain_ref(other);
    return joined(chain, second);
}

/* With no neighbour, whether it runs west. */
static gboolean runs_against(const GPtrArray *chains, const CbChain *chain)
{
    CbPose middle = cb_chain_pose(chain, chain->length / 2);
    double least = INFINITY, heading = 0;
    for (guint i = 0; i < chains->len; i++) {
        CbProjection projection = cb_chain_project(chains->pdata[i], middle.at);
        if (projection.distance < least) {
            least = projection.distance;
            heading = cb_chain_pose(chains->pdata[i], projection.station).heading;
        }
    }
    return cos(middle.heading - heading) < 0;
}

void cb_chains_add_joined(GPtrArray *chains, const CbChain *chain)
{
    g_autoptr(CbChain) ahead = extended(chains, chain);
    g_autoptr(CbChain) turned = reversed(ahead);
    g_autoptr(CbChain) whole = extended(chains, turned);
    g_ptr_array_add(chains, runs_against(chains, whole) ? reversed(whole) : cb_chain_ref(whole));
}

static gboolean lies_across(const CbChain *chain, const CbChain *road)
{
    if (chain->length > ROAD_WIDTH || road->length < FAR_LONGER * chain->length)
        return FALSE;
    CbPose middle = cb_chain_pose(chain, chain->length / 2);
    CbProjection projection = cb_chain_project(road, middle.at);
    return projection.distance <= ROAD_WIDTH &&
           fabs(cos(cb_chain_pose(road, projection.station).heading - middle.heading)) <
               G_SQRT2 / 2;
}

void cb_chains_remove_crossing(GPtrArray *chains)
{
    for (guint i = chains->len; i-- > 0;) {
        gboolean crosses = FALSE;
        for (guint j = 0; j < chains->len && !crosses; j++)
            crosses = lies_across(chains->pdata[i], chains->pdata[j]);
        if (crosses)
            g_ptr_array_remove_index(chains, i);
    }
}
