#include "app/window.h"

#include "app/actions.h"
#include "app/dialogs.h"
#include "app/evaluate/probe.h"
#include "app/highway/road-files.h"
#include "app/highway/road-jobs.h"
#include "app/highway/road-view.h"
#include "app/importing.h"
#include "app/recents.h"
#include "app/saving.h"
#include "app/settings.h"
#include "app/start-page.h"

#define TOAST_SECONDS 4

struct _CbWindow {
    AdwApplicationWindow parent;
    AdwWindowTitle *title;
    AdwToastOverlay *body;
    GtkStack *pages;
    AdwBin *dataset_page, *highway_page;
    GtkWidget *views, *history, *undo, *redo, *save;
    GtkMenuButton *menu, *open_menu;
    CbSession *session;
    CbWorkspace *workspace;
    CbRoadSession *road;
    AdwToast *toast;
    GCancellable *opening;
    char *path_to_open;
};

G_DEFINE_FINAL_TYPE(CbWindow, cb_window, ADW_TYPE_APPLICATION_WINDOW)

CbSession *cb_window_session(CbWindow *self)
{
    return self->session;
}

CbWorkspace *cb_window_workspace(CbWindow *self)
{
    return self->workspace;
}

CbCanvas *cb_window_canvas(CbWindow *self)
{
    return self->workspace ? cb_workspace_canvas(self->workspace) : NULL;
}

CbRoadSession *cb_window_road(CbWindow *self)
{
    return self->road;
}

gboolean cb_window_shows_highway(CbWindow *self)
{
    return gtk_stack_get_visible_child(self->pages) == GTK_WIDGET(self->highway_page);
}

static void on_toast_dismissed(CbWindow *self)
{
    self->toast = NULL;
}

void cb_window_toast(CbWindow *self, const char *text)
{
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    AdwToast *toast = adw_toast_new(markup);
    adw_toast_set_timeout(toast, TOAST_SECONDS);
    self->toast = toast;
    g_signal_connect_object(toast, "dismissed", G_CALLBACK(on_toast_dismissed), self,
                            G_CONNECT_SWAPPED);
    adw_toast_overlay_add_toast(self->body, toast);
}

void cb_window_finish_command(CbWindow *self, const char *message)
{
    cb_editor_refresh(cb_session_active_editor(self->session));
    cb_session_changed(self->session, CB_CHANGED_GESTURE);
    if (message)
        cb_window_toast(self, message);
}

gboolean cb_window_guard_sketch(CbWindow *self)
{
    const CbEditor *editor = self->session->editor;
    gboolean sketching = editor->tool == &cb_redraw_tool && cb_editor_is_busy(editor);
    if (sketching)
        cb_window_toast(self, _("First finish redrawing with Enter, or cancel with Esc"));
    return sketching;
}

static char *name_subject(CbSession *session)
{
    if (cb_session_shows_overview(session))
        return g_strdup(_("Overview"));
    return g_strdup(cb_probe_title(session->probe))
               ?: cb_patch_display_name(session->dataset, session->content->patch);
}

/* With no subject, the title is the program's name. */
static void set_title(CbWindow *self, const char *subject, const char *folder, gboolean synthetic,
                      gboolean unsaved)
{
    (unsaved ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->save,
                                                                       "suggested-action");
    g_autofree char *title = g_strconcat(unsaved ? "• " : "", subject ?: _("Curbline"), NULL);
    g_autofree char *place = folder ? g_filename_display_basename(folder) : g_strdup("");
    g_autofree char *subtitle =
        synthetic ? g_strdup_printf(_("%s (synthetic)"), place) : g_strdup(place);
    g_autofree char *whole =
        subject ? g_strdup_printf(_("%s – %s – Curbline"), title, subtitle) : g_strdup(title);
    if (g_strcmp0(whole, gtk_window_get_title(GTK_WINDOW(self))) == 0)
        return;
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, subtitle);
    gtk_window_set_title(GTK_WINDOW(self), whole);
}

static void show_dataset_title(CbWindow *self, CbSession *session)
{
    CbDocument *document = session->editor->document;
    g_autofree char *patch = name_subject(session);
    set_title(self, patch, cb_dataset_root(session->dataset),
              cb_dataset_is_synthetic(session->dataset),
              document && cb_document_is_modified(document));
}

static void show_highway_title(CbWindow *self, CbRoadSession *road)
{
    g_autofree char *name = g_filename_display_basename(road->path);
    g_autofree char *folder = g_path_get_dirname(road->path), *sample = cb_road_sample_path();
    set_title(self, name, folder, g_str_equal(road->corridor->dossier->scan, sample),
              cb_road_is_modified(road));
}

