#include "agent/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHUNK_BYTES 65536
#define KEPT_REMARK_BYTES 400
/* How long a program gets to end by itself. */
#define GRACE_MS 1000
/* A program's own children may hold its pipes open, so its end is looked for this often. */
#define WATCH_MS 100

enum { INPUT, OUTPUT, REMARKS, CANCEL, STREAM_COUNT };

struct CbChild {
    char *command;
    /* 0 once it has been ended. */
    GPid pid;
    int streams[CANCEL];
    GString *unsent, *received, *remarks;
    /* How much of `received` is known to hold no line end. */
    gsize scanned;
    /* The ids of the last question, and of the last that was answered. */
    gint64 asked, answered;
};

static void lead_own_group(G_GNUC_UNUSED gpointer data)
{
    setpgid(0, 0);
}

/* Its input is a socket, since writing to a dead program's pipe would end this one by SIGPIPE. */
static gboolean spawn(CbChild *child, char **words, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return cb_fail_errno(error, child->command, errno);
    child->streams[INPUT] = ends[0];
    gboolean spawned = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
        lead_own_group, NULL, ends[1], -1, -1, NULL, NULL, 0, &child->pid, NULL,
        &child->streams[OUTPUT], &child->streams[REMARKS], error);
    close(ends[1]);
    for (int i = 0; spawned && i < CANCEL; i++)
        fcntl(child->streams[i], F_SETFL, O_NONBLOCK);
    return spawned;
}

CbChild *cb_child_new(const char *command, GError **error)
{
    g_autoptr(CbChild) child = g_new(CbChild, 1);
    *child = (CbChild){g_strdup(command), 0, {-1, -1, -1}, g_string_new(NULL), g_string_new(NULL),
                       g_string_new(NULL)};
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) cause = NULL;
    if (g_shell_parse_argv(command, NULL, &words, &cause) && spawn(child, words, &cause))
        return g_steal_pointer(&child);
    cb_fail(error, command, "%s", cause->message);
    return NULL;
}

static void close_stream(CbChild *child, int stream)
{
    if (child->streams[stream] >= 0)
        close(child->streams[stream]);
    child->streams[stream] = -1;
}

/* Returns whether there was anything to read. */
static gboolean read_stream(CbChild *child, int stream, GString *text)
{
    char chunk[CHUNK_BYTES];
    ssize_t size =
        child->streams[stream] < 0 ? 0 : read(child->streams[stream], chunk, sizeof chunk);
    if (size > 0)
        g_string_append_len(text, chunk, size);
    else if (size == 0 || (errno != EAGAIN && errno != EINTR))
        close_stream(child, stream);
    return size > 0;
}

static gboolean pass_on_remarks(CbChild *child)
{
    GString *remarks = child->remarks;
    gsize before = remarks->len;
    gboolean any = read_stream(child, REMARKS, remarks);
    fwrite(remarks->str + before, 1, remarks->len - before, stderr);
    if (remarks->len > KEPT_REMARK_BYTES)
        g_string_erase(remarks, 0, (gssize)(remarks->len - KEPT_REMARK_BYTES));
    return any;
}

/* Leaves it unreaped, so that its number still names its group. */
static gboolean has_ended(const CbChild *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

/* Returns its wait status. */
static int end(CbChild *child, int grace_ms)
{
    close_stream(child, INPUT);
    gint64 deadline = g_get_monotonic_time() + grace_ms * G_TIME_SPAN_MILLISECOND;
    while (!has_ended(child) && g_get_monotonic_time() < deadline)
        if (!pass_on_remarks(child))
            g_usleep(G_TIME_SPAN_MILLISECOND);
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL);
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    pass_on_remarks(child);
    child->pid = 0;
    return status;
}

void cb_child_free(CbChild *child)
{
    if (child->pid)
        end(child, child->answered < child->asked ? 0 : GRACE_MS);
    for (int i = 0; i < CANCEL; i++)
        close_stream(child, i);
    g_string_free(child->unsent, TRUE);
    g_string_free(child->received, TRUE);
    g_string_free(child->remarks, TRUE);
    g_free(child->command);
    g_free(child);
}

const char *cb_child_command(const CbChild *child)
{
    return child->command;
}

gboolean cb_child_is_alive(const CbChild *child)
{
    return child->pid != 0;
}

