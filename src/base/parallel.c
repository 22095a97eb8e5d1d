#include "base/parallel.h"

/* Counted, because a helper may start only after the loop has ended. */
typedef struct {
    CbIndexFunc func;
    gpointer data;
    CbWork work;
    GMutex lock;
    GCond idle;
    guint count, next, done;
} Loop;

static void loop_clear(gpointer data)
{
    Loop *loop = data;
    g_mutex_clear(&loop->lock);
    g_cond_clear(&loop->idle);
}

static void take_turns(Loop *loop)
{
    g_mutex_lock(&loop->lock);
    while (loop->next < loop->count && !g_cancellable_is_cancelled(loop->work.cancellable)) {
        guint index = loop->next++;
        g_mutex_unlock(&loop->lock);
        loop->func(index, loop->data);
        g_mutex_lock(&loop->lock);
        loop->done++;
        if (loop->work.progress)
            loop->work.progress(loop->done, loop->count, loop->work.progress_data);
    }
    g_cond_signal(&loop->idle);
    g_mutex_unlock(&loop->lock);
}

static void help(gpointer loop, G_GNUC_UNUSED gpointer unused)
{
    take_turns(loop);
    g_atomic_rc_box_release_full(loop, loop_clear);
}

static gpointer create_pool(G_GNUC_UNUSED gpointer unused)
{
    return g_thread_pool_new(help, NULL, -1, FALSE, NULL);
}

gboolean cb_parallel_for(guint count, CbIndexFunc func, gpointer data, const CbWork *work,
                         GError **error)
{
    static GOnce pool = G_ONCE_INIT;
    Loop *loop = g_atomic_rc_box_new0(Loop);
    *loop = (Loop){.func = func, .data = data, .work = work ? *work : (CbWork){0}, .count = count};
    g_mutex_init(&loop->lock);
    g_cond_init(&loop->idle);

    guint jobs = loop->work.jobs ? loop->work.jobs : g_get_num_processors();
    for (guint i = 1; i < MIN(jobs, count); i++)
        g_thread_pool_push(g_once(&pool, create_pool, NULL), g_atomic_rc_box_acquire(loop), NULL);
    take_turns(loop);

    g_mutex_lock(&loop->lock);
    while (loop->done < loop->next)
        g_cond_wait(&loop->idle, &loop->lock);
    loop->count = 0;
    g_mutex_unlock(&loop->lock);
    g_atomic_rc_box_release_full(loop, loop_clear);
    return !g_cancellable_set_error_if_cancelled(work ? work->cancellable : NULL, error);
}

typedef struct {
    CbTryFunc func;
    gpointer data;
    GMutex lock;
    guint failed;
    GError *error;
} Attempt;

static void try_index(guint index, gpointer data)
{
    Attempt *attempt = data;
    g_autoptr(GError) error = NULL;
    if (index > (guint)g_atomic_int_get(&attempt->failed) ||
        attempt->func(index, attempt->data, &error))
        return;
    g_mutex_lock(&attempt->lock);
    if (index < attempt->failed) {
        g_atomic_int_set(&attempt->failed, index);
        g_clear_error(&attempt->error);
        attempt->error = g_steal_pointer(&error);
    }
    g_mutex_unlock(&attempt->lock);
}

gboolean cb_parallel_try(guint count, CbTryFunc func, gpointer data, const CbWork *work,
                         GError **error)
{
    Attempt attempt = {func, data, .failed = G_MAXUINT};
    g_mutex_init(&attempt.lock);
    gboolean finished = cb_parallel_for(count, try_index, &attempt, work, error);
    g_mutex_clear(&attempt.lock);
    if (attempt.error)
        g_propagate_error(finished ? error : NULL, attempt.error);
    return finished && attempt.failed == G_MAXUINT;
}
