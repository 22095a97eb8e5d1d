#include "app/dialogs.h"
#include "app/export-job.h"
#include "app/gis/commands.h"
#include "app/gis/errand.h"
#include "app/panel.h"
#include "geo/layer-write.h"
#include "tiling/stitch.h"

#define CB_TYPE_STITCH_DIALOG (cb_stitch_dialog_get_type())
G_DECLARE_FINAL_TYPE(CbStitchDialog, cb_stitch_dialog, CB, STITCH_DIALOG, AdwWindow)

struct _CbStitchDialog {
    AdwWindow parent;
    AdwComboRow *lines, *scope, *format;
    GtkWidget *body, *stitch;
    GtkProgressBar *progress;

    CbErrand errand;
    CbSession *session;
};

G_DEFINE_FINAL_TYPE(CbStitchDialog, cb_stitch_dialog, ADW_TYPE_WINDOW)

typedef struct {
    CbDataset *dataset;
    GArray *patches;
    CbRun *run;
    GHashTable *unsaved;
    char *path;
    CbStitchSummary summary;
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    cb_dataset_unref(job->dataset);
    g_array_unref(job->patches);
    g_clear_pointer(&job->run, cb_run_unref);
    g_hash_table_unref(job->unsaved);
    g_free(job->path);
    g_free(job);
}

static gboolean stitch(gpointer data, const CbWork *work, GError **error)
{
    Job *job = data;
    CbStitchSource source = {job->dataset, job->patches, job->run, job->unsaved};
    return cb_stitch(&source, job->path, work, &job->summary, error);
}

static void set_busy(CbStitchDialog *self, gboolean busy)
{
    gtk_widget_set_sensitive(self->body, !busy);
    gtk_widget_set_sensitive(self->stitch, !busy);
}

static void on_stitched(gpointer self, gpointer job, const GError *error)
{
    set_busy(self, FALSE);
    if (error) {
        cb_tell(self, _("Could Not Stitch"), error->message);
        return;
    }
    g_autofree char *text = cb_stitch_summary_text(&((Job *)job)->summary);
    cb_window_toast(CB_WINDOW(gtk_window_get_transient_for(self)), text);
    gtk_window_close(self);
}

static void on_path_chosen(gpointer dialog, const char *path, G_GNUC_UNUSED gpointer data)
{
    static const CbErrandKind kind = {stitch, on_stitched, job_free};
    CbStitchDialog *self = dialog;
    if (!path)
        return;
    CbSession *session = self->session;
    const char *const *splits = cb_dataset_splits(session->dataset);
    guint lines = adw_combo_row_get_selected(self->lines),
          scope = adw_combo_row_get_selected(self->scope);
    Job job = {cb_dataset_ref(session->dataset),
               cb_dataset_select(session->dataset, scope ? splits[scope - 1] : CB_SPLIT_ALL, NULL),
               lines ? cb_run_ref(session->runs->pdata[lines - 1]) : NULL,
               cb_unsaved_lines(session), g_strdup(path)};
    set_busy(self, TRUE);
    cb_errand_start(&self->errand, &kind, g_memdup2(&job, sizeof job), self);
}

static void on_stitch(CbStitchDialog *self)
{
    g_autofree char *stem = g_filename_display_basename(cb_dataset_root(self->session->dataset));
    g_autofree char *name = g_strconcat(
        stem, ".", cb_layer_format_extension(adw_combo_row_get_selected(self->format)), NULL);
    cb_choose_path(self, CB_CHOOSE_NEW_FILE, _("Save the Layer As"), name, on_path_chosen, NULL);
}

static void unrealize(GtkWidget *widget)
{
    cb_errand_stop(&CB_STITCH_DIALOG(widget)->errand);
    GTK_WIDGET_CLASS(cb_stitch_dialog_parent_class)->unrealize(widget);
}

static void dispose(GObject *object)
{
    g_clear_object(&CB_STITCH_DIALOG(object)->session);
    G_OBJECT_CLASS(cb_stitch_dialog_parent_class)->dispose(object);
}

static void cb_stitch_dialog_class_init(CbStitchDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    widget_class->unrealize = unrealize;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("stitch-dialog"));
    gtk_widget_class_bind_template_child(widget_class, CbStitchDialog, lines);
    gtk_widget_class_bind_template_child(widget_class, CbStitchDialog, scope);
    gtk_widget_class_bind_template_child(widget_class, CbStitchDialog, format);
    gtk_widget_class_bind_template_child(widget_class, CbStitchDialog, body);
    gtk_widget_class_bind_template_child(widget_class, CbStitchDialog, stitch);
    gtk_widget_class_bind_template_child(widget_class, CbStitchDialog, progress);
    gtk_widget_class_bind_template_callback(widget_class, on_stitch);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void cb_stitch_dialog_init(CbStitchDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->errand.bar = self->progress;
}

CB_HANDLER(cb_do_stitch)
{
    CbStitchDialog *self = g_object_new(CB_TYPE_STITCH_DIALOG, "transient-for", window, NULL);
    CbSession *session = self->session = g_object_ref(cb_window_session(window));
    g_autoptr(GtkStringList) lines = gtk_string_list_new((const char *const[]){_("Labels"), NULL});
    for (guint i = 0; i < session->runs->len; i++)
        gtk_string_list_append(lines, cb_run_name(session->runs->pdata[i]));
    g_autoptr(GtkStringList) scopes = gtk_string_list_new(cb_dataset_splits(session->dataset));
    gtk_string_list_splice(scopes, 0, 0, (const char *const[]){_("All"), NULL});
    adw_combo_row_set_model(self->lines, G_LIST_MODEL(lines));
    adw_combo_row_set_model(self->scope, G_LIST_MODEL(scopes));
    gtk_window_present(GTK_WINDOW(self));
}
