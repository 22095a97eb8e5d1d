#include "app/place.h"

/* Lets the patch reach the screen first. */
#define DELAY_MS 40

struct CbPlace {
    CbSession *session;
    CbGeoref *georef;
    GError *error;
    gboolean pending;
    guint timer;
    /* Set while a task runs. */
    GCancellable *cancellable;
};

CbPlace *cb_place_new(CbSession *session)
{
    return g_memdup2(&(CbPlace){session}, sizeof(CbPlace));
}

static void stop(CbPlace *place)
{
    g_clear_handle_id(&place->timer, g_source_remove);
    g_cancellable_cancel(place->cancellable);
    g_clear_object(&place->cancellable);
}

static void forget(CbPlace *place)
{
    g_clear_pointer(&place->georef, cb_georef_unref);
    g_clear_error(&place->error);
}

void cb_place_free(CbPlace *place)
{
    stop(place);
    forget(place);
    g_free(place);
}

static void read_in_worker(GTask *task, G_GNUC_UNUSED gpointer source, gpointer path,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    CbGeoref *georef = NULL;
    GError *error = NULL;
    if (path && !cb_georef_read(path, &georef, &error))
        g_task_return_error(task, error);
    else
        g_task_return_pointer(task, georef, georef ? (GDestroyNotify)cb_georef_unref : NULL);
}

static void on_read(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    CbPlace *place = data;
    gboolean had_any = place->georef || place->error;
    g_clear_object(&place->cancellable);
    forget(place);
    place->pending = FALSE;
    place->georef = g_task_propagate_pointer(G_TASK(result), &place->error);
    if (had_any || place->georef || place->error)
        cb_session_changed(place->session, CB_CHANGED_PLACE);
}

static void start(gpointer data)
{
    CbPlace *place = data;
    const CbSession *session = place->session;
    place->timer = 0;
    place->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, place->cancellable, on_read, place);
    if (session->content->pyramid)
        g_task_set_task_data(
            task, cb_dataset_path(session->dataset, session->content->patch, CB_FILE_IMAGE),
            g_free);
    g_task_run_in_thread(task, read_in_worker);
}

void cb_place_look_up(CbSession *session)
{
    CbPlace *place = session->place;
    stop(place);
    place->pending = TRUE;
    place->timer = g_timeout_add_once(DELAY_MS, start, place);
}

gboolean cb_place_is_pending(CbSession *session)
{
    return session->place->pending;
}

/* The playground can show a drawn case in the patch's stead. */
static const CbGeoref *latest(CbSession *session)
{
    return cb_session_shown_content(session)->pyramid ? session->place->georef : NULL;
}

const CbGeoref *cb_place_georef(CbSession *session)
{
    return session->place->pending ? NULL : latest(session);
}

const GError *cb_place_error(CbSession *session)
{
    return session->place->pending ? NULL : session->place->error;
}

double cb_place_pixel_metres(CbSession *session)
{
    return latest(session) ? cb_georef_pixel_metres(latest(session)).col : NAN;
}