/* A traceback's last line names the fault. */
static gboolean fail_as_ended(CbChild *child, GError **error)
{
    int status = end(child, GRACE_MS);
    g_autofree char *remarks = g_strchomp(g_strdup(child->remarks->str));
    const char *line_end = strrchr(remarks, '\n'), *last = line_end ? line_end + 1 : remarks;
    g_autofree char *how =
        WIFSIGNALED(status)
            ? g_strdup_printf(_("ended on a signal (%s)"), g_strsignal(WTERMSIG(status)))
            : g_strdup_printf(_("ended with status %d before answering"), WEXITSTATUS(status));
    return cb_fail(error, child->command, "%s%s%s", how, *last ? ": " : "", last);
}

/* The next whole line that looks like an object, or NULL. Libraries print all sorts. */
static char *take_answer(CbChild *child)
{
    GString *text = child->received;
    char *line = text->str, *answer = NULL, *from = text->str + child->scanned;
    while (!answer && (from = memchr(from, '\n', text->str + text->len - from))) {
        from++;
        if (line[strspn(line, " \t")] != '{')
            fwrite(line, 1, from - line, stderr);
        else
            answer = g_strndup(line, from - line);
        line = from;
    }
    g_string_erase(text, 0, line - text->str);
    child->scanned = answer ? 0 : text->len;
    return answer;
}

static void send_some(CbChild *child)
{
    ssize_t size =
        send(child->streams[INPUT], child->unsent->str, child->unsent->len, MSG_NOSIGNAL);
    if (size >= 0 || (errno != EAGAIN && errno != EINTR))
        g_string_erase(child->unsent, 0, size);
}

/* Waits a little for the program, and moves whatever bytes are ready. Returns FALSE if it can no
 * longer answer. */
static gboolean exchange(CbChild *child, GCancellable *cancellable)
{
    GPollFD watched[STREAM_COUNT] = {{child->unsent->len ? child->streams[INPUT] : -1, G_IO_OUT},
                                     {child->streams[OUTPUT], G_IO_IN},
                                     {child->streams[REMARKS], G_IO_IN},
                                     {-1}};
    gboolean cancels = g_cancellable_make_pollfd(cancellable, &watched[CANCEL]);
    g_poll(watched, STREAM_COUNT, WATCH_MS);
    if (cancels)
        g_cancellable_release_fd(cancellable);
    if (watched[INPUT].revents)
        send_some(child);
    if (watched[REMARKS].revents)
        pass_on_remarks(child);
    gboolean ended = has_ended(child);
    return read_stream(child, OUTPUT, child->received) || (!ended && child->streams[OUTPUT] >= 0);
}

static char *await_line(CbChild *child, gint64 deadline, double seconds, GCancellable *cancellable,
                        GError **error)
{
    char *line;
    while (!(line = take_answer(child))) {
        if (child->received->len > CB_MAX_ANSWER_BYTES)
            cb_fail(error, child->command, _("wrote a line of over %d MB, and was stopped"),
                    (int)(CB_MAX_ANSWER_BYTES >> 20));
        else if (g_get_monotonic_time() > deadline)
            cb_fail(error, child->command, _("gave no answer in %g s, and was stopped"), seconds);
        else if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        else if (exchange(child, cancellable))
            continue;
        else
            fail_as_ended(child, error);
        break;
    }
    return line;
}

/* Answers come in order, so one too many cannot pass for the answer to the next question. */
static json_object *await_answer(CbChild *child, double seconds, GCancellable *cancellable,
                                 GError **error)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_TIME_SPAN_SECOND);
    while (TRUE) {
        g_autofree char *line = await_line(child, deadline, seconds, cancellable, error);
        g_autoptr(json_object) answer =
            line ? cb_json_parse(line, strlen(line), child->command, error) : NULL;
        if (!answer)
            return NULL;
        if (json_object_get_int64(json_object_object_get(answer, "id")) != child->answered + 1) {
            cb_fail(error, child->command, _("an answer must repeat the “id” of its question"));
            return NULL;
        }
        if (++child->answered == child->asked)
            return g_steal_pointer(&answer);
    }
}

json_object *cb_child_ask(CbChild *child, json_object *question, double seconds,
                          GCancellable *cancellable, GError **error)
{
    if (!child->pid) {
        cb_fail(error, child->command, _("is no longer running"));
        return NULL;
    }
    json_object_object_add(question, "id", json_object_new_int64(++child->asked));
    g_string_append_c(g_string_append(child->unsent, cb_json_text(question)), '\n');
    g_autoptr(GError) cause = NULL;
    g_autoptr(json_object) answer = await_answer(child, seconds, cancellable, &cause);
    if (!answer) {
        if (child->pid && !g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
            end(child, 0);
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    const char *complaint = cb_json_string_at(answer, "error");
    if (!complaint)
        return g_steal_pointer(&answer);
    cb_fail(error, child->command, "%s", complaint);
    return NULL;
}
