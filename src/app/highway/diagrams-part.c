#include "app/highway/part.h"

#include "chart/diagrams.h"

/* In screen units. */
#define GRAB 6
#define SLOP 3
#define KEY_STEP 10

typedef struct {
    CbRoadPart part;
    /* All but the marks, or NULL if it is out of date. */
    cairo_surface_t *image;
    gboolean dark;
    enum { IDLE, PANNING, MOVING_BREAK } drag;
    gboolean moved;
    CbSpot pressed;
    double pointer;
} Diagrams;

static void release(gpointer data)
{
    g_clear_pointer(&((Diagrams *)data)->image, cairo_surface_destroy);
}

static void draw(GtkDrawingArea *area, cairo_t *screen, int width, int height, gpointer data)
{
    Diagrams *self = data;
    const CbChart *chart = &self->part.road->chart;
    CbSize size = {height, width};
    if (!chart->corridor)
        return;
    if (!self->image || self->dark != cb_is_dark()) {
        release(self);
        self->dark = cb_is_dark();
        self->image = cb_widget_image_new(GTK_WIDGET(area), CAIRO_FORMAT_RGB24);
        cairo_t *cr = cairo_create(self->image);
        cb_set_colour(cr, cb_theme(self->dark)->paper, 1);
        cairo_paint(cr);
        cb_diagrams_draw(chart, cr, size, self->dark,
                         gtk_widget_get_scale_factor(GTK_WIDGET(area)));
        cairo_destroy(cr);
    }
    cairo_set_source_surface(screen, self->image, 0, 0);
    cairo_paint(screen);
    cb_diagrams_draw_marks(chart, screen, size, self->dark);
}

static void update(gpointer data, CbRoadChanges changes)
{
    Diagrams *self = data;
    if (changes & ~(CB_ROAD_CURSOR | CB_ROAD_BUSY))
        release(self);
    gtk_widget_queue_draw(self->part.widget);
}

static gboolean is_ready(const Diagrams *self)
{
    return cb_road_part_listens(self) && cb_chart_chain(&self->part.road->chart);
}

static CbAxis axis_of(const Diagrams *self)
{
    return cb_diagrams_axis(&self->part.road->chart, cb_widget_size(self->part.widget));
}

static double station_at(const Diagrams *self, double x)
{
    CbAxis axis = axis_of(self);
    return axis.low + (x - axis.from) / MAX(axis.to - axis.from, 1) * (axis.high - axis.low);
}

/* The break under a spot, whose `element` is 0 if there is none. */
static CbBreak break_under(const Diagrams *self, CbSpot spot)
{
    CbRoadSession *road = self->part.road;
    CbStripKind strip = cb_diagrams_strip_at(cb_widget_size(self->part.widget), spot.y);
    CbBreak found = {cb_strip_plane(strip)};
    if (strip == CB_STRIP_RESIDUAL || !cb_road_can_correct(road))
        return found;
    g_autoptr(GArray) spans = cb_chain_spans(cb_chart_chain(&road->chart), found.plane);
    CbAxis axis = axis_of(self);
    double least = GRAB;
    for (guint i = 1; i < spans->len; i++) {
        CbSpan span = g_array_index(spans, CbSpan, i);
        double distance = fabs(cb_axis_place(&axis, span.station) - spot.x);
        if (distance < least) {
            least = distance;
            found.element = span.first;
        }
    }
    return found;
}

static void on_press(Diagrams *self, double x, double y, GtkGestureSingle *gesture)
{
    gtk_widget_grab_focus(self->part.widget);
    if (!is_ready(self))
        return;
    cb_road_cancel_gesture(self->part.road);
    self->pressed = (CbSpot){x, y};
    self->pointer = x;
    self->moved = gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY;
    CbBreak found = break_under(self, self->pressed);
    self->drag = found.element && !self->moved ? MOVING_BREAK : PANNING;
    if (self->drag == MOVING_BREAK)
        cb_road_select_break(self->part.road, found.plane, found.element);
}

static void slide(Diagrams *self, double metres)
{
    CbRange seen = self->part.road->chart.stations;
    cb_road_show_stations(self->part.road, (CbRange){seen.low + metres, seen.high + metres});
}

