#include "app/highway/road-files.h"

#include "app/dialogs.h"
#include "app/highway/live-search.h"
#include "app/highway/road-jobs.h"
#include "app/recents.h"
#include "corridor/work-file.h"

#define PATH_KEY "highway-path-to-open"

static void on_opened(gpointer window, const GError *error, G_GNUC_UNUSED gpointer data)
{
    if (error) {
        g_printerr("curbline: %s\n", error->message);
        cb_tell(window, _("Could Not Open"), error->message);
    } else {
        cb_recents_add(cb_window_road(window)->path);
    }
}

static void open_now(CbWindow *window)
{
    cb_window_show_highway(window, TRUE);
    cb_road_open(cb_window_road(window), g_object_get_data(G_OBJECT(window), PATH_KEY), on_opened);
}

void cb_road_open_path(CbWindow *window, const char *path)
{
    g_object_set_data_full(G_OBJECT(window), PATH_KEY, g_strdup(path), g_free);
    cb_road_settle(window, open_now);
}

static void on_scan_chosen(gpointer window, const char *path, G_GNUC_UNUSED gpointer data)
{
    if (path)
        cb_road_open_path(window, path);
}

void cb_road_choose_and_open(CbWindow *window)
{
    cb_choose_path(window, CB_CHOOSE_SCAN, _("Open Scan"), NULL, on_scan_chosen, NULL);
}

static char *suggest_name(CbWindow *window, const char *suffix)
{
    g_autofree char *name = g_filename_display_basename(cb_window_road(window)->path);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return g_strconcat(name, suffix, NULL);
}

/* In what follows, `then` is a CbWindowFunc to call once the work is saved, or NULL. */
static void on_saved(gpointer window, const GError *error, gpointer then);

static void on_name_chosen(gpointer window, const char *path, gpointer then)
{
    if (!path || !cb_window_road(window)->corridor)
        return;
    gboolean complete = cb_work_has_suffix(path);
    g_autofree char *whole = g_strconcat(path, complete ? "" : CB_WORK_SUFFIX, NULL);
    g_autoptr(GError) error = NULL;
    /* The chooser has asked about replacing only the name that was typed. */
    if (!complete && g_file_test(whole, G_FILE_TEST_EXISTS))
        on_saved(window, (cb_fail(&error, whole, _("there is such a file already")), error), then);
    else
        cb_road_save(cb_window_road(window), whole, TRUE, on_saved, then);
}

static void save_as(CbWindow *window, gpointer then)
{
    g_autofree char *name = suggest_name(window, CB_WORK_SUFFIX);
    cb_choose_path(window, CB_CHOOSE_NEW_FILE, _("Save Highway Work"), name, on_name_chosen, then);
}

static void save(CbWindow *window, gboolean overwrite, gpointer then)
{
    CbRoadSession *road = cb_window_road(window);
    if (cb_work_has_suffix(road->path))
        cb_road_save(road, road->path, overwrite, on_saved, then);
    else
        save_as(window, then);
}

static void on_failure_answered(gpointer window, guint answer, gpointer then)
{
    if (answer == 1)
        save_as(window, then);
}

static void on_conflict_answered(gpointer window, guint answer, gpointer then)
{
    if (answer == 1)
        save(window, TRUE, then);
    else if (answer == 2)
        save_as(window, then);
}

