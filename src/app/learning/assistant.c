#include "app/learning/assistant.h"

#include "dataset/sequence.h"
#include "labels/files.h"
#include "learn/guide.h"

#include <glib/gstdio.h>

#define RUN_NAME "agent-proposals"

struct _CbAssistant {
    GObject parent;
    CbSession *session;
    /* For the patch that is shown. Cancelled when another is. */
    CbGuide *guide;
    guint patch;
    GCancellable *cancellable;
    CbQuestion sent;
    gboolean prepared;
    char *scratch;
};

G_DEFINE_FINAL_TYPE(CbAssistant, cb_assistant, G_TYPE_OBJECT)

typedef struct {
    CbGuide *guide;
    CbQuestion question;
    CbLines *known;
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    cb_guide_unref(job->guide);
    cb_lines_set(&job->known, NULL);
    g_free(job);
}

static void tell(CbAssistant *self, const char *text)
{
    g_signal_emit_by_name(self, "told", text);
}

static void hand_back(GTask *task, CbLines *lines, GError *error)
{
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_pointer(task, lines, lines ? (GDestroyNotify)cb_lines_unref : NULL);
}

/* NULL if the job failed, which is told, or if it is no longer wanted. */
static CbLines *collect(CbAssistant *self, GAsyncResult *task)
{
    g_autoptr(GError) error = NULL;
    CbLines *lines = g_task_propagate_pointer(G_TASK(task), &error);
    if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        tell(self, error->message);
    return lines;
}

static void start(CbAssistant *self, CbQuestion question, GTaskThreadFunc work,
                  GAsyncReadyCallback done)
{
    CbSession *session = self->session;
    self->guide = self->guide ?: cb_guide_new(session->dataset, self->patch);
    Job job = {cb_guide_ref(self->guide), question,
               question.asked ? cb_lines_ref(cb_editor_lines(session->editor)) : NULL};
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, done, NULL);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
    g_task_run_in_thread(task, work);
}

static void answer_in_worker(GTask *task, G_GNUC_UNUSED gpointer self, gpointer data,
                             GCancellable *cancellable)
{
    const Job *job = data;
    GError *error = NULL;
    CbLines *lines = NULL;
    if (job->question.asked)
        lines = cb_guide_continue(job->guide, job->question.from, job->question.heading, job->known,
                                  cancellable, &error);
    else
        cb_guide_prepare(job->guide, job->question.from, cancellable, NULL);
    hand_back(task, lines, error);
}

static void on_answered(GObject *source, GAsyncResult *task, G_GNUC_UNUSED gpointer data)
{
    CbAssistant *self = CB_ASSISTANT(source);
    g_autoptr(CbLines) lines = collect(self, task);
    CbQuestion question = ((const Job *)g_task_get_task_data(G_TASK(task)))->question;
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(task))) ||
        !cb_question_equal(question, self->sent))
        return;
    cb_editor_answer(self->session->editor, question,
                     lines && lines->count ? lines->items[0] : NULL);
    cb_session_changed(self->session, CB_CHANGED_GESTURE);
}

void cb_assistant_forget(CbAssistant *self)
{
    g_cancellable_cancel(self->cancellable);
    g_object_unref(self->cancellable);
    self->cancellable = g_cancellable_new();
    g_clear_pointer(&self->guide, cb_guide_unref);
    self->sent = (CbQuestion){0};
    self->prepared = FALSE;
}

void cb_assistant_follow(CbAssistant *self)
{
    const CbEditor *editor = self->session->editor;
    if (self->patch != self->session->content->patch)
        cb_assistant_forget(self);
    self->patch = self->session->content->patch;
    if (!cb_question_equal(editor->question, self->sent)) {
        self->sent = editor->question;
        if (self->sent.asked)
            start(self, self->sent, answer_in_worker, on_answered);
    } else if (editor->tool == &cb_trace_tool && editor->document && editor->hovering &&
               !self->prepared) {
        self->prepared = TRUE;
        start(self, (CbQuestion){.from = editor->pointer}, answer_in_worker, NULL);
    }
}

static void propose_in_worker(GTask *task, G_GNUC_UNUSED gpointer self, gpointer data,
                              GCancellable *cancellable)
{
    GError *error = NULL;
    CbLines *lines = cb_guide_propose(((const Job *)data)->guide, cancellable, &error);
    hand_back(task, lines, error);
}

static CbRun *add_to_run(CbAssistant *self, const CbLines *lines, GError **error)
{
    self->scratch = self->scratch ?: g_dir_make_tmp("curbline-XXXXXX", error);
    if (!self->scratch)
        return NULL;
    g_autofree char *folder = g_build_filename(self->scratch, RUN_NAME, NULL);
    g_autofree char *path = cb_patch_file(self->session->dataset, self->patch, folder, "json");
    return cb_sequence_write(path, lines, error) ? cb_run_open(folder, error) : NULL;
}

static void on_proposed(GObject *source, GAsyncResult *task, G_GNUC_UNUSED gpointer data)
{
    CbAssistant *self = CB_ASSISTANT(source);
    g_autoptr(CbLines) lines = collect(self, task);
    if (!lines)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(CbRun) run = lines->count ? add_to_run(self, lines, &error) : NULL;
    if (!run) {
        tell(self,
             error ? error->message
                   : _("The agent finds no curb here. It needs imagery of about 15 cm a pixel."));
        return;
    }
    cb_editor_set_tool(self->session->editor, &cb_accept_tool);
    cb_session_add_run(self->session, run);
    g_autofree char *text = g_strdup_printf(
        g_dngettext(NULL, "The agent proposes %u line: click it to accept it",
                    "The agent proposes %u lines: click one to accept it, or press Shift+Q for all",
                    lines->count),
        lines->count);
    tell(self, text);
}

void cb_assistant_propose(CbAssistant *self)
{
    tell(self, _("Tracing this patch…"));
    start(self, (CbQuestion){0}, propose_in_worker, on_proposed);
}

static void remove_scratch(const char *scratch)
{
    g_autofree char *folder = g_build_filename(scratch, RUN_NAME, NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
    g_rmdir(scratch);
}

void cb_assistant_close(CbAssistant *self)
{
    cb_assistant_forget(self);
    g_clear_object(&self->cancellable);
    if (self->scratch)
        remove_scratch(self->scratch);
    g_clear_pointer(&self->scratch, g_free);
    g_object_unref(self);
}

static void cb_assistant_class_init(G_GNUC_UNUSED CbAssistantClass *klass)
{
    g_signal_new("told", CB_TYPE_ASSISTANT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void cb_assistant_init(CbAssistant *self)
{
    self->cancellable = g_cancellable_new();
}

CbAssistant *cb_assistant_new(CbSession *session)
{
    CbAssistant *self = g_object_new(CB_TYPE_ASSISTANT, NULL);
    self->session = session;
    return self;
}
