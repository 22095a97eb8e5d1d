#include "app/handlers.h"

#include "app/dialogs.h"
#include "app/export-dialog.h"
#include "app/importing.h"

static void on_lines_chosen(gpointer window, const char *path, G_GNUC_UNUSED gpointer data)
{
    if (path)
        cb_import_file(window, path);
}

static void on_run_chosen(gpointer window, const char *path, G_GNUC_UNUSED gpointer data)
{
    if (path)
        cb_import_run(window, path);
}

CB_HANDLER(cb_do_import_lines)
{
    cb_choose_path(window, CB_CHOOSE_FILE, _("Import Lines"), NULL, on_lines_chosen, NULL);
}

CB_HANDLER(cb_do_export_lines)
{
    cb_export_dialog_show(window);
}

CB_HANDLER(cb_do_add_run)
{
    cb_choose_path(window, CB_CHOOSE_FOLDER, _("Add Predictions"), NULL, on_run_chosen, NULL);
}

CB_HANDLER(cb_do_add_run_file)
{
    cb_choose_path(window, CB_CHOOSE_FILE, _("Add Predictions"), NULL, on_run_chosen, NULL);
}
