#include "learn/learned.h"

#include "learn/sight.h"
#include "learn/starts.h"
#include "nn/pass.h"

typedef struct {
    CbPolicy parent;
    CbModel *model;
    CbFeatures *features;
    CbPass *pass;
    const char *channels[CB_FEATURE_COUNT + 1];
} Learned;

static GArray *starts(CbPolicy *policy, GCancellable *cancellable, GError **error)
{
    return cb_find_starts(((Learned *)policy)->features, cancellable, error);
}

/* The loop ends a line at the image's border, but does not know where its data ends. */
static gboolean stop_short_of_blank(CbFeatures *features, CbPoint at, CbDecision *decision,
                                    GCancellable *cancellable, GError **error)
{
    CbPoint next = decision->next;
    double length = cb_point_distance(at, next);
    if (!isfinite(length))
        return TRUE;
    g_auto(CbFeatureWindow) window = {0};
    if (!cb_features_read(features, cb_box_between(at, next), &window, cancellable, error))
        return FALSE;
    for (int clear = 0; clear + 1 < length; clear++)
        if (cb_feature_is_blank(&window, cb_point_lerp(at, next, (clear + 1) / length))) {
            *decision = (CbDecision){cb_point_lerp(at, next, clear / length),
                                     clear > CB_CELL ? decision->stop : 1};
            break;
        }
    return TRUE;
}

static gboolean decide(CbPolicy *policy, const CbStance *stance, const CbTrail *trail,
                       CbDecision *decision, GCancellable *cancellable, GError **error)
{
    Learned *self = (Learned *)policy;
    CbSight sight;
    if (!cb_sight_take(&sight, self->features, stance, trail, cancellable, error))
        return FALSE;
    if (!self->pass) {
        self->pass = cb_pass_new(&cb_policy_network, cb_folded_extent(1, CB_SIGHT_SIDE), 0);
        cb_pass_load(self->pass, self->model->policy);
    }
    float input[CB_SIGHT_VALUES];
    cb_sight_input(&sight, input);
    *decision = cb_sight_decision(&sight, cb_pass_forward(self->pass, input));
    return stop_short_of_blank(self->features, stance->at, decision, cancellable, error);
}

static gboolean read_features(CbPolicy *policy, CbRect rect, float *planes,
                              GCancellable *cancellable, GError **error)
{
    CbPoint first = cb_point_from_pixel(rect.origin);
    CbBox box = {first, cb_point_add(first, (CbPoint){rect.size.rows, rect.size.cols})};
    g_auto(CbFeatureWindow) window = {0};
    if (!cb_features_read(((Learned *)policy)->features, box, &window, cancellable, error))
        return FALSE;
    for (int feature = 0; feature < CB_FEATURE_COUNT; feature++)
        for (int row = 0; row < rect.size.rows; row++)
            for (int col = 0; col < rect.size.cols; col++)
                *planes++ =
                    cb_feature_at(&window, feature, cb_point_add(first, (CbPoint){row, col})) /
                    G_MAXUINT8;
    return TRUE;
}

static void free_policy(CbPolicy *policy)
{
    Learned *self = (Learned *)policy;
    g_clear_pointer(&self->pass, cb_pass_free);
    cb_features_unref(self->features);
    cb_model_unref(self->model);
    g_free(self);
}

CbPolicy *cb_learned_policy_new_for(const CbModel *model, CbFeatures *features)
{
    static const CbPolicyClass class = {.name = "learned",
                                        .starts = starts,
                                        .decide = decide,
                                        .read_features = read_features,
                                        .free = free_policy};
    Learned *self = g_new(Learned, 1);
    *self = (Learned){{&class, self->channels},
                      cb_model_ref(model),
                      cb_features_ref(features),
                      .channels = {_("Road"), _("Curb")}};
    return &self->parent;
}

CbPolicy *cb_learned_policy_new(const CbModel *model, const CbImage *image, guint jobs)
{
    g_autoptr(CbFeatures) features = cb_features_new(model, image, jobs);
    return cb_learned_policy_new_for(model, features);
}
