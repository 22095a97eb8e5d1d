#include "app/agent/runner.h"

#define SPELL_US (25 * G_TIME_SPAN_MILLISECOND)
#define NO_STEP G_MAXUINT

typedef struct {
    CbSteer steer;
    gboolean at_focus;
} Order;

/* A worker has all of this to itself while it runs. */
typedef struct {
    CbAgents *agents;
    CbGround ground;
    CbStartsKind starts;
    GArray *placed;
    CbRehearsal *rehearsal;
    guint focus;
} Trace;

typedef struct {
    /* NULL if there is only litter to clear. */
    Trace *trace;
    GPtrArray *litter;
    GArray *orders;
    guint wanted, shown;
    CbNews news;
} Spell;

struct CbRunner {
    CbNewsFunc report;
    gpointer owner;
    Trace *trace;
    /* Old traces. Freeing one may wait for a program to end, so a worker does it. */
    GPtrArray *litter;
    GArray *orders;
    guint count, wanted, shown, channels_of;
    gboolean over, steering;
    /* Set while a spell runs. */
    GCancellable *cancellable;
};

static void trace_free(gpointer data)
{
    Trace *trace = data;
    g_clear_pointer(&trace->rehearsal, cb_rehearsal_free);
    g_clear_pointer(&trace->placed, g_array_unref);
    cb_ground_clear(&trace->ground);
    cb_agents_unref(trace->agents);
    g_free(trace);
}

static void renew_queues(CbRunner *runner)
{
    runner->litter = g_ptr_array_new_with_free_func(trace_free);
    runner->orders = g_array_new(FALSE, FALSE, sizeof(Order));
}

CbRunner *cb_runner_new(CbNewsFunc report, gpointer owner)
{
    CbRunner *runner = g_new(CbRunner, 1);
    *runner = (CbRunner){report, owner};
    renew_queues(runner);
    return runner;
}

static guint step_count(const Spell *spell)
{
    guint count;
    cb_rehearsal_steps(spell->trace->rehearsal, &count);
    return count;
}

static void advance(Spell *spell, guint count, gint64 deadline, GCancellable *cancellable)
{
    CbRehearsal *rehearsal = spell->trace->rehearsal;
    while (!spell->news.error && step_count(spell) < count && !cb_rehearsal_is_over(rehearsal) &&
           g_get_monotonic_time() < deadline)
        cb_rehearsal_advance(rehearsal, cancellable, &spell->news.error);
}

static void obey(Spell *spell, Order order, GCancellable *cancellable)
{
    Trace *trace = spell->trace;
    if (order.steer.kind == CB_STEER_PLACE && order.steer.step == NO_STEP)
        advance(spell, G_MAXUINT, G_MAXINT64, cancellable);
    else if (order.at_focus)
        order.steer.step = trace->focus;
    CbSteered steered = cb_rehearsal_steer(trace->rehearsal, order.steer);
    spell->news.kept = MIN(spell->news.kept, steered.kept);
    spell->shown = trace->focus = steered.focus;
    spell->news.focus = (int)steered.focus;
    advance(spell, steered.focus + 1, G_MAXINT64, cancellable);
}

static void gather(Spell *spell, GCancellable *cancellable)
{
    CbNews *news = &spell->news;
    const Trace *trace = spell->trace;
    guint count;
    const CbStep *steps = cb_rehearsal_steps(trace->rehearsal, &count);
    for (guint i = news->kept; i < count; i++) {
        CbAppraisal appraisal = cb_step_appraise(&steps[i], trace->ground.expert);
        g_array_append_val(news->steps, steps[i]);
        g_array_append_val(news->appraisals, appraisal);
    }
    news->over = cb_rehearsal_is_over(trace->rehearsal);
    if (!news->error && count && spell->shown != NO_STEP && (spell->shown < count || news->over))
        news->channels = cb_channels_read(cb_rehearsal_policy(trace->rehearsal),
                                          cb_steps_agent_at(steps, count, spell->shown),
                                          cancellable, &news->error);
}

static void work(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                 GCancellable *cancellable)
{
    Spell *spell = data;
    Trace *trace = spell->trace;
    g_ptr_array_set_size(spell->litter, 0);
    if (trace && !trace->rehearsal)
        trace->rehearsal = cb_rehearsal_new(trace->agents, &trace->ground, trace->starts,
                                            trace->placed, cancellable, &spell->news.error);
    if (trace && trace->rehearsal) {
        for (guint i = 0; i < spell->orders->len; i++)
            obey(spell, g_array_index(spell->orders, Order, i), cancellable);
        advance(spell, spell->wanted, g_get_monotonic_time() + SPELL_US, cancellable);
        gather(spell, cancellable);
    }
    g_task_return_boolean(task, TRUE);
}

