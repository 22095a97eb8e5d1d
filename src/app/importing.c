#include "app/importing.h"

#include "app/dialogs.h"
#include "convert/import.h"
#include "dataset/line-file.h"

#define PENDING_KEY "import"

enum { ANSWER_CANCEL, ANSWER_REPLACE, ANSWER_ADD };

typedef struct {
    char *path;
    CbDataset *dataset;
    guint patch;
    gboolean dropped;
    /* What the worker found. */
    CbLines *lines;
    CbLosses losses;
    CbRun *run;
    GError *error;
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    g_free(job->path);
    cb_dataset_unref(job->dataset);
    g_clear_pointer(&job->lines, cb_lines_unref);
    g_clear_pointer(&job->run, cb_run_unref);
    g_clear_error(&job->error);
    g_free(job);
}

static void start(CbWindow *window, const char *path, gboolean dropped, GTaskThreadFunc work,
                  GAsyncReadyCallback done)
{
    const CbSession *session = cb_window_session(window);
    if (!session)
        return;
    Job job = {g_strdup(path), cb_dataset_ref(session->dataset), session->patch, dropped};
    g_autoptr(GTask) task = g_task_new(window, NULL, done, NULL);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
    g_task_run_in_thread(task, work);
}

/* NULL if the job's dataset is no longer open. */
static CbSession *session_for(CbWindow *window, const Job *job)
{
    CbSession *session = cb_window_session(window);
    return session && session->dataset == job->dataset ? session : NULL;
}

/* The shown patch may have changed since the file was chosen. */
static CbEditor *editor_for(CbWindow *window, const Job *job)
{
    CbSession *session = session_for(window, job);
    CbDocument *document = session && !session->evaluating ? session->editor->document : NULL;
    if (document && cb_document_patch(document) == job->patch)
        return session->editor;
    if (session)
        cb_window_toast(window, _("Nothing was imported, as that patch is not being annotated"));
    return NULL;
}

static void commit(CbWindow *window, const Job *job, gboolean replace)
{
    CbEditor *editor = editor_for(window, job);
    if (!editor)
        return;
    cb_editor_cancel(editor);
    const CbLines *before = cb_editor_lines(editor);
    GPtrArray *after = cb_line_array_new();
    for (guint i = 0; i < before->count && !replace; i++)
        g_ptr_array_add(after, cb_line_ref(before->items[i]));
    for (guint i = 0; i < job->lines->count; i++)
        g_ptr_array_add(after, cb_line_ref(job->lines->items[i]));
    gboolean changed = cb_editor_commit_and_select(editor, _("Import"), cb_lines_new_take(after));
    guint count = job->lines->count;
    g_autofree char *message =
        g_strdup_printf(g_dngettext(NULL, "Imported %u line", "Imported %u lines", count), count);
    cb_window_finish_command(window, changed ? message : _("The patch has these very lines"));
}

static void on_answered(gpointer window, guint answer, G_GNUC_UNUSED gpointer data)
{
    g_autoptr(GTask) task = g_object_steal_data(window, PENDING_KEY);
    if (task && answer != ANSWER_CANCEL)
        commit(window, g_task_get_task_data(task), answer == ANSWER_REPLACE);
}

static void ask(CbWindow *window, GTask *task, guint present, GStrv losses)
{
    const Job *job = g_task_get_task_data(task);
    guint count = job->lines->count;
    g_autofree char *heading =
        g_strdup_printf(g_dngettext(NULL, "Import %u Line?", "Import %u Lines?", count), count);
    g_autoptr(GString) body = g_string_new(NULL);
    if (present)
        g_string_printf(body,
                        g_dngettext(NULL, "The patch has %u line already.",
                                    "The patch has %u lines already.", present),
                        present);
    for (; *losses; losses++)
        g_string_append_printf(body, "%s%s", body->len ? " " : "", *losses);
    const CbAnswer both[] = {{_("_Cancel")},
                             {_("_Replace"), ADW_RESPONSE_DESTRUCTIVE},
                             {_("_Add"), ADW_RESPONSE_SUGGESTED},
                             {NULL}};
    const CbAnswer one[] = {{_("_Cancel")}, {_("_Import"), ADW_RESPONSE_SUGGESTED}, {NULL}};
    g_object_set_data_full(G_OBJECT(window), PENDING_KEY, g_object_ref(task), g_object_unref);
    cb_ask(window, heading, body->str, present ? both : one, on_answered, NULL);
}

static void on_lines_read(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    CbWindow *window = CB_WINDOW(source);
    const Job *job = g_task_get_task_data(G_TASK(result));
    const CbEditor *editor = editor_for(window, job);
    if (!editor)
        return;
    g_auto(GStrv) losses = cb_losses_describe(&job->losses);
    guint present = cb_editor_lines(editor)->count;
    if (job->error)
        cb_tell(window, _("Could Not Import"), job->error->message);
    else if (!job->lines->count)
        cb_tell(window, _("The File Has No Lines for This Patch"), *losses);
    else if (present || *losses)
        ask(window, G_TASK(result), present, losses);
    else
        commit(window, job, FALSE);
}

static void read_lines(GTask *task, G_GNUC_UNUSED gpointer window, gpointer data,
                       G_GNUC_UNUSED GCancellable *cancellable)
{
    Job *job = data;
    job->lines = cb_import_lines(job->path, job->dataset, job->patch, &job->losses, &job->error);
    g_task_return_boolean(task, TRUE);
}

void cb_import_file(CbWindow *window, const char *path)
{
    start(window, path, FALSE, read_lines, on_lines_read);
}

static void on_run_read(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    CbWindow *window = CB_WINDOW(source);
    const Job *job = g_task_get_task_data(G_TASK(result));
    CbSession *session = session_for(window, job);
    if (!session)
        return;
    gboolean fits = job->run && cb_run_is_for(job->run, job->dataset);
    if (fits)
        cb_session_add_run(session, job->run);
    else if (job->dropped)
        cb_window_open(window, job->path);
    else
        cb_tell(window, _("Could Not Add Predictions"),
                job->error ? job->error->message
                           : _("None of them is named after a patch of this dataset, or falls on "
                               "one."));
}

static void read_run(GTask *task, G_GNUC_UNUSED gpointer window, gpointer data,
                     G_GNUC_UNUSED GCancellable *cancellable)
{
    Job *job = data;
    job->run = cb_run_open_for(job->path, job->dataset, &job->error);
    g_task_return_boolean(task, TRUE);
}

void cb_import_run(CbWindow *window, const char *path)
{
    start(window, path, FALSE, read_run, on_run_read);
}

void cb_import_dropped(CbWindow *window, const char *path)
{
    const CbSession *session = cb_window_session(window);
    if (session && g_file_test(path, G_FILE_TEST_IS_DIR))
        start(window, path, TRUE, read_run, on_run_read);
    else if (session && cb_path_names_lines(path))
        (session->evaluating ? cb_import_run : cb_import_file)(window, path);
    else
        cb_window_open(window, path);
}
