#include "highway/chain.h"

#define KNOT_METRES 8.0
#define KNOT_TURN 0.2
/* Breaks of the plan and the profile that are closer than this are one. */
#define SAME_STATION 1e-6

static guint knots_needed(const CbElement *element)
{
    double by_turn = fmin(element->h / cb_element_radius(element) / KNOT_TURN, 4 * element->h + 32);
    return 1 + (guint)fmax(element->h / KNOT_METRES, by_turn);
}

static void add_knots(CbChain *chain, const CbElement *element, double station)
{
    guint count = knots_needed(element);
    double step = element->h / count;
    CbElement rest = *element;
    rest.x0 = rest.y0 = 0;
    for (guint i = 0; i < count; i++) {
        CbKnot knot = {station + i * step, rest};
        knot.piece.h = step;
        knot.piece.x0 += element->x0;
        knot.piece.y0 += element->y0;
        chain->knots[chain->knot_count++] = knot;
        rest = cb_element_from(&rest, step);
    }
}

CbChain *cb_chain_new(const CbElement *elements, guint count)
{
    g_assert(count > 0);
    CbChain *chain = g_atomic_rc_box_new0(CbChain);
    chain->count = count;
    chain->elements = g_memdup2(elements, count * sizeof *elements);
    chain->stations = g_new0(double, count + 1);
    gsize knots = 0;
    for (guint i = 0; i < count; i++)
        knots += knots_needed(&elements[i]);
    chain->knots = g_new(CbKnot, knots);
    for (guint i = 0; i < count; i++) {
        add_knots(chain, &elements[i], chain->length);
        chain->stations[i + 1] = chain->length += elements[i].h;
        chain->steepest = fmax(chain->steepest, cb_element_steepest(&elements[i]));
    }
    return chain;
}

CbChain *cb_chain_ref(const CbChain *chain)
{
    return g_atomic_rc_box_acquire((CbChain *)chain);
}

static void chain_clear(gpointer data)
{
    CbChain *chain = data;
    g_free(chain->elements);
    g_free(chain->stations);
    g_free(chain->knots);
}

void cb_chain_unref(CbChain *chain)
{
    g_atomic_rc_box_release_full(chain, chain_clear);
}

/* The last of `count` rising stations, `stride` bytes apart, that is not past `station`; or 0. */
static guint last_before(const void *stations, gsize stride, guint count, double station)
{
    guint low = 0;
    while (count > 1) {
        guint half = count / 2;
        if (G_STRUCT_MEMBER(const double, stations, (low + half) * stride) <= station)
            low += half;
        count -= half;
    }
    return low;
}

guint cb_chain_element_at(const CbChain *chain, double station)
{
    return last_before(chain->stations, sizeof(double), chain->count, station);
}

CbPose cb_chain_pose(const CbChain *chain, double station)
{
    const CbKnot *knot =
        &chain->knots[last_before(chain->knots, sizeof(CbKnot), chain->knot_count, station)];
    return cb_element_pose(&knot->piece, station - knot->station);
}

GArray *cb_chain_sample(const CbChain *chain, double step)
{
    guint steps = MAX(1, (guint)ceil(chain->length / step));
    GArray *points = g_array_sized_new(FALSE, FALSE, sizeof(CbXyz), steps + 1);
    for (guint i = 0; i <= steps; i++) {
        CbXyz point = cb_chain_pose(chain, chain->length * i / steps).at;
        g_array_append_val(points, point);
    }
    return points;
}

static CbProjection project_between(const CbChain *chain, CbXyz point, double station, double low,
                                    double high)
{
    CbProjection result = {0};
    for (guint round = 0; round < 12; round++) {
        result.station = station = CLAMP(station, low, high);
        CbPose pose = cb_chain_pose(chain, station);
        CbXyz to = cb_xyz_sub(point, pose.at);
        double cosine = cos(pose.heading), sine = sin(pose.heading);
        double along = to.x * cosine + to.y * sine;
        result.offset = to.y * cosine - to.x * sine;
        result.height = to.z;
        result.distance = sqrt(cb_xyz_dot(to, to));
        if ((station <= low && along < 0) || (station >= high && along > 0)) {
            result.beyond = station <= 0 || station >= chain->length ? along : 0;
            break;
        }
        if (fabs(along) < 1e-7)
            break;
        station += along / MAX(1 - pose.curvature * result.offset, 0.1);
    }
    return result;
}

