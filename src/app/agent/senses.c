#include "app/agent/senses.h"

#include "app/agent/plots.h"

#define CLICK_SLOP 3

struct _CbAgentSenses {
    CbPanel parent;
    GtkWidget *area;
    CbScene scene;
    /* The crop stays still under a drag. */
    CbPoint centre;
    gboolean holding, moved;
};

G_DEFINE_FINAL_TYPE(CbAgentSenses, cb_agent_senses, CB_TYPE_PANEL)

static CbPlayer *player_of(CbAgentSenses *self)
{
    return cb_panel_session(self)->player;
}

static CbSenses senses_of(CbAgentSenses *self)
{
    return (CbSenses){&self->scene, NULL, player_of(self)->channels, self->centre,
                      adw_style_manager_get_dark(adw_style_manager_get_default())};
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height,
                 gpointer data)
{
    CbAgentSenses *self = data;
    CbSenses senses = senses_of(self);
    CbMoment moment;
    if (!player_of(self)->steps->len)
        return;
    if (cb_player_moment(player_of(self), &moment) && !cb_panel_session(self)->lines_hidden)
        senses.moment = &moment;
    cb_session_fill_scene(cb_panel_session(self), FALSE, &self->scene);
    cb_senses_draw(&senses, cr, (CbSpot){width, height});
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbAgentSenses *self = CB_AGENT_SENSES(panel);
    if (!self->holding)
        cb_player_agent_at(session->player, &self->centre);
    if (changes & (CB_CHANGED_AGENT | CB_CHANGED_LOOK | CB_CHANGED_CONTENT))
        gtk_widget_queue_draw(self->area);
}

typedef struct {
    CbPoint point;
    gboolean in_crop;
    CbGrip grip;
} Pointer;

static Pointer pointer_at(CbAgentSenses *self, double x, double y)
{
    CbSenses senses = senses_of(self);
    double side;
    CbView view = cb_senses_view(
        &senses, (CbSpot){gtk_widget_get_width(self->area), gtk_widget_get_height(self->area)},
        &side);
    Pointer pointer = {cb_view_point(view, (CbSpot){x, y}), x < side && y < side};
    if (pointer.in_crop)
        pointer.grip = cb_player_grip_at(player_of(self), pointer.point, view.scale);
    return pointer;
}

static Pointer pointer_of_drag(CbAgentSenses *self, GtkGestureDrag *gesture, double dx, double dy)
{
    double x = 0, y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    return pointer_at(self, x + dx, y + dy);
}

static void on_motion(CbAgentSenses *self, double x, double y)
{
    Pointer pointer = pointer_at(self, x, y);
    gtk_widget_set_cursor_from_name(self->area, self->holding  ? "grabbing"
                                                : pointer.grip ? "grab"
                                                : pointer.in_crop && player_of(self)->driving
                                                    ? "crosshair"
                                                    : NULL);
}

static void on_drag_begin(CbAgentSenses *self, double x, double y)
{
    CbGrip grip = pointer_at(self, x, y).grip;
    gtk_widget_activate_action(GTK_WIDGET(self), "workspace.focus-canvas", NULL);
    self->holding = grip != CB_GRIP_NONE;
    self->moved = FALSE;
    if (self->holding)
        cb_player_take(player_of(self), grip);
}

static void on_drag_update(CbAgentSenses *self, double dx, double dy, GtkGestureDrag *gesture)
{
    self->moved |= hypot(dx, dy) > CLICK_SLOP;
    if (self->holding && self->moved)
        cb_player_drag(player_of(self), pointer_of_drag(self, gesture, dx, dy).point);
}

static void on_drag_end(CbAgentSenses *self, double dx, double dy, GtkGestureDrag *gesture)
{
    Pointer pointer = pointer_of_drag(self, gesture, dx, dy);
    self->holding = FALSE;
    cb_player_release(player_of(self));
    if (!self->moved && pointer.in_crop && player_of(self)->driving)
        cb_player_click(player_of(self), pointer.point);
}

static void finalize(GObject *object)
{
    cb_scene_set(&CB_AGENT_SENSES(object)->scene, NULL);
    G_OBJECT_CLASS(cb_agent_senses_parent_class)->finalize(object);
}

static void cb_agent_senses_class_init(CbAgentSensesClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    CB_PANEL_CLASS(klass)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("agent-senses"));
    gtk_widget_class_bind_template_child(widget_class, CbAgentSenses, area);
    gtk_widget_class_bind_template_callback(widget_class, on_motion);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_begin);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_update);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_end);
}

static void cb_agent_senses_init(CbAgentSenses *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cb_area_draw_with(self->area, draw, self);
}
