#include "app/highway/work-part.h"

#include "app/highway/live-search.h"
#include "app/highway/road-jobs.h"

#define KIND_KEY "road-part-kind"

static const double lifts[] = {1, 2, 5, 10};

static void on_tint(CbWorkPart *self)
{
    if (cb_road_part_listens(self))
        cb_road_set_tint(self->part.road, gtk_drop_down_get_selected(self->tint));
}

static void on_lift(CbWorkPart *self)
{
    if (cb_road_part_listens(self))
        cb_road_set_lift(self->part.road, lifts[gtk_drop_down_get_selected(self->lift)]);
}

static void on_start(CbMapPart *map)
{
    cb_road_show_fitter(map->part.road, map->fitter);
    gtk_widget_grab_focus(map->part.widget);
    cb_live_search_run(map->part.road);
}

static void add_pane(CbWorkPart *self, GtkBox *box, CbFitter fitter)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CB_UI("highway-pane"));
    g_autofree char *label = g_strdup_printf(_("Run %s"), cb_fitter_title(fitter));
    self->panes[fitter] = CB_BUILT("pane");
    self->starters[fitter] = CB_BUILT("start");
    self->maps[fitter] = cb_road_part_new(&cb_map_part, self->part.road, CB_BUILT("map"));
    self->maps[fitter]->fitter = fitter;
    gtk_button_set_label(CB_BUILT("start"), label);
    CB_ON(self->starters[fitter], "clicked", on_start, self->maps[fitter]);
    gtk_box_append(box, self->panes[fitter]);
}

/* A part costs nothing until it is first shown. */
static void fill_place(AdwBin *place, CbWorkPart *self)
{
    if (!adw_bin_get_child(place))
        cb_road_part_new(g_object_get_data(G_OBJECT(place), KIND_KEY), self->part.road, place);
}

static void build(gpointer data, GtkBuilder *builder)
{
    static const struct {
        const char *place;
        const CbRoadPartKind *kind;
    } parts[] = {
        {"legend", &cb_legend_part},     {"diagrams", &cb_diagrams_part},
        {"elements", &cb_elements_part}, {"comparison", &cb_comparison_part},
        {"points", &cb_points_part},     {"fit", &cb_fit_part},
        {"curves", &cb_curves_part},     {"limits", &cb_limits_part},
    };
    CbWorkPart *self = data;
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_object_set_data(CB_BUILT(parts[i].place), KIND_KEY, (gpointer)parts[i].kind);
        g_signal_connect_after(CB_BUILT(parts[i].place), "map", G_CALLBACK(fill_place), self);
    }
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++)
        add_pane(self, CB_BUILT("maps"), fitter);
    self->trouble = CB_BUILT("trouble");
    self->trouble_text = CB_BUILT("trouble_text");
    self->elements = CB_BUILT("elements");
    self->comparison = CB_BUILT("comparison");
    self->tint = CB_BUILT("tint");
    self->lift = CB_BUILT("lift");
    self->tabs = CB_BUILT("tabs");
    CB_ON(self->tint, "notify::selected", on_tint, self);
    CB_ON(self->lift, "notify::selected", on_lift, self);
}

static void show_layout(CbWorkPart *self, CbRoadSession *road)
{
    gboolean comparing = road->layout == CB_LAYOUT_COMPARE;
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++) {
        gtk_widget_set_visible(self->panes[fitter], comparing || fitter == CB_FITTER_DIRECT);
        gtk_widget_set_visible(self->starters[fitter],
                               fitter != CB_FITTER_DIRECT && !road->corridor->gaugings[fitter] &&
                                   !road->search && !cb_road_is_busy(road) &&
                                   road->corridor->site->points->len);
    }
    gtk_widget_set_visible(self->elements, !comparing);
    gtk_widget_set_visible(self->comparison, comparing);
    gtk_widget_set_visible(GTK_WIDGET(self->lift), road->layout == CB_LAYOUT_3D);
    gtk_drop_down_set_selected(self->tint, road->chart.look.tint);
    for (guint i = 0; i < G_N_ELEMENTS(lifts); i++)
        if (lifts[i] == road->camera.lift)
            gtk_drop_down_set_selected(self->lift, i);
}

static void update(gpointer data, CbRoadChanges changes)
{
    CbWorkPart *self = data;
    CbRoadSession *road = self->part.road;
    if (changes & (CB_ROAD_WORK | CB_ROAD_LOOK | CB_ROAD_SEARCH))
        show_layout(self, road);
    if (changes & CB_ROAD_WORK) {
        gtk_widget_set_visible(self->trouble, road->corridor->trouble != NULL);
        cb_label_update(self->trouble_text, road->corridor->trouble ?: "");
    }
    if (!road->corridor->site->cloud && !self->was_listed)
        gtk_stack_set_visible_child_name(self->tabs, "curves");
    self->was_listed = !road->corridor->site->cloud;
    if (road->search && !self->was_searching)
        gtk_stack_set_visible_child_name(self->tabs, "fit");
    self->was_searching = road->search != NULL;
}

const CbRoadPartKind cb_work_part = {sizeof(CbWorkPart), CB_UI("highway-work"), build, update};