CbProjection cb_chain_project_near(const CbChain *chain, CbXyz point, double station)
{
    return project_between(chain, point, station, 0, chain->length);
}

static double knot_end(const CbChain *chain, guint knot)
{
    return knot + 1 < chain->knot_count ? chain->knots[knot + 1].station : chain->length;
}

/* No place on the knots from `first` up to `end` is nearer to the point than this. */
static double least_distance(const CbChain *chain, CbXyz point, guint first, guint end)
{
    const CbKnot *middle = &chain->knots[(first + end) / 2];
    double reach = MAX(middle->station - chain->knots[first].station,
                       knot_end(chain, end - 1) - middle->station);
    CbXyz centre = {middle->piece.x0, middle->piece.y0, middle->piece.z0};
    return cb_xyz_distance(point, centre) - reach * (1 + chain->steepest);
}

static void search(const CbChain *chain, CbXyz point, guint first, guint end, CbProjection *best)
{
    if (end - first == 1) {
        double low = chain->knots[first].station, high = knot_end(chain, first);
        CbProjection found = project_between(chain, point, (low + high) / 2, low, high);
        if (found.distance < best->distance)
            *best = found;
        return;
    }
    guint bounds[] = {first, (first + end) / 2, end};
    double least[] = {least_distance(chain, point, first, bounds[1]),
                      least_distance(chain, point, bounds[1], end)};
    guint half = least[1] < least[0];
    for (guint i = 0; i < 2; i++, half = !half)
        if (least[half] < best->distance)
            search(chain, point, bounds[half], bounds[half + 1], best);
}

CbProjection cb_chain_project(const CbChain *chain, CbXyz point)
{
    CbProjection best = {.distance = INFINITY};
    search(chain, point, 0, chain->knot_count, &best);
    /* On a grade, a knot's end can be nearer in space than the foot in plan just past it. */
    CbProjection foot = cb_chain_project_near(chain, point, best.station);
    return fabs(foot.station - best.station) <= KNOT_METRES ? foot : best;
}

static gboolean continues(const CbElement *a, const CbElement *b, CbPlane plane)
{
    if (plane == CB_PROFILE)
        return a->eta == b->eta && fabs(a->xi0 + a->eta * a->h - b->xi0) < 1e-9;
    CbPose end = cb_element_pose(a, a->h);
    return a->psi == b->psi && fabs(end.curvature - b->kappa0) < 1e-12 &&
           fabs(remainder(end.heading - b->mu0, 2 * G_PI)) < 1e-9;
}

GArray *cb_chain_spans(const CbChain *chain, CbPlane plane)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(CbSpan));
    for (guint i = 0; i < chain->count; i++) {
        const CbElement *element = &chain->elements[i];
        if (i && continues(element - 1, element, plane)) {
            CbSpan *last = &g_array_index(spans, CbSpan, spans->len - 1);
            last->count++;
            last->element.h += element->h;
        } else {
            CbSpan span = {i, 1, chain->stations[i], *element};
            g_array_append_val(spans, span);
        }
    }
    return spans;
}

CbChain *cb_chain_combine(const CbElement *plan, guint plan_count, const CbElement *profile,
                          guint profile_count)
{
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(CbElement));
    guint vertical = 0;
    double climbed = 0;
    for (guint i = 0; i < plan_count; i++) {
        double done = 0;
        do {
            while (vertical + 1 < profile_count && climbed > profile[vertical].h - SAME_STATION)
                climbed -= profile[vertical++].h;
            CbElement part = cb_element_from(&plan[i], done);
            CbElement rise =
                profile_count ? cb_element_from(&profile[vertical], climbed) : (CbElement){0};
            if (vertical + 1 < profile_count && rise.h < part.h - SAME_STATION)
                part.h = rise.h;
            part.z0 = rise.z0;
            part.xi0 = rise.xi0;
            part.eta = rise.eta;
            g_array_append_val(elements, part);
            done += part.h;
            climbed += part.h;
        } while (done < plan[i].h - SAME_STATION / 2);
    }
    return cb_chain_new((CbElement *)elements->data, elements->len);
}
