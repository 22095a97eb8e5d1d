#include "app/learning/training-window.h"

#include "app/agent/player.h"
#include "app/dialogs.h"
#include "app/learning/assistant.h"
#include "app/learning/trainer.h"
#include "app/panel.h"
#include "render/plot-loss.h"

#define SESSION_KEY "training-window"

struct _CbTrainingWindow {
    AdwWindow parent;
    GtkWidget *settings, *output_row, *start, *stop, *adopt, *own_row;
    GtkCheckButton *corrections, *tune, *afresh;
    AdwActionRow *corrections_row, *tune_row;
    GtkSpinButton *minutes;
    GtkLabel *output_name, *status;
    GtkProgressBar *progress;
    GtkDrawingArea *plot;
    /* The session owns this window, and the main window owns the session. */
    CbWindow *main;
    CbSession *session;
    CbTrainer *trainer;
    char *output;
};

G_DEFINE_FINAL_TYPE(CbTrainingWindow, cb_training_window, ADW_TYPE_WINDOW)

static CbTrainingKind chosen_kind(const CbTrainingWindow *self)
{
    if (gtk_check_button_get_active(self->corrections))
        return CB_TRAIN_CORRECTIONS;
    return gtk_check_button_get_active(self->tune) ? CB_TRAIN_TUNE : CB_TRAIN_AFRESH;
}

static guint count_done(const CbSession *session)
{
    guint count = 0;
    for (guint patch = 0; patch < cb_dataset_count(session->dataset); patch++)
        count += cb_listing_status(session->listing, patch) == CB_REVIEW_DONE;
    return count;
}

static guint count_training_split(const CbSession *session)
{
    g_autoptr(GArray) patches =
        cb_dataset_select(session->dataset, cb_training_split(session->dataset), NULL);
    guint count = 0;
    for (guint i = 0; patches && i < patches->len; i++)
        count += cb_patch_can_teach(session->dataset, g_array_index(patches, guint, i));
    return count;
}

static void show_settings(CbTrainingWindow *self)
{
    guint done = count_done(self->session), in_split = count_training_split(self->session);
    g_autofree char *corrections =
        done < CB_LEAST_CORRECTED
            ? g_strdup(
                  _("First correct two patches or more, and mark each as done with Ctrl+Enter"))
            : g_strdup_printf(_("%u patches are marked done. Some are held out, and the new model "
                                "is used only if it does better on them."),
                              done);
    g_autofree char *split =
        g_strdup_printf(g_dngettext(NULL, "On the %u labelled patch of the split “%s”",
                                    "On the %u labelled patches of the split “%s”", in_split),
                        in_split, cb_training_split(self->session->dataset));
    adw_action_row_set_subtitle(self->corrections_row, corrections);
    adw_action_row_set_subtitle(self->tune_row, split);
    gboolean to_file = chosen_kind(self) != CB_TRAIN_CORRECTIONS;
    g_autofree char *name = g_filename_display_name(self->output);
    cb_label_update(self->output_name, name);
    g_autofree char *own = cb_corrections_model_path(self->session->dataset);
    gtk_widget_set_visible(self->own_row, g_file_test(own, G_FILE_TEST_EXISTS));
    gtk_widget_set_sensitive(self->output_row, to_file);
    gtk_widget_set_sensitive(self->start, to_file ? in_split > 0 : done >= CB_LEAST_CORRECTED);
    gtk_button_set_label(GTK_BUTTON(self->start), to_file && cb_training_can_resume(self->output)
                                                      ? _("Resume")
                                                      : _("Start"));
}

static void show_progress(CbTrainingWindow *self)
{
    const CbTrainer *trainer = self->trainer;
    const GArray *reports = trainer->reports;
    CbTrainingReport last = reports->len
                                ? g_array_index(reports, CbTrainingReport, reports->len - 1)
                                : (CbTrainingReport){0};
    g_autofree char *text = cb_training_report_describe(last);
    cb_label_update(self->status, trainer->outcome ?: text);
    gtk_progress_bar_set_fraction(self->progress, last.stage == CB_STAGE_READING ? 0 : last.done);
    gtk_widget_set_sensitive(self->settings, !trainer->running);
    gtk_widget_set_visible(self->start, !trainer->running);
    gtk_widget_set_visible(self->stop, trainer->running);
    gtk_widget_set_visible(self->adopt, trainer->wrote && trainer->kind != CB_TRAIN_CORRECTIONS);
    gtk_widget_queue_draw(GTK_WIDGET(self->plot));
}

/* A name that is free, or that has a training to resume. */
static void suggest_output(CbTrainingWindow *self)
{
    for (guint number = 1; number == 1 || g_file_test(self->output, G_FILE_TEST_EXISTS); number++) {
        g_autofree char *name = g_strdup_printf("agent-%u.model", number);
        g_free(self->output);
        self->output =
            g_build_filename(cb_dataset_root(self->session->dataset), "models", name, NULL);
    }
}

static void model_changed(CbTrainingWindow *self)
{
    cb_assistant_forget(self->session->assistant);
    if (self->session->player)
        cb_player_restart(self->session->player, TRUE);
    show_settings(self);
}

