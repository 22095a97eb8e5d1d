#include "app/agent/errand.h"

#define PROGRESS_MS 100
#define PROGRESS_UNITS 10000

typedef struct {
    /* NULL once the session has gone. */
    CbErrand *errand;
    const CbErrandKind *kind;
    gpointer data;
    int progress;
} Job;

struct CbErrand {
    CbSession *session;
    Job *job;
    GCancellable *cancellable;
    guint timer;
};

CbErrand *cb_errand_new(CbSession *session)
{
    return g_memdup2(&(CbErrand){session}, sizeof(CbErrand));
}

static void let_go(CbErrand *errand)
{
    if (errand->job)
        errand->job->errand = NULL;
    errand->job = NULL;
    g_clear_handle_id(&errand->timer, g_source_remove);
    g_clear_object(&errand->cancellable);
}

void cb_errand_cancel(CbErrand *errand)
{
    g_cancellable_cancel(errand->cancellable);
}

void cb_errand_free(CbErrand *errand)
{
    cb_errand_cancel(errand);
    let_go(errand);
    g_free(errand);
}

static void on_progress(guint done, guint total, gpointer job)
{
    g_atomic_int_set(&((Job *)job)->progress, (int)((gint64)done * PROGRESS_UNITS / total));
}

static void work(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                 GCancellable *cancellable)
{
    Job *job = data;
    GError *error = NULL;
    if (job->kind->run(job->data, &(CbWork){0, cancellable, on_progress, job}, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_done(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer data)
{
    g_autofree Job *job = data;
    CbErrand *errand = job->errand;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(task), &error);
    if (errand) {
        let_go(errand);
        cb_session_changed(errand->session, CB_CHANGED_AGENT);
        if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
            job->kind->finish(job->data, error);
    }
    job->kind->free_data(job->data);
    g_application_release(g_application_get_default());
}

static gboolean announce(gpointer errand)
{
    cb_session_changed(((CbErrand *)errand)->session, CB_CHANGED_AGENT);
    return G_SOURCE_CONTINUE;
}

void cb_errand_begin(CbErrand *errand, const CbErrandKind *kind, gpointer data)
{
    g_assert(!errand->job);
    errand->job = g_memdup2(&(Job){errand, kind, data}, sizeof(Job));
    errand->cancellable = g_cancellable_new();
    errand->timer = g_timeout_add(PROGRESS_MS, announce, errand);
    g_application_hold(g_application_get_default());
    g_autoptr(GTask) task = g_task_new(NULL, errand->cancellable, on_done, errand->job);
    g_task_set_task_data(task, errand->job, NULL);
    g_task_run_in_thread(task, work);
    announce(errand);
}

const char *cb_errand_title(const CbErrand *errand)
{
    return errand->job ? _(errand->job->kind->title) : NULL;
}

double cb_errand_progress(const CbErrand *errand)
{
    return errand->job ? (double)g_atomic_int_get(&errand->job->progress) / PROGRESS_UNITS : 0;
}
