#include "app/canvas-input.h"

#include "app/agent/player.h"
#include "app/evaluate/probe.h"
#include "app/note-editor.h"

#define ZOOM_PER_NOTCH 1.25
#define TOUCHPAD_PIXELS_PER_NOTCH 40
#define CLICK_SLOP 4

typedef struct {
    CbCanvas *canvas;
    CbSession *session;
    CbSpot pointer, pressed_at;
    CbModifiers modifiers;
    gboolean inside, space_held, dragging, panning;
    /* In the Agent view: the press took hold of a mark, and has moved it. */
    gboolean gripping, grip_moved;
    guint32 last_click_time;
    double pinch_scale;
    CbSpot pinch_centre;
} Input;

static CbEditor *editor_of(const Input *input)
{
    return cb_session_active_editor(input->session);
}

static CbModifiers modifiers_from(GdkModifierType state)
{
    return (state & GDK_SHIFT_MASK ? CB_SHIFT : 0) | (state & GDK_CONTROL_MASK ? CB_CONTROL : 0) |
           (state & GDK_ALT_MASK ? CB_ALT : 0);
}

/* A pointer is reported at its screen pixel's corner, give or take rounding, and there it would be
 * on the edge between two image pixels. */
static CbSpot centre_of_pixel(double x, double y)
{
    return (CbSpot){floor(x + 0.01) + 0.5, floor(y + 0.01) + 0.5};
}

static CbSpot dragged_to(GtkGesture *gesture, double dx, double dy)
{
    double x = 0, y = 0;
    gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(gesture), &x, &y);
    return centre_of_pixel(x + dx, y + dy);
}

static void track(Input *input, gpointer controller, CbSpot spot)
{
    input->pointer = spot;
    if (gtk_event_controller_get_current_event(controller))
        input->modifiers = modifiers_from(gtk_event_controller_get_current_event_state(controller));
}

static CbPoint pointer_in_image(const Input *input)
{
    return cb_view_point(cb_canvas_view(input->canvas), input->pointer);
}

static CbGrip grip_under_pointer(const Input *input)
{
    return cb_player_grip_at(input->session->player, pointer_in_image(input),
                             cb_canvas_view(input->canvas).scale);
}

static const char *cursor_name(const Input *input)
{
    if (input->panning || input->gripping)
        return "grabbing";
    if (input->session->watching)
        return grip_under_pointer(input) ? "grab" : "crosshair";
    return input->space_held                           ? "grab"
           : editor_of(input)->tool != &cb_select_tool ? "crosshair"
                                                       : "default";
}

static void update_cursor(const Input *input)
{
    const char *name = cursor_name(input);
    GdkCursor *cursor = gtk_widget_get_cursor(GTK_WIDGET(input->canvas));
    if (!cursor || !g_str_equal(gdk_cursor_get_name(cursor), name))
        gtk_widget_set_cursor_from_name(GTK_WIDGET(input->canvas), name);
}

static void announce(const Input *input)
{
    update_cursor(input);
    cb_session_changed(input->session, CB_CHANGED_GESTURE);
}

static void send_motion(Input *input)
{
    if (!input->inside && !editor_of(input)->pressed)
        return;
    cb_editor_motion(editor_of(input), pointer_in_image(input), input->modifiers);
    announce(input);
}

static void on_motion(GtkEventController *controller, double x, double y, Input *input)
{
    CbSpot spot = centre_of_pixel(x, y);
    gboolean moved = !input->inside || spot.x != input->pointer.x || spot.y != input->pointer.y;
    input->inside = TRUE;
    /* During a press the drag gesture reports instead. */
    if (moved && !input->panning && !editor_of(input)->pressed) {
        track(input, controller, spot);
        send_motion(input);
    }
}

static void on_leave(Input *input)
{
    input->inside = FALSE;
    cb_editor_leave(editor_of(input));
    announce(input);
}

static gboolean is_near(CbSpot a, CbSpot b)
{
    return hypot(a.x - b.x, a.y - b.y) <= CLICK_SLOP;
}

static int count_clicks(Input *input, GtkGesture *gesture)
{
    int interval;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(input->canvas)), "gtk-double-click-time",
                 &interval, NULL);
    guint32 time = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(gesture));
    gboolean second = input->last_click_time && time - input->last_click_time <= (guint)interval &&
                      is_near(input->pointer, input->pressed_at);
    input->last_click_time = second ? 0 : time;
    return second ? 2 : 1;
}

