#include "corridor/amendment.h"

#include "highway/direct.h"

/* A lock that is further than this from a curve belongs to another. */
#define LOCK_REACH 0.5

CbAmendment *cb_amendment_copy(const CbAmendment *amendment)
{
    CbAmendment *copy = g_memdup2(amendment, sizeof *amendment);
    copy->path = g_strdup(amendment->path);
    if (copy->lasso.corners)
        g_array_ref(copy->lasso.corners);
    copy->attempt = (CbAttempt){0};
    cb_attempt_set(&copy->attempt, amendment->attempt);
    return copy;
}

void cb_amendment_free(CbAmendment *amendment)
{
    g_free(amendment->path);
    g_clear_pointer(&amendment->lasso.corners, g_array_unref);
    cb_attempt_set(&amendment->attempt, (CbAttempt){0});
    g_free(amendment);
}

const char *cb_amendment_name(const CbAmendment *amendment)
{
    static const char *const names[] = {
        [CB_AMEND_SETTING] = N_("Change a Setting"),
        [CB_AMEND_PRESET] = N_("Choose a Preset"),
        [CB_AMEND_TRAJECTORY] = N_("Change the Trajectory"),
        [CB_AMEND_TRUTH] = N_("Change the True Curves"),
        [CB_AMEND_LASSO] = N_("Exclude Points"),
        [CB_AMEND_CLEAR_LASSOS] = N_("Include All Points"),
        [CB_AMEND_UNLOCK] = N_("Unlock the Radius"),
        [CB_AMEND_CLEAR_CONSTRAINTS] = N_("Drop All Corrections"),
        [CB_AMEND_LIMIT] = N_("Change a Limit"),
        [CB_AMEND_REFIT] = N_("Fit Again"),
        [CB_AMEND_ATTEMPT] = N_("Search for Curves"),
    };
    static const char *const corrections[] = {
        [CB_CONSTRAINT_MOVE_BREAK] = N_("Move the Break"),
        [CB_CONSTRAINT_REMOVE_BREAK] = N_("Remove the Break"),
        [CB_CONSTRAINT_LOCK_RADIUS] = N_("Lock the Radius"),
        [CB_CONSTRAINT_ADD_BREAK] = N_("Add a Break"),
    };
    if (amendment->kind == CB_AMEND_CONSTRAIN)
        return _(corrections[amendment->constraint.kind]);
    if (amendment->kind == CB_AMEND_LASSO && !amendment->lasso.excludes)
        return _("Include Points");
    return _(names[amendment->kind]);
}

CbSpan cb_chain_span_of(const CbChain *chain, CbPlane plane, guint element)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, plane);
    guint index = spans->len - 1;
    while (g_array_index(spans, CbSpan, index).first > element)
        index--;
    return g_array_index(spans, CbSpan, index);
}

static gboolean locks(const CbConstraint *constraint, const CbChain *chain, CbSpan span)
{
    if (constraint->kind != CB_CONSTRAINT_LOCK_RADIUS)
        return FALSE;
    CbProjection seen = cb_chain_project(chain, constraint->at);
    return seen.distance < LOCK_REACH && seen.station >= span.station &&
           seen.station <= span.station + span.element.h;
}

const CbConstraint *cb_dossier_find_lock(const CbDossier *dossier, const CbChain *chain,
                                         double station)
{
    CbSpan span = cb_chain_span_of(chain, CB_PLAN, cb_chain_element_at(chain, station));
    for (guint i = dossier->constraints->len; i-- > 0;) {
        const CbConstraint *lock = &g_array_index(dossier->constraints, CbConstraint, i);
        if (locks(lock, chain, span) && cb_lock_holds(lock, chain))
            return lock;
    }
    return NULL;
}

static gboolean refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, message);
    return FALSE;
}

/* A radius may have been locked more than once. */
static void unlock(CbDossier *dossier, CbXyz place)
{
    const CbFit *fit = dossier->attempts[CB_FITTER_DIRECT].fit;
    CbProjection seen;
    int curve = fit ? cb_fit_nearest(fit, place, &seen) : CB_NO_CURVE;
    if (curve == CB_NO_CURVE)
        return;
    const CbChain *chain = fit->curves[curve].chain;
    CbSpan span = cb_chain_span_of(chain, CB_PLAN, cb_chain_element_at(chain, seen.station));
    for (guint i = dossier->constraints->len; i-- > 0;)
        if (locks(&g_array_index(dossier->constraints, CbConstraint, i), chain, span))
            g_array_remove_index(dossier->constraints, i);
}

