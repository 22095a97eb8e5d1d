#include "agent/expert-policy.h"

#include "labels/labeller.h"

/* Between iCurb's circle and the edge of the attention region. */
#define STRAIGHT_AHEAD_PX 20
#define CHANNEL_COUNT 3

typedef struct {
    CbPolicy policy;
    CbExpert *expert;
    /* Made when features are first read. */
    CbLabeller *labeller;
    const char *channels[CHANNEL_COUNT + 1];
} ExpertPolicy;

static GArray *starts(CbPolicy *policy, G_GNUC_UNUSED GCancellable *cancellable,
                      G_GNUC_UNUSED GError **error)
{
    return cb_expert_starts(((ExpertPolicy *)policy)->expert);
}

/* A ring that was begun beside the curb ends where it was begun. Predicted starts may put it on
 * one curb twice, which the loop's rules then prevent. */
static CbDecision go_to(const CbStance *stance, const CbExpertLabel *label, CbPoint next, int place)
{
    gboolean closes = label->reason == CB_REASON_ROUND && place == stance->cursor.end &&
                      stance->step > 1 && !stance->second_half;
    return (CbDecision){closes ? stance->start.at : next, label->stop, !stance->start.predicted};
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

/* The expert sees the label maps where a model sees its encoder's. */
static gboolean read_features(CbPolicy *policy, CbRect window, float *planes,
                              G_GNUC_UNUSED GCancellable *cancellable, G_GNUC_UNUSED GError **error)
{
    static const struct {
        CbLabelKind kind;
        float most;
    } maps[CHANNEL_COUNT] = {{CB_LABEL_ORIENTATION, CB_ORIENTATION_CLASSES},
                             {CB_LABEL_INVERSE_DISTANCE, G_MAXUINT8},
                             {CB_LABEL_ENDPOINT, G_MAXUINT8}};
    ExpertPolicy *self = (ExpertPolicy *)policy;
    CbSize frame = cb_expert_frame(self->expert);
    self->labeller = self->labeller ?: cb_labeller_new(cb_expert_lines(self->expert), frame);
    CbPixel low = {MAX(window.origin.row, 0), MAX(window.origin.col, 0)};
    CbRect inside = {low,
                     {MIN(window.origin.row + window.size.rows, frame.rows) - low.row,
                      MIN(window.origin.col + window.size.cols, frame.cols) - low.col}};
    memset(planes, 0, CHANNEL_COUNT * cb_rect_area(window) * sizeof *planes);
    if (inside.size.rows <= 0 || inside.size.cols <= 0)
        return TRUE;
    g_autofree guint8 *values = g_malloc(cb_rect_area(inside));
    for (int map = 0; map < CHANNEL_COUNT; map++, planes += cb_rect_area(window)) {
        cb_labeller_fill(self->labeller, maps[map].kind, inside, values);
        for (int i = 0; i < (int)cb_rect_area(inside); i++) {
            CbPixel pixel = {low.row + i / inside.size.cols, low.col + i % inside.size.cols};
            planes[cb_rect_index(window, pixel)] = (float)values[i] / maps[map].most;
        }
    }
    return TRUE;
}

static void free_policy(CbPolicy *policy)
{
    g_clear_pointer(&((ExpertPolicy *)policy)->labeller, cb_labeller_unref);
    cb_expert_unref(((ExpertPolicy *)policy)->expert);
    g_free(policy);
}

CbPolicy *cb_expert_policy_new(const CbExpert *expert, CbRule rule)
{
    static const CbPolicyClass classes[] = {
        [CB_RULE_ENHANCED] = {"expert", starts, decide_enhanced, read_features, free_policy},
        [CB_RULE_ICURB] = {"icurb", starts, decide_icurb, read_features, free_policy},
    };
    ExpertPolicy *self = g_new(ExpertPolicy, 1);
    *self = (ExpertPolicy){{&classes[rule], self->channels},
                           cb_expert_ref(expert),
                           NULL,
                           {_("Orientation"), _("Nearness"), _("Ends")}};
    return &self->policy;
}
