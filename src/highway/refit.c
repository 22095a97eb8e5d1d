#include "highway/accuracy.h"
#include "highway/evidence.h"
#include "highway/shape.h"

/* How far a constraint may lie from its curve, and from its break, after fitting again. */
#define NEAR_CURVE 1.5
#define NEAR_BREAK 25.0
#define SAME_BREAK 0.2
/* A curve that strays further than this from its marking no longer describes it. */
#define WIDEST_MISS 5.0

/* One plane of the curve being changed. */
typedef struct {
    GArray *layout, *samples, *data;
    double wander;
} Side;

typedef struct {
    const CbChain *chain;
    Side sides[2];
    /* CbConstraint: the locks that must hold afterwards. */
    GArray *locks;
} Refit;

static void refit_clear(Refit *refit)
{
    g_clear_pointer(&refit->locks, g_array_unref);
    for (guint i = 0; i < 2; i++) {
        g_clear_pointer(&refit->sides[i].layout, g_array_unref);
        g_clear_pointer(&refit->sides[i].samples, g_array_unref);
        g_clear_pointer(&refit->sides[i].data, g_array_unref);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Refit, refit_clear)

static gboolean refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, message);
    return FALSE;
}

static double mean_distance(const CbChain *chain, const CbChain *spine)
{
    const guint probes = 15;
    double sum = 0;
    for (guint i = 0; i < probes; i++)
        sum += cb_chain_project(spine, cb_chain_pose(chain, chain->length * (i + 0.5) / probes).at)
                   .distance;
    return sum / probes;
}

/* Finds the curve's marking, and takes its samples: for the plan, those of its whole family. */
static gboolean take_samples(Refit *refit, const CbEvidence *evidence)
{
    const CbFamily *family = NULL;
    CbMember member = {0};
    double least = WIDEST_MISS;
    for (guint i = 0; i < evidence->families->len; i++) {
        const CbFamily *other = &g_array_index(evidence->families, CbFamily, i);
        for (guint j = 0; j < other->members->len; j++) {
            CbMember one = g_array_index(other->members, CbMember, j);
            double distance = mean_distance(
                refit->chain, g_array_index(evidence->traces, CbTrace, one.trace).spine);
            if (distance < least) {
                least = distance;
                family = other;
                member = one;
            }
        }
    }
    if (!family)
        return FALSE;
    refit->sides[CB_PLAN].samples =
        cb_samples_shift(family->samples, family->spine, member.offset, 0, family->spine->length);
    refit->sides[CB_PROFILE].samples =
        g_array_copy(g_array_index(evidence->traces, CbTrace, member.trace).samples);
    return TRUE;
}

static void keep_within(GArray *samples, double length)
{
    CbSample *all = (CbSample *)samples->data;
    guint kept = 0;
    for (guint i = 0; i < samples->len; i++)
        if (all[i].station >= 0 && all[i].station <= length &&
            fabs(all[i].offset) < 2 * WIDEST_MISS)
            all[kept++] = all[i];
    g_array_set_size(samples, kept);
}

static gboolean prepare(Refit *refit, const CbEvidence *evidence)
{
    if (!take_samples(refit, evidence))
        return FALSE;
    g_auto(CbUnrolled) unrolled = cb_unrolled_new(refit->chain);
    for (CbPlane plane = CB_PLAN; plane <= CB_PROFILE; plane++) {
        Side *side = &refit->sides[plane];
        const CbUnrolled *reference = plane == CB_PLAN ? &unrolled : NULL;
        cb_samples_locate_afresh(side->samples, refit->chain);
        keep_within(side->samples, refit->chain->length);
        side->layout = cb_layout_of_chain(refit->chain, plane);
        side->wander = cb_series_wander(side->samples, reference);
        side->data = cb_series_new(side->samples, reference, side->wander);
    }
    return refit->sides[CB_PLAN].data->len >= 3 && refit->sides[CB_PROFILE].data->len >= 3;
}

static guint piece_at(const GArray *layout, double station)
{
    guint index = 0;
    while (index + 1 < layout->len && cb_pieces(layout)[index].end <= station)
        index++;
    return index;
}

/* The piece that starts with the nearest break within reach, or 0. */
static guint break_near(const GArray *layout, double station, double reach)
{
    guint nearest = 0;
    for (guint i = 1; i < layout->len; i++)
        if (fabs(cb_pieces(layout)[i].start - station) <= reach) {
            reach = fabs(cb_pieces(layout)[i].start - station);
            nearest = i;
        }
    return nearest;
}

static CbPiece *piece_to_lock(const Refit *refit, CbXyz place)
{
    GArray *layout = refit->sides[CB_PLAN].layout;
    return &cb_pieces(layout)[piece_at(layout, cb_chain_project(refit->chain, place).station)];
}