static void on_retire(CbTrainingWindow *self)
{
    g_autoptr(GError) error = NULL;
    gboolean retired = cb_corrections_retire(self->session->dataset, &error);
    model_changed(self);
    cb_label_update(self->status,
                    retired ? _("The agent uses the built-in model again.") : error->message);
}

static void on_trainer_changed(CbTrainingWindow *self)
{
    show_progress(self);
    if (self->trainer->running)
        return;
    if (self->trainer->wrote && self->trainer->kind == CB_TRAIN_CORRECTIONS)
        model_changed(self);
    else if (self->trainer->wrote)
        suggest_output(self);
    show_settings(self);
    if (!gtk_widget_get_visible(GTK_WIDGET(self)))
        cb_window_toast(self->main, self->trainer->outcome);
}

static void on_start(CbTrainingWindow *self)
{
    g_clear_object(&self->trainer);
    self->trainer = cb_trainer_start(self->session->dataset, chosen_kind(self),
                                     gtk_spin_button_get_value(self->minutes), self->output);
    g_signal_connect_swapped(self->trainer, "changed", G_CALLBACK(on_trainer_changed), self);
    show_progress(self);
}

static void on_stop(CbTrainingWindow *self)
{
    cb_trainer_stop(self->trainer);
}

static void on_adopt(CbTrainingWindow *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CbModel) model = cb_model_load(self->trainer->output, &error);
    g_autofree char *path = cb_corrections_model_path(self->session->dataset);
    gboolean adopted = model && cb_corrections_adopt(model, path, &error);
    model_changed(self);
    gtk_widget_set_visible(self->adopt, !adopted);
    cb_label_update(self->status,
                    adopted ? _("The agent now uses this model on this dataset.") : error->message);
}

static void on_output_chosen(gpointer window, const char *path, G_GNUC_UNUSED gpointer data)
{
    CbTrainingWindow *self = window;
    if (!path || !self->session)
        return;
    g_free(self->output);
    self->output = g_strdup(path);
    show_settings(self);
}

static void on_choose_output(CbTrainingWindow *self)
{
    cb_choose_path(self, CB_CHOOSE_NEW_FILE, _("Save the Model"), "agent.model", on_output_chosen,
                   NULL);
}

static void on_kind_toggled(CbTrainingWindow *self)
{
    if (self->session)
        show_settings(self);
}

static void on_session_changed(CbTrainingWindow *self, CbChanges changes)
{
    if ((changes & CB_CHANGED_REVIEW) && gtk_widget_get_visible(GTK_WIDGET(self)))
        show_settings(self);
}

static void draw_plot(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height,
                      gpointer data)
{
    const CbTrainer *trainer = ((CbTrainingWindow *)data)->trainer;
    cb_loss_plot_draw(
        trainer ? (const void *)trainer->reports->data : NULL, trainer ? trainer->reports->len : 0,
        adw_style_manager_get_dark(adw_style_manager_get_default()), cr, width, height);
}

static void close_with_session(gpointer data)
{
    CbTrainingWindow *self = data;
    self->session = NULL;
    if (self->trainer) {
        g_signal_handlers_disconnect_by_data(self->trainer, self);
        cb_trainer_stop(self->trainer);
    }
    g_clear_object(&self->trainer);
    g_clear_pointer(&self->output, g_free);
    gtk_window_destroy(GTK_WINDOW(self));
}

static void cb_training_window_class_init(CbTrainingWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("training-window"));
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, settings);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, output_row);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, start);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, stop);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, adopt);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, corrections);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, tune);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, afresh);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, corrections_row);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, tune_row);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, minutes);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, output_name);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, status);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, progress);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, plot);
    gtk_widget_class_bind_template_child(widget_class, CbTrainingWindow, own_row);
    gtk_widget_class_bind_template_callback(widget_class, on_retire);
    gtk_widget_class_bind_template_callback(widget_class, on_start);
    gtk_widget_class_bind_template_callback(widget_class, on_stop);
    gtk_widget_class_bind_template_callback(widget_class, on_adopt);
    gtk_widget_class_bind_template_callback(widget_class, on_choose_output);
    gtk_widget_class_bind_template_callback(widget_class, on_kind_toggled);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void cb_training_window_init(CbTrainingWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->plot, draw_plot, self, NULL);
}

void cb_training_window_show(CbWindow *parent, gboolean corrections)
{
    CbSession *session = cb_window_session(parent);
    CbTrainingWindow *self = g_object_get_data(G_OBJECT(session), SESSION_KEY);
    if (!self) {
        self = g_object_new(CB_TYPE_TRAINING_WINDOW, "transient-for", parent, NULL);
        self->main = parent;
        self->session = session;
        suggest_output(self);
        g_object_set_data_full(G_OBJECT(session), SESSION_KEY, self, close_with_session);
        CB_WATCH(session, on_session_changed, self);
    }
    if (!self->trainer || (corrections && !self->trainer->running))
        gtk_check_button_set_active(corrections ? self->corrections : self->tune, TRUE);
    show_settings(self);
    gtk_window_present(GTK_WINDOW(self));
}