static void press_on_agent(Input *input)
{
    CbGrip grip = input->panning ? CB_GRIP_NONE : grip_under_pointer(input);
    input->gripping = grip != CB_GRIP_NONE;
    input->grip_moved = FALSE;
    if (input->gripping)
        cb_player_take(input->session->player, grip);
}

/* A click on a mark places no start, but while driving it is a step like any other. */
static void release_on_agent(Input *input, gboolean clicked)
{
    CbPlayer *player = input->session->player;
    if (input->gripping)
        cb_player_release(player);
    if (clicked && !input->panning && !input->grip_moved && (!input->gripping || player->driving) &&
        input->session->patch == input->session->content->patch)
        cb_player_click(player, pointer_in_image(input));
}

static void on_drag_begin(GtkGesture *gesture, double x, double y, Input *input)
{
    /* A press in a note's popover passes through the canvas, which is its parent. */
    if (gtk_widget_get_first_child(GTK_WIDGET(input->canvas))) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    input->dragging = TRUE;
    gtk_widget_grab_focus(GTK_WIDGET(input->canvas));
    track(input, gesture, centre_of_pixel(x, y));
    input->panning = input->space_held || gtk_gesture_single_get_current_button(
                                              GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_PRIMARY;
    /* Lines that cannot be seen are not edited by accident. */
    CbLayer *truth = &g_array_index(input->session->layers, CbLayer, 0);
    if (input->session->watching) {
        press_on_agent(input);
    } else if (!input->panning &&
               (!truth->visible || truth->opacity == 0 || input->session->lines_hidden)) {
        input->session->lines_hidden = FALSE;
        *truth = (CbLayer){TRUE, truth->opacity ?: 1};
        cb_session_changed(input->session, CB_CHANGED_LOOK);
    } else if (!input->panning && input->session->patch == input->session->content->patch) {
        cb_editor_press(editor_of(input), pointer_in_image(input), input->modifiers,
                        count_clicks(input, gesture));
    }
    input->pressed_at = input->pointer;
    announce(input);
}

static void on_drag_update(GtkGesture *gesture, double dx, double dy, Input *input)
{
    CbSpot before = input->pointer;
    track(input, gesture, dragged_to(gesture, dx, dy));
    if (input->gripping) {
        input->grip_moved |= !is_near(input->pointer, input->pressed_at);
        if (input->grip_moved)
            cb_player_drag(input->session->player, pointer_in_image(input));
        return;
    }
    /* Where there is nothing to edit, any drag pans. */
    input->panning |= !editor_of(input)->document && !is_near(input->pointer, input->pressed_at);
    if (input->panning)
        cb_canvas_pan(input->canvas, input->pointer.x - before.x, input->pointer.y - before.y);
    else
        send_motion(input);
}

/* A click on a predicted piece selects the instance that it counts towards. */
static void select_owner_of_piece(const Input *input)
{
    CbSession *session = input->session;
    CbEditor *editor = session->editor;
    if (editor->tool != &cb_select_tool || editor->selection->count || !session->score ||
        input->modifiers ||
        !g_array_index(session->layers, CbLayer, session->scored_run + 1).visible)
        return;
    int piece = cb_run_content_piece_near(cb_session_scored_content(session), editor->pointer,
                                          editor->reach);
    int owner = piece < 0 ? CB_SPURIOUS : session->score->piece_owners[piece];
    if (owner != CB_SPURIOUS && (guint)owner < cb_editor_lines(editor)->count)
        cb_editor_select(editor, cb_selection_new_single(owner, CB_WHOLE_LINE));
}

static void on_drag_end(GtkGesture *gesture, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy,
                        Input *input)
{
    CbEditor *editor = editor_of(input);
    if (!input->dragging)
        return;
    input->dragging = FALSE;
    gboolean clicked = is_near(input->pointer, input->pressed_at);
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    CbPoint point = pointer_in_image(input);
    if (input->session->watching || input->gripping) {
        release_on_agent(input, clicked);
    } else if (!input->panning && editor->tool == &cb_note_tool) {
        cb_editor_cancel(editor);
        cb_note_editor_open(input->canvas, input->session, point);
    } else if (editor->pressed) {
        cb_editor_release(editor, point, input->modifiers);
        if (clicked && !input->session->evaluating)
            select_owner_of_piece(input);
        else if (clicked && editor->tool == &cb_select_tool)
            cb_probe_click(input->session->probe, point);
    } else if (clicked && !input->panning && input->session->evaluating) {
        cb_probe_click(input->session->probe, point);
    } else if (clicked && button == GDK_BUTTON_SECONDARY) {
        cb_editor_key(editor, CB_KEY_FINISH);
    }
    input->panning = input->gripping = FALSE;
    announce(input);
}

static void on_drag_cancel(Input *input)
{
    if (editor_of(input)->pressed)
        cb_editor_cancel(editor_of(input));
}

static gboolean on_scroll(GtkEventControllerScroll *controller, double dx, double dy, Input *input)
{
    track(input, controller, input->pointer);
    gboolean touchpad = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
    if (touchpad && !(input->modifiers & CB_CONTROL))
        cb_canvas_pan(input->canvas, -dx, -dy);
    else if (dy != 0)
        cb_canvas_zoom(input->canvas,
                       pow(ZOOM_PER_NOTCH, touchpad ? -dy / TOUCHPAD_PIXELS_PER_NOTCH : -dy),
                       &input->pointer);
    return TRUE;
}

static CbSpot centre_of(GtkGesture *gesture, const Input *input)
{
    CbSpot centre;
    return gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y) ? centre
                                                                              : input->pointer;
}

