#include "app/toolbar.h"

struct _CbToolbar {
    CbPanel parent;
    GtkWidget *tools;
    GtkDropDown *bands;
    GtkAdjustment *brightness, *contrast;
    GtkInscription *zoom;
    /* The bands that each entry of the drop-down stands for. */
    GArray *choices;
    gboolean infrared;
    int band_count;
};

G_DEFINE_FINAL_TYPE(CbToolbar, cb_toolbar, CB_TYPE_PANEL)

static char *name_bands(const CbImage *image, int bands)
{
    static const char *const colours[] = {N_("Red"), N_("Green"), N_("Blue")};
    const CbLayout *layout = cb_image_layout(image);
    if (bands == CB_BANDS_NATURAL)
        return g_strdup(layout->bands >= 3 ? _("RGB") : _("Natural"));
    if (bands == CB_BANDS_FALSE_COLOUR)
        return g_strdup(_("False colour"));
    if (bands < 3 && layout->bands >= 3)
        return g_strdup(_(colours[bands]));
    if (bands == 3 && cb_image_has_infrared(image))
        return g_strdup(_("Infrared"));
    if (bands == layout->bands - 1 && layout->alpha)
        return g_strdup(_("Validity mask"));
    return g_strdup_printf(_("Band %d"), bands + 1);
}

static void list_bands(CbToolbar *self, const CbImage *image)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_array_set_size(self->choices, 0);
    for (int i = 0; i < self->band_count + 2; i++) {
        int bands = i == 0 ? CB_BANDS_NATURAL : i == 1 ? CB_BANDS_FALSE_COLOUR : i - 2;
        if (cb_image_offers_bands(image, bands)) {
            g_autofree char *name = name_bands(image, bands);
            g_strv_builder_add(builder, name);
            g_array_append_val(self->choices, bands);
        }
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    GListModel *model = gtk_drop_down_get_model(self->bands);
    gtk_string_list_splice(GTK_STRING_LIST(model), 0, g_list_model_get_n_items(model),
                           (const char *const *)names);
}

static void show_bands(CbToolbar *self, CbSession *session)
{
    const CbPyramid *pyramid = session->content->pyramid;
    gtk_widget_set_sensitive(GTK_WIDGET(self->bands), pyramid != NULL);
    if (!pyramid)
        return;
    const CbImage *image = cb_pyramid_image(pyramid);
    if (self->band_count != cb_image_layout(image)->bands ||
        self->infrared != cb_image_has_infrared(image)) {
        self->band_count = cb_image_layout(image)->bands;
        self->infrared = cb_image_has_infrared(image);
        list_bands(self, image);
    }
    guint chosen = 0;
    for (guint i = 0; i < self->choices->len; i++)
        chosen = g_array_index(self->choices, int, i) == session->bands ? i : chosen;
    gtk_drop_down_set_selected(self->bands, chosen);
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbToolbar *self = CB_TOOLBAR(panel);
    gtk_widget_set_visible(self->tools, cb_session_is_annotating(session) ||
                                            cb_session_active_editor(session)->document);
    if (changes & CB_CHANGED_CONTENT)
        show_bands(self, session);
    if (changes & CB_CHANGED_LOOK) {
        gtk_adjustment_set_value(self->brightness, session->tone.brightness);
        gtk_adjustment_set_value(self->contrast, session->tone.contrast);
    }
}

static void on_bands_chosen(CbToolbar *self)
{
    CbSession *session = cb_panel_session_for_input(self);
    if (session)
        cb_session_set_bands(
            session, g_array_index(self->choices, int, gtk_drop_down_get_selected(self->bands)));
}

static void on_tone_changed(CbToolbar *self)
{
    CbSession *session = cb_panel_session_for_input(self);
    if (!session)
        return;
    session->tone = (CbTone){gtk_adjustment_get_value(self->brightness),
                             gtk_adjustment_get_value(self->contrast)};
    cb_session_changed(session, CB_CHANGED_LOOK);
}

void cb_toolbar_show_zoom(CbToolbar *self, double scale)
{
    g_autofree char *text = g_strdup_printf(_("%.0f%%"), 100 * scale);
    cb_inscription_update(self->zoom, text);
}

static void finalize(GObject *object)
{
    g_array_unref(CB_TOOLBAR(object)->choices);
    G_OBJECT_CLASS(cb_toolbar_parent_class)->finalize(object);
}

static void cb_toolbar_class_init(CbToolbarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    CB_PANEL_CLASS(klass)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("toolbar"));
    gtk_widget_class_bind_template_child(widget_class, CbToolbar, bands);
    gtk_widget_class_bind_template_child(widget_class, CbToolbar, tools);
    gtk_widget_class_bind_template_child(widget_class, CbToolbar, brightness);
    gtk_widget_class_bind_template_child(widget_class, CbToolbar, contrast);
    gtk_widget_class_bind_template_child(widget_class, CbToolbar, zoom);
    gtk_widget_class_bind_template_callback(widget_class, on_bands_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_tone_changed);
}

static void cb_toolbar_init(CbToolbar *self)
{
    self->choices = g_array_new(FALSE, FALSE, sizeof(int));
    gtk_widget_init_template(GTK_WIDGET(self));
}