static void mark_locks(Refit *refit)
{
    for (guint i = 0; i < refit->locks->len; i++)
        piece_to_lock(refit, g_array_index(refit->locks, CbConstraint, i).at)->locked = true;
}

static gboolean keeps_locks(const Refit *refit, const CbChain *chain)
{
    for (guint i = 0; i < refit->locks->len; i++)
        if (!cb_lock_holds(&g_array_index(refit->locks, CbConstraint, i), chain))
            return FALSE;
    return TRUE;
}

/* Holds what an earlier constraint set, unless a later one has changed it or `next` will. */
static void uphold(Refit *refit, CbConstraint constraint, CbConstraint next)
{
    if (constraint.kind == CB_CONSTRAINT_LOCK_RADIUS) {
        gboolean replaced = next.kind == CB_CONSTRAINT_LOCK_RADIUS &&
                            piece_to_lock(refit, next.at) == piece_to_lock(refit, constraint.at);
        if (!replaced && cb_lock_holds(&constraint, refit->chain))
            g_array_append_val(refit->locks, constraint);
    } else if (constraint.kind != CB_CONSTRAINT_REMOVE_BREAK) {
        GArray *layout = refit->sides[constraint.plane != CB_PLAN].layout;
        CbXyz place = constraint.kind == CB_CONSTRAINT_MOVE_BREAK ? constraint.to : constraint.at;
        double station = cb_chain_project(refit->chain, place).station;
        cb_pieces(layout)[break_near(layout, station, SAME_BREAK)].pinned = true;
    }
}

static gboolean is_degenerate(const GArray *layout)
{
    const CbPiece *pieces = cb_pieces(layout);
    for (guint i = 1; i < layout->len; i++) {
        guint before = i > 1 && pieces[i - 1].kind == CB_ELEMENT_SPIRAL ? i - 2 : i - 1;
        if (pieces[i].kind == CB_ELEMENT_LINE && pieces[before].kind == CB_ELEMENT_LINE)
            return TRUE;
    }
    return FALSE;
}

static double cost_of(const Side *side)
{
    g_autoptr(GArray) trial = g_array_copy(side->layout);
    return cb_solve(cb_pieces(trial), trial->len, cb_series_of(side->data), INFINITY) +
           cb_layout_price(cb_pieces(trial), trial->len);
}

/* Gives one piece or two in a row the kinds that suit the data best. */
static void choose_kinds(Side *side, CbPlane plane, guint first, guint count)
{
    CbPiece *pieces = cb_pieces(side->layout) + first;
    guint kinds = plane == CB_PLAN ? 3 : 2, best = CB_ELEMENT_ARC * (kinds + 1);
    double least = INFINITY;
    for (guint choice = 0; choice <= (count > 1 ? kinds * kinds : kinds); choice++) {
        gboolean last = choice == (count > 1 ? kinds * kinds : kinds);
        for (guint i = 0, rest = last ? best : choice; i < count; i++, rest /= kinds)
            pieces[i].kind = pieces[i].locked ? CB_ELEMENT_ARC : rest % kinds;
        double cost = last || is_degenerate(side->layout) ? INFINITY : cost_of(side);
        if (cost < least) {
            least = cost;
            best = choice;
        }
    }
}

static gboolean lock_radius(Side *side, double station, double radius, GError **error)
{
    CbPiece *piece = &cb_pieces(side->layout)[piece_at(side->layout, station)];
    if (!(radius >= 1 && radius <= 1e7))
        return refuse(error, _("A radius must be from 1 m to 10,000 km."));
    piece->kind = CB_ELEMENT_ARC;
    piece->locked = true;
    piece->curvature = 1 / radius;
    double left = cost_of(side);
    piece->curvature = -1 / radius;
    if (left <= cost_of(side))
        piece->curvature = 1 / radius;
    return TRUE;
}

static gboolean place_break(CbPiece *after, double station, GError **error)
{
    if (station < after[-1].start + CB_SHORTEST_PIECE || station > after->end - CB_SHORTEST_PIECE)
        return refuse(error,
                      _("A break must stay between its neighbours, at least 1 m from each."));
    after[-1].end = after->start = station;
    after->pinned = true;
    return TRUE;
}

/* Of a locked arc's two parts, the one with the lock's place stays locked. */
static gboolean add_break(Refit *refit, CbPlane plane, double station, GError **error)
{
    Side *side = &refit->sides[plane != CB_PLAN];
    guint index = piece_at(side->layout, station);
    CbPiece copy = cb_pieces(side->layout)[index];
    copy.locked = cb_pieces(side->layout)[index].locked = false;
    g_array_insert_val(side->layout, index + 1, copy);
    if (!place_break(&cb_pieces(side->layout)[index + 1], station, error))
        return FALSE;
    mark_locks(refit);
    choose_kinds(side, plane, index, 2);
    return TRUE;
}

