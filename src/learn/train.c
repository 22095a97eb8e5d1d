#include "learn/train.h"

#include "base/json.h"
#include "learn/teach-encoder.h"
#include "learn/teach-policy.h"

#include <glib/gstdio.h>

/* Of the time. A step of the policy takes about a tenth as long as one of the encoder. */
#define ENCODER_SHARE 0.9
#define WARM_UP 0.02
#define COOL_DOWN 0.7
/* How fast a model that has learned already is changed. */
#define TUNING_PACE 0.4
#define REPORTS 400
#define CHECKPOINT_SECONDS 60
#define STEPS_PER_ROTATION 20

typedef struct {
    const CbTraining *training;
    CbModel *model;
    CbExamples *examples;
    Dice dice;
    double done, peak;
    gint64 last_step, last_checkpoint;
    double losses;
    guint loss_count;
} Run;

static void report(const CbTraining *training, CbTrainingReport what)
{
    if (training->report)
        training->report(what, training->report_data);
}

static void report_reading(guint done, guint total, gpointer training)
{
    report(training, (CbTrainingReport){CB_STAGE_READING, (double)done / total});
}

static gboolean write_checkpoint(Run *run, GError **error)
{
    run->last_checkpoint = g_get_monotonic_time();
    if (!run->training->checkpoint)
        return TRUE;
    g_autoptr(json_object) state = json_object_new_object();
    json_object_object_add(state, "done", cb_json_number(run->done));
    json_object_object_add(state, "pace", cb_json_number(run->peak));
    CbModel snapshot = *run->model;
    snapshot.unfinished = (char *)cb_json_text(state);
    return cb_model_save(&snapshot, run->training->checkpoint, error);
}

static void read_checkpoint(Run *run, const char *text)
{
    g_autoptr(json_object) state = cb_json_parse(text, strlen(text), "", NULL);
    double done = json_object_get_double(json_object_object_get(state, "done"));
    double peak = json_object_get_double(json_object_object_get(state, "pace"));
    run->done = done > 0 ? MIN(done, 1) : 0;
    run->peak = peak > 0 ? MIN(peak, 1) : 1;
}

typedef struct {
    CbTrainingStage kind;
    double begin, end;
    double (*step)(gpointer school, double pace, guint jobs);
} Stage;

static double progress_of_step(Run *run, const Stage *stage)
{
    gint64 before = run->last_step;
    run->last_step = g_get_monotonic_time();
    if (run->training->steps)
        return (stage->end - stage->begin) / run->training->steps * (1 + 1e-9);
    return (run->last_step - before) / (run->training->minutes * G_TIME_SPAN_MINUTE);
}

static void advance(Run *run, const Stage *stage, double loss)
{
    int reported = run->done * REPORTS;
    double done = run->done + progress_of_step(run, stage);
    run->done = MIN(done, stage->end);
    run->losses += loss;
    run->loss_count++;
    if ((int)(run->done * REPORTS) == reported && run->done < stage->end)
        return;
    report(run->training,
           (CbTrainingReport){stage->kind, run->done, run->losses / run->loss_count});
    run->losses = run->loss_count = 0;
}

static gboolean run_stage(Run *run, const Stage *stage, gpointer school, GError **error)
{
    const CbTraining *training = run->training;
    for (guint step = 1; run->done < stage->end; step++) {
        double share = (run->done - stage->begin) / (stage->end - stage->begin);
        double pace = fmin(fmin(share / WARM_UP + 0.01, 1), (1 - share) / COOL_DOWN);
        double loss = stage->step(school, run->peak * pace, training->jobs);
        if (!isfinite(loss)) {
            g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                                _("training diverged: the loss is no longer a number"));
            return FALSE;
        }
        advance(run, stage, loss);
        gboolean cancelled = g_cancellable_is_cancelled(training->cancellable);
        gboolean due =
            run->last_step - run->last_checkpoint > CHECKPOINT_SECONDS * G_TIME_SPAN_SECOND;
        if ((cancelled || due) && !write_checkpoint(run, error))
            return FALSE;
        if (cancelled)
            return !g_cancellable_set_error_if_cancelled(training->cancellable, error);
        if (step % STEPS_PER_ROTATION == 0 && !cb_examples_rotate(run->examples, error))
            return FALSE;
    }
    return TRUE;
}

static double step_encoder(gpointer school, double pace, guint jobs)
{
    return cb_encoder_school_step(school, pace, jobs);
}

static double step_policy(gpointer school, double pace, guint jobs)
{
    return cb_policy_school_step(school, pace, jobs);
}

