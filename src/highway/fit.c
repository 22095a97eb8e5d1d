#include "highway/fit.h"

static void curve_clear(CbCurve *curve)
{
    g_clear_pointer(&curve->chain, cb_chain_unref);
    g_free(curve->errors);
    g_free(curve->supports);
}

void cb_curve_set_chain(CbCurve *curve, const CbChain *chain)
{
    CbChain *kept = cb_chain_ref(chain);
    curve_clear(curve);
    curve->chain = kept;
    curve->errors = g_new(CbElement, chain->count);
    curve->supports = g_new(CbSupport, chain->count);
    curve->support = (CbSupport){.rms = NAN};
    for (guint i = 0; i < chain->count; i++) {
        curve->errors[i] = (CbElement){NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
        curve->supports[i] = curve->support;
    }
}

CbFit *cb_fit_new(const char *method, CbChain *const *chains, guint count)
{
    CbFit *fit = g_atomic_rc_box_new0(CbFit);
    fit->method = g_intern_string(method);
    fit->count = count;
    fit->curves = g_new0(CbCurve, count);
    for (guint i = 0; i < count; i++) {
        cb_curve_set_chain(&fit->curves[i], chains[i]);
        fit->curves[i].alignment = i;
    }
    return fit;
}

CbFit *cb_fit_copy(const CbFit *fit)
{
    CbFit *copy = g_atomic_rc_box_new0(CbFit);
    copy->method = fit->method;
    copy->count = fit->count;
    copy->curves = g_memdup2(fit->curves, fit->count * sizeof(CbCurve));
    for (guint i = 0; i < fit->count; i++) {
        CbCurve *curve = &copy->curves[i];
        cb_chain_ref(curve->chain);
        curve->errors = g_memdup2(curve->errors, curve->chain->count * sizeof(CbElement));
        curve->supports = g_memdup2(curve->supports, curve->chain->count * sizeof(CbSupport));
    }
    copy->constraint_count = fit->constraint_count;
    copy->constraints = g_memdup2(fit->constraints, fit->constraint_count * sizeof(CbConstraint));
    return copy;
}

CbFit *cb_fit_ref(const CbFit *fit)
{
    return g_atomic_rc_box_acquire((CbFit *)fit);
}

static void fit_clear(gpointer data)
{
    CbFit *fit = data;
    for (guint i = 0; i < fit->count; i++)
        curve_clear(&fit->curves[i]);
    g_free(fit->curves);
    g_free(fit->points);
    g_free(fit->constraints);
}

void cb_fit_unref(CbFit *fit)
{
    g_atomic_rc_box_release_full(fit, fit_clear);
}

CbSupport cb_curve_support(const CbCurve *curve, guint first, guint count)
{
    double squares = 0, covered = 0, length = 0;
    guint points = 0;
    for (guint i = first; i < first + count; i++) {
        CbSupport one = curve->supports[i];
        points += one.points;
        squares += one.points ? one.points * one.rms * one.rms : 0;
        covered += one.coverage * curve->chain->elements[i].h;
        length += curve->chain->elements[i].h;
    }
    return (CbSupport){points, points ? sqrt(squares / points) : NAN,
                       length > 0 ? covered / length : 0};
}

int cb_limits_contradictions(CbDesignLimits limits)
{
    return (limits.max_radius > 0 && limits.min_radius > limits.max_radius) +
           (limits.max_grade > 0 && limits.min_grade > limits.max_grade);
}

CbFlags cb_element_flags(const CbElement *element, CbDesignLimits limits)
{
    /* A radius locked at the limit must not be flagged for the rounding of its reciprocal. */
    const double slack = 1 + 1e-12;
    double radius = cb_element_radius(element), grade = cb_element_steepest(element);
    CbFlags flags = 0;
    if (radius * slack < limits.min_radius)
        flags |= CB_FLAG_TOO_TIGHT;
    if (limits.max_radius > 0 && cb_element_kind(element) == CB_ELEMENT_ARC &&
        radius > limits.max_radius * slack)
        flags |= CB_FLAG_TOO_WIDE;
    if (element->eta == 0 && grade < limits.min_grade)
        flags |= CB_FLAG_TOO_FLAT;
    if (limits.max_grade > 0 && grade > limits.max_grade)
        flags |= CB_FLAG_TOO_STEEP;
    return flags;
}
