#pragma once

#include "geometry/xyz.h"

/* A clothoid in plan with a parabola in profile. At u metres along it, measured in plan, the
 * heading is mu0 + kappa0 u + psi u²/2, counter-clockwise from +x, and the height is
 * z0 + xi0 u + eta u²/2. */
typedef struct {
    double h, x0, y0, z0, mu0, xi0, eta, kappa0, psi;
} CbElement;

/* The parameters by number, in the order above. */
#define CB_ELEMENT_PARAMETERS 9
const char *cb_element_parameter_name(guint index);
double cb_element_get(const CbElement *element, guint index);
void cb_element_set(CbElement *element, guint index, double value);

typedef enum { CB_ELEMENT_LINE, CB_ELEMENT_ARC, CB_ELEMENT_SPIRAL } CbElementKind;

/* A line has kappa0 and psi exactly 0, and an arc has psi exactly 0. */
CbElementKind cb_element_kind(const CbElement *element);

/* "line", "arc" or "spiral", untranslated. */
const char *cb_element_kind_name(CbElementKind kind);

/* The tightest radius on the element, never negative. A line's is infinite. */
double cb_element_radius(const CbElement *element);

/* The steepest grade on the element, never negative. */
double cb_element_steepest(const CbElement *element);

/* A place on a curve. Curvature is positive to the left. */
typedef struct {
    CbXyz at;
    double heading, curvature, grade;
} CbPose;

/* u may lie outside 0 to h. */
CbPose cb_element_pose(const CbElement *element, double u);

/* What is left of the element from u on. */
CbElement cb_element_from(const CbElement *element, double u);

/* `count` points evenly spaced from end to end; one alone is the start. */
void cb_element_sample(const CbElement *element, guint count, CbXyz *points);

/* The point `offset` to the left of a pose, at the same height. */
CbXyz cb_pose_beside(CbPose pose, double offset);
