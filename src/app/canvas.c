#include "app/canvas.h"

#include "app/agent/player.h"
#include "app/corner.h"
#include "app/place.h"
#include "app/tiles.h"
#include "render/draw-truth.h"

#define FIT_MARGIN 20
#define EDGE_ROOM 150
#define MAX_SCALE 64
/* How far the view may zoom out, as a share of the scale that fits. */
#define MIN_SHARE_OF_FIT 0.3
/* This much of the image always stays in sight. */
#define KEPT_IN_SIGHT 60
/* How near the pointer must be to take something, on screen. */
#define POINTER_REACH 8
/* How often a large image is redrawn while it is being read. */
#define READING_INTERVAL_MS 100

struct _CbCanvas {
    GtkWidget parent;
    CbSession *session;
    CbScene scene;
    CbTiles *tiles;
    /* Exact, so that zooming in and out again does not drift. */
    CbView view;
    CbSize frame, allocation;
    /* While fitting, the view is kept on this box. */
    gboolean fitting, rival;
    CbBox fitted;
    double fitted_most;
    guint patch, tick, reading_timer;
    CbCorner corner;
};

G_DEFINE_FINAL_TYPE(CbCanvas, cb_canvas, GTK_TYPE_WIDGET)

static guint view_changed_signal;

CbView cb_canvas_view(CbCanvas *self)
{
    return (CbView){{round(self->view.origin.x), round(self->view.origin.y)}, self->view.scale};
}

static CbSpot middle(CbCanvas *self)
{
    return (CbSpot){self->allocation.cols / 2.0, self->allocation.rows / 2.0};
}

static double scale_to_fit(CbCanvas *self, CbBox box, double margin)
{
    CbPoint size = cb_point_sub(box.max, box.min);
    return MIN(MAX(self->allocation.cols - 2 * margin, 1) / MAX(size.col, 1),
               MAX(self->allocation.rows - 2 * margin, 1) / MAX(size.row, 1));
}

static double keep_in_sight(double origin, double extent, int room)
{
    double kept = MIN(KEPT_IN_SIGHT, extent);
    return CLAMP(origin, kept - extent, room - kept);
}

static void set_view(CbCanvas *self, CbView view, gboolean fitting)
{
    view.origin.x =
        keep_in_sight(view.origin.x, self->frame.cols * view.scale, self->allocation.cols);
    view.origin.y =
        keep_in_sight(view.origin.y, self->frame.rows * view.scale, self->allocation.rows);
    self->view = view;
    self->fitting = fitting;
    cb_session_active_editor(self->session)->reach = POINTER_REACH / view.scale;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, view_changed_signal, 0);
}

static CbView centred_on(CbCanvas *self, CbBox box, double scale)
{
    return cb_view_placing(cb_point_lerp(box.min, box.max, 0.5), middle(self), scale);
}

void cb_canvas_frame(CbCanvas *self, CbBox box, double most)
{
    self->fitted = box;
    self->fitted_most = most;
    set_view(self, centred_on(self, box, MIN(scale_to_fit(self, box, FIT_MARGIN), most)), TRUE);
}

void cb_canvas_fit(CbCanvas *self)
{
    cb_canvas_frame(self, cb_frame_box(self->frame), MAX_SCALE);
}

