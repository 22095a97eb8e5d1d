#include "app/export-dialog.h"

#include "app/dialogs.h"
#include "app/export-job.h"
#include "app/panel.h"

#define PROGRESS_INTERVAL_MS 100

struct _CbExportDialog {
    AdwWindow parent;
    AdwComboRow *format, *scope;
    GtkWidget *choices, *export;
    GtkListBox *findings;
    GtkProgressBar *progress;

    CbSession *session;
    CbExportJob *job;
    GCancellable *cancellable;
    guint timer;
};

G_DEFINE_FINAL_TYPE(CbExportDialog, cb_export_dialog, ADW_TYPE_WINDOW)

static const char *const purposes[CB_FORMAT_COUNT] = {
    [CB_FORMAT_SEQUENCE] = N_("The benchmark’s own, which keeps everything"),
    [CB_FORMAT_GEOJSON] = N_("For GIS programs and web maps"),
    [CB_FORMAT_GEOPACKAGE] = N_("For QGIS, in the images’ coordinate system"),
    [CB_FORMAT_SHAPEFILE] = N_("For older GIS programs"),
    [CB_FORMAT_LABELME] = N_("Opens in labelme with its picture"),
    [CB_FORMAT_CVAT] = N_("Upload it as “CVAT 1.1”"),
    [CB_FORMAT_MASK] = N_("White lines one pixel wide, on black"),
};

/* Kept from one export to the next. */
static CbFormat last_format = CB_FORMAT_GEOJSON;

static gboolean show_progress(gpointer data)
{
    CbExportDialog *self = data;
    gtk_progress_bar_set_fraction(self->progress, g_atomic_int_get(&self->job->progress) / 1000.0);
    gtk_widget_set_opacity(GTK_WIDGET(self->progress), 1);
    return G_SOURCE_CONTINUE;
}

static void stop_work(CbExportDialog *self)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_clear_handle_id(&self->timer, g_source_remove);
}

static void set_busy(CbExportDialog *self, gboolean busy)
{
    stop_work(self);
    gtk_widget_set_sensitive(self->export, !busy && self->job->cargo->drawings->len);
    gtk_widget_set_opacity(GTK_WIDGET(self->progress), 0);
    if (!busy)
        return;
    self->cancellable = g_cancellable_new();
    self->timer = g_timeout_add(PROGRESS_INTERVAL_MS, show_progress, self);
}

static void add_finding(CbExportDialog *self, const char *text, gboolean is_warning)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", text, NULL);
    GtkWidget *icon = gtk_image_new_from_icon_name(is_warning ? "dialog-warning-symbolic"
                                                              : "object-select-symbolic");
    gtk_widget_add_css_class(icon, is_warning ? "warning" : "success");
    adw_action_row_add_prefix(ADW_ACTION_ROW(row), icon);
    gtk_list_box_append(self->findings, row);
}

static void add_failures(CbExportDialog *self, const GPtrArray *failures)
{
    if (!failures->len)
        return;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(NULL, "%u patch is left out, as its labels cannot be read. %s",
                    "%u patches are left out, as their labels cannot be read. %s", failures->len),
        failures->len, ((const GError *)failures->pdata[0])->message);
    add_finding(self, text, TRUE);
}

static void on_read(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    CbExportDialog *self = CB_EXPORT_DIALOG(source);
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    set_busy(self, FALSE);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->findings, 0));)
        gtk_list_box_remove(self->findings, GTK_WIDGET(row));
    const CbCargo *cargo = self->job->cargo;
    g_auto(GStrv) losses = cb_losses_describe(&cargo->losses);
    g_autofree char *contents = cb_cargo_describe(cargo);
    g_autofree char *summary = g_strdup_printf(
        *losses || cargo->failures->len ? _("Exports %s.") : _("Exports %s, and loses nothing."),
        contents);
    gboolean empty = !cargo->drawings->len;
    add_finding(self, empty ? _("There are no labels to export.") : summary, empty);
    add_failures(self, cargo->failures);
    for (char **loss = losses; *loss; loss++)
        add_finding(self, *loss, TRUE);
}

static void on_choice_changed(CbExportDialog *self)
{
    if (!self->session)
        return;
    last_format = adw_combo_row_get_selected(self->format);
    adw_action_row_set_subtitle(ADW_ACTION_ROW(self->format), _(purposes[last_format]));
    g_clear_pointer(&self->job, cb_export_job_unref);
    self->job =
        cb_export_job_new(self->session, adw_combo_row_get_selected(self->scope) == 1, last_format);
    set_busy(self, TRUE);
    cb_export_job_read_async(self->job, self, self->cancellable, on_read);
}

