#include "app/evaluate/legend-bar.h"

#include "app/agent/player.h"
#include "app/evaluate/probe.h"
#include "render/legend.h"

struct _CbLegendBar {
    CbPanel parent;
    /* The second is empty unless a rival is shown. */
    CbScene scenes[2];
};

G_DEFINE_FINAL_TYPE(CbLegendBar, cb_legend_bar, CB_TYPE_PANEL)

static double draw_for_agent(CbLegendBar *self, cairo_t *cr, int width)
{
    g_autoptr(GArray) keys = cb_keys_new();
    CbMoment moment;
    cb_player_moment(cb_panel_session(self)->player, &moment);
    cb_scene_add_keys(&self->scenes[0], NULL, keys);
    cb_moment_add_keys(&moment, keys);
    return cb_legend_draw_keys(keys, cr, width, TRUE);
}

static double draw(CbLegendBar *self, cairo_t *cr, int width)
{
    if (!self->scenes[0].content)
        return 0;
    if (cb_panel_session(self)->watching)
        return draw_for_agent(self, cr, width);
    g_autofree const char **names = cb_session_run_names(cb_panel_session(self));
    return cb_legend_draw_shared((const CbScene *[]){&self->scenes[0], &self->scenes[1]},
                                 self->scenes[1].content ? 2 : 1, names, cr, width, TRUE);
}

static GtkSizeRequestMode get_request_mode(G_GNUC_UNUSED GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int width, int *minimum,
                    int *natural, G_GNUC_UNUSED int *minimum_baseline,
                    G_GNUC_UNUSED int *natural_baseline)
{
    *minimum = 0;
    *natural = orientation == GTK_ORIENTATION_VERTICAL && width > 0
                   ? (int)ceil(draw(CB_LEGEND_BAR(widget), NULL, width))
                   : 0;
}

static void snapshot_legend(GtkWidget *widget, GtkSnapshot *snapshot)
{
    int width = gtk_widget_get_width(widget);
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, width, gtk_widget_get_height(widget)));
    draw(CB_LEGEND_BAR(widget), cr, width);
    cairo_destroy(cr);
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    if (!(changes & (CB_CHANGED_PROBE | CB_CHANGED_LOOK)) ||
        !(session->watching || session->probe->lens.score))
        return;
    CbScene *scenes = CB_LEGEND_BAR(panel)->scenes;
    cb_session_fill_scene(session, FALSE, &scenes[0]);
    if (cb_session_is_comparing(session))
        cb_session_fill_scene(session, TRUE, &scenes[1]);
    else
        cb_scene_set(&scenes[1], NULL);
    gtk_widget_queue_resize(GTK_WIDGET(panel));
}

static void finalize(GObject *object)
{
    for (int side = 0; side < 2; side++)
        cb_scene_set(&CB_LEGEND_BAR(object)->scenes[side], NULL);
    G_OBJECT_CLASS(cb_legend_bar_parent_class)->finalize(object);
}

static void cb_legend_bar_class_init(CbLegendBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    CB_PANEL_CLASS(klass)->update = update;
    widget_class->get_request_mode = get_request_mode;
    widget_class->measure = measure;
    widget_class->snapshot = snapshot_legend;
}

static void cb_legend_bar_init(CbLegendBar *self)
{
    gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
}
