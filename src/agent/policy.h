#pragma once

#include "agent/expert.h"
#include "agent/trail.h"
#include "base/error.h"

/* Where the agent stands before a step. */
typedef struct {
    CbStart start;
    /* v, and the vertex before it, which on a first step is v too. */
    CbPoint at, previous;
    /* The unit direction from `previous`. On a first step it is the start's heading, reversed for
     * the second half of a two-way line, and may be zero. */
    CbPoint heading;
    /* Steps since the start, and whether they go against its heading. */
    guint step;
    gboolean second_half;
    /* What cb_expert_label() needs. It follows nothing if the tracer has no expert. */
    CbCursor cursor;
} CbStance;

/* Who made a decision: the policy, or a person, by moving its prediction or the agent itself. */
typedef enum { CB_HAND_NONE, CB_HAND_PREDICTION, CB_HAND_AGENT } CbHand;

/* Go to `next`, or if `stop` is over a half, end the line at v. */
typedef struct {
    CbPoint next;
    double stop;
    /* The vertex is known, not guessed, so the loop keeps it inside the image and applies none
     * of its other rules. Whoever sets this must stop in the end. */
    gboolean sure;
    CbHand hand;
} CbDecision;

static inline gboolean cb_decision_stops(CbDecision decision)
{
    return decision.stop > 0.5;
}

/* A policy's own struct begins with this. It keeps no state between steps, other than caches, so it
 * may be asked about any stance in any order. One thread uses it at a time, and any call may be
 * slow. */
typedef struct CbPolicy CbPolicy;

typedef struct {
    /* As run.json gives it. */
    const char *name;
    /* An array of CbStart, best first. */
    GArray *(*starts)(CbPolicy *policy, GCancellable *cancellable, GError **error);
    gboolean (*decide)(CbPolicy *policy, const CbStance *stance, const CbTrail *trail,
                       CbDecision *decision, GCancellable *cancellable, GError **error);
    /* Optional. Fills one plane for each channel, row after row, for a window of the image that may
     * pass its border. */
    gboolean (*read_features)(CbPolicy *policy, CbRect window, float *planes,
                              GCancellable *cancellable, GError **error);
    void (*free)(CbPolicy *policy);
} CbPolicyClass;

struct CbPolicy {
    const CbPolicyClass *class;
    /* The feature channels' names, for display, ending with NULL. NULL if there are none. */
    const char *const *channels;
};

static inline guint cb_policy_channel_count(const CbPolicy *policy)
{
    return policy->channels ? g_strv_length((char **)policy->channels) : 0;
}

static inline void cb_policy_free(CbPolicy *policy)
{
    policy->class->free(policy);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbPolicy, cb_policy_free)