static void on_written(GObject *source, GAsyncResult *result, gpointer data);

static void write_to(CbExportDialog *self, const char *path, gboolean overwrite)
{
    set_busy(self, TRUE);
    gtk_widget_set_sensitive(self->choices, FALSE);
    cb_export_job_write_async(self->job, path, overwrite, self, self->cancellable, on_written);
}

static void on_replace_answered(gpointer self, guint answer, G_GNUC_UNUSED gpointer data)
{
    if (answer == 1)
        write_to(self, NULL, TRUE);
}

static void on_written(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    CbExportDialog *self = CB_EXPORT_DIALOG(source);
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    set_busy(self, FALSE);
    gtk_widget_set_sensitive(self->choices, TRUE);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_EXISTS)) {
        const CbAnswer answers[] = {
            {_("_Cancel")}, {_("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
        cb_ask(self, _("Replace Files?"), error->message, answers, on_replace_answered, NULL);
    } else if (error) {
        cb_tell(self, _("Could Not Export"), error->message);
    } else {
        g_autofree char *contents = cb_cargo_describe(self->job->cargo);
        g_autofree char *message = g_strdup_printf(_("Exported %s"), contents);
        cb_window_toast(CB_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self))), message);
        gtk_window_close(GTK_WINDOW(self));
    }
}

static void on_path_chosen(gpointer self, const char *path, G_GNUC_UNUSED gpointer data)
{
    if (path)
        write_to(self, path, FALSE);
}

static void on_export(CbExportDialog *self)
{
    g_autofree char *name = cb_export_job_suggest_name(self->job);
    if (cb_export_job_needs_folder(self->job))
        cb_choose_path(self, CB_CHOOSE_FOLDER, _("Export to a Folder"), NULL, on_path_chosen, NULL);
    else
        cb_choose_path(self, CB_CHOOSE_NEW_FILE, _("Export As"), name, on_path_chosen, NULL);
}

/* A worker holds the dialog, so closing it does not dispose of it. */
static void unrealize(GtkWidget *widget)
{
    stop_work(CB_EXPORT_DIALOG(widget));
    GTK_WIDGET_CLASS(cb_export_dialog_parent_class)->unrealize(widget);
}

static void dispose(GObject *object)
{
    CbExportDialog *self = CB_EXPORT_DIALOG(object);
    stop_work(self);
    g_clear_object(&self->session);
    g_clear_pointer(&self->job, cb_export_job_unref);
    G_OBJECT_CLASS(cb_export_dialog_parent_class)->dispose(object);
}

static void cb_export_dialog_class_init(CbExportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    widget_class->unrealize = unrealize;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("export-dialog"));
    gtk_widget_class_bind_template_child(widget_class, CbExportDialog, format);
    gtk_widget_class_bind_template_child(widget_class, CbExportDialog, scope);
    gtk_widget_class_bind_template_child(widget_class, CbExportDialog, choices);
    gtk_widget_class_bind_template_child(widget_class, CbExportDialog, export);
    gtk_widget_class_bind_template_child(widget_class, CbExportDialog, findings);
    gtk_widget_class_bind_template_child(widget_class, CbExportDialog, progress);
    gtk_widget_class_bind_template_callback(widget_class, on_choice_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_export);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void cb_export_dialog_init(CbExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) formats = gtk_string_list_new(NULL);
    for (CbFormat format = 0; format < CB_FORMAT_COUNT; format++)
        gtk_string_list_append(formats, cb_format_title(format));
    adw_combo_row_set_model(self->format, G_LIST_MODEL(formats));
    adw_combo_row_set_selected(self->format, last_format);
}

void cb_export_dialog_show(CbWindow *window)
{
    CbExportDialog *self = g_object_new(CB_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
    CbSession *session = cb_window_session(window);
    guint count = cb_listing_count(session->listing);
    g_autofree char *listed =
        g_strdup_printf(g_dngettext(NULL, "%u in the list", "All %u in the list", count), count);
    g_autoptr(GtkStringList) scopes =
        gtk_string_list_new((const char *const[]){_("This patch"), listed, NULL});
    adw_combo_row_set_model(self->scope, G_LIST_MODEL(scopes));
    self->session = g_object_ref(session);
    on_choice_changed(self);
    gtk_window_present(GTK_WINDOW(self));
}
