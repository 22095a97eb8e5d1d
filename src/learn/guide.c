#include "learn/guide.h"

#include "agent/tracer.h"
#include "geometry/simplify.h"
#include "learn/corrections.h"
#include "learn/learned.h"
#include "learn/starts.h"

#define TOLERANCE_PX 1.0
/* In each direction. On a large image each further tile would keep the annotator waiting. */
#define MAX_STEPS 200

struct CbGuide {
    CbDataset *dataset;
    guint patch;
    GMutex lock;
    CbModel *model;
    CbFeatures *features;
};

CbGuide *cb_guide_new(const CbDataset *dataset, guint patch)
{
    CbGuide *guide = g_atomic_rc_box_new0(CbGuide);
    *guide = (CbGuide){cb_dataset_ref(dataset), patch};
    g_mutex_init(&guide->lock);
    return guide;
}

CbGuide *cb_guide_ref(CbGuide *guide)
{
    return g_atomic_rc_box_acquire(guide);
}

static void clear(gpointer data)
{
    CbGuide *guide = data;
    cb_dataset_unref(guide->dataset);
    g_clear_pointer(&guide->model, cb_model_unref);
    g_clear_pointer(&guide->features, cb_features_unref);
    g_mutex_clear(&guide->lock);
}

void cb_guide_unref(CbGuide *guide)
{
    g_atomic_rc_box_release_full(guide, clear);
}

static CbPolicy *policy_new(CbGuide *guide, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guide->lock);
    guide->model = guide->model ?: cb_corrections_current_model(guide->dataset, error);
    if (guide->model && !guide->features) {
        g_autofree char *path = cb_dataset_path(guide->dataset, guide->patch, CB_FILE_IMAGE);
        g_autoptr(CbImage) image = cb_image_open(path, error);
        guide->features = image ? cb_features_new(guide->model, image, 0) : NULL;
    }
    return guide->features ? cb_learned_policy_new_for(guide->model, guide->features) : NULL;
}

gboolean cb_guide_prepare(CbGuide *guide, CbPoint point, GCancellable *cancellable, GError **error)
{
    g_autoptr(CbPolicy) policy = policy_new(guide, error);
    g_auto(CbFeatureWindow) window = {0};
    return policy &&
           cb_features_read(guide->features, cb_box_around(point, 0), &window, cancellable, error);
}

static CbLines *tidy_lines(const CbTracer *tracer)
{
    g_autoptr(CbLines) traced = cb_tracer_lines(tracer);
    GPtrArray *tidy = cb_line_array_new();
    for (guint i = 0; i < traced->count; i++) {
        g_autoptr(CbLine) simple =
            cb_line_simplify(traced->items[i], 0, traced->items[i]->count - 1, TOLERANCE_PX);
        g_auto(CbLineBuilder) builder = {0};
        for (guint vertex = 0; vertex < simple->count; vertex++)
            cb_line_builder_add_distinct(&builder, cb_point_round(simple->points[vertex]));
        if (cb_line_builder_count(&builder) > 1)
            g_ptr_array_add(tidy, cb_line_builder_end(&builder, NULL));
    }
    return cb_lines_new_take(tidy);
}

CbLines *cb_guide_continue(CbGuide *guide, CbPoint from, CbPoint heading, const CbLines *known,
                           GCancellable *cancellable, GError **error)
{
    g_autoptr(CbPolicy) policy = policy_new(guide, error);
    CbStart start = {from, heading};
    if (!policy || (!cb_point_length(heading) &&
                    !cb_find_start_near(guide->features, from, &start, cancellable, error)))
        return NULL;
    if (!cb_point_length(start.heading))
        return cb_lines_new_empty();
    g_autoptr(CbTracer) tracer = cb_tracer_new(cb_features_frame(guide->features), NULL);
    cb_tracer_add_known(tracer, known);
    cb_tracer_begin(tracer, start);
    for (const CbStance *stance; (stance = cb_tracer_stance(tracer));) {
        CbDecision decision = {.stop = 1};
        if (stance->step < MAX_STEPS &&
            !policy->class->decide(policy, stance, cb_tracer_trail(tracer), &decision, cancellable,
                                   error))
            return NULL;
        cb_tracer_move(tracer, decision, decision);
    }
    return tidy_lines(tracer);
}

CbLines *cb_guide_propose(CbGuide *guide, GCancellable *cancellable, GError **error)
{
    g_autoptr(CbPolicy) policy = policy_new(guide, error);
    g_autoptr(CbTracer) tracer =
        policy ? cb_tracer_new(cb_features_frame(guide->features), NULL) : NULL;
    return tracer && cb_tracer_run(tracer, policy, NULL, cancellable, error) ? tidy_lines(tracer)
                                                                             : NULL;
}
