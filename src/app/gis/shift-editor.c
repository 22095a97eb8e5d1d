#include "app/gis/shift-editor.h"

#include "app/panel.h"
#include "render/draw-image.h"

#define SAME_METRES 0.005

struct _CbShiftEditor {
    AdwBin parent;
    GtkDrawingArea *preview;
    GtkSpinButton *east, *north;
    GtkLabel *advice;
    GtkWidget *controls, *apply, *next;

    CbProspect *prospect;
    guint sample;
    CbMapPoint before_drag;
};

G_DEFINE_FINAL_TYPE(CbShiftEditor, cb_shift_editor, ADW_TYPE_BIN)

CbMapPoint cb_shift_editor_shift(CbShiftEditor *self)
{
    return (CbMapPoint){round(gtk_spin_button_get_value(self->east) * 100) / 100,
                        round(gtk_spin_button_get_value(self->north) * 100) / 100};
}

void cb_shift_editor_set_shift(CbShiftEditor *self, CbMapPoint shift)
{
    gtk_spin_button_set_value(self->east, shift.x);
    gtk_spin_button_set_value(self->north, shift.y);
}

static const CbExcerpt *shown_sample(CbShiftEditor *self)
{
    const GArray *samples = self->prospect ? self->prospect->samples : NULL;
    return samples && samples->len ? &g_array_index(samples, CbExcerpt, self->sample % samples->len)
                                   : NULL;
}

static double place_along(double middle, int extent, int room)
{
    return round(extent <= room ? (room - extent) / 2.0
                                : CLAMP(room / 2.0 - middle, room - extent, 0));
}

/* At full size, around the line nearest to the sample's middle. */
static CbSpot sample_origin(const CbSpecimen *specimen, int width, int height)
{
    CbRect window = specimen->window;
    CbPoint corner = cb_point_from_pixel(window.origin);
    CbHit hit = {
        .point = cb_point_add(corner, (CbPoint){window.size.rows / 2.0, window.size.cols / 2.0})};
    if (specimen->photo->lines)
        cb_lines_nearest(specimen->photo->lines, hit.point, MAX(window.size.rows, window.size.cols),
                         &hit);
    return (CbSpot){place_along(hit.point.col - corner.col, window.size.cols, width),
                    place_along(hit.point.row - corner.row, window.size.rows, height)};
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height,
                 gpointer self)
{
    const CbExcerpt *sample = shown_sample(self);
    cb_pen_colour(&(CbPen){cr}, CB_COLOUR_BACKDROP, 1);
    cairo_paint(cr);
    if (!sample)
        return;
    const CbOrthophoto *photo = sample->specimen.photo;
    CbRect window = sample->specimen.window;
    CbSpot origin = sample_origin(&sample->specimen, width, height);
    cairo_rectangle(cr, origin.x, origin.y, window.size.cols, window.size.rows);
    cairo_clip(cr);
    CbPen pen = cb_pen_new(cr, (CbView){origin, 1});
    cb_draw_image(&pen, sample->picture, window.size, (CbTone){0});
    if (!photo->lines)
        return;
    CbPoint offset = cb_georef_offset(photo->georef, cb_shift_editor_shift(self));
    pen = cb_pen_new(cr, (CbView){{origin.x - window.origin.col + offset.col,
                                   origin.y - window.origin.row + offset.row},
                                  1});
    cb_pen_lines(&pen, photo->lines);
    cb_pen_stroke_outlined(&pen, CB_COLOUR_TRUTH, 1.5);
}

static char *describe_shift(CbMapPoint shift)
{
    g_autofree char *across =
        g_strdup_printf(shift.x < 0 ? _("%.2f m west") : _("%.2f m east"), fabs(shift.x));
    g_autofree char *up =
        g_strdup_printf(shift.y < 0 ? _("%.2f m south") : _("%.2f m north"), fabs(shift.y));
    return g_strdup_printf(_("The lines fit the curbs best when moved %s and %s."), across, up);
}

