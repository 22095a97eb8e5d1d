#pragma once

#include "highway/fit.h"

/* Finds every marking among unordered points and fits each as a continuous chain, then applies the
 * constraints in order, passing over any that no longer lies on a curve. The result is measured.
 * `work` may be NULL. Fails when cancelled, and with G_IO_ERROR_INVALID_DATA when there is no
 * marking; the message names no file. */
CbFit *cb_fit_direct(CbFitInput input, const CbConstraint *constraints, guint constraint_count,
                     const CbWork *work, GError **error);

/* Fits again the one curve that the constraint lies on, under it and the fit's earlier
 * constraints, and adds it to the result's. Fails with G_IO_ERROR_INVALID_ARGUMENT, and a message
 * for the user, when it cannot be met. `fit` may come from a file. */
CbFit *cb_fit_constrain(const CbFit *fit, CbFitInput input, CbConstraint constraint,
                        const CbWork *work, GError **error);