static void show_title(CbWindow *self)
{
    if (cb_window_shows_highway(self) && self->road->corridor)
        show_highway_title(self, self->road);
    else if (!cb_window_shows_highway(self) && self->session)
        show_dataset_title(self, self->session);
    else
        set_title(self, NULL, NULL, FALSE, FALSE);
}

static void on_changed(CbWindow *self, CbChanges changes)
{
    if (changes & (CB_CHANGED_DOCUMENT | CB_CHANGED_VIEW))
        show_title(self);
    cb_actions_update(self);
}

static void on_road_changed(CbWindow *self, CbRoadChanges changes)
{
    if (changes & CB_ROAD_WORK)
        show_title(self);
    if (changes & ~(CB_ROAD_CAMERA | CB_ROAD_CURSOR))
        cb_actions_update(self);
}

static const char *name_step(CbWindow *self, gboolean undo)
{
    if (cb_window_shows_highway(self))
        return self->road->revisions ? cb_revisions_step_name(self->road->revisions, undo ? -1 : 1)
                                     : NULL;
    CbDocument *document = self->session ? cb_session_active_editor(self->session)->document : NULL;
    return !document ? NULL
           : undo    ? cb_document_undo_name(document)
                     : cb_document_redo_name(document);
}

/* Built on demand, so that it always names the current step. */
static gboolean on_history_tooltip(CbWindow *self, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                                   G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip,
                                   GtkWidget *button)
{
    gboolean undo = button == self->undo;
    const char *step = name_step(self, undo);
    g_autofree char *text = step ? g_strdup_printf(undo ? _("Undo “%s”") : _("Redo “%s”"), step)
                                 : g_strdup(undo ? _("Undo") : _("Redo"));
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void show_header(CbWindow *self)
{
    gboolean working = self->session || cb_window_shows_highway(self);
    gtk_widget_set_visible(self->views, working || adw_bin_get_child(self->highway_page));
    gtk_widget_set_visible(self->history, working);
    gtk_widget_set_visible(self->save, working);
    cb_actions_update(self);
    show_title(self);
}

void cb_window_focus_view(CbWindow *self)
{
    if (cb_window_shows_highway(self))
        cb_road_view_focus(CB_ROAD_VIEW(adw_bin_get_child(self->highway_page)));
    else if (self->workspace && !cb_session_shows_overview(self->session))
        gtk_widget_grab_focus(GTK_WIDGET(cb_window_canvas(self)));
}

void cb_window_show_highway(CbWindow *self, gboolean shown)
{
    if (shown == cb_window_shows_highway(self))
        return;
    if (shown && !adw_bin_get_child(self->highway_page))
        adw_bin_set_child(self->highway_page, GTK_WIDGET(cb_road_view_new(self->road)));
    cb_road_cancel_gesture(self->road);
    gtk_root_set_focus(GTK_ROOT(self), NULL);
    gtk_stack_set_visible_child(self->pages,
                                GTK_WIDGET(shown ? self->highway_page : self->dataset_page));
    cb_window_focus_view(self);
    show_header(self);
}

static void set_page(CbWindow *self, GtkWidget *page, CbSession *session)
{
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    if (!cb_window_shows_highway(self))
        gtk_root_set_focus(GTK_ROOT(self), NULL);
    g_set_object(&self->session, session);
    self->workspace = session ? CB_WORKSPACE(page) : NULL;
    adw_bin_set_child(self->dataset_page, page);
    show_header(self);
}

void cb_window_show_start_page(CbWindow *self)
{
    set_page(self, cb_start_page_new(), NULL);
}

void cb_window_show_opening(CbWindow *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CB_UI("opening-page"));
    set_page(self, GTK_WIDGET(gtk_builder_get_object(builder, "page")), NULL);
}

static void show_dataset(CbWindow *self, const CbOpening *opening)
{
    g_autoptr(CbSession) session = cb_session_new(opening);
    cb_settings_follow_session(session);
    CbWorkspace *workspace = g_object_new(CB_TYPE_WORKSPACE, NULL);
    cb_panel_bind(workspace, session);
    set_page(self, GTK_WIDGET(workspace), session);
    CB_WATCH(session, on_changed, self);
    g_signal_connect_object(session->assistant, "told", G_CALLBACK(cb_window_toast), self,
                            G_CONNECT_SWAPPED);
    cb_actions_bind_canvas(cb_workspace_canvas(workspace));
    cb_window_focus_view(self);
    cb_recents_add(opening->path);
    guint count = opening->recovered->len;
    g_autofree char *text =
        g_strdup_printf(g_dngettext(NULL, "Recovered unsaved edits of %u patch",
                                    "Recovered unsaved edits of %u patches", count),
                        count);
    if (count)
        cb_window_toast(self, text);
}

