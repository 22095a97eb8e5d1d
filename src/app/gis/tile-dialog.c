#include "app/dialogs.h"
#include "app/gis/commands.h"
#include "app/gis/errand.h"
#include "app/gis/shift-editor.h"
#include "app/panel.h"
#include "tiling/tile.h"

#define TYPING_PAUSE_MS 700

#define CB_TYPE_TILE_DIALOG (cb_tile_dialog_get_type())
G_DECLARE_FINAL_TYPE(CbTileDialog, cb_tile_dialog, CB, TILE_DIALOG, AdwWindow)

struct _CbTileDialog {
    AdwWindow parent;
    AdwActionRow *images_row, *vectors_row, *side_row;
    AdwComboRow *layer;
    GtkEditable *where, *crs;
    GtkSpinButton *side, *valid, *test;
    GtkWidget *body, *create, *remove, *options;
    GtkStack *stack;
    AdwStatusPage *status;
    CbShiftEditor *editor;
    GtkProgressBar *progress;

    CbErrand errand;
    guint typing_timer;
    GStrv images;
    char *vectors;
    /* NULL unless a dataset can be made. */
    CbSources *sources;
    /* The list of layers is changing, and not by the user. */
    gboolean listing_layers;
};

G_DEFINE_FINAL_TYPE(CbTileDialog, cb_tile_dialog, ADW_TYPE_WINDOW)

static void set_subtitle(AdwActionRow *row, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    adw_action_row_set_subtitle(row, markup);
}

static void show_status(CbTileDialog *self, const char *icon, const char *title, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    g_object_set(self->status, "icon-name", icon, "title", title, "description", markup, NULL);
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->status));
}

static void on_numbers_changed(CbTileDialog *self)
{
    gsize count = self->sources ? cb_tile_patch_count(self->sources,
                                                      gtk_spin_button_get_value_as_int(self->side))
                                : 0;
    g_autofree char *text =
        g_strdup_printf(g_dngettext(NULL, "Gives %zu patch", "Gives %zu patches", count), count);
    set_subtitle(self->side_row, count ? text : _("In pixels"));
    gtk_spin_button_set_range(self->valid, 0, 100 - gtk_spin_button_get_value(self->test));
    gtk_widget_set_sensitive(self->create, self->sources != NULL);
}

static void show_layers(CbTileDialog *self, const CbProspect *prospect)
{
    if (gtk_widget_get_visible(GTK_WIDGET(self->layer)) || !prospect->layers ||
        g_strv_length(prospect->layers) < 2)
        return;
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *const *)prospect->layers);
    self->listing_layers = TRUE;
    adw_combo_row_set_model(self->layer, G_LIST_MODEL(names));
    self->listing_layers = FALSE;
    gtk_widget_set_visible(GTK_WIDGET(self->layer), TRUE);
}

static void on_read(gpointer owner, gpointer job, const GError *error)
{
    CbTileDialog *self = owner;
    CbProspect *prospect = job;
    show_layers(self, prospect);
    if (error) {
        show_status(self, "dialog-warning-symbolic", _("These Cannot Be Used"), error->message);
    } else if (!prospect->sources) {
        show_status(self, "image-x-generic-symbolic", _("Choose Orthophotos"),
                    _("The layer will be shown on them here."));
    } else {
        self->sources = cb_sources_ref(prospect->sources);
        cb_shift_editor_show(self->editor, prospect);
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->editor));
    }
    on_numbers_changed(self);
}

static void drop_sources(CbTileDialog *self)
{
    cb_errand_stop(&self->errand);
    g_clear_handle_id(&self->typing_timer, g_source_remove);
    g_clear_pointer(&self->sources, cb_sources_unref);
    on_numbers_changed(self);
}

static void read_sources(CbTileDialog *self)
{
    static const CbErrandKind reading = {cb_prospect_read, on_read, cb_prospect_unref};
    if (self->listing_layers || !gtk_widget_get_realized(GTK_WIDGET(self)))
        return;
    GtkStringObject *layer = gtk_widget_get_visible(GTK_WIDGET(self->layer))
                                 ? adw_combo_row_get_selected_item(self->layer)
                                 : NULL;
    drop_sources(self);
    show_status(self, NULL, _("Reading…"), "");
    cb_errand_start(&self->errand, &reading,
                    cb_prospect_new(self->images, self->vectors,
                                    layer ? gtk_string_object_get_string(layer) : NULL,
                                    gtk_editable_get_text(self->where),
                                    gtk_editable_get_text(self->crs)),
                    self);
}

static void on_pause(gpointer self)
{
    CB_TILE_DIALOG(self)->typing_timer = 0;
    read_sources(self);
}

static void on_typed(CbTileDialog *self)
{
    if (!gtk_widget_get_realized(GTK_WIDGET(self)))
        return;
    drop_sources(self);
    self->typing_timer = g_timeout_add_once(TYPING_PAUSE_MS, on_pause, self);
}

static void on_images_chosen(gpointer dialog, char *const *paths)
{
    CbTileDialog *self = dialog;
    g_strfreev(self->images);
    self->images = g_strdupv((char **)paths);
    guint more = g_strv_length(self->images) - 1;
    g_autofree char *first = g_filename_display_basename(*paths);
    g_autofree char *several =
        g_strdup_printf(g_dngettext(NULL, "%s and %u more", "%s and %u more", more), first, more);
    set_subtitle(self->images_row, more ? several : first);
    read_sources(self);
}