static void remove_break(Side *side, CbPlane plane, guint index)
{
    CbPiece *after = &cb_pieces(side->layout)[index], *before = after - 1;
    before->end = after->end;
    if (after->locked && !before->locked) {
        before->locked = true;
        before->curvature = after->curvature;
    }
    g_array_remove_index(side->layout, index);
    choose_kinds(side, plane, index - 1, 1);
}

static gboolean impose(Refit *refit, CbConstraint constraint, GError **error)
{
    Side *side = &refit->sides[constraint.plane != CB_PLAN];
    double station = cb_chain_project(refit->chain, constraint.at).station;
    mark_locks(refit);
    if (constraint.kind == CB_CONSTRAINT_LOCK_RADIUS) {
        g_array_append_val(refit->locks, constraint);
        return lock_radius(side, station, constraint.radius, error);
    }
    if (constraint.kind == CB_CONSTRAINT_ADD_BREAK)
        return add_break(refit, constraint.plane, station, error);
    guint index = break_near(side->layout, station, NEAR_BREAK);
    if (!index)
        return refuse(error, _("The curve has no break there."));
    if (constraint.kind == CB_CONSTRAINT_MOVE_BREAK)
        return place_break(&cb_pieces(side->layout)[index],
                           cb_chain_project(refit->chain, constraint.to).station, error);
    remove_break(side, constraint.plane, index);
    return TRUE;
}

static gboolean follows_samples(const GArray *samples)
{
    for (guint i = 0; i < samples->len; i++)
        if (!(fabs(g_array_index(samples, CbSample, i).offset) <= WIDEST_MISS))
            return FALSE;
    return TRUE;
}

/* The profile's breaks stay where they were on the ground, though stations have shifted. */
static void carry_breaks(GArray *layout, const CbChain *from, const CbChain *to)
{
    CbPiece *pieces = cb_pieces(layout);
    for (guint i = 1; i < layout->len; i++) {
        CbXyz place = cb_chain_pose(from, pieces[i].start).at;
        double station = cb_chain_project_near(to, place, pieces[i].start).station;
        pieces[i - 1].end = pieces[i].start = MAX(station, pieces[i - 1].start + 0.01);
    }
    cb_layout_span(layout, 0, to->length);
}

static gboolean fit_again(Refit *refit, CbCurve *curve, GError **error)
{
    Side *flat = &refit->sides[CB_PLAN], *upright = &refit->sides[CB_PROFILE];
    g_auto(CbShape) plan = cb_shape_plan(flat->layout, refit->chain, flat->samples, flat->wander);
    if (!plan.chain || !follows_samples(flat->samples))
        return refuse(error, _("That would take the curve more than 5 m from its marking."));
    if (!keeps_locks(refit, plan.chain))
        return refuse(error, _("A locked radius would not hold. Unlock it, or change less."));
    cb_samples_locate(upright->samples, plan.chain);
    carry_breaks(upright->layout, refit->chain, plan.chain);
    g_auto(CbShape) profile = cb_shape_profile(upright->layout, upright->samples, upright->wander);
    cb_shape_compose(curve, &plan, 0, &profile);
    return TRUE;
}

/* A curve that was changed by itself no longer shares its family's alignment. */
static void set_apart(CbFit *fit, guint curve)
{
    guint unused = 0, sharing = 0;
    for (guint i = 0; i < fit->count; i++) {
        unused = MAX(unused, fit->curves[i].alignment + 1);
        sharing += fit->curves[i].alignment == fit->curves[curve].alignment;
    }
    if (sharing > 1)
        fit->curves[curve].alignment = unused;
}

gboolean cb_evidence_constrain(const CbEvidence *evidence, CbFit *fit, CbConstraint constraint,
                               GError **error)
{
    CbProjection seen;
    int curve = cb_fit_nearest(fit, constraint.at, &seen);
    if (curve == CB_NO_CURVE || seen.distance > NEAR_CURVE)
        return refuse(error, _("There is no curve there."));
    g_autoptr(CbChain) chain = cb_chain_ref(fit->curves[curve].chain);
    g_auto(Refit) refit = {chain, .locks = g_array_new(FALSE, FALSE, sizeof(CbConstraint))};
    if (!prepare(&refit, evidence))
        return refuse(error, _("That curve does not follow a marking."));
    for (guint i = 0; i < fit->constraint_count; i++)
        if (cb_fit_nearest(fit, fit->constraints[i].at, &seen) == curve)
            uphold(&refit, fit->constraints[i], constraint);
    if (!impose(&refit, constraint, error) || !fit_again(&refit, &fit->curves[curve], error))
        return FALSE;
    if (constraint.plane == CB_PLAN)
        set_apart(fit, curve);
    fit->constraints = g_renew(CbConstraint, fit->constraints, fit->constraint_count + 1);
    fit->constraints[fit->constraint_count++] = constraint;
    return TRUE;
}
