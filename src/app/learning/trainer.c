#include "app/learning/trainer.h"

#define REFRESH_MS 250

G_DEFINE_FINAL_TYPE(CbTrainer, cb_trainer, G_TYPE_OBJECT)

static void post(CbTrainingReport report, gpointer inbox)
{
    g_async_queue_push(inbox, g_memdup2(&report, sizeof report));
}

static gboolean train_on_split(const CbTrainer *self, CbTraining training, GError **error)
{
    g_autoptr(GArray) patches =
        cb_dataset_select(self->dataset, cb_training_split(self->dataset), error);
    g_autoptr(GArray) courses = cb_courses_new();
    training.courses = courses;
    return patches && cb_courses_add(courses, self->dataset, patches, error) &&
           cb_train_to_file(&training, self->output, cb_training_can_resume(self->output), error);
}

static void train_in_worker(GTask *task, gpointer source, gpointer verdict,
                            GCancellable *cancellable)
{
    const CbTrainer *self = source;
    GError *error = NULL;
    g_autoptr(CbModel) from =
        self->kind == CB_TRAIN_AFRESH ? NULL : cb_corrections_current_model(self->dataset, &error);
    CbTraining training = {.from = from,
                           .minutes = self->minutes,
                           .seed = g_random_int(),
                           .cancellable = cancellable,
                           .report = post,
                           .report_data = self->inbox};
    if (!error && self->kind == CB_TRAIN_CORRECTIONS)
        cb_learn_from_corrections(self->dataset, &training, self->output, verdict, &error);
    else if (!error)
        train_on_split(self, training, &error);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static gboolean read_inbox(gpointer data)
{
    CbTrainer *self = data;
    for (CbTrainingReport *report; (report = g_async_queue_try_pop(self->inbox)); g_free(report))
        g_array_append_val(self->reports, *report);
    g_signal_emit_by_name(self, "changed");
    return G_SOURCE_CONTINUE;
}

static char *describe_outcome(const CbTrainer *self, const CbVerdict *verdict, const GError *error)
{
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return g_strdup(cb_training_can_resume(self->output)
                            ? _("Stopped. Resume goes on from here, also on another day.")
                            : _("Stopped. The model is as it was."));
    if (error)
        return g_strdup(error->message);
    if (self->kind == CB_TRAIN_CORRECTIONS)
        return cb_verdict_describe(verdict);
    g_autofree char *name = g_filename_display_basename(self->output);
    return g_strdup_printf(_("Training is finished, and the model is in “%s”."), name);
}

static void on_ended(GObject *source, GAsyncResult *task, G_GNUC_UNUSED gpointer data)
{
    CbTrainer *self = CB_TRAINER(source);
    const CbVerdict *verdict = g_task_get_task_data(G_TASK(task));
    g_autoptr(GError) error = NULL;
    self->wrote = g_task_propagate_boolean(G_TASK(task), &error) &&
                  (self->kind != CB_TRAIN_CORRECTIONS || verdict->adopted);
    self->outcome = describe_outcome(self, verdict, error);
    self->running = FALSE;
    g_clear_handle_id(&self->timer, g_source_remove);
    read_inbox(self);
    g_application_release(g_application_get_default());
}

CbTrainer *cb_trainer_start(const CbDataset *dataset, CbTrainingKind kind, double minutes,
                            const char *output)
{
    CbTrainer *self = g_object_new(CB_TYPE_TRAINER, NULL);
    self->dataset = cb_dataset_ref(dataset);
    self->kind = kind;
    self->minutes = minutes;
    self->output =
        kind == CB_TRAIN_CORRECTIONS ? cb_corrections_model_path(dataset) : g_strdup(output);
    self->running = TRUE;
    self->timer = g_timeout_add(REFRESH_MS, read_inbox, self);
    /* After the last window has closed, the checkpoint must still be written. */
    g_application_hold(g_application_get_default());
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_ended, NULL);
    g_task_set_check_cancellable(task, FALSE);
    g_task_set_task_data(task, g_new0(CbVerdict, 1), g_free);
    g_task_run_in_thread(task, train_in_worker);
    return self;
}

void cb_trainer_stop(CbTrainer *self)
{
    g_cancellable_cancel(self->cancellable);
}

static void finalize(GObject *object)
{
    CbTrainer *self = CB_TRAINER(object);
    cb_dataset_unref(self->dataset);
    g_object_unref(self->cancellable);
    g_async_queue_unref(self->inbox);
    g_array_unref(self->reports);
    g_free(self->output);
    g_free(self->outcome);
    G_OBJECT_CLASS(cb_trainer_parent_class)->finalize(object);
}

static void cb_trainer_class_init(CbTrainerClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", CB_TYPE_TRAINER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void cb_trainer_init(CbTrainer *self)
{
    self->cancellable = g_cancellable_new();
    self->inbox = g_async_queue_new_full(g_free);
    self->reports = g_array_new(FALSE, FALSE, sizeof(CbTrainingReport));
}
