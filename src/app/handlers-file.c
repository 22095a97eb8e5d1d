#include "app/handlers.h"

#include "app/actions.h"
#include "app/dialogs.h"
#include "app/evaluate/study.h"
#include "app/saving.h"
#include "app/settings.h"

static void on_dataset_chosen(gpointer window, const char *path, G_GNUC_UNUSED gpointer data)
{
    if (path)
        cb_window_open(window, path);
}

CB_HANDLER(cb_do_open_folder)
{
    cb_choose_path(window, CB_CHOOSE_FOLDER, _("Open Dataset"), NULL, on_dataset_chosen, NULL);
}

CB_HANDLER(cb_do_open_image)
{
    cb_choose_path(window, CB_CHOOSE_IMAGE, _("Open Image"), NULL, on_dataset_chosen, NULL);
}

CB_HANDLER(cb_do_open_sample)
{
    cb_window_open(window, NULL);
}

CB_HANDLER(cb_do_close)
{
    cb_settle_edits(window, cb_window_show_start_page);
}

CB_HANDLER(cb_do_reload)
{
    cb_study_outdate(cb_window_session(window)->study);
    cb_session_reload(cb_window_session(window));
}

CB_HANDLER(cb_do_preferences)
{
    cb_settings_show(GTK_WINDOW(window));
}

CB_HANDLER(cb_do_shortcuts)
{
    cb_actions_show_shortcuts(window);
}

CB_HANDLER(cb_do_about)
{
    cb_show_about(window);
}

CB_HANDLER(cb_do_quit)
{
    gtk_window_close(GTK_WINDOW(window));
}

CB_HANDLER(cb_do_save)
{
    cb_save_document(window, cb_window_session(window)->editor->document, CB_JUST_SAVE);
}

CB_HANDLER(cb_do_save_all)
{
    cb_save_all(window);
}
