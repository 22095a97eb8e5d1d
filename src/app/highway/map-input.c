#include "app/highway/map-part.h"

#include "app/highway/road-jobs.h"
#include "chart/sighting.h"

/* In screen units. */
#define GRAB 8
#define PICK 14
#define FOLLOW 60
#define SLOP 3
#define KEY_STEP 40
#define RADIANS_PER_UNIT 0.005

static gboolean is_chosen(const CbMapPart *self)
{
    return cb_map_part_fitter(self) == self->part.road->chart.fitter;
}

static double station_under(CbRoadSession *road, const CbChain *chain, CbSpot spot,
                            double *distance)
{
    return cb_station_at(&road->camera, road->corridor->site, chain, spot, distance);
}

/* The element that starts at the handle under a spot, or 0. */
static guint handle_under(const CbMapPart *self, CbSpot spot)
{
    CbRoadSession *road = self->part.road;
    if (!is_chosen(self) || !cb_road_can_correct(road) || !cb_chart_shows_curves(&road->chart))
        return 0;
    const CbChain *chain = cb_chart_chain(&road->chart);
    g_autoptr(GArray) spans = cb_chain_spans(chain, CB_PLAN);
    guint found = 0;
    double least = GRAB;
    for (guint i = 1; i < spans->len; i++) {
        CbSpan span = g_array_index(spans, CbSpan, i);
        double distance =
            cb_spot_distance(cb_station_spot(&road->camera, chain, span.station), spot);
        if (distance < least) {
            least = distance;
            found = span.first;
        }
    }
    return found;
}

static void pick(CbMapPart *self, CbSpot spot)
{
    CbRoadSession *road = self->part.road;
    if (!is_chosen(self))
        cb_road_show_fitter(road, self->fitter);
    const CbGauging *gauging = cb_chart_shows_curves(&road->chart) ? road->chart.gauging : NULL;
    int curve = road->chart.curve, element = -1;
    double least = PICK, distance;
    for (guint i = 0; gauging && i < gauging->fit->count; i++) {
        const CbChain *chain = gauging->fit->curves[i].chain;
        double station = station_under(road, chain, spot, &distance);
        if (distance < least) {
            least = distance;
            curve = (int)i;
            element = (int)cb_chain_element_at(chain, station);
        }
    }
    cb_road_select(road, curve, element);
}

static void extend_loop(CbRoadSession *road, CbSpot spot)
{
    CbXyz place = cb_ground_at(&road->camera, road->corridor->site, spot);
    GArray *loop = road->loop;
    if (loop->len && cb_xyz_plan_distance(place, g_array_index(loop, CbXyz, loop->len - 1)) *
                             road->camera.scale <
                         SLOP)
        return;
    g_array_append_val(loop, place);
    cb_road_changed(road, CB_ROAD_CURSOR);
}

static void close_loop(CbRoadSession *road)
{
    CbLasso lasso = {road->tool == CB_ROAD_EXCLUDE, road->loop};
    if (lasso.corners->len >= 3)
        cb_road_amend(road, &(CbAmendment){CB_AMEND_LASSO, .lasso = lasso});
    else
        cb_road_say(road, _("Drag a loop around the points"));
    cb_road_cancel_gesture(road);
}

static void on_press(CbMapPart *self, double x, double y, GtkGestureSingle *gesture)
{
    CbRoadSession *road = self->part.road;
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    if (!cb_road_part_listens(self))
        return;
    gtk_widget_grab_focus(self->part.widget);
    cb_road_cancel_gesture(road);
    self->pressed = self->pointer = (CbSpot){x, y};
    self->moved = FALSE;
    guint handle = handle_under(self, self->pressed);
    if (gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY ||
        (keys & GDK_SHIFT_MASK && road->tool == CB_ROAD_SELECT)) {
        self->drag = CB_DRAG_PAN;
        self->moved = TRUE;
    } else if (road->tool != CB_ROAD_SELECT) {
        self->drag = CB_DRAG_LOOP;
        road->loop = g_array_new(FALSE, FALSE, sizeof(CbXyz));
        extend_loop(road, self->pressed);
    } else if (handle) {
        self->drag = CB_DRAG_BREAK;
        cb_road_select_break(road, CB_PLAN, handle);
    } else {
        self->drag = road->layout == CB_LAYOUT_3D ? CB_DRAG_ORBIT : CB_DRAG_PAN;
    }
}