static void spell_free(gpointer data)
{
    Spell *spell = data;
    g_ptr_array_unref(spell->litter);
    g_array_unref(spell->orders);
    g_array_unref(spell->news.steps);
    g_array_unref(spell->news.appraisals);
    g_clear_pointer(&spell->news.channels, cb_channels_unref);
    g_clear_error(&spell->news.error);
    g_free(spell);
}

/* If a spell is using the trace, the next spell frees it. */
static void drop_trace(CbRunner *runner)
{
    if (runner->trace)
        g_ptr_array_add(runner->litter, g_steal_pointer(&runner->trace));
    g_array_set_size(runner->orders, 0);
    runner->steering = FALSE;
}

static void pump(CbRunner *runner);

static void take_news(CbRunner *runner, const Spell *spell)
{
    const CbNews *news = &spell->news;
    runner->count = news->kept + news->steps->len;
    runner->over = news->over;
    runner->steering = runner->orders->len > 0;
    if (news->channels || news->focus >= 0)
        runner->channels_of = news->channels ? spell->shown : NO_STEP;
    if (news->error)
        drop_trace(runner);
    runner->report(news, runner->owner);
}

static void on_done(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer data)
{
    CbRunner *runner = data;
    const Spell *spell = g_task_get_task_data(G_TASK(task));
    if (spell->trace && spell->trace == runner->trace)
        take_news(runner, spell);
    g_clear_object(&runner->cancellable);
    pump(runner);
    g_application_release(g_application_get_default());
}

static gboolean has_work(const CbRunner *runner)
{
    gboolean lacks_channels = runner->count && runner->channels_of != runner->shown &&
                              (runner->shown < runner->count || runner->over);
    return runner->trace && (runner->orders->len || lacks_channels ||
                             (!runner->over && runner->count < runner->wanted));
}

static void pump(CbRunner *runner)
{
    if (runner->cancellable)
        return;
    if (!runner->litter->len && !has_work(runner)) {
        if (!runner->report) {
            g_ptr_array_unref(runner->litter);
            g_array_unref(runner->orders);
            g_free(runner);
        }
        return;
    }
    Spell *spell = g_new(Spell, 1);
    *spell = (Spell){runner->trace,
                     runner->litter,
                     runner->orders,
                     runner->wanted,
                     runner->channels_of == runner->shown ? NO_STEP : runner->shown,
                     {runner->count, g_array_new(FALSE, FALSE, sizeof(CbStep)),
                      g_array_new(FALSE, FALSE, sizeof(CbAppraisal)), -1}};
    renew_queues(runner);
    runner->cancellable = g_cancellable_new();
    /* Quitting waits for this, so that no external program is left behind. */
    g_application_hold(g_application_get_default());
    g_autoptr(GTask) task = g_task_new(NULL, runner->cancellable, on_done, runner);
    g_task_set_task_data(task, spell, spell_free);
    g_task_run_in_thread(task, work);
}

void cb_runner_start(CbRunner *runner, CbAgents *agents, const CbGround *ground,
                     CbStartsKind starts, const GArray *placed)
{
    g_cancellable_cancel(runner->cancellable);
    drop_trace(runner);
    runner->count = runner->shown = 0;
    runner->wanted = 1;
    runner->over = FALSE;
    runner->channels_of = NO_STEP;
    if (agents) {
        runner->trace = g_new(Trace, 1);
        *runner->trace = (Trace){cb_agents_ref(agents), cb_ground_copy(ground), starts,
                                 placed ? g_array_copy((GArray *)placed) : NULL};
    }
    pump(runner);
}

void cb_runner_close(CbRunner *runner)
{
    runner->report = NULL;
    cb_runner_start(runner, NULL, NULL, CB_STARTS_PLACED, NULL);
}

void cb_runner_steer(CbRunner *runner, CbSteer steer)
{
    GArray *orders = runner->orders;
    Order *last = orders->len ? &g_array_index(orders, Order, orders->len - 1) : NULL;
    if (!runner->trace)
        return;
    /* Of a drag, only the newest place waits. */
    if (last && last->steer.kind == CB_STEER_DISPLACE && steer.kind == CB_STEER_DISPLACE)
        last->steer.move = steer.move;
    else
        g_array_append_vals(orders, &(Order){steer, runner->steering}, 1);
    runner->steering = TRUE;
    pump(runner);
}

void cb_runner_want(CbRunner *runner, guint count, guint shown)
{
    runner->wanted = count;
    runner->shown = shown;
    pump(runner);
}
