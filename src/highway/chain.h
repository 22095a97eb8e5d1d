#pragma once

#include "highway/element.h"

/* A short stretch of a chain, which makes any place on it quick to compute and to find. */
typedef struct {
    double station;
    CbElement piece;
} CbKnot;

/* One or more elements end to end. Stations are metres in plan from its start. It is immutable and
 * counted, so threads share it freely. */
typedef struct {
    guint count;
    CbElement *elements;
    /* Where each element starts, and then the length. */
    double *stations;
    double length;
    guint knot_count;
    CbKnot *knots;
    double steepest;
} CbChain;

CbChain *cb_chain_new(const CbElement *elements, guint count);
CbChain *cb_chain_ref(const CbChain *chain);
void cb_chain_unref(CbChain *chain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbChain, cb_chain_unref)

/* The element that holds a station. Beyond the ends, the first or the last. */
guint cb_chain_element_at(const CbChain *chain, double station);

/* Beyond the ends, the first or the last element carries on. */
CbPose cb_chain_pose(const CbChain *chain, double station);

/* CbXyz evenly spaced from end to end, at most `step` apart. */
GArray *cb_chain_sample(const CbChain *chain, double step);

/* A point as seen from the nearest place on a chain. */
typedef struct {
    /* From 0 to the chain's length. */
    double station;
    /* To the left, and above. */
    double offset, height;
    /* How far past the end (positive) or before the start (negative). */
    double beyond;
    /* In three dimensions. */
    double distance;
} CbProjection;

CbProjection cb_chain_project(const CbChain *chain, CbXyz point);

/* The same, and faster, for a point known to lie near a station. */
CbProjection cb_chain_project_near(const CbChain *chain, CbXyz point, double station);

/* A chain breaks wherever its plan or its profile does, so one arc may span several elements. */
typedef enum { CB_PLAN, CB_PROFILE } CbPlane;

/* Elements that are one line, arc or spiral in plan, or one grade or parabola in profile. */
typedef struct {
    guint first, count;
    double station;
    /* The first element, with the length of them all. Only this plane's parameters hold for it. */
    CbElement element;
} CbSpan;

/* CbSpan, in order. */
GArray *cb_chain_spans(const CbChain *chain, CbPlane plane);

/* The plan of one list of elements with the profile of another, whose last element is cut or
 * lengthened to suit. With no profile, the chain is level at zero. */
CbChain *cb_chain_combine(const CbElement *plan, guint plan_count, const CbElement *profile,
                          guint profile_count);