static void on_drag(CbMapPart *self, double dx, double dy)
{
    CbRoadSession *road = self->part.road;
    CbSpot spot = {self->pressed.x + dx, self->pressed.y + dy};
    if (!cb_road_part_listens(self) || (!self->moved && hypot(dx, dy) < SLOP))
        return;
    CbSpot by = {spot.x - self->pointer.x, spot.y - self->pointer.y};
    double distance;
    if (self->drag == CB_DRAG_PAN)
        cb_road_pan(road, by);
    else if (self->drag == CB_DRAG_ORBIT)
        cb_road_orbit(road, -by.x * RADIANS_PER_UNIT, -by.y * RADIANS_PER_UNIT);
    else if (self->drag == CB_DRAG_LOOP && road->loop)
        extend_loop(road, spot);
    else if (self->drag == CB_DRAG_BREAK && road->chart.held.element &&
             (road->dragging || !self->moved))
        cb_road_drag_break(road,
                           station_under(road, cb_chart_chain(&road->chart), spot, &distance));
    self->pointer = spot;
    self->moved = TRUE;
}

static void on_release(CbMapPart *self)
{
    CbRoadSession *road = self->part.road;
    if (self->drag == CB_DRAG_LOOP && road->loop)
        close_loop(road);
    else if (self->drag == CB_DRAG_BREAK)
        cb_road_drop_break(road);
    else if (self->drag && !self->moved && cb_road_part_listens(self))
        pick(self, self->pressed);
    self->drag = CB_DRAG_NONE;
}

static void on_cancel(CbMapPart *self)
{
    self->drag = CB_DRAG_NONE;
    cb_road_cancel_gesture(self->part.road);
}

static void on_motion(CbMapPart *self, double x, double y)
{
    CbRoadSession *road = self->part.road;
    if (self->drag || !cb_road_part_listens(self))
        return;
    self->pointer = (CbSpot){x, y};
    const CbChain *chain = cb_chart_chain(&road->chart);
    double distance = INFINITY;
    double station = chain ? station_under(road, chain, self->pointer, &distance) : NAN;
    cb_road_set_cursor(road, distance < FOLLOW ? station : NAN);
    if (road->tool == CB_ROAD_SELECT)
        gtk_widget_set_cursor_from_name(self->part.widget,
                                        handle_under(self, self->pointer) ? "grab" : NULL);
}

static void on_leave(CbMapPart *self)
{
    if (!self->drag)
        cb_road_set_cursor(self->part.road, NAN);
}

static gboolean on_scroll(CbMapPart *self, double dx, double dy,
                          GtkEventControllerScroll *controller)
{
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    if (!cb_road_part_listens(self))
        return FALSE;
    if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE &&
        !(keys & GDK_CONTROL_MASK))
        cb_road_pan(self->part.road, (CbSpot){-dx, -dy});
    else if (dy != 0)
        cb_road_zoom(self->part.road, cb_scroll_zoom(controller, dy), &self->pointer);
    return TRUE;
}

static void on_pinch_begin(CbMapPart *self)
{
    on_cancel(self);
    self->pinch = 1;
}

static void on_pinch(CbMapPart *self, double scale, GtkGesture *gesture)
{
    CbSpot centre = self->pointer;
    gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y);
    if (cb_road_part_listens(self))
        cb_road_zoom(self->part.road, scale / self->pinch, &centre);
    self->pinch = scale;
}

static gboolean on_key(CbMapPart *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType keys)
{
    CbRoadSession *road = self->part.road;
    CbSpot by = {KEY_STEP * ((key == GDK_KEY_Left) - (key == GDK_KEY_Right)),
                 KEY_STEP * ((key == GDK_KEY_Up) - (key == GDK_KEY_Down))};
    if ((!by.x && !by.y) || keys & (GDK_CONTROL_MASK | GDK_ALT_MASK) || !cb_road_part_listens(self))
        return FALSE;
    if (road->layout == CB_LAYOUT_3D && !(keys & GDK_SHIFT_MASK))
        cb_road_orbit(road, by.x * RADIANS_PER_UNIT / 2, by.y * RADIANS_PER_UNIT / 2);
    else
        cb_road_pan(road, by);
    return TRUE;
}

void cb_map_part_take_input(CbMapPart *self)
{
    gpointer drag = cb_road_part_control(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    CB_ON(drag, "drag-begin", on_press, self);
    CB_ON(drag, "drag-update", on_drag, self);
    CB_ON(drag, "drag-end", on_release, self);
    CB_ON(drag, "cancel", on_cancel, self);
    gpointer motion = cb_road_part_control(self, gtk_event_controller_motion_new());
    CB_ON(motion, "motion", on_motion, self);
    CB_ON(motion, "enter", on_motion, self);
    CB_ON(motion, "leave", on_leave, self);
    CB_ON(cb_road_part_control(
              self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
          "scroll", on_scroll, self);
    gpointer pinch = cb_road_part_control(self, gtk_gesture_zoom_new());
    CB_ON(pinch, "begin", on_pinch_begin, self);
    CB_ON(pinch, "scale-changed", on_pinch, self);
    CB_ON(cb_road_part_control(self, gtk_event_controller_key_new()), "key-pressed", on_key, self);
}
