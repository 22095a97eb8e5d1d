#include "agent/expert-policy.h"

/* Between iCurb's circle and the edge of the attention region. */
#define STRAIGHT_AHEAD_PX 20

typedef struct {
    CbPolicy policy;
    CbExpert *expert;
} ExpertPolicy;

static GArray *starts(CbPolicy *policy, G_GNUC_UNUSED GCancellable *cancellable,
                      G_GNUC_UNUSED GError **error)
{
    return cb_expert_starts(((ExpertPolicy *)policy)->expert);
}

/* A ring that was begun beside the curb ends where it was begun. */
static CbDecision go_to(const CbStance *stance, const CbExpertLabel *label, CbPoint next, int place)
{
    gboolean closes = label->reason == CB_REASON_ROUND && place == stance->cursor.end &&
                      stance->step > 1 && !stance->second_half;
    return (CbDecision){closes ? stance->start.at : next, label->stop, TRUE};
}

static gboolean decide_enhanced(CbPolicy *policy, const CbStance *stance,
                                G_GNUC_UNUSED const CbTrail *trail, CbDecision *decision,
                                G_GNUC_UNUSED GCancellable *cancellable,
                                G_GNUC_UNUSED GError **error)
{
    const CbExpert *expert = ((ExpertPolicy *)policy)->expert;
    CbExpertLabel label = cb_expert_label(expert, stance->cursor, stance->at);
    *decision = go_to(stance, &label, label.next, label.labelled);
    return TRUE;
}

static gboolean decide_icurb(CbPolicy *policy, const CbStance *stance,
                             G_GNUC_UNUSED const CbTrail *trail, CbDecision *decision,
                             G_GNUC_UNUSED GCancellable *cancellable, G_GNUC_UNUSED GError **error)
{
    const CbExpert *expert = ((ExpertPolicy *)policy)->expert;
    CbExpertLabel label = cb_expert_label(expert, stance->cursor, stance->at);
    CbPoint ahead = cb_point_add(stance->at, cb_point_scale(stance->heading, STRAIGHT_AHEAD_PX));
    CbICurbLabel older = cb_expert_icurb_label(expert, stance->cursor, &label, ahead);
    *decision = go_to(stance, &label, older.next, older.labelled);
    return TRUE;
}

static void free_policy(CbPolicy *policy)
{
    cb_expert_unref(((ExpertPolicy *)policy)->expert);
    g_free(policy);
}

CbPolicy *cb_expert_policy_new(const CbExpert *expert, CbRule rule)
{
    static const CbPolicyClass classes[] = {
        [CB_RULE_ENHANCED] = {"expert", starts, decide_enhanced, NULL, free_policy},
        [CB_RULE_ICURB] = {"icurb", starts, decide_icurb, NULL, free_policy},
    };
    ExpertPolicy *self = g_new(ExpertPolicy, 1);
    *self = (ExpertPolicy){{&classes[rule]}, cb_expert_ref(expert)};
    return &self->policy;
}