static gboolean run_stages(Run *run, GError **error)
{
    double change = run->training->policy_only ? 0 : ENCODER_SHARE;
    if (run->done < change) {
        run->model->infrared |= cb_examples_have_infrared(run->examples);
        g_autoptr(CbEncoderSchool) school =
            cb_encoder_school_new(run->model, run->examples, dice_fork(&run->dice));
        if (!run_stage(run, &(Stage){CB_STAGE_ENCODER, 0, change, step_encoder}, school, error))
            return FALSE;
    }
    g_autoptr(CbPolicySchool) school = cb_policy_school_new(
        run->model, run->examples, run->training->imitation, dice_fork(&run->dice));
    return run_stage(run, &(Stage){CB_STAGE_POLICY, change, 1, step_policy}, school, error);
}

/* Folder names only: a model that is passed on should not give away where its maker keeps things.
 */
static void add_history(CbModel *model, const GArray *courses)
{
    GString *text = g_string_new(model->history);
    for (guint i = 0; i < courses->len; i++) {
        const CbCourse *course = &g_array_index(courses, CbCourse, i);
        g_autofree char *name = g_filename_display_basename(cb_dataset_root(course->dataset));
        g_string_append_printf(text, "%s (%u)%s", name, course->patches->len,
                               i + 1 < courses->len ? ", " : "\n");
    }
    g_free(model->history);
    model->history = g_string_free(text, FALSE);
}

CbModel *cb_train(const CbTraining *training, GError **error)
{
    const CbModel *from = training->from;
    g_autoptr(CbModel) model = from ? cb_model_copy(from) : cb_model_new_random(training->seed);
    Run run = {training, model, .peak = from ? TUNING_PACE : 1};
    if (from && from->unfinished) {
        read_checkpoint(&run, from->unfinished);
    } else if (training->policy_only) {
        g_free(model->policy);
        model->policy = cb_network_random_parameters(&cb_policy_network, training->seed);
        run.peak = 1;
    }
    /* A resumed run must not see the same crops again. */
    run.dice = dice_at(training->seed, run.done * G_MAXINT);
    CbWork work = {training->jobs, training->cancellable, report_reading, (gpointer)training};
    g_autoptr(CbExamples) examples = run.examples =
        cb_examples_new(training->courses, run.peak < 1 || training->policy_only ? from : NULL,
                        dice_next(&run.dice), &work, error);
    run.last_step = run.last_checkpoint = g_get_monotonic_time();
    /* Written at once, so that a folder that takes no files is found before the work is done. */
    if (!examples || !write_checkpoint(&run, error) || !run_stages(&run, error))
        return NULL;
    add_history(model, training->courses);
    return g_steal_pointer(&model);
}

static char *checkpoint_path(const char *model_path)
{
    return g_strconcat(model_path, ".checkpoint", NULL);
}

gboolean cb_training_can_resume(const char *model_path)
{
    g_autofree char *checkpoint = checkpoint_path(model_path);
    return g_file_test(checkpoint, G_FILE_TEST_EXISTS);
}

gboolean cb_train_to_file(const CbTraining *training, const char *path, gboolean resume,
                          GError **error)
{
    g_autofree char *checkpoint = checkpoint_path(path);
    if (!cb_model_check_target(path, error))
        return FALSE;
    if (!resume && cb_training_can_resume(path))
        return cb_fail(error, checkpoint,
                       _("holds an unfinished training: resume it, or delete it"));
    g_autoptr(CbModel) resumed = resume ? cb_model_load(checkpoint, error) : NULL;
    if (resume && !resumed)
        return FALSE;
    CbTraining own = *training;
    own.from = resumed ?: training->from;
    own.checkpoint = checkpoint;
    g_autoptr(CbModel) model = cb_train(&own, error);
    if (!model || !cb_model_save(model, path, error))
        return FALSE;
    g_unlink(checkpoint);
    return TRUE;
}

const char *cb_training_split(const CbDataset *dataset)
{
    return cb_dataset_splits(dataset)[0] || cb_dataset_split_error(dataset) ? "train"
                                                                            : CB_SPLIT_ALL;
}

char *cb_training_report_describe(CbTrainingReport report)
{
    if (report.stage == CB_STAGE_READING)
        return g_strdup(_("Reading the patches"));
    const char *stage =
        report.stage == CB_STAGE_ENCODER ? _("Training the encoder") : _("Training the policy");
    return g_strdup_printf(_("%s: %.0f%% done, loss %.3f"), stage, floor(100 * report.done),
                           report.loss);
}
