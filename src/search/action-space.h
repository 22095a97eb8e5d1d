#pragma once

#include "highway/element.h"

/* Tries are sampled this far apart, and their lengths are multiples of it. */
#define CB_TRY_STEP 0.5
#define CB_ACTION_SIZE CB_ELEMENT_PARAMETERS

/* An element given about a place on it, and how far it may run either way from there. */
typedef struct {
    CbElement pivot;
    double behind, ahead;
} CbProposal;

/* The action space about one element. The raw parameters differ in scale by seven orders and are
 * nearly dependent, so an action gives them as orthonormal polynomial shifts of the element: four
 * sideways, three in height, and two for the ends. Zero is the element itself, and 1 is a useful
 * step in every direction. */
typedef struct {
    CbElement pivot;
    double behind, ahead;
    /* The start stays where it is. */
    gboolean pinned;
    /* Of each shift, the value and first three derivatives at the pivot. */
    double sideways[4][4], upward[4][4];
} CbActionSpace;

/* A unit of action moves the element by about `step` metres. */
CbActionSpace cb_action_space_about(const CbElement *element, gboolean pinned, double step);

CbProposal cb_action_space_decode(const CbActionSpace *space, const float *action);

CbElement cb_proposal_element(const CbProposal *proposal);

/* Makes a chain of elements run from its other end. */
void cb_elements_reverse(CbElement *elements, guint count);
