#include "app/highway/live-search.h"

#include "app/highway/road-jobs.h"

#define FRAME_MS 50
#define SLICE_SECONDS 0.1
/* With more points, measuring each picture's curves would take longer than finding them. */
#define MOST_POINTS_MEASURED 80000

static const guint64 iterations_at[] = {
    [CB_PACE_SLOW] = 1, [CB_PACE_STEADY] = 250, [CB_PACE_FULL] = G_MAXUINT32};

typedef struct {
    CbLiveSearch *live;
    guint32 seed;
    guint64 iterations;
    gboolean measures;
    gint64 started;
    double seconds;
    CbSearchSnapshot *snapshot;
    CbGauging *gauging;
} Slice;

static void slice_free(gpointer data)
{
    Slice *slice = data;
    g_clear_pointer(&slice->snapshot, cb_search_snapshot_free);
    g_clear_pointer(&slice->gauging, cb_gauging_unref);
    g_free(slice);
}

void cb_live_search_free(CbLiveSearch *live)
{
    g_clear_handle_id(&live->timer, g_source_remove);
    live->dropped = TRUE;
    if (live->slicing)
        return;
    g_clear_pointer(&live->snapshot, cb_search_snapshot_free);
    g_clear_pointer(&live->gauging, cb_gauging_unref);
    g_clear_pointer(&live->search, cb_search_free);
    cb_corridor_unref(live->corridor);
    g_free(live);
}

static double seconds_since(gint64 time)
{
    return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

static void run_slice(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                      G_GNUC_UNUSED GCancellable *cancellable)
{
    Slice *slice = data;
    CbLiveSearch *live = slice->live;
    CbFitInput input = cb_corridor_input(live->corridor);
    gint64 start = g_get_monotonic_time();
    if (!live->search)
        live->search = cb_search_new(
            live->fitter == CB_FITTER_PPO ? CB_SEARCH_PPO : CB_SEARCH_CUCKOO, input, slice->seed);
    guint64 goal = cb_search_progress(live->search).iterations + slice->iterations;
    while (cb_search_advance(live->search, 1) &&
           cb_search_progress(live->search).iterations < goal &&
           seconds_since(start) < SLICE_SECONDS)
        continue;
    slice->seconds = seconds_since(start);
    slice->snapshot = cb_search_snapshot(live->search);
    g_autoptr(CbFit) fit = cb_search_result(live->search);
    slice->gauging = cb_gauging_new_sketch(fit, slice->measures ? input : (CbFitInput){0});
    g_task_return_boolean(task, TRUE);
}

static void announce(CbRoadSession *session)
{
    cb_road_refresh_chart(session);
    cb_road_changed(session, CB_ROAD_SEARCH | CB_ROAD_CURVES | CB_ROAD_SELECTION);
}

static void start_slice(gpointer data);

static void on_slice_done(G_GNUC_UNUSED GObject *source, GAsyncResult *result,
                          G_GNUC_UNUSED gpointer data)
{
    Slice *slice = g_task_get_task_data(G_TASK(result));
    CbLiveSearch *live = slice->live;
    live->slicing = FALSE;
    g_application_release(g_application_get_default());
    if (live->dropped) {
        cb_live_search_free(live);
        return;
    }
    g_clear_pointer(&live->snapshot, cb_search_snapshot_free);
    g_clear_pointer(&live->gauging, cb_gauging_unref);
    live->snapshot = g_steal_pointer(&slice->snapshot);
    live->gauging = g_steal_pointer(&slice->gauging);
    live->seconds += slice->seconds;
    if (live->snapshot->progress.finished || live->seconds >= live->session->search_seconds) {
        cb_live_search_keep(live->session);
        return;
    }
    if (!live->paused || live->steps_owed)
        live->timer = g_timeout_add_once(
            (guint)MAX(FRAME_MS - 1000 * seconds_since(slice->started), 0), start_slice, live);
    announce(live->session);
}

static void start_slice(gpointer data)
{
    CbLiveSearch *live = data;
    CbPace pace = live->paused ? CB_PACE_SLOW : live->session->pace;
    Slice slice = {live, (guint32)live->session->seed, iterations_at[pace],
                   pace != CB_PACE_FULL &&
                       live->corridor->site->points->len <= MOST_POINTS_MEASURED,
                   g_get_monotonic_time()};
    live->timer = 0;
    live->steps_owed -= live->steps_owed > 0;
    live->slicing = TRUE;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_slice_done, NULL);
    g_task_set_task_data(task, g_memdup2(&slice, sizeof slice), slice_free);
    g_application_hold(g_application_get_default());
    g_task_run_in_thread(task, run_slice);
}

static void go_on(CbRoadSession *session, gboolean one_step)
{
    if (!session->search) {
        session->search = g_new0(CbLiveSearch, 1);
        session->search->fitter = session->chart.fitter ?: CB_FITTER_PPO;
        session->search->session = session;
        session->search->corridor = cb_corridor_ref(session->corridor);
    }
    CbLiveSearch *live = session->search;
    live->paused = one_step;
    live->steps_owed = one_step ? live->steps_owed + 1 : 0;
    if (!live->slicing && !live->timer)
        start_slice(live);
    session->chart.fitter = live->fitter;
    session->chart.look.curves = TRUE;
    cb_road_refresh_chart(session);
    cb_road_show_stage(session, CB_STAGE_HULL);
    announce(session);
}

void cb_live_search_run(CbRoadSession *session)
{
    go_on(session, FALSE);
}

void cb_live_search_step(CbRoadSession *session)
{
    go_on(session, TRUE);
}

void cb_live_search_pause(CbRoadSession *session)
{
    session->search->paused = TRUE;
    g_clear_handle_id(&session->search->timer, g_source_remove);
    announce(session);
}

void cb_live_search_keep(CbRoadSession *session)
{
    CbLiveSearch *live = g_steal_pointer(&session->search);
    gboolean found = live->gauging && live->gauging->fit->count;
    if (found && !session->parting && live->corridor->site == session->corridor->site) {
        session->parting = cb_gauging_ref(live->gauging);
        session->parting_fitter = live->fitter;
    }
    cb_road_refresh_chart(session);
    if (found) {
        g_autoptr(CbFit) fit = cb_fit_copy(live->gauging->fit);
        CbAttempt attempt = {fit, live->seconds, live->snapshot->progress.iterations,
                             live->snapshot->history};
        cb_road_amend(session,
                      &(CbAmendment){CB_AMEND_ATTEMPT, .fitter = live->fitter, .attempt = attempt});
    } else {
        cb_road_say(session, _("The search ended before it had found a curve"));
    }
    cb_live_search_free(live);
    announce(session);
}

void cb_live_search_cancel(CbRoadSession *session)
{
    g_clear_pointer(&session->search, cb_live_search_free);
    announce(session);
}
