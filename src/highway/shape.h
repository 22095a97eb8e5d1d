#pragma once

#include "highway/solver.h"

/* A fitted plan or profile. */
typedef struct {
    /* One element for each piece. Only its own plane's parameters are set. */
    CbChain *chain;
    /* CbPiece, by the chain's stations. */
    GArray *layout;
    CbResponse *responses;
    double wander;
} CbShape;

void cb_shape_clear(CbShape *shape);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbShape, cb_shape_clear)

/* Fits a layout, given by the stations of a reference on which the samples are located, as a chain
 * that is exactly continuous. The samples end up located on that chain. The shape is empty if the
 * layout is nowhere near them. */
CbShape cb_shape_plan(const GArray *layout, const CbChain *reference, GArray *samples,
                      double wander);

/* The layout starts at station 0. */
CbShape cb_shape_profile(const GArray *layout, const GArray *samples, double wander);

/* The part of a chain between two stations, in plan. */
CbChain *cb_shape_cut(const CbShape *plan, double from, double to);

/* Gives a curve the plan from station `from` on, for the length of the profile, with their errors.
 */
void cb_shape_compose(CbCurve *curve, const CbShape *plan, double from, const CbShape *profile);
