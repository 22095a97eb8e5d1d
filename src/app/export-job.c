#include "app/export-job.h"

GHashTable *cb_unsaved_lines(CbSession *session)
{
    GHashTable *unsaved = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cb_lines_unref);
    g_autoptr(GPtrArray) documents = cb_session_unsaved(session);
    for (guint i = 0; i < documents->len; i++)
        g_hash_table_insert(unsaved, GUINT_TO_POINTER(cb_document_patch(documents->pdata[i])),
                            cb_lines_ref(cb_document_lines(documents->pdata[i])));
    return unsaved;
}

CbExportJob *cb_export_job_new(CbSession *session, gboolean all_listed, CbFormat format)
{
    CbExportJob *job = g_atomic_rc_box_new0(CbExportJob);
    job->format = format;
    job->cargo = cb_cargo_new();
    job->dataset = cb_dataset_ref(session->dataset);
    job->patches = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < (all_listed ? cb_listing_count(session->listing) : 1); i++) {
        guint patch = all_listed ? cb_listing_patch(session->listing, i) : session->patch;
        g_array_append_val(job->patches, patch);
    }
    job->unsaved = cb_unsaved_lines(session);
    return job;
}

static void job_clear(gpointer data)
{
    CbExportJob *job = data;
    cb_cargo_free(job->cargo);
    cb_dataset_unref(job->dataset);
    g_array_unref(job->patches);
    g_hash_table_unref(job->unsaved);
    g_free(job->path);
}

void cb_export_job_unref(CbExportJob *job)
{
    g_atomic_rc_box_release_full(job, job_clear);
}

gboolean cb_export_job_needs_folder(const CbExportJob *job)
{
    return job->patches->len > 1 && !cb_format_holds_many(job->format);
}

char *cb_export_job_suggest_name(const CbExportJob *job)
{
    g_autofree char *name = g_filename_display_basename(
        job->patches->len == 1
            ? cb_dataset_name(job->dataset, g_array_index(job->patches, guint, 0))
            : cb_dataset_root(job->dataset));
    return g_strconcat(name, ".", cb_format_extension(job->format), NULL);
}

static void note_progress(guint done, guint total, gpointer job)
{
    g_atomic_int_set(&((CbExportJob *)job)->progress, (int)(1000.0 * done / total));
}

static void finish(GTask *task, GError *error)
{
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void read_in_worker(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           GCancellable *cancellable)
{
    CbExportJob *job = data;
    GError *error = NULL;
    CbWork work = {0, cancellable, note_progress, job};
    if (cb_cargo_add_labels(job->cargo, job->dataset, job->patches, job->unsaved, &work, &error))
        cb_losses_survey(&job->cargo->losses, job->format, job->cargo->drawings);
    finish(task, error);
}

static void write_in_worker(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                            GCancellable *cancellable)
{
    CbExportJob *job = data;
    GError *error = NULL;
    CbExport target = {job->format, job->path, cb_export_job_needs_folder(job), job->overwrite};
    cb_export_write(&target, job->cargo, &(CbWork){0, cancellable, note_progress, job}, &error);
    finish(task, error);
}

static void run(CbExportJob *job, GTask *new_task, GTaskThreadFunc work)
{
    g_autoptr(GTask) task = new_task;
    g_atomic_int_set(&job->progress, 0);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(job), (GDestroyNotify)cb_export_job_unref);
    g_task_run_in_thread(task, work);
}

void cb_export_job_read_async(CbExportJob *job, gpointer source, GCancellable *cancellable,
                              GAsyncReadyCallback callback)
{
    run(job, g_task_new(source, cancellable, callback, NULL), read_in_worker);
}

void cb_export_job_write_async(CbExportJob *job, const char *path, gboolean overwrite,
                               gpointer source, GCancellable *cancellable,
                               GAsyncReadyCallback callback)
{
    if (path) {
        g_free(job->path);
        job->path = g_strdup(path);
    }
    job->overwrite = overwrite;
    run(job, g_task_new(source, cancellable, callback, NULL), write_in_worker);
}