void cb_window_finish_opening(CbWindow *self, GAsyncResult *result)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CbOpening) opening = cb_open_finish(result, &error);
    if (opening)
        show_dataset(self, opening);
    else if (!self->session)
        cb_window_show_start_page(self);
    gtk_window_present(GTK_WINDOW(self));
    const GError *trouble =
        opening ? opening->warning ?: cb_dataset_split_error(opening->dataset) : error;
    if (trouble) {
        g_printerr("curbline: %s\n", trouble->message);
        cb_tell(self, opening ? _("Could Not Open Everything") : _("Could Not Open"),
                trouble->message);
    }
}

static void on_opened(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer self)
{
    if (!g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        cb_window_finish_opening(self, result);
}

static void stop_opening(CbWindow *self)
{
    g_cancellable_cancel(self->opening);
    g_clear_object(&self->opening);
}

static void open_now(CbWindow *self)
{
    stop_opening(self);
    self->opening = g_cancellable_new();
    cb_window_show_opening(self);
    cb_window_show_highway(self, FALSE);
    cb_open_async(self->path_to_open, NULL, NULL, self->opening, on_opened, self);
}

void cb_window_open(CbWindow *self, const char *path)
{
    if (path && cb_corridor_can_open(path)) {
        cb_road_open_path(self, path);
        return;
    }
    g_free(self->path_to_open);
    self->path_to_open = g_strdup(path);
    cb_settle_edits(self, open_now);
}

static gboolean on_drop(CbWindow *self, const GValue *value)
{
    const GSList *files = g_value_get_boxed(value);
    const char *path = files ? g_file_peek_path(files->data) : NULL;
    if (!path)
        return FALSE;
    if (!cb_window_shows_highway(self))
        cb_import_dropped(self, path);
    else if (!cb_road_take_companion(self, path))
        cb_window_open(self, path);
    return TRUE;
}

static void close_now(CbWindow *self)
{
    gtk_window_destroy(GTK_WINDOW(self));
}

static void settle_dataset_and_close(CbWindow *self)
{
    g_autoptr(GPtrArray) unsaved = self->session ? cb_session_unsaved(self->session) : NULL;
    if (unsaved && unsaved->len)
        cb_window_show_highway(self, FALSE);
    cb_settle_edits(self, close_now);
}

static gboolean close_request(GtkWindow *window)
{
    cb_road_settle(CB_WINDOW(window), settle_dataset_and_close);
    return TRUE;
}

static void dispose(GObject *object)
{
    CbWindow *self = CB_WINDOW(object);
    stop_opening(self);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    self->workspace = NULL;
    g_clear_pointer(&self->path_to_open, g_free);
    if (self->road)
        g_object_run_dispose(G_OBJECT(self->road));
    g_clear_object(&self->road);
    G_OBJECT_CLASS(cb_window_parent_class)->dispose(object);
}

static void cb_window_class_init(CbWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    GTK_WINDOW_CLASS(klass)->close_request = close_request;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("window"));
    gtk_widget_class_bind_template_child(widget_class, CbWindow, title);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, body);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, dataset_page);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, highway_page);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, history);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, views);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, undo);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, redo);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, save);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, menu);
    gtk_widget_class_bind_template_child(widget_class, CbWindow, open_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_history_tooltip);
}

static gboolean let_pointer_in(GtkWidget *content, G_GNUC_UNUSED GdkFrameClock *clock,
                               G_GNUC_UNUSED gpointer data)
{
    gtk_widget_set_can_target(content, TRUE);
    return G_SOURCE_REMOVE;
}

/* Before the first layout every widget is in the corner. GTK 4.8 shows a tooltip for one if the
 * pointer is there and the frame is late, and then takes the window for that tooltip. */
static void keep_pointer_out_until_laid_out(CbWindow *self)
{
    GtkWidget *content = adw_application_window_get_content(ADW_APPLICATION_WINDOW(self));
    gtk_widget_set_can_target(content, FALSE);
    gtk_widget_add_tick_callback(content, let_pointer_in, NULL, NULL);
}

static void cb_window_init(CbWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    keep_pointer_out_until_laid_out(self);
    self->road = cb_road_session_new(self);
    g_signal_connect_swapped(self->road, "changed", G_CALLBACK(on_road_changed), self);
    g_signal_connect_swapped(self->road, "said", G_CALLBACK(cb_window_toast), self);
    cb_settings_follow_window(GTK_WINDOW(self));
    cb_actions_install(self, self->menu, self->open_menu);
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}

CbWindow *cb_window_new(GtkApplication *application)
{
    return g_object_new(CB_TYPE_WINDOW, "application", application, NULL);
}
