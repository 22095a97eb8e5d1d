#include "app/highway/road-view.h"

#include "app/highway/road-jobs.h"
#include "app/highway/work-part.h"

/* A job that is over sooner than this shows no progress. */
#define PROGRESS_MS 150

struct _CbRoadView {
    AdwBin parent;
    GtkStack *pages;
    GtkWidget *work_place, *status_place, *activity;
    GtkLabel *opening_phase, *phase;
    GtkProgressBar *opening_progress, *progress;
    CbRoadSession *road;
    CbWorkPart *work;
    guint ticker;
};

G_DEFINE_FINAL_TYPE(CbRoadView, cb_road_view, ADW_TYPE_BIN)

void cb_road_view_focus(CbRoadView *self)
{
    if (g_str_equal(gtk_stack_get_visible_child_name(self->pages), "work"))
        gtk_widget_grab_focus(self->work->maps[0]->part.widget);
}

static gboolean show_progress(gpointer data)
{
    CbRoadView *self = data;
    double share;
    g_autofree char *text = g_strdup_printf(_("%s…"), cb_road_progress(self->road, &share));
    gboolean opening = cb_road_is_opening(self->road);
    GtkProgressBar *bar = opening ? self->opening_progress : self->progress;
    cb_label_update(opening ? self->opening_phase : self->phase, text);
    if (share > 0)
        gtk_progress_bar_set_fraction(bar, share);
    else
        gtk_progress_bar_pulse(bar);
    gtk_widget_set_visible(self->activity, !opening);
    return G_SOURCE_CONTINUE;
}

static void show_page(CbRoadView *self)
{
    const char *page = cb_road_is_opening(self->road) ? "opening"
                       : self->road->corridor         ? "work"
                                                      : "empty";
    if (self->road->corridor && !self->work) {
        self->work = cb_road_part_new(&cb_work_part, self->road, self->work_place);
        cb_road_part_new(&cb_status_part, self->road, self->status_place);
    }
    if (g_str_equal(page, gtk_stack_get_visible_child_name(self->pages)))
        return;
    gboolean shown = gtk_widget_get_mapped(GTK_WIDGET(self));
    if (shown)
        gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    cb_label_update(self->opening_phase, _("Opening…"));
    gtk_progress_bar_set_fraction(self->opening_progress, 0);
    gtk_stack_set_visible_child_name(self->pages, page);
    if (shown)
        cb_road_view_focus(self);
}

static void on_changed(CbRoadView *self, CbRoadChanges changes)
{
    if (!(changes & CB_ROAD_BUSY))
        return;
    show_page(self);
    if (!cb_road_is_busy(self->road)) {
        g_clear_handle_id(&self->ticker, g_source_remove);
        gtk_widget_set_visible(self->activity, FALSE);
    } else if (!self->ticker) {
        self->ticker = g_timeout_add(PROGRESS_MS, show_progress, self);
    }
}

static void dispose(GObject *object)
{
    CbRoadView *self = CB_ROAD_VIEW(object);
    g_clear_handle_id(&self->ticker, g_source_remove);
    g_clear_object(&self->road);
    G_OBJECT_CLASS(cb_road_view_parent_class)->dispose(object);
}

static void cb_road_view_class_init(CbRoadViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("highway-view"));
    gtk_widget_class_bind_template_child(widget_class, CbRoadView, pages);
    gtk_widget_class_bind_template_child(widget_class, CbRoadView, work_place);
    gtk_widget_class_bind_template_child(widget_class, CbRoadView, status_place);
    gtk_widget_class_bind_template_child(widget_class, CbRoadView, activity);
    gtk_widget_class_bind_template_child(widget_class, CbRoadView, opening_phase);
    gtk_widget_class_bind_template_child(widget_class, CbRoadView, phase);
    gtk_widget_class_bind_template_child(widget_class, CbRoadView, opening_progress);
    gtk_widget_class_bind_template_child(widget_class, CbRoadView, progress);
}

static void cb_road_view_init(CbRoadView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

CbRoadView *cb_road_view_new(CbRoadSession *road)
{
    CbRoadView *self = g_object_new(CB_TYPE_ROAD_VIEW, NULL);
    self->road = g_object_ref(road);
    g_signal_connect_object(road, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    return self;
}