static void on_pinch_begin(GtkGesture *gesture, G_GNUC_UNUSED GdkEventSequence *sequence,
                           Input *input)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    input->pinch_scale = 1;
    input->pinch_centre = centre_of(gesture, input);
}

static void on_pinch(GtkGesture *gesture, double scale, Input *input)
{
    CbSpot centre = centre_of(gesture, input);
    cb_canvas_pan(input->canvas, centre.x - input->pinch_centre.x,
                  centre.y - input->pinch_centre.y);
    cb_canvas_zoom(input->canvas, scale / input->pinch_scale, &centre);
    input->pinch_scale = scale;
    input->pinch_centre = centre;
}

static CbModifiers modifier_of_key(guint key)
{
    return key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R       ? CB_SHIFT
           : key == GDK_KEY_Control_L || key == GDK_KEY_Control_R ? CB_CONTROL
           : key == GDK_KEY_Alt_L || key == GDK_KEY_Alt_R         ? CB_ALT
                                                                  : 0;
}

static gboolean on_key_pressed(Input *input, guint key, G_GNUC_UNUSED guint code,
                               GdkModifierType state)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(input->canvas)));
    if (key == GDK_KEY_space && input->inside && !GTK_IS_EDITABLE(focus) &&
        !input->session->watching) {
        input->space_held = TRUE;
        update_cursor(input);
        return TRUE;
    }
    if (modifier_of_key(key)) {
        input->modifiers = modifiers_from(state) | modifier_of_key(key);
        send_motion(input);
    }
    return FALSE;
}

static void on_key_released(Input *input, guint key, G_GNUC_UNUSED guint code,
                            GdkModifierType state)
{
    if (key == GDK_KEY_space) {
        input->space_held = FALSE;
    } else if (modifier_of_key(key)) {
        input->modifiers = modifiers_from(state) & ~modifier_of_key(key);
        send_motion(input);
    }
    update_cursor(input);
}

/* The release of a key goes to whichever window has the focus by then. */
static void on_focus_lost(Input *input)
{
    input->space_held = FALSE;
}

static gpointer add_controller(gpointer widget, gpointer controller)
{
    gtk_widget_add_controller(widget, controller);
    return controller;
}

void cb_canvas_input_attach(CbCanvas *canvas, CbSession *session, GtkWidget *key_scope)
{
    Input *input = g_new0(Input, 1);
    *input = (Input){canvas, session};
    g_object_set_data_full(G_OBJECT(canvas), "input", input, g_free);
    g_signal_connect_swapped(canvas, "view-changed", G_CALLBACK(send_motion), input);

    gpointer motion = add_controller(canvas, gtk_event_controller_motion_new());
    g_signal_connect(motion, "enter", G_CALLBACK(on_motion), input);
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), input);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), input);

    gpointer drag = add_controller(canvas, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), input);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), input);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), input);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(on_drag_cancel), input);

    gpointer scroll = add_controller(
        canvas, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), input);

    gpointer pinch = add_controller(canvas, gtk_gesture_zoom_new());
    g_signal_connect(pinch, "begin", G_CALLBACK(on_pinch_begin), input);
    g_signal_connect(pinch, "scale-changed", G_CALLBACK(on_pinch), input);

    gpointer keys = add_controller(key_scope, gtk_event_controller_key_new());
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), input);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), input);
    gpointer focus = add_controller(key_scope, gtk_event_controller_focus_new());
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_lost), input);
}
