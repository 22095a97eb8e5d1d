#include "app/highway/road-jobs.h"

#include "chart/drawing.h"
#include "corridor/work-file.h"
#include "highway/export.h"
#include "highway/scanner.h"
#include "render/page.h"

#include <glib/gstdio.h>

#define SAMPLE_SEED 1
#define PROGRESS_STEPS 1000

typedef struct {
    /* Takes what the worker will need from the session. FALSE skips the job. May be NULL. */
    gboolean (*prepare)(CbRoadJob *job, CbRoadSession *session);
    gboolean (*work)(CbRoadJob *job, GError **error);
    /* After success. May be NULL. */
    void (*adopt)(CbRoadJob *job, CbRoadSession *session);
} Kind;

struct CbRoadJob {
    const Kind *kind;
    CbRoadDone done;
    gpointer data;
    char *path, *digest;
    CbAmendment *amendment;
    int direction;
    gboolean overwrite;
    CbChart chart;
    CbViewpoint camera;

    CbLabour labour;
    const char *phase;
    int progress;
    /* The path that was open, and the corridors before and after. */
    char *opened;
    CbCorridor *before, *after;
    CbDossier *dossier;
    gboolean modified;
    /* A failure that does not undo the job. */
    GError *warning;
};

static void job_free(gpointer data)
{
    CbRoadJob *job = data;
    g_free(job->path);
    g_free(job->digest);
    g_free(job->opened);
    g_clear_pointer(&job->amendment, cb_amendment_free);
    g_clear_object(&job->labour.work.cancellable);
    g_clear_pointer(&job->before, cb_corridor_unref);
    g_clear_pointer(&job->after, cb_corridor_unref);
    g_clear_pointer(&job->dossier, cb_dossier_unref);
    g_clear_error(&job->warning);
    g_free(job);
}

static void note_progress(guint done, guint total, gpointer job)
{
    g_atomic_int_set(&((CbRoadJob *)job)->progress,
                     (int)((double)PROGRESS_STEPS * done / MAX(total, 1)));
}

