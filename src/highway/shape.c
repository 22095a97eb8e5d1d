#include "highway/shape.h"

/* Unrolling is exact only on the reference itself, so the fit becomes the next reference until it
 * moves by less than this. */
#define SETTLED 0.002
#define MOST_ROUNDS 6
/* A chain that ends up this far from its layout is given up. */
#define LOST 10.0

void cb_shape_clear(CbShape *shape)
{
    g_clear_pointer(&shape->chain, cb_chain_unref);
    g_clear_pointer(&shape->layout, g_array_unref);
    g_clear_pointer(&shape->responses, g_free);
}

static CbPose opening_pose(const CbPiece *piece, const CbUnrolled *reference)
{
    double slope, offset = piece->value - cb_unrolled_at(reference, piece->start, &slope);
    double within = CLAMP(piece->start, 0, reference->chain->length);
    CbPose pose = cb_chain_pose(reference->chain, within);
    pose.at = cb_pose_beside(pose, offset);
    pose.at.x += (piece->start - within) * cos(pose.heading);
    pose.at.y += (piece->start - within) * sin(pose.heading);
    pose.heading += piece->slope - slope;
    return pose;
}

/* Sets a piece's start, value and slope to those of a pose. */
static void read_pose(CbPiece *piece, CbPose pose, double station, const CbUnrolled *reference)
{
    CbProjection seen = cb_chain_project_near(reference->chain, pose.at, station);
    piece->start = seen.station + seen.beyond;
    piece->value = cb_unrolled_at(reference, piece->start, NULL) + seen.offset;
    piece->slope = pose.heading - reference->chain->elements[0].mu0;
}

/* The element from a pose that ends abreast of the piece's end. */
static CbElement element_for(const CbPiece *piece, CbPose pose, double next,
                             const CbChain *reference)
{
    CbElement element = {
        piece->end - piece->start,  pose.at.x,           pose.at.y, .mu0 = pose.heading,
        .kappa0 = piece->curvature, .psi = piece->change};
    CbProjection seen =
        cb_chain_project_near(reference, cb_element_pose(&element, element.h).at, piece->end);
    double short_by = piece->end - seen.station - seen.beyond;
    element.h += CLAMP(short_by, -element.h / 4, element.h / 4);
    if (piece->kind == CB_ELEMENT_SPIRAL)
        element.psi = (next - piece->curvature) / element.h;
    return element;
}

/* Lays the elements end to end. Each is steered by where the last really ended, so that the small
 * errors of unrolling do not add up along the road. Returns how far that strays from the layout. */
static double lay_out(const GArray *layout, CbSeries series, const CbUnrolled *reference,
                      double damping, CbElement *elements)
{
    const CbPiece *pieces = cb_pieces(layout);
    g_autofree CbResponse *responses = cb_responses(pieces, layout->len, series, damping);
    CbPose pose = opening_pose(pieces, reference);
    double curvature = pieces->curvature, strayed = 0;
    for (guint i = 0; i < layout->len; i++) {
        CbPiece piece = pieces[i];
        read_pose(&piece, pose, piece.start, reference);
        piece.curvature = curvature;
        curvature = cb_steer(pieces, layout->len, i, &responses[i], &piece);
        elements[i] = element_for(&piece, pose, curvature, reference->chain);
        pose = cb_element_pose(&elements[i], elements[i].h);
        read_pose(&piece, pose, piece.end, reference);
        double miss = fabs(piece.value - cb_piece_value(&pieces[i], piece.start));
        if (!(miss < LOST && elements[i].h < 2 * (pieces[i].end - pieces[i].start) + LOST))
            return INFINITY;
        strayed = MAX(strayed, miss);
    }
    return strayed;
}

