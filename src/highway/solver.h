#pragma once

#include "highway/layout.h"

/* Robust least squares on a layout's polynomials and breaks together. Each piece hands the next
 * only a value, a slope and a curvature, so a Riccati recursion solves a step in time linear in the
 * pieces, and every step leaves them exactly continuous. */

/* Fits pieces of which only the kinds, the breaks and any locked curvatures are set. Returns the
 * misfit in squared standard errors. Gives up early once that will clearly not fall to `hope`. */
double cb_solve(CbPiece *pieces, guint count, CbSeries series, double hope);

/* A piece's variables: changes in its value, slope and curvature at the station where it starts, in
 * that station, in the station where it ends, and in the curvature that follows it. */
enum { CB_VALUE, CB_SLOPE, CB_CURVATURE, CB_START, CB_END, CB_NEXT, CB_VARIABLES };

/* How a piece of a solved layout answers to a change in what it is handed. */
typedef struct {
    /* The best CB_END and CB_NEXT, by the variables before them, and then a constant. */
    double gains[2][CB_VARIABLES + 1];
    double covariance[CB_VARIABLES][CB_VARIABLES];
    /* The change in its `change`, by variable. */
    double change[CB_VARIABLES];
} CbResponse;

/* One for each piece. Free it with g_free(). With a `damping` of 1, a break that the data do not
 * place is as uncertain as its shorter piece is long; more holds it closer. */
CbResponse *cb_responses(const CbPiece *pieces, guint count, CbSeries series, double damping);

/* Completes `piece`, whose start, value, slope and curvature are near those of pieces[index], with
 * the end and change that suit them best. Returns the curvature that the next starts with. */
double cb_steer(const CbPiece *pieces, guint count, guint index, const CbResponse *response,
                CbPiece *piece);
