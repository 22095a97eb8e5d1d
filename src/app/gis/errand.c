#include "app/gis/errand.h"

#define INTERVAL_MS 100
#define WHOLE 1000

typedef struct CbErrandRun {
    CbErrand *errand;
    const CbErrandKind *kind;
    gpointer job, owner;
    GCancellable *cancellable;
    /* Atomic. */
    int progress;
} Run;

static void run_free(gpointer data)
{
    Run *run = data;
    run->kind->free(run->job);
    g_object_unref(run->cancellable);
    g_free(run);
}

static void note_progress(guint done, guint total, gpointer run)
{
    g_atomic_int_set(&((Run *)run)->progress, (int)((guint64)WHOLE * done / total));
}

static gboolean show_progress(gpointer data)
{
    const CbErrand *errand = data;
    int progress = g_atomic_int_get(&errand->run->progress);
    if (progress % WHOLE)
        gtk_progress_bar_set_fraction(errand->bar, (double)progress / WHOLE);
    else
        gtk_progress_bar_pulse(errand->bar);
    gtk_widget_set_opacity(GTK_WIDGET(errand->bar), 1);
    return G_SOURCE_CONTINUE;
}

static void run_in_worker(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                          GCancellable *cancellable)
{
    Run *run = data;
    GError *error = NULL;
    if (run->kind->work(run->job, &(CbWork){0, cancellable, note_progress, run}, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_finished(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    const Run *run = data;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    g_application_release(g_application_get_default());
    if (g_cancellable_is_cancelled(run->cancellable))
        return;
    cb_errand_stop(run->errand);
    run->kind->finish(run->owner, run->job, error);
}

void cb_errand_start(CbErrand *errand, const CbErrandKind *kind, gpointer job, gpointer owner)
{
    cb_errand_stop(errand);
    Run run = {errand, kind, job, owner, g_cancellable_new()};
    errand->run = g_memdup2(&run, sizeof run);
    errand->timer = g_timeout_add(INTERVAL_MS, show_progress, errand);
    /* So that a job that was stopped can still remove what it had written. */
    g_application_hold(g_application_get_default());
    g_autoptr(GTask) task = g_task_new(NULL, run.cancellable, on_finished, errand->run);
    g_task_set_task_data(task, errand->run, run_free);
    g_task_run_in_thread(task, run_in_worker);
}

void cb_errand_stop(CbErrand *errand)
{
    if (!errand->run)
        return;
    g_cancellable_cancel(g_steal_pointer(&errand->run)->cancellable);
    g_clear_handle_id(&errand->timer, g_source_remove);
    gtk_widget_set_opacity(GTK_WIDGET(errand->bar), 0);
}