static void set_vectors(CbTileDialog *self, const char *path)
{
    g_free(self->vectors);
    self->vectors = g_strdup(path);
    g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
    set_subtitle(self->vectors_row, name ?: _("Optional: lines or road polygons"));
    gtk_widget_set_visible(self->remove, path != NULL);
    gtk_widget_set_visible(self->options, path != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->layer), FALSE);
    cb_shift_editor_set_shift(self->editor, (CbMapPoint){0, 0});
}

static void on_vectors_chosen(gpointer self, const char *path, G_GNUC_UNUSED gpointer data)
{
    if (!path)
        return;
    set_vectors(self, path);
    read_sources(self);
}

static void on_remove(CbTileDialog *self)
{
    set_vectors(self, NULL);
    read_sources(self);
}

static void on_choose_images(CbTileDialog *self)
{
    cb_choose_images(self, _("Choose Orthophotos"), on_images_chosen);
}

static void on_choose_vectors(CbTileDialog *self)
{
    cb_choose_path(self, CB_CHOOSE_FILE, _("Choose a GIS Layer"), NULL, on_vectors_chosen, NULL);
}

typedef struct {
    CbSources *sources;
    CbTileOptions options;
    char *folder;
    CbTileSummary summary;
} Cutting;

static void cutting_free(gpointer data)
{
    Cutting *cutting = data;
    cb_sources_unref(cutting->sources);
    g_free(cutting->folder);
    g_free(cutting);
}

static gboolean cut(gpointer data, const CbWork *work, GError **error)
{
    Cutting *cutting = data;
    return cb_tile(cutting->sources, &cutting->options, cutting->folder, work, &cutting->summary,
                   error);
}

static void on_cut(gpointer owner, gpointer job, const GError *error)
{
    CbTileDialog *self = owner;
    const Cutting *cutting = job;
    gtk_widget_set_sensitive(self->body, TRUE);
    gtk_widget_set_sensitive(self->create, TRUE);
    if (error) {
        cb_tell(self, _("Could Not Make the Dataset"), error->message);
        return;
    }
    CbWindow *window = CB_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self)));
    g_autofree char *text = cb_tile_summary_text(&cutting->summary);
    gtk_window_close(GTK_WINDOW(self));
    cb_window_open(window, cutting->folder);
    cb_window_toast(window, text);
}

static void on_folder_chosen(gpointer dialog, const char *path, G_GNUC_UNUSED gpointer data)
{
    static const CbErrandKind kind = {cut, on_cut, cutting_free};
    CbTileDialog *self = dialog;
    if (!path || !self->sources)
        return;
    Cutting cutting = {cb_sources_ref(self->sources),
                       {gtk_spin_button_get_value_as_int(self->side),
                        cb_shift_editor_shift(self->editor),
                        gtk_spin_button_get_value_as_int(self->valid),
                        gtk_spin_button_get_value_as_int(self->test)},
                       g_strdup(path)};
    gtk_widget_set_sensitive(self->body, FALSE);
    gtk_widget_set_sensitive(self->create, FALSE);
    cb_errand_start(&self->errand, &kind, g_memdup2(&cutting, sizeof cutting), self);
}

static void on_create(CbTileDialog *self)
{
    cb_choose_path(self, CB_CHOOSE_NEW_FILE, _("Name the Dataset’s New Folder"), _("dataset"),
                   on_folder_chosen, NULL);
}

static void unrealize(GtkWidget *widget)
{
    drop_sources(CB_TILE_DIALOG(widget));
    GTK_WIDGET_CLASS(cb_tile_dialog_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    CbTileDialog *self = CB_TILE_DIALOG(object);
    g_strfreev(self->images);
    g_free(self->vectors);
    g_clear_pointer(&self->sources, cb_sources_unref);
    G_OBJECT_CLASS(cb_tile_dialog_parent_class)->finalize(object);
}

static void cb_tile_dialog_class_init(CbTileDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->unrealize = unrealize;
    g_type_ensure(CB_TYPE_SHIFT_EDITOR);
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("tile-dialog"));
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, images_row);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, vectors_row);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, side_row);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, layer);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, where);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, crs);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, side);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, valid);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, test);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, body);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, create);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, remove);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, options);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, stack);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, status);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, editor);
    gtk_widget_class_bind_template_child(widget_class, CbTileDialog, progress);
    gtk_widget_class_bind_template_callback(widget_class, on_choose_images);
    gtk_widget_class_bind_template_callback(widget_class, on_choose_vectors);
    gtk_widget_class_bind_template_callback(widget_class, on_remove);
    gtk_widget_class_bind_template_callback(widget_class, read_sources);
    gtk_widget_class_bind_template_callback(widget_class, on_typed);
    gtk_widget_class_bind_template_callback(widget_class, on_numbers_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_create);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void cb_tile_dialog_init(CbTileDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->errand.bar = self->progress;
    gtk_spin_button_set_range(self->side, CB_MIN_PATCH_SIDE, CB_MAX_PATCH_SIDE);
    gtk_spin_button_set_value(self->side, CB_TILE_DEFAULTS.side);
    gtk_spin_button_set_value(self->valid, CB_TILE_DEFAULTS.valid_percent);
    gtk_spin_button_set_value(self->test, CB_TILE_DEFAULTS.test_percent);
    set_vectors(self, NULL);
}

CB_HANDLER(cb_do_tile)
{
    gtk_window_present(g_object_new(CB_TYPE_TILE_DIALOG, "transient-for", window, NULL));
}
