#include "app/status-bar.h"

#include "app/agent/player.h"
#include "app/note-editor.h"
#include "app/place.h"
#include "base/limits.h"
#include "geo/format.h"

struct _CbStatusBar {
    CbPanel parent;
    GtkInscription *hint, *place, *readout;
};

G_DEFINE_FINAL_TYPE(CbStatusBar, cb_status_bar, CB_TYPE_PANEL)

static char *describe_pixel(const CbContent *content, CbPoint pointer)
{
    CbPixel pixel = {(int)floor(pointer.row + 0.5), (int)floor(pointer.col + 0.5)};
    if (!cb_size_contains(content->frame, pixel))
        return g_strdup("");
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("row %d, col %d"), pixel.row, pixel.col);
    CbImage *image = content->pyramid ? cb_pyramid_image(content->pyramid) : NULL;
    double values[CB_MAX_IMAGE_BANDS];
    if (image && cb_image_is_at_hand(image, pixel) &&
        cb_image_read_pixel(image, pixel, values, NULL))
        for (int band = 0; band < cb_image_layout(image)->bands; band++)
            g_string_append_printf(text, "%s%.6g", band ? " " : " · ", values[band]);
    return g_string_free(text, FALSE);
}

static const char *hint_for_view(CbSession *session)
{
    if (!session->evaluating)
        return "";
    return cb_session_shows_overview(session)
               ? _("Choose a run, then a fault, patch or instance to see it explained on the image")
               : _("Click a mark or a line to select it · Drag to pan · Esc: back to the overview");
}

static void show_place(CbStatusBar *self, CbSession *session, CbChanges changes)
{
    const CbGeoref *georef = cb_place_georef(session);
    const CbEditor *editor = cb_session_active_editor(session);
    if (changes & CB_CHANGED_PLACE && !cb_place_is_pending(session)) {
        g_autofree char *system = georef ? cb_format_crs(georef) : NULL;
        gtk_widget_set_visible(GTK_WIDGET(self->place), georef != NULL);
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->place), system);
    }
    const CbCrs *crs = georef ? cb_georef_crs(georef) : NULL;
    g_autofree char *position =
        georef && editor->hovering ? cb_format_position(georef, editor->pointer) : NULL;
    cb_inscription_update(self->place, position ?: crs ? crs->code ?: crs->name : "");
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbStatusBar *self = CB_STATUS_BAR(panel);
    const CbEditor *editor = cb_session_active_editor(session);
    const CbNote *note = editor->hovering && !editor->pressed && cb_session_is_annotating(session)
                             ? cb_note_near(session, editor->pointer)
                             : NULL;
    const char *hint = session->watching ? cb_player_hint(session->player)
                       : note ? note->text : editor->hint ?: hint_for_view(session);
    cb_inscription_update(self->hint,
                          session->patch != session->content->patch ? _("Loading…") : hint);
    g_autofree char *readout =
        editor->hovering ? describe_pixel(cb_session_shown_content(session), editor->pointer)
                         : g_strdup("");
    cb_inscription_update(self->readout, readout);
    show_place(self, session, changes);
}

static void cb_status_bar_class_init(CbStatusBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CB_PANEL_CLASS(klass)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("status-bar"));
    gtk_widget_class_bind_template_child(widget_class, CbStatusBar, hint);
    gtk_widget_class_bind_template_child(widget_class, CbStatusBar, place);
    gtk_widget_class_bind_template_child(widget_class, CbStatusBar, readout);
}

static void cb_status_bar_init(CbStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