/* Steering by breaks keeps radii as they were fitted, but can overshoot where pieces are short. */
static CbChain *realise(const GArray *layout, CbSeries series, const CbUnrolled *reference)
{
    static const double dampings[] = {100, 1e5, INFINITY};
    g_autofree CbElement *elements = g_new(CbElement, layout->len);
    CbChain *best = NULL;
    double least = INFINITY;
    for (guint i = 0; i < G_N_ELEMENTS(dampings) && least > SETTLED; i++) {
        double strayed = lay_out(layout, series, reference, dampings[i], elements);
        if (strayed < least) {
            least = strayed;
            g_clear_pointer(&best, cb_chain_unref);
            best = cb_chain_new(elements, layout->len);
        }
    }
    return best;
}

static CbSeries series_for(const GArray *layout, const GArray *data)
{
    return cb_series_between(cb_series_of(data), cb_pieces(layout)->start - CB_SHORTEST_PIECE,
                             cb_pieces(layout)[layout->len - 1].end + CB_SHORTEST_PIECE);
}

static CbShape solve(const GArray *layout, CbSeries series, double wander)
{
    CbShape shape = {.layout = g_array_copy((GArray *)layout), .wander = wander};
    cb_solve(cb_pieces(shape.layout), layout->len, series, INFINITY);
    shape.responses = cb_responses(cb_pieces(shape.layout), layout->len, series, 1);
    return shape;
}

/* Gives the layout and the samples the stations of the shape's new chain. Returns how far the
 * chain lies from the one that the samples were located on. */
static double settle_on_chain(CbShape *shape, GArray *samples)
{
    CbPiece *pieces = cb_pieces(shape->layout);
    g_autoptr(GArray) before = g_array_copy(samples);
    for (guint i = 0; i < samples->len; i++)
        g_array_index(samples, CbSample, i).station -= pieces->start;
    cb_samples_locate(samples, shape->chain);
    for (guint i = 0; i < shape->layout->len; i++) {
        pieces[i].start = shape->chain->stations[i];
        pieces[i].end = shape->chain->stations[i + 1];
    }
    double moved = 0;
    for (guint i = 0; i < samples->len; i++)
        moved = fmax(moved, fabs(g_array_index(samples, CbSample, i).offset -
                                 g_array_index(before, CbSample, i).offset));
    return moved;
}

CbShape cb_shape_plan(const GArray *layout, const CbChain *reference, GArray *samples,
                      double wander)
{
    CbShape shape = {0};
    for (guint round = 0; round < MOST_ROUNDS; round++) {
        g_auto(CbUnrolled) unrolled = cb_unrolled_new(round ? shape.chain : reference);
        g_autoptr(GArray) data = cb_series_new(samples, &unrolled, wander);
        CbSeries series = series_for(round ? shape.layout : layout, data);
        CbShape next = solve(round ? shape.layout : layout, series, wander);
        next.chain = realise(next.layout, series, &unrolled);
        cb_shape_clear(next.chain ? &shape : &next);
        if (!next.chain)
            break;
        shape = next;
        if (settle_on_chain(&shape, samples) < SETTLED && round > 0)
            break;
    }
    return shape;
}

CbShape cb_shape_profile(const GArray *layout, const GArray *samples, double wander)
{
    g_autoptr(GArray) data = cb_series_new(samples, NULL, wander);
    CbShape shape = solve(layout, series_for(layout, data), wander);
    g_autofree CbElement *elements = g_new(CbElement, layout->len);
    for (guint i = 0; i < layout->len; i++) {
        const CbPiece *piece = &cb_pieces(shape.layout)[i];
        elements[i] = (CbElement){piece->end - piece->start, .z0 = piece->value,
                                  .xi0 = piece->slope, .eta = piece->curvature};
    }
    shape.chain = cb_chain_new(elements, layout->len);
    return shape;
}