static void on_drag(Diagrams *self, double dx, G_GNUC_UNUSED double dy)
{
    CbRoadSession *road = self->part.road;
    double x = self->pressed.x + dx;
    if (!is_ready(self) || (!self->moved && fabs(dx) < SLOP))
        return;
    if (self->drag == PANNING)
        slide(self, station_at(self, self->pointer) - station_at(self, x));
    else if (self->drag == MOVING_BREAK && road->chart.held.element &&
             (road->dragging || !self->moved))
        cb_road_drag_break(road, station_at(self, x));
    self->pointer = x;
    self->moved = TRUE;
}

static void choose_at(Diagrams *self, double station)
{
    CbRoadSession *road = self->part.road;
    cb_road_select(road, road->chart.curve,
                   (int)cb_chain_element_at(cb_chart_chain(&road->chart), station));
}

static void on_release(Diagrams *self)
{
    if (self->drag == MOVING_BREAK)
        cb_road_drop_break(self->part.road);
    else if (self->drag && !self->moved && is_ready(self))
        choose_at(self, station_at(self, self->pressed.x));
    self->drag = IDLE;
}

static void on_cancel(Diagrams *self)
{
    self->drag = IDLE;
    cb_road_cancel_gesture(self->part.road);
}

static void on_motion(Diagrams *self, double x, double y)
{
    if (self->drag || !is_ready(self))
        return;
    self->pointer = x;
    CbAxis axis = axis_of(self);
    cb_road_set_cursor(self->part.road, x >= axis.from && x <= axis.to ? station_at(self, x) : NAN);
    gtk_widget_set_cursor_from_name(
        self->part.widget, break_under(self, (CbSpot){x, y}).element ? "col-resize" : NULL);
}

static void on_leave(Diagrams *self)
{
    if (!self->drag)
        cb_road_set_cursor(self->part.road, NAN);
}

static gboolean on_scroll(Diagrams *self, double dx, double dy,
                          GtkEventControllerScroll *controller)
{
    if (!is_ready(self))
        return FALSE;
    CbRange seen = self->part.road->chart.stations;
    double factor = cb_scroll_zoom(controller, dy), anchor = station_at(self, self->pointer);
    anchor = CLAMP(anchor, seen.low, seen.high);
    if (fabs(dx) > fabs(dy))
        slide(self, (seen.high - seen.low) * (1 - cb_scroll_zoom(controller, dx)) / 4);
    else
        cb_road_show_stations(self->part.road, (CbRange){anchor + (seen.low - anchor) / factor,
                                                         anchor + (seen.high - anchor) / factor});
    return TRUE;
}

/* The arrow keys walk the cursor along the road, and Enter chooses the element under it. */
static gboolean on_key(Diagrams *self, guint key)
{
    const CbChart *chart = &self->part.road->chart;
    int direction = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    if (!is_ready(self) || (!direction && (key != GDK_KEY_Return || isnan(chart->cursor))))
        return FALSE;
    if (!direction) {
        choose_at(self, chart->cursor);
        return TRUE;
    }
    double step = direction * (station_at(self, KEY_STEP) - station_at(self, 0));
    double station = isnan(chart->cursor) ? chart->stations.low : chart->cursor + step;
    if (station < chart->stations.low || station > chart->stations.high)
        slide(self, step);
    cb_road_set_cursor(self->part.road, CLAMP(station, chart->stations.low, chart->stations.high));
    return TRUE;
}

static void build(gpointer data, G_GNUC_UNUSED GtkBuilder *builder)
{
    Diagrams *self = data;
    GtkWidget *widget = self->part.widget;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(widget), draw, self, NULL);
    gtk_widget_set_focusable(widget, TRUE);
    cb_widget_set_name(widget, _("Profile, curvature and residuals"));
    CB_ON(widget, "resize", release, self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
    gpointer drag = cb_road_part_control(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    CB_ON(drag, "drag-begin", on_press, self);
    CB_ON(drag, "drag-update", on_drag, self);
    CB_ON(drag, "drag-end", on_release, self);
    CB_ON(drag, "cancel", on_cancel, self);
    gpointer motion = cb_road_part_control(self, gtk_event_controller_motion_new());
    CB_ON(motion, "motion", on_motion, self);
    CB_ON(motion, "leave", on_leave, self);
    CB_ON(cb_road_part_control(
              self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
          "scroll", on_scroll, self);
    CB_ON(cb_road_part_control(self, gtk_event_controller_key_new()), "key-pressed", on_key, self);
}

const CbRoadPartKind cb_diagrams_part = {sizeof(Diagrams), NULL, build, update, release};