static gboolean constrain(CbDossier *dossier, const CbCorridor *corridor, CbConstraint constraint,
                          const CbLabour *labour, GError **error)
{
    const CbGauging *gauging = corridor->gaugings[CB_FITTER_DIRECT];
    if (!gauging)
        return refuse(error, _("There is no curve to correct"));
    g_autoptr(CbFit) fit = cb_fit_constrain(gauging->fit, cb_corridor_input(corridor), constraint,
                                            cb_labour_begin(labour, _("Fitting the curve")), error);
    if (!fit)
        return FALSE;
    g_array_append_val(dossier->constraints, constraint);
    cb_fit_unref(dossier->attempts[CB_FITTER_DIRECT].fit);
    dossier->attempts[CB_FITTER_DIRECT].fit = cb_fit_copy(fit);
    return TRUE;
}

static gboolean add_lasso(CbDossier *dossier, const CbCorridor *corridor, CbLasso lasso,
                          GError **error)
{
    cb_dossier_add_lasso(dossier, lasso);
    CbFitInput input = cb_corridor_input(corridor);
    g_autofree guint8 *excluded = cb_dossier_exclusions(dossier, input.points, input.count);
    return memcmp(excluded, input.excluded, input.count) != 0 ||
           refuse(error, lasso.excludes ? _("The loop holds no hull points to exclude")
                                        : _("The loop holds no excluded points"));
}

/* A work file may hold contradictions already, and those must stay open to mending. */
static gboolean check_limits(CbDesignLimits before, CbDesignLimits after, GError **error)
{
    return cb_limits_contradictions(after) <= cb_limits_contradictions(before) ||
           refuse(error, _("The least value cannot be above the greatest"));
}

static void set_path(char **path, const char *other)
{
    g_free(*path);
    *path = other ? g_canonicalize_filename(other, NULL) : NULL;
}

static gboolean change(CbDossier *dossier, const CbCorridor *corridor, const CbAmendment *amendment,
                       const CbLabour *labour, GError **error)
{
    switch (amendment->kind) {
    case CB_AMEND_SETTING:
        G_STRUCT_MEMBER(double, &dossier->settings, amendment->offset) = amendment->value;
        return cb_hull_settings_check(&dossier->settings, error);
    case CB_AMEND_PRESET:
        dossier->settings = amendment->preset;
        break;
    case CB_AMEND_TRAJECTORY:
        set_path(&dossier->trajectory, amendment->path);
        break;
    case CB_AMEND_TRUTH:
        set_path(&dossier->truth, amendment->path);
        break;
    case CB_AMEND_LASSO:
        return add_lasso(dossier, corridor, amendment->lasso, error);
    case CB_AMEND_CLEAR_LASSOS:
        g_array_set_size(dossier->lassos, 0);
        break;
    case CB_AMEND_CONSTRAIN:
        return constrain(dossier, corridor, amendment->constraint, labour, error);
    case CB_AMEND_UNLOCK:
        unlock(dossier, amendment->constraint.at);
        break;
    case CB_AMEND_CLEAR_CONSTRAINTS:
        g_array_set_size(dossier->constraints, 0);
        break;
    case CB_AMEND_LIMIT:
        G_STRUCT_MEMBER(double, &dossier->limits, amendment->offset) = amendment->value;
        return check_limits(corridor->dossier->limits, dossier->limits, error);
    case CB_AMEND_ATTEMPT:
        cb_attempt_set(&dossier->attempts[amendment->fitter], amendment->attempt);
        break;
    case CB_AMEND_REFIT:
        break;
    }
    return TRUE;
}

CbCorridor *cb_corridor_amend(const CbCorridor *corridor, const CbAmendment *amendment,
                              const CbLabour *labour, GError **error)
{
    CbAmendmentKind kind = amendment->kind;
    gboolean needs_points = kind != CB_AMEND_LIMIT && kind != CB_AMEND_TRUTH;
    if (needs_points && cb_site_is_missing(corridor->site)) {
        refuse(error, _("The curves cannot be changed without their scan"));
        return NULL;
    }
    g_autoptr(CbDossier) dossier = cb_dossier_copy(corridor->dossier);
    if (!change(dossier, corridor, amendment, labour, error))
        return NULL;
    if (needs_points && kind != CB_AMEND_CONSTRAIN && kind != CB_AMEND_ATTEMPT)
        cb_attempt_set(&dossier->attempts[CB_FITTER_DIRECT], (CbAttempt){0});
    return cb_corridor_new(dossier, corridor, labour, error);
}