CbChain *cb_shape_cut(const CbShape *plan, double from, double to)
{
    const CbChain *chain = plan->chain;
    guint first = cb_chain_element_at(chain, from);
    guint count = MAX(first, cb_chain_element_at(chain, to - 1e-6)) + 1 - first;
    g_autofree CbElement *elements = g_memdup2(chain->elements + first, count * sizeof *elements);
    elements[count - 1].h = to - chain->stations[first + count - 1];
    elements[0] = cb_element_from(elements, from - chain->stations[first]);
    return cb_chain_new(elements, count);
}

/* One plane's part in the errors of an element that lies between two of its stations. */
typedef struct {
    /* The standard errors of the value and its three derivatives where the element starts. */
    double errors[4];
    /* The variances of the element's ends, where they are this plane's breaks, and of its length.
     */
    double start, length;
} Doubt;

static double variance_of(const CbResponse *response, const double *factors)
{
    double sum = 0;
    for (guint i = 0; i < CB_VARIABLES; i++)
        for (guint j = 0; j < CB_VARIABLES; j++)
            sum += factors[i] * response->covariance[i][j] * factors[j];
    return MAX(sum, 0);
}

static Doubt doubt_between(const CbShape *shape, CbPlane plane, double from, double to)
{
    guint index = cb_chain_element_at(shape->chain, (from + to) / 2);
    const CbResponse *response = &shape->responses[index];
    const CbPiece *piece = &cb_pieces(shape->layout)[index];
    double u = from - piece->start, powers[] = {1, u, u * u / 2, u * u * u / 6};
    gboolean starts = fabs(u) < 1e-5, ends = fabs(to - piece->end) < 1e-5;
    /* A start that is a break slides along the curve. In plan, that is no error across it. */
    double slides[] = {plane == CB_PLAN ? 0 : piece->slope, piece->curvature, piece->change, 0};
    Doubt doubt = {.start = starts * response->covariance[CB_START][CB_START]};
    for (guint order = 0; order < 4; order++) {
        double factors[CB_VARIABLES] = {[CB_START] = starts * slides[order]};
        for (guint i = 0; i < CB_VARIABLES; i++)
            factors[i] += response->change[i] * powers[3 - order] +
                          (i >= order && i < 3 ? powers[i - order] : 0);
        doubt.errors[order] = sqrt(variance_of(response, factors));
    }
    doubt.length =
        variance_of(response, (double[CB_VARIABLES]){[CB_START] = -starts, [CB_END] = ends});
    return doubt;
}

static CbElement errors_of(const CbElement *element, Doubt plan, Doubt profile)
{
    double along = sqrt(plan.start + profile.start), across = plan.errors[0];
    double cosine = cos(element->mu0), sine = sin(element->mu0);
    double by_plan = sqrt(plan.start), by_profile = sqrt(profile.start);
    return (CbElement){
        .h = sqrt(plan.length + profile.length),
        .x0 = hypot(along * cosine, across * sine),
        .y0 = hypot(along * sine, across * cosine),
        .z0 = hypot(profile.errors[0], by_plan * element->xi0),
        .mu0 = hypot(plan.errors[1], by_profile * element->kappa0),
        .xi0 = hypot(profile.errors[1], by_plan * element->eta),
        .eta = profile.errors[2],
        .kappa0 = hypot(plan.errors[2], by_profile * element->psi),
        .psi = plan.errors[3],
    };
}

void cb_shape_compose(CbCurve *curve, const CbShape *plan, double from, const CbShape *profile)
{
    g_autoptr(CbChain) cut = cb_shape_cut(plan, from, from + profile->chain->length);
    g_autoptr(CbChain) chain = cb_chain_combine(cut->elements, cut->count, profile->chain->elements,
                                                profile->chain->count);
    cb_curve_set_chain(curve, chain);
    for (guint i = 0; i < chain->count; i++) {
        double start = chain->stations[i], end = chain->stations[i + 1];
        curve->errors[i] =
            errors_of(&chain->elements[i], doubt_between(plan, CB_PLAN, from + start, from + end),
                      doubt_between(profile, CB_PROFILE, start, end));
    }
}
