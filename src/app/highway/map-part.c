#include "app/highway/map-part.h"

#include "app/highway/live-search.h"
#include "chart/drawing.h"
#include "render/legend.h"

/* With more points than this, turning and zooming draw fewer until the camera has rested. */
#define MANY_POINTS 1500000
#define REST_MS 160

CbFitter cb_map_part_fitter(const CbMapPart *self)
{
    const CbChart *chart = &self->part.road->chart;
    return chart->comparing ? self->fitter : chart->fitter;
}

static CbChart chart_of(const CbMapPart *self)
{
    CbRoadSession *road = self->part.road;
    CbChart chart = cb_chart_for_fitter(&road->chart, cb_map_part_fitter(self));
    if (road->search && road->search->fitter == chart.fitter) {
        chart.gauging = road->search->gauging;
        chart.search = road->search->snapshot;
    }
    return chart;
}

static void refine(gpointer data)
{
    CbMapPart *self = data;
    self->refining = 0;
    gtk_widget_queue_draw(self->part.widget);
}

static void draw(GtkDrawingArea *area, cairo_t *screen, int width, int height, gpointer data)
{
    CbMapPart *self = data;
    CbRoadSession *road = self->part.road;
    if (!road->corridor)
        return;
    CbChart chart = chart_of(self);
    CbSize size = {height, width};
    cairo_surface_t *image = cb_widget_image_new(GTK_WIDGET(area), CAIRO_FORMAT_RGB24);
    cairo_t *cr = cairo_create(image);
    cb_map_draw(&self->map, &chart, &road->camera, cr, size,
                gtk_widget_get_scale_factor(GTK_WIDGET(area)), self->refining != 0);
    if (road->loop)
        cb_map_draw_lasso(road->loop, &road->camera, CB_COLOUR_SELECTED, cr);
    if (road->chart.comparing || chart.fitter != CB_FITTER_DIRECT)
        cb_map_draw_caption(&chart, cr, size);
    cairo_destroy(cr);
    cairo_set_source_surface(screen, image, 0, 0);
    cairo_paint(screen);
    cairo_surface_destroy(image);
}

static void update(gpointer data, CbRoadChanges changes)
{
    CbMapPart *self = data;
    CbRoadSession *road = self->part.road;
    const CbCloud *cloud = road->corridor->site->cloud;
    if (changes == CB_ROAD_CAMERA && cloud && cb_cloud_summary(cloud)->count > MANY_POINTS) {
        g_clear_handle_id(&self->refining, g_source_remove);
        self->refining = g_timeout_add_once(REST_MS, refine, self);
    }
    if (changes & CB_ROAD_LOOK) {
        g_autofree char *name = road->chart.comparing
                                    ? g_strdup_printf(_("Map of %s"), cb_fitter_title(self->fitter))
                                    : g_strdup(_("Map"));
        cb_widget_set_name(self->part.widget, name);
        gtk_widget_set_cursor_from_name(self->part.widget,
                                        road->tool == CB_ROAD_SELECT ? NULL : "crosshair");
    }
    if (changes != CB_ROAD_BUSY)
        gtk_widget_queue_draw(self->part.widget);
}

static void release(gpointer data)
{
    CbMapPart *self = data;
    g_clear_handle_id(&self->refining, g_source_remove);
    cb_map_clear(&self->map);
}

static void on_resize(CbMapPart *self, int width, int height)
{
    if (self->fitter == CB_FITTER_DIRECT && width > 0 && height > 0)
        cb_road_resize_map(self->part.road, (CbSpot){width, height});
}

static void build(gpointer data, G_GNUC_UNUSED GtkBuilder *builder)
{
    CbMapPart *self = data;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->part.widget), draw, self, NULL);
    gtk_widget_set_focusable(self->part.widget, TRUE);
    CB_ON(self->part.widget, "resize", on_resize, self);
    cb_map_part_take_input(self);
}

const CbRoadPartKind cb_map_part = {sizeof(CbMapPart), NULL, build, update, release};

typedef struct {
    CbRoadPart part;
    GArray *keys;
    guint measuring;
} Legend;

static void draw_legend(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width,
                        G_GNUC_UNUSED int height, gpointer data)
{
    const Legend *self = data;
    if (self->keys)
        cb_legend_draw_keys(self->keys, cr, width, TRUE);
}

static void measure_legend(gpointer data)
{
    Legend *self = data;
    int width = gtk_widget_get_width(self->part.widget);
    self->measuring = 0;
    gtk_drawing_area_set_content_height(
        GTK_DRAWING_AREA(self->part.widget),
        (int)ceil(cb_legend_draw_keys(self->keys, NULL, width ?: G_MAXINT16, TRUE)));
}

/* A widget may not change its size while it is being given one. */
static void measure_legend_soon(Legend *self)
{
    if (self->keys && !self->measuring)
        self->measuring = g_idle_add_once(measure_legend, self);
}

static void release_legend(gpointer data)
{
    Legend *self = data;
    g_clear_pointer(&self->keys, g_array_unref);
    g_clear_handle_id(&self->measuring, g_source_remove);
}

static void update_legend(gpointer data, CbRoadChanges changes)
{
    Legend *self = data;
    if (!(changes & (CB_ROAD_WORK | CB_ROAD_CURVES | CB_ROAD_LOOK)))
        return;
    release_legend(self);
    self->keys = cb_map_keys(&self->part.road->chart);
    g_autoptr(GString) name = g_string_new(_("Legend"));
    for (guint i = 0; i < self->keys->len; i++)
        g_string_append_printf(name, "; %s", g_array_index(self->keys, CbKey, i).text);
    cb_widget_set_name(self->part.widget, name->str);
    measure_legend(self);
    gtk_widget_queue_draw(self->part.widget);
}

static void build_legend(gpointer data, G_GNUC_UNUSED GtkBuilder *builder)
{
    Legend *self = data;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->part.widget), draw_legend, self, NULL);
    CB_ON(self->part.widget, "resize", measure_legend_soon, self);
}

const CbRoadPartKind cb_legend_part = {sizeof(Legend), NULL, build_legend, update_legend,
                                       release_legend};
