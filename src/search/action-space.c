#include "search/action-space.h"

/* At an action of zero, a try may run past its element by this and the element's length. It is
 * one gap between dashes: a short element that leapt further would often miss those between. */
#define OVERSHOOT 14.0
#define MAX_LENGTH 600.0
/* Either way from the pivot, so that a try on a roundabout cannot overlap itself. */
#define MAX_TURN 3.0

/* Coefficients of orthonormal polynomials: Legendre's on −1 to 1, and Jacobi's on 0 to 1 that are
 * zero at 0. */
static const double free_shifts[4][4] = {
    {1}, {0, 1.732}, {-1.118, 0, 3.354}, {0, -3.969, 0, 6.614}};
static const double pinned_shifts[4][4] = {
    {0}, {0, 1.732}, {0, -6.708, 8.944}, {0, 15.875, -52.915, 39.686}};

/* What a unit of action may do to each derivative, for each metre of step. On a short element the
 * points barely limit these, and a try must still be likely to meet the next dash. */
static const double sideways_limits[4] = {1, 0.5, 0.08, 0.002};
static const double upward_limits[4] = {0.5, 0.2, 0.01, 0};

static void scale_shifts(const double shifts[4][4], double span, double step, double size,
                         const double *limits, double derivatives[4][4])
{
    const double factors[4] = {1, 1 / span, 2 / (span * span), 6 / (span * span * span)};
    for (int shift = 0; shift < 4; shift++) {
        double leading = shifts[shift][shift] * factors[shift];
        double scale = step * (leading > 0 ? MIN(size, limits[shift] / leading) : 0);
        for (int order = 0; order < 4; order++)
            derivatives[shift][order] = scale * shifts[shift][order] * factors[order];
    }
}

CbActionSpace cb_action_space_about(const CbElement *element, gboolean pinned, double step)
{
    double behind = pinned ? 0 : CB_TRY_STEP * round(0.5 * element->h / CB_TRY_STEP);
    CbActionSpace space = {cb_element_from(element, behind), behind, element->h - behind, pinned};
    double span = MAX(space.ahead, CB_TRY_STEP);
    scale_shifts(pinned ? pinned_shifts : free_shifts, span, step, 1, sideways_limits,
                 space.sideways);
    scale_shifts(pinned ? pinned_shifts : free_shifts, span, step, 0.5, upward_limits,
                 space.upward);
    return space;
}

static double extent(const CbActionSpace *space, const CbElement *pivot, double present,
                     double action)
{
    double growth = (OVERSHOOT + space->behind + space->ahead) * exp(0.3 * action);
    double most = fmin(space->pinned ? MAX_LENGTH : MAX_LENGTH / 2, MAX_TURN / fabs(pivot->kappa0));
    return MIN(present + growth, most);
}

CbProposal cb_action_space_decode(const CbActionSpace *space, const float *action)
{
    double side[4] = {0}, up[4] = {0};
    for (int order = 0; order < 4; order++) {
        for (int shift = 0; shift < 4; shift++)
            side[order] += action[shift] * space->sideways[shift][order];
        for (int shift = 0; shift < 3; shift++)
            up[order] += action[4 + shift] * space->upward[shift][order];
    }
    CbElement pivot = space->pivot;
    pivot.x0 -= side[0] * sin(pivot.mu0);
    pivot.y0 += side[0] * cos(pivot.mu0);
    pivot.mu0 += side[1];
    pivot.kappa0 += side[2];
    pivot.psi += side[3];
    pivot.z0 += up[0];
    pivot.xi0 += up[1];
    pivot.eta += up[2];
    return (CbProposal){pivot, space->pinned ? 0 : extent(space, &pivot, space->behind, action[7]),
                        extent(space, &pivot, space->ahead, action[8])};
}

CbElement cb_proposal_element(const CbProposal *proposal)
{
    CbElement element = cb_element_from(&proposal->pivot, -proposal->behind);
    element.h = proposal->behind + proposal->ahead;
    return element;
}

static CbElement reversal_of(const CbElement *element)
{
    CbElement reversed = cb_element_from(element, element->h);
    reversed.h = element->h;
    reversed.mu0 = remainder(reversed.mu0 + G_PI, 2 * G_PI);
    reversed.kappa0 = -reversed.kappa0;
    reversed.xi0 = -reversed.xi0;
    return reversed;
}

void cb_elements_reverse(CbElement *elements, guint count)
{
    for (guint i = 0; 2 * i < count; i++) {
        CbElement last = reversal_of(&elements[count - 1 - i]);
        elements[count - 1 - i] = reversal_of(&elements[i]);
        elements[i] = last;
    }
}