static void on_saved(gpointer window, const GError *error, gpointer then)
{
    const CbAnswer cancel = {_("_Cancel")}, elsewhere = {_("Save _As…"), ADW_RESPONSE_SUGGESTED};
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
        cb_ask(window, _("The File Has Changed"), error->message,
               (CbAnswer[]){cancel, {_("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE}, elsewhere, {NULL}},
               on_conflict_answered, then);
    } else if (error) {
        cb_ask(window, _("Could Not Save"), error->message, (CbAnswer[]){cancel, elsewhere, {NULL}},
               on_failure_answered, then);
    } else {
        cb_recents_add(cb_window_road(window)->path);
        if (then)
            cb_road_settle(window, (CbWindowFunc)then);
    }
}

/* Leaving a field takes in what was typed there. */
static void leave_field(CbWindow *window)
{
    if (cb_window_shows_highway(window) && GTK_IS_EDITABLE(gtk_root_get_focus(GTK_ROOT(window))))
        cb_window_focus_view(window);
}

void cb_road_save_work(CbWindow *window)
{
    leave_field(window);
    save(window, FALSE, NULL);
}

void cb_road_save_work_as(CbWindow *window)
{
    leave_field(window);
    save_as(window, NULL);
}

static void on_exported(gpointer window, const GError *error, G_GNUC_UNUSED gpointer data)
{
    if (error)
        cb_tell(window, _("Could Not Export"), error->message);
    else
        cb_window_toast(window, _("Exported"));
}

static void on_export_chosen(gpointer window, const char *path, G_GNUC_UNUSED gpointer data)
{
    if (path)
        cb_road_export(cb_window_road(window), path, on_exported);
}

void cb_road_choose_and_export(CbWindow *window, const char *title, const char *suffix)
{
    g_autofree char *name = suggest_name(window, suffix);
    cb_choose_path(window, CB_CHOOSE_NEW_FILE, title, name, on_export_chosen, NULL);
}

static void on_companion_chosen(gpointer window, const char *path, gpointer kind)
{
    if (path)
        cb_road_amend(cb_window_road(window),
                      &(CbAmendment){GPOINTER_TO_INT(kind), .path = (char *)path});
}

void cb_road_choose_companion(CbWindow *window, CbAmendmentKind kind)
{
    cb_choose_path(window, CB_CHOOSE_FILE,
                   kind == CB_AMEND_TRUTH ? _("Choose the True Curves")
                                          : _("Choose the Trajectory"),
                   NULL, on_companion_chosen, GINT_TO_POINTER(kind));
}

gboolean cb_road_take_companion(CbWindow *window, const char *path)
{
    g_autofree char *base = g_path_get_basename(path), *name = g_ascii_strdown(base, -1);
    const CbCorridor *corridor = cb_window_road(window)->corridor;
    gboolean is_truth = g_str_has_suffix(name, ".truth.json");
    if (!corridor || !(is_truth || (corridor->site->cloud && strstr(name, "trajectory"))))
        return FALSE;
    on_companion_chosen(window, path,
                        GINT_TO_POINTER(is_truth ? CB_AMEND_TRUTH : CB_AMEND_TRAJECTORY));
    return TRUE;
}

enum { STAY, DISCARD, SAVE };

static void on_leave_answered(gpointer window, guint answer, gpointer then)
{
    if (answer == SAVE) {
        save(window, FALSE, then);
    } else if (answer == DISCARD) {
        cb_road_drop_rescue(cb_window_road(window));
        ((CbWindowFunc)then)(window);
    }
}

static void ask_if_modified(gpointer window, G_GNUC_UNUSED const GError *error, gpointer then)
{
    CbRoadSession *road = cb_window_road(window);
    if (!cb_road_is_modified(road)) {
        ((CbWindowFunc)then)(window);
        return;
    }
    cb_window_show_highway(window, TRUE);
    g_autofree char *name = g_filename_display_basename(road->path);
    g_autofree char *body = g_strdup_printf(_("The work on %s has unsaved changes."), name);
    const CbAnswer answers[] = {
        [STAY] = {_("_Cancel")},
        [DISCARD] = {_("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
        [SAVE] = {_("_Save"), ADW_RESPONSE_SUGGESTED},
        {NULL},
    };
    cb_ask(window, _("Save Your Highway Work?"), body, answers, on_leave_answered, then);
}

void cb_road_settle(CbWindow *window, CbWindowFunc then)
{
    CbRoadSession *road = cb_window_road(window);
    leave_field(window);
    cb_road_cancel_gesture(road);
    if (cb_road_is_opening(road))
        cb_road_cancel_jobs(road);
    if (road->search)
        cb_live_search_keep(road);
    cb_road_after_jobs(road, ask_if_modified, (gpointer)then);
}
