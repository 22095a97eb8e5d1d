#include "app/agent/transport.h"

#include "app/agent/plots.h"

/* Steps a second, as the template lists them. */
static const double speeds[] = {1, 2, 5, 10, 30, 100};
#define USUAL_SPEED 2

struct _CbAgentTransport {
    CbPanel parent;
    GtkButton *play;
    GtkAdjustment *timeline;
    GtkWidget *marks;
    GtkDropDown *speed;
};

G_DEFINE_FINAL_TYPE(CbAgentTransport, cb_agent_transport, CB_TYPE_PANEL)

static void show_playing(CbAgentTransport *self, gboolean playing)
{
    const char *icon = playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
    if (g_str_equal(icon, gtk_button_get_icon_name(self->play)))
        return;
    gtk_button_set_icon_name(self->play, icon);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->play), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   playing ? _("Pause") : _("Play"), -1);
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbAgentTransport *self = CB_AGENT_TRANSPORT(panel);
    const CbPlayer *player = session->player;
    if (!(changes & CB_CHANGED_AGENT))
        return;
    show_playing(self, player->playing);
    /* With an empty range, a scale would lose its slider and change its height. */
    gtk_adjustment_set_upper(self->timeline, MAX(player->steps->len, 1));
    gtk_adjustment_set_value(self->timeline, player->position);
    gtk_widget_queue_draw(self->marks);
}

static void draw_marks(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height,
                       gpointer self)
{
    CbStepPlot plot = cb_player_plot(cb_panel_session(self)->player);
    cb_timeline_draw(&plot, cr, (CbSpot){width, height});
}

static void on_scrubbed(CbAgentTransport *self)
{
    CbSession *session = cb_panel_session_for_input(self);
    if (session)
        cb_player_go_to(session->player, (guint)lrint(gtk_adjustment_get_value(self->timeline)));
}

static void on_speed_chosen(CbAgentTransport *self)
{
    CbSession *session = cb_panel_session_for_input(self);
    if (session)
        session->player->speed = speeds[gtk_drop_down_get_selected(self->speed)];
}

static void bind(CbPanel *panel, CbSession *session)
{
    session->player->speed = speeds[gtk_drop_down_get_selected(CB_AGENT_TRANSPORT(panel)->speed)];
}

static void unmap(GtkWidget *widget)
{
    cb_player_halt(cb_panel_session(widget)->player);
    GTK_WIDGET_CLASS(cb_agent_transport_parent_class)->unmap(widget);
}

static void map(GtkWidget *widget)
{
    show_playing(CB_AGENT_TRANSPORT(widget), cb_panel_session(widget)->player->playing);
    GTK_WIDGET_CLASS(cb_agent_transport_parent_class)->map(widget);
}

static void cb_agent_transport_class_init(CbAgentTransportClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CB_PANEL_CLASS(klass)->bind = bind;
    CB_PANEL_CLASS(klass)->update = update;
    widget_class->map = map;
    widget_class->unmap = unmap;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("agent-transport"));
    gtk_widget_class_bind_template_child(widget_class, CbAgentTransport, play);
    gtk_widget_class_bind_template_child(widget_class, CbAgentTransport, timeline);
    gtk_widget_class_bind_template_child(widget_class, CbAgentTransport, marks);
    gtk_widget_class_bind_template_child(widget_class, CbAgentTransport, speed);
    gtk_widget_class_bind_template_callback(widget_class, on_scrubbed);
    gtk_widget_class_bind_template_callback(widget_class, on_speed_chosen);
}

static void cb_agent_transport_init(CbAgentTransport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drop_down_set_selected(self->speed, USUAL_SPEED);
    cb_area_draw_with(self->marks, draw_marks, self);
}