void cb_canvas_follow(CbCanvas *self, CbCanvas *leader)
{
    self->view = leader->view;
    self->fitting = leader->fitting;
    self->fitted = leader->fitted;
    self->fitted_most = leader->fitted_most;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

CbView cb_canvas_cropped_view(CbCanvas *self, CbSize *size)
{
    CbView view = cb_canvas_view(self);
    CbSpot end = cb_view_spot(view, cb_frame_box(self->frame).max);
    CbSpot start = {MAX(view.origin.x, 0), MAX(view.origin.y, 0)};
    *size = (CbSize){MAX((int)(MIN(end.y, self->allocation.rows) - start.y), 1),
                     MAX((int)(MIN(end.x, self->allocation.cols) - start.x), 1)};
    return (CbView){{view.origin.x - start.x, view.origin.y - start.y}, view.scale};
}

void cb_canvas_pan(CbCanvas *self, double dx, double dy)
{
    CbSpot origin = self->view.origin;
    set_view(self, (CbView){{origin.x + dx, origin.y + dy}, self->view.scale}, FALSE);
}

void cb_canvas_zoom(CbCanvas *self, double factor, const CbSpot *anchor)
{
    double least = MIN(MIN_SHARE_OF_FIT * scale_to_fit(self, cb_frame_box(self->frame), 0), 1);
    double scale = CLAMP(self->view.scale * factor, least, MAX_SCALE);
    set_view(self, cb_view_zoom(self->view, scale, anchor ? *anchor : middle(self)), FALSE);
}

void cb_canvas_reveal(CbCanvas *self, CbBox box)
{
    CbBox seen = {
        cb_view_point(self->view, (CbSpot){0, 0}),
        cb_view_point(self->view, (CbSpot){self->allocation.cols, self->allocation.rows})};
    if (cb_box_contains(seen, box.min) && cb_box_contains(seen, box.max))
        return;
    double scale = MIN(self->view.scale, scale_to_fit(self, box, 2 * FIT_MARGIN));
    set_view(self, centred_on(self, box, scale), FALSE);
}

/* As near the middle as it can be without showing much beyond the image's edge. */
static double placed_at(double coordinate, int extent, double scale, int room)
{
    double least = room - EDGE_ROOM - (extent - coordinate) * scale,
           most = EDGE_ROOM + coordinate * scale;
    double spot = least <= most ? CLAMP(room / 2.0, least, most) : room / 2.0;
    return CLAMP(spot, MIN(EDGE_ROOM, room / 2.0), MAX(room - EDGE_ROOM, room / 2.0));
}

void cb_canvas_focus_on(CbCanvas *self, CbPoint point, double scale)
{
    scale = MAX(self->view.scale, scale);
    CbSpot spot = {placed_at(point.col, self->frame.cols, scale, self->allocation.cols),
                   placed_at(point.row, self->frame.rows, scale, self->allocation.rows)};
    set_view(self, cb_view_placing(point, spot, scale), FALSE);
}

static void size_allocate(GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
    CbCanvas *self = CB_CANVAS(widget);
    CbSize old = self->allocation;
    self->allocation = (CbSize){height, width};
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        gtk_popover_present(GTK_POPOVER(child));
    if (!self->session || cb_size_equal(old, self->allocation))
        return;
    if (self->fitting)
        cb_canvas_frame(self, self->fitted, self->fitted_most);
    else if (!self->rival)
        cb_canvas_pan(self, (width - old.cols) / 2.0, (height - old.rows) / 2.0);
}

static gboolean draw_again(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                           G_GNUC_UNUSED gpointer data)
{
    CB_CANVAS(widget)->tick = 0;
    gtk_widget_queue_draw(widget);
    return G_SOURCE_REMOVE;
}

/* Bounded tightly, so that moving the pointer repaints little of the window. */
static cairo_t *append_area(CbCanvas *self, GtkSnapshot *snapshot, CbView view, CbBox box)
{
    if (cb_box_is_empty(box))
        return NULL;
    CbSpot low = cb_view_spot(view, box.min), high = cb_view_spot(view, box.max);
    graphene_rect_t area = GRAPHENE_RECT_INIT(low.x, low.y, high.x - low.x, high.y - low.y);
    graphene_rect_round_extents(&area, &area);
    if (!graphene_rect_intersection(
            &area, &GRAPHENE_RECT_INIT(0, 0, self->allocation.cols, self->allocation.rows), &area))
        return NULL;
    return gtk_snapshot_append_cairo(snapshot, &area);
}

static void append_overlay(CbCanvas *self, GtkSnapshot *snapshot, CbView view)
{
    const CbOverlay *overlay = &cb_session_active_editor(self->session)->overlay;
    cairo_t *cr = append_area(self, snapshot, view,
                              cb_box_grow(cb_overlay_bounds(overlay), CB_MARK_REACH / view.scale));
    if (!cr)
        return;
    CbPen pen = cb_pen_new(cr, view);
    cb_draw_overlay(&pen, overlay);
    cairo_destroy(cr);
}

static void append_agent(CbCanvas *self, GtkSnapshot *snapshot, CbView view)
{
    CbMoment moment;
    if (self->session->lines_hidden || !cb_player_moment(self->session->player, &moment))
        return;
    cairo_t *cr = append_area(self, snapshot, view, cb_moment_bounds(&moment, view.scale));
    if (!cr)
        return;
    CbPen pen = cb_pen_new(cr, view);
    cb_draw_moment(&pen, &moment);
    cairo_destroy(cr);
}

static void show_more_image(gpointer data)
{
    CbCanvas *self = data;
    self->reading_timer = 0;
    const CbPyramid *pyramid = self->session->content->pyramid;
    if (pyramid && cb_pyramid_error(pyramid))
        cb_session_changed(self->session, CB_CHANGED_PLACE);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void append_corner(CbCanvas *self, GtkSnapshot *snapshot)
{
    gboolean reading = cb_tiles_await_image(self->tiles);
    if (reading && !self->reading_timer)
        self->reading_timer = g_timeout_add_once(READING_INTERVAL_MS, show_more_image, self);
    cb_corner_snapshot(&self->corner, cb_place_pixel_metres(self->session) / self->view.scale,
                       reading, self->allocation.rows, snapshot);
}

static void snapshot_canvas(GtkWidget *widget, GtkSnapshot *snapshot)
{
    CbCanvas *self = CB_CANVAS(widget);
    if (!self->session || !self->frame.rows)
        return;
    CbView view = cb_canvas_view(self);
    cb_session_fill_scene(self->session, self->rival, &self->scene);
    if (!cb_tiles_snapshot(self->tiles, &self->scene, view, widget, snapshot) && !self->tick)
        self->tick = gtk_widget_add_tick_callback(widget, draw_again, NULL, NULL);
    if (self->session->watching)
        append_agent(self, snapshot, view);
    else
        append_overlay(self, snapshot, view);
    append_corner(self, snapshot);
}

static void on_changed(CbCanvas *self, G_GNUC_UNUSED CbChanges changes)
{
    const CbContent *content = cb_session_shown_content(self->session);
    if (content->patch != self->patch || !cb_size_equal(content->frame, self->frame)) {
        self->patch = content->patch;
        self->frame = content->frame;
        if (!self->rival)
            cb_canvas_fit(self);
    }
    if (!self->rival)
        cb_session_active_editor(self->session)->reach = POINTER_REACH / self->view.scale;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void cb_canvas_bind(CbCanvas *self, CbSession *session, gboolean rival)
{
    self->rival = rival;
    self->session = g_object_ref(session);
    CB_WATCH(session, on_changed, self);
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&CB_CANVAS(object)->reading_timer, g_source_remove);
    for (GtkWidget *popover; (popover = gtk_widget_get_first_child(GTK_WIDGET(object)));)
        gtk_widget_unparent(popover);
    G_OBJECT_CLASS(cb_canvas_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    CbCanvas *self = CB_CANVAS(object);
    cb_tiles_free(self->tiles);
    cb_corner_clear(&self->corner);
    cb_scene_set(&self->scene, NULL);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(cb_canvas_parent_class)->finalize(object);
}

static void cb_canvas_class_init(CbCanvasClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->size_allocate = size_allocate;
    widget_class->snapshot = snapshot_canvas;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    view_changed_signal = g_signal_new("view-changed", CB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);
}

static void cb_canvas_init(CbCanvas *self)
{
    self->tiles = cb_tiles_new();
    self->view.scale = 1;
    self->fitting = TRUE;
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
}