static void run_job(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                    G_GNUC_UNUSED GCancellable *cancellable)
{
    CbRoadJob *job = data;
    GError *error = NULL;
    if (job->kind->work(job, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void start_next(CbRoadSession *self);

static void report(CbRoadSession *self, const CbRoadJob *job, const GError *error)
{
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    if (job->done)
        job->done(self->owner, error, job->data);
    else if (error)
        cb_road_say(self, error->message);
    if (job->warning && self->owner)
        cb_road_say(self, job->warning->message);
}

static void on_job_done(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    CbRoadSession *self = CB_ROAD_SESSION(source);
    g_autoptr(GError) error = NULL;
    CbRoadJob *job = g_queue_peek_head(&self->jobs);
    g_clear_pointer(&self->parting, cb_gauging_unref);
    if (g_task_propagate_boolean(G_TASK(result), &error) && self->owner && job->kind->adopt)
        job->kind->adopt(job, self);
    g_queue_pop_head(&self->jobs);
    if (self->owner) {
        cb_road_refresh_chart(self);
        start_next(self);
        cb_road_changed(self, CB_ROAD_ALL);
        report(self, job, error);
    }
    job_free(job);
    g_application_release(g_application_get_default());
}

static void start_next(CbRoadSession *self)
{
    CbRoadJob *job;
    while ((job = g_queue_peek_head(&self->jobs)) && job->kind->prepare &&
           !job->kind->prepare(job, self))
        job_free(g_queue_pop_head(&self->jobs));
    if (!job)
        return;
    job->opened = g_strdup(self->path);
    job->before = self->corridor ? cb_corridor_ref(self->corridor) : NULL;
    job->labour = (CbLabour){{0, g_cancellable_new(), note_progress, job}, &job->phase};
    /* With no cancellable of its own, a job that finished as it was cancelled still counts. */
    g_autoptr(GTask) task = g_task_new(self, NULL, on_job_done, NULL);
    g_task_set_task_data(task, job, NULL);
    g_application_hold(g_application_get_default());
    g_task_run_in_thread(task, run_job);
}

static void add_job(CbRoadSession *self, CbRoadJob job)
{
    g_queue_push_tail(&self->jobs, g_memdup2(&job, sizeof job));
    if (self->jobs.length == 1)
        start_next(self);
    cb_road_changed(self, CB_ROAD_BUSY);
}

void cb_road_cancel_jobs(CbRoadSession *self)
{
    while (self->jobs.length > 1)
        job_free(g_queue_pop_tail(&self->jobs));
    if (self->jobs.length)
        g_cancellable_cancel(((CbRoadJob *)self->jobs.head->data)->labour.work.cancellable);
}

gboolean cb_road_is_busy(CbRoadSession *self)
{
    return self->jobs.length > 0;
}

const char *cb_road_progress(CbRoadSession *self, double *share)
{
    CbRoadJob *job = g_queue_peek_head(&self->jobs);
    *share = job ? (double)g_atomic_int_get(&job->progress) / PROGRESS_STEPS : 0;
    return job ? g_atomic_pointer_get(&job->phase) ?: _("Working") : NULL;
}

static void remove_rescue(const char *path)
{
    g_autofree char *rescue = cb_work_rescue_path(path);
    g_unlink(rescue);
}

void cb_road_drop_rescue(CbRoadSession *self)
{
    remove_rescue(self->path);
}

char *cb_road_sample_path(void)
{
    return g_build_filename(g_get_user_data_dir(), "curbline", "highway-sample", CB_SAMPLE_CLOUD,
                            NULL);
}

static gboolean ensure_sample(CbRoadJob *job, GError **error)
{
    g_autofree char *sample = cb_road_sample_path(), *folder = g_path_get_dirname(sample);
    return !g_str_equal(job->path, sample) || g_file_test(sample, G_FILE_TEST_EXISTS) ||
           cb_scanner_write_sample(folder, SAMPLE_SEED,
                                   cb_labour_begin(&job->labour, _("Scanning a virtual road")),
                                   error);
}

static gboolean open_work(CbRoadJob *job, GError **error)
{
    if (!ensure_sample(job, error) ||
        !(job->dossier = cb_dossier_open(job->path, &job->digest, error)))
        return FALSE;
    g_autofree char *rescue = cb_work_rescue_path(job->path);
    g_autoptr(CbDossier) unsaved =
        g_file_test(rescue, G_FILE_TEST_EXISTS) ? cb_work_read(rescue, NULL, &job->warning) : NULL;
    job->modified = unsaved != NULL;
    job->after = cb_corridor_new(unsaved ?: job->dossier, NULL, &job->labour, error);
    return job->after != NULL;
}

static void adopt_opened(CbRoadJob *job, CbRoadSession *session)
{
    cb_road_close(session);
    session->path = g_strdup(job->path);
    session->digest = g_strdup(job->digest);
    session->revisions = cb_revisions_new(job->modified ? job->dossier : job->after->dossier);
    if (job->modified) {
        cb_revisions_add(session->revisions, job->after->dossier, _("Recover Unsaved Work"));
        cb_road_say(session, _("Recovered the work that was not saved"));
    }
    cb_road_set_corridor(session, job->after);
    cb_road_frame(session);
}

static const Kind opening = {NULL, open_work, adopt_opened};

void cb_road_open(CbRoadSession *self, const char *path, CbRoadDone done)
{
    add_job(self, (CbRoadJob){&opening, done, .path = g_canonicalize_filename(path, NULL)});
}

gboolean cb_road_is_opening(CbRoadSession *self)
{
    return self->jobs.length && ((CbRoadJob *)self->jobs.tail->data)->kind == &opening;
}

static gboolean is_open(G_GNUC_UNUSED CbRoadJob *job, CbRoadSession *session)
{
    return session->corridor != NULL;
}

static gboolean keep_rescue(CbRoadJob *job)
{
    g_autofree char *rescue = cb_work_rescue_path(job->opened);
    if (job->after && !job->modified)
        g_unlink(rescue);
    else if (job->after && !cb_work_write(job->after->dossier, rescue, NULL, &job->warning))
        g_prefix_error_literal(&job->warning, _("Save soon: a crash would lose this work. "));
    return job->after != NULL;
}

static gboolean amend(CbRoadJob *job, GError **error)
{
    job->after = cb_corridor_amend(job->before, job->amendment, &job->labour, error);
    return keep_rescue(job);
}

static void adopt_amended(CbRoadJob *job, CbRoadSession *session)
{
    cb_revisions_add(session->revisions, job->after->dossier, cb_amendment_name(job->amendment));
    cb_road_set_corridor(session, job->after);
}

void cb_road_amend(CbRoadSession *self, const CbAmendment *amendment)
{
    static const Kind kind = {is_open, amend, adopt_amended};
    add_job(self, (CbRoadJob){&kind, .amendment = cb_amendment_copy(amendment), .modified = TRUE});
}

static gboolean prepare_travel(CbRoadJob *job, CbRoadSession *session)
{
    const CbDossier *dossier =
        session->revisions ? cb_revisions_peek(session->revisions, job->direction) : NULL;
    if (dossier) {
        job->dossier = cb_dossier_ref(dossier);
        job->modified = cb_revisions_is_modified(session->revisions, job->direction);
    }
    return dossier != NULL;
}

static gboolean travel(CbRoadJob *job, GError **error)
{
    job->after = cb_corridor_new(job->dossier, job->before, &job->labour, error);
    return keep_rescue(job);
}

static void adopt_travelled(CbRoadJob *job, CbRoadSession *session)
{
    cb_revisions_move(session->revisions, job->direction);
    cb_road_set_corridor(session, job->after);
}

void cb_road_travel(CbRoadSession *self, int direction)
{
    static const Kind kind = {prepare_travel, travel, adopt_travelled};
    add_job(self, (CbRoadJob){&kind, .direction = direction});
}

static gboolean prepare_save(CbRoadJob *job, CbRoadSession *session)
{
    if (!job->overwrite && g_strcmp0(job->path, session->path) == 0)
        job->digest = g_strdup(session->digest);
    return is_open(job, session);
}

static gboolean save(CbRoadJob *job, GError **error)
{
    cb_labour_begin(&job->labour, _("Saving"));
    if (!cb_work_write(job->before->dossier, job->path, &job->digest, error))
        return FALSE;
    remove_rescue(job->opened);
    remove_rescue(job->path);
    return TRUE;
}

static void adopt_saved(CbRoadJob *job, CbRoadSession *session)
{
    g_free(session->path);
    g_free(session->digest);
    session->path = g_strdup(job->path);
    session->digest = g_strdup(job->digest);
    cb_revisions_mark_saved(session->revisions);
}

void cb_road_save(CbRoadSession *self, const char *path, gboolean overwrite, CbRoadDone done,
                  gpointer data)
{
    static const Kind kind = {prepare_save, save, adopt_saved};
    add_job(self, (CbRoadJob){&kind, done, data, g_canonicalize_filename(path, NULL),
                              .overwrite = overwrite});
}

static gboolean prepare_export(CbRoadJob *job, CbRoadSession *session)
{
    if (!session->corridor)
        return FALSE;
    job->chart =
        session->search ? cb_chart_new(session->corridor, session->chart.fitter) : session->chart;
    job->chart.cursor = NAN;
    job->chart.held = (CbBreak){0};
    job->camera = cb_road_camera_for(session, cb_drawing_map_size(&job->chart));
    return TRUE;
}

static gboolean export(CbRoadJob *job, GError **error)
{
    cb_labour_begin(&job->labour, _("Exporting"));
    if (cb_page_format(job->path) != CB_PAGE_UNKNOWN)
        return cb_drawing_write(&job->chart, &job->camera, job->path, error);
    if (!job->chart.gauging)
        return cb_fail(error, job->path, _("there are no curves to write"));
    return cb_dossier_check_output(job->before->dossier, job->path, error) &&
           cb_fit_export(job->chart.gauging->fit, job->path, CB_DEFAULT_STATION_STEP, error);
}

void cb_road_export(CbRoadSession *self, const char *path, CbRoadDone done)
{
    static const Kind kind = {prepare_export, export};
    add_job(self, (CbRoadJob){&kind, done, .path = g_strdup(path)});
}

static gboolean do_nothing(G_GNUC_UNUSED CbRoadJob *job, G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

void cb_road_after_jobs(CbRoadSession *self, CbRoadDone done, gpointer data)
{
    static const Kind kind = {NULL, do_nothing};
    if (cb_road_is_busy(self))
        add_job(self, (CbRoadJob){&kind, done, data});
    else
        done(self->owner, NULL, data);
}
