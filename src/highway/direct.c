#include "highway/direct.h"

#include "highway/evidence.h"

/* Progress is in hundredths, with each stage's usual share of the time. */
enum { STARTED = 2, TRACED = 40, GROUPED = 45, ALIGNED = 65, FITTED = 90, MEASURED = 100 };

static void report(const CbWork *work, guint done)
{
    if (work->progress)
        work->progress(done, MEASURED, work->progress_data);
}

static void report_curves(guint done, guint total, gpointer work)
{
    report(work, ALIGNED + (FITTED - ALIGNED) * done / MAX(total, 1));
}

static gboolean gather(CbEvidence *evidence, CbFitInput input, const CbWork *work, GError **error)
{
    report(work, STARTED);
    evidence->traces = cb_traces_find(input, work->cancellable);
    if (!evidence->traces) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            _("the points cover the ground instead of outlining markings: extract "
                              "a scan’s hull first, and give coordinates in metres"));
        return FALSE;
    }
    report(work, TRACED);
    evidence->families = cb_families_find(evidence->traces, work->cancellable);
    report(work, GROUPED);
    if (g_cancellable_set_error_if_cancelled(work->cancellable, error))
        return FALSE;
    if (!evidence->traces->len)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            _("no road marking was found: the points form no line of 10 m or more "
                              "(coordinates must be in metres)"));
    return evidence->traces->len > 0;
}

static CbFit *finish(const CbFit *fit, CbFitInput input, const CbWork *work, GError **error)
{
    if (g_cancellable_set_error_if_cancelled(work->cancellable, error))
        return NULL;
    CbFit *measured = cb_fit_measure(fit, input);
    report(work, MEASURED);
    return measured;
}

CbFit *cb_fit_direct(CbFitInput input, const CbConstraint *constraints, guint constraint_count,
                     const CbWork *work, GError **error)
{
    CbWork given = work ? *work : (CbWork){0};
    g_auto(CbEvidence) evidence = {0};
    if (!gather(&evidence, input, &given, error))
        return NULL;
    CbWork curves = {given.jobs, given.cancellable, report_curves, &given};
    g_autoptr(CbFit) fit = cb_evidence_fit(&evidence, &curves, error);
    if (!fit)
        return NULL;
    for (guint i = 0; i < constraint_count && !g_cancellable_is_cancelled(given.cancellable); i++)
        cb_evidence_constrain(&evidence, fit, constraints[i], NULL);
    return finish(fit, input, &given, error);
}

CbFit *cb_fit_constrain(const CbFit *fit, CbFitInput input, CbConstraint constraint,
                        const CbWork *work, GError **error)
{
    CbWork given = work ? *work : (CbWork){0};
    g_auto(CbEvidence) evidence = {0};
    g_autoptr(CbFit) changed = cb_fit_copy(fit);
    if (!gather(&evidence, input, &given, error) ||
        !cb_evidence_constrain(&evidence, changed, constraint, error))
        return NULL;
    return finish(changed, input, &given, error);
}