static void on_shift_changed(CbShiftEditor *self)
{
    if (!self->prospect)
        return;
    CbAlignment estimate = self->prospect->alignment;
    CbMapPoint shift = cb_shift_editor_shift(self);
    gboolean applied = hypot(shift.x - estimate.shift.x, shift.y - estimate.shift.y) < SAME_METRES;
    gboolean offered = estimate.clear && !applied;
    g_autofree char *advice = offered ? describe_shift(estimate.shift) : NULL;
    cb_label_update(self->advice,
                    advice
                        ?: estimate.clear
                           ? _("This is the shift that fits the curbs best.")
                           : _("If the lines lie beside the curbs, drag them into place."));
    gtk_widget_set_sensitive(self->apply, offered);
    gtk_widget_set_visible(self->apply, estimate.clear);
    gtk_widget_queue_draw(GTK_WIDGET(self->preview));
}

static void on_apply(CbShiftEditor *self)
{
    cb_shift_editor_set_shift(self, self->prospect->alignment.shift);
}

static void on_next(CbShiftEditor *self)
{
    self->sample++;
    gtk_widget_queue_draw(GTK_WIDGET(self->preview));
}

static void on_drag_begin(CbShiftEditor *self)
{
    self->before_drag = cb_shift_editor_shift(self);
}

static void on_drag_update(CbShiftEditor *self, double dx, double dy)
{
    const CbExcerpt *sample = shown_sample(self);
    if (!sample || !sample->specimen.photo->lines)
        return;
    const CbGeoref *georef = sample->specimen.photo->georef;
    CbPoint east = cb_georef_offset(georef, (CbMapPoint){1, 0}),
            north = cb_georef_offset(georef, (CbMapPoint){0, 1});
    CbPoint moved = {dy, dx};
    double area = cb_point_cross(east, north);
    cb_shift_editor_set_shift(
        self, (CbMapPoint){self->before_drag.x + cb_point_cross(moved, north) / area,
                           self->before_drag.y + cb_point_cross(east, moved) / area});
}

void cb_shift_editor_show(CbShiftEditor *self, CbProspect *prospect)
{
    g_atomic_rc_box_acquire(prospect);
    g_clear_pointer(&self->prospect, cb_prospect_unref);
    self->prospect = prospect;
    self->sample = 0;
    gtk_widget_set_visible(self->controls, prospect->vectors != NULL);
    gtk_widget_set_visible(self->next, prospect->samples->len > 1);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->preview), prospect->vectors ? "move" : NULL);
    on_shift_changed(self);
}

static void dispose(GObject *object)
{
    g_clear_pointer(&CB_SHIFT_EDITOR(object)->prospect, cb_prospect_unref);
    G_OBJECT_CLASS(cb_shift_editor_parent_class)->dispose(object);
}

static void cb_shift_editor_class_init(CbShiftEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("shift-editor"));
    gtk_widget_class_bind_template_child(widget_class, CbShiftEditor, preview);
    gtk_widget_class_bind_template_child(widget_class, CbShiftEditor, east);
    gtk_widget_class_bind_template_child(widget_class, CbShiftEditor, north);
    gtk_widget_class_bind_template_child(widget_class, CbShiftEditor, advice);
    gtk_widget_class_bind_template_child(widget_class, CbShiftEditor, controls);
    gtk_widget_class_bind_template_child(widget_class, CbShiftEditor, apply);
    gtk_widget_class_bind_template_child(widget_class, CbShiftEditor, next);
    gtk_widget_class_bind_template_callback(widget_class, on_shift_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_apply);
    gtk_widget_class_bind_template_callback(widget_class, on_next);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_begin);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_update);
}

static void cb_shift_editor_init(CbShiftEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_spin_button_set_range(self->east, -CB_MAX_SHIFT_METRES, CB_MAX_SHIFT_METRES);
    gtk_spin_button_set_range(self->north, -CB_MAX_SHIFT_METRES, CB_MAX_SHIFT_METRES);
    gtk_drawing_area_set_draw_func(self->preview, draw, self, NULL);
}
