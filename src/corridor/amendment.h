#pragma once

#include "corridor/corridor.h"

typedef enum {
    CB_AMEND_SETTING,
    CB_AMEND_PRESET,
    CB_AMEND_TRAJECTORY,
    CB_AMEND_TRUTH,
    CB_AMEND_LASSO,
    CB_AMEND_CLEAR_LASSOS,
    CB_AMEND_CONSTRAIN,
    CB_AMEND_UNLOCK,
    CB_AMEND_CLEAR_CONSTRAINTS,
    CB_AMEND_LIMIT,
    CB_AMEND_REFIT,
    CB_AMEND_ATTEMPT,
} CbAmendmentKind;

/* One step of the user's. It says only what changes, so it can wait its turn behind others. Each
 * kind reads its own fields, and the rest are zeroed. */
typedef struct {
    CbAmendmentKind kind;
    /* A number in CbHullSettings or CbDesignLimits. */
    gsize offset;
    double value;
    CbHullSettings preset;
    /* NULL for none. */
    char *path;
    CbLasso lasso;
    /* To add, or the lock to take off. */
    CbConstraint constraint;
    CbFitter fitter;
    CbAttempt attempt;
} CbAmendment;

CbAmendment *cb_amendment_copy(const CbAmendment *amendment);
void cb_amendment_free(CbAmendment *amendment);

/* What undo calls it. */
const char *cb_amendment_name(const CbAmendment *amendment);

/* Whatever changes the points fits the direct curves again. Fails with G_IO_ERROR_INVALID_ARGUMENT,
 * and a message for the user, if the step cannot be taken or would change nothing. */
CbCorridor *cb_corridor_amend(const CbCorridor *corridor, const CbAmendment *amendment,
                              const CbLabour *labour, GError **error);

/* The lock on the line, arc or spiral at a station of a chain, or NULL. */
const CbConstraint *cb_dossier_find_lock(const CbDossier *dossier, const CbChain *chain,
                                         double station);

/* The span of one plane that holds an element. */
CbSpan cb_chain_span_of(const CbChain *chain, CbPlane plane, guint element);
