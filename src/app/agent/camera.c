#include "app/agent/camera.h"

#include "app/agent/player.h"

#define CLOSE_UP_SCALE 4
/* The camera covers about two thirds of the way in this time. */
#define LAG_SECONDS 0.12
/* In screen units. */
#define ARRIVED 0.5
#define KEY "agent-camera"

typedef struct {
    CbSession *session;
    gboolean following, zooming;
    CbPoint target;
    guint tick;
    gint64 last_frame;
} Camera;

static gboolean may_move(const Camera *camera)
{
    const CbPlayer *player = camera->session->player;
    return camera->session->watching && player->following && player->grip == CB_GRIP_NONE;
}

/* Returns whether it has further to go. */
static gboolean glide(Camera *camera, CbCanvas *canvas, double share)
{
    CbView view = cb_canvas_view(canvas);
    CbSpot at = cb_view_spot(view, camera->target);
    double wanted = camera->zooming ? MAX(CLOSE_UP_SCALE / view.scale, 1) : 1;
    camera->zooming = wanted > 1.01;
    if (wanted > 1)
        cb_canvas_zoom(canvas, camera->zooming ? pow(wanted, share) : wanted, &at);
    double dx = gtk_widget_get_width(GTK_WIDGET(canvas)) / 2.0 - at.x;
    double dy = gtk_widget_get_height(GTK_WIDGET(canvas)) / 2.0 - at.y;
    cb_canvas_pan(canvas, dx * share, dy * share);
    return camera->zooming || hypot(dx, dy) * (1 - share) > 2 * ARRIVED;
}

static gboolean on_frame(GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
    Camera *camera = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    double seconds = (double)MAX(now - camera->last_frame, 0) / G_TIME_SPAN_SECOND;
    camera->last_frame = now;
    gboolean animated;
    g_object_get(gtk_widget_get_settings(canvas), "gtk-enable-animations", &animated, NULL);
    if (may_move(camera) &&
        glide(camera, CB_CANVAS(canvas), animated ? 1 - exp(-seconds / LAG_SECONDS) : 1))
        return G_SOURCE_CONTINUE;
    camera->tick = 0;
    return G_SOURCE_REMOVE;
}

/* Without following, a jump to a corner or a mistake must still be seen. */
static void keep_in_sight(Camera *camera, CbCanvas *canvas, const CbPlayer *player)
{
    CbPoint agent;
    if (player->following || player->playing || player->grip != CB_GRIP_NONE ||
        !cb_player_agent_at(player, &agent) || cb_point_equal(agent, camera->target))
        return;
    camera->target = agent;
    CbSpot at = cb_view_spot(cb_canvas_view(canvas), agent);
    if (gtk_widget_get_width(GTK_WIDGET(canvas)) &&
        !gtk_widget_contains(GTK_WIDGET(canvas), at.x, at.y))
        cb_canvas_focus_on(canvas, agent, 0);
}

/* It moves only when the agent does, so the user can still look around. */
static void on_changed(CbCanvas *canvas, G_GNUC_UNUSED CbChanges changes)
{
    Camera *camera = g_object_get_data(G_OBJECT(canvas), KEY);
    CbPoint target;
    if (!camera->session->watching)
        return;
    const CbPlayer *player = camera->session->player;
    keep_in_sight(camera, canvas, player);
    camera->following &= player->following && player->steps->len;
    if (!may_move(camera) || !cb_player_agent_at(player, &target) ||
        (camera->following && cb_point_equal(target, camera->target)))
        return;
    camera->zooming |= !camera->following;
    camera->following = TRUE;
    camera->target = target;
    if (camera->tick)
        return;
    camera->last_frame = g_get_monotonic_time();
    camera->tick = gtk_widget_add_tick_callback(GTK_WIDGET(canvas), on_frame, camera, NULL);
}

void cb_camera_attach(CbCanvas *canvas, CbSession *session)
{
    g_object_set_data_full(G_OBJECT(canvas), KEY, g_memdup2(&(Camera){session}, sizeof(Camera)),
                           g_free);
    CB_WATCH(session, on_changed, canvas);
}
