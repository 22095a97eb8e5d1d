#pragma once

#include "highway/family.h"

/* What the points say before any element is fitted. */
typedef struct {
    /* CbTrace and CbFamily. */
    GArray *traces, *families;
} CbEvidence;

void cb_evidence_clear(CbEvidence *evidence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbEvidence, cb_evidence_clear)

/* Fits a curve for each trace. One that no layout will follow, should there be such, keeps its
 * spine. The result is not measured. Fails only when cancelled. */
CbFit *cb_evidence_fit(const CbEvidence *evidence, const CbWork *work, GError **error);

/* Fits one curve again under a constraint, and records it. Failure leaves the fit as it was. */
gboolean cb_evidence_constrain(const CbEvidence *evidence, CbFit *fit, CbConstraint constraint,
                               GError **error);
