#include "app/start-page.h"

#include "app/panel.h"
#include "app/recents.h"
#include "corridor/corridor.h"

static GtkWidget *recent_row(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *place = g_filename_display_name(parent);
    g_autofree char *title = g_markup_escape_text(name, -1);
    g_autofree char *subtitle = g_markup_escape_text(place, -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                  "title-lines", 1, "subtitle-lines", 1, "activatable", TRUE, NULL);
    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(row), g_variant_new_bytestring(path));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-path");
    const char *icon = g_file_test(path, G_FILE_TEST_IS_DIR) ? "folder-symbolic"
                       : cb_corridor_can_open(path)          ? "highway-symbolic"
                                                             : "image-x-generic-symbolic";
    adw_action_row_add_prefix(ADW_ACTION_ROW(row), gtk_image_new_from_icon_name(icon));
    return row;
}

GtkWidget *cb_start_page_new(void)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CB_UI("start-page"));
    AdwPreferencesGroup *recent = ADW_PREFERENCES_GROUP(gtk_builder_get_object(builder, "recent"));
    g_auto(GStrv) paths = cb_recents_read();
    for (char **path = paths; *path; path++)
        adw_preferences_group_add(recent, recent_row(*path));
    gtk_widget_set_visible(GTK_WIDGET(recent), *paths != NULL);
    return g_object_new(ADW_TYPE_BIN, "child", gtk_builder_get_object(builder, "page"), NULL);
}
