#include "app/settings.h"

#include "app/dialogs.h"
#include "app/panel.h"
#include "base/place.h"
#include "config.h"

static const struct {
    const char *key;
    gsize field;
} switches[] = {
    {"show-arrows", offsetof(CbSession, arrows)},
    {"show-neighbours", offsetof(CbSession, neighbours_shown)},
    {"show-problems", offsetof(CbSession, problems_shown)},
};

static void apply_style(GSettings *all)
{
    static const AdwColorScheme schemes[] = {ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                             ADW_COLOR_SCHEME_FORCE_DARK};
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       schemes[g_settings_get_enum(all, "style")]);
}

static gpointer create(G_GNUC_UNUSED gpointer unused)
{
    g_autofree char *folder = cb_locate_own(CB_SCHEMA_DIR, "data");
    GSettingsSchemaSource *system = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchemaSource) own =
        g_settings_schema_source_new_from_directory(folder, system, FALSE, NULL);
    g_autoptr(GSettingsSchema) schema =
        own || system ? g_settings_schema_source_lookup(own ?: system, CB_APP_ID, TRUE) : NULL;
    if (!schema)
        return NULL;
    GSettings *all = g_settings_new_full(schema, NULL, NULL);
    g_signal_connect(all, "changed::style", G_CALLBACK(apply_style), NULL);
    apply_style(all);
    return all;
}

static GSettings *settings(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, create, NULL);
}

static void remember_window(GtkWindow *window, gpointer first_size)
{
    int width, height;
    gtk_window_get_default_size(window, &width, &height);
    /* A size that was only the most that this screen holds is not a choice. */
    if (width + height != GPOINTER_TO_INT(first_size))
        g_settings_set(settings(), "window-size", "(ii)", width, height);
    if (gtk_window_is_maximized(window) != g_settings_get_boolean(settings(), "window-maximized"))
        g_settings_set_boolean(settings(), "window-maximized", gtk_window_is_maximized(window));
}

void cb_settings_follow_window(GtkWindow *window)
{
    int width = 1600, height = 980;
    if (settings())
        g_settings_get(settings(), "window-size", "(ii)", &width, &height);
    GListModel *monitors = gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(window)));
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, 0);
    GdkRectangle screen = {0, 0, G_MAXINT, G_MAXINT};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    width = CLAMP(width, 1, screen.width);
    height = CLAMP(height, 1, screen.height);
    gtk_window_set_default_size(window, width, height);
    if (!settings())
        return;
    if (g_settings_get_boolean(settings(), "window-maximized"))
        gtk_window_maximize(window);
    g_signal_connect(window, "unmap", G_CALLBACK(remember_window), GINT_TO_POINTER(width + height));
}

static void read_switches(CbSession *session, const char *changed)
{
    for (guint i = 0; i < G_N_ELEMENTS(switches); i++)
        G_STRUCT_MEMBER(gboolean, session, switches[i].field) =
            g_settings_get_boolean(settings(), switches[i].key);
    if (changed && g_str_has_prefix(changed, "show-"))
        cb_session_changed(session, CB_CHANGED_LOOK);
}

static void write_switches(CbSession *session, CbChanges changes)
{
    for (guint i = 0; (changes & CB_CHANGED_LOOK) && i < G_N_ELEMENTS(switches); i++) {
        gboolean shown = G_STRUCT_MEMBER(gboolean, session, switches[i].field);
        if (shown != g_settings_get_boolean(settings(), switches[i].key))
            g_settings_set_boolean(settings(), switches[i].key, shown);
    }
}

void cb_settings_follow_session(CbSession *session)
{
    if (!settings())
        return;
    g_signal_connect_object(settings(), "changed", G_CALLBACK(read_switches), session,
                            G_CONNECT_SWAPPED);
    read_switches(session, NULL);
    g_signal_connect(session, "changed", G_CALLBACK(write_switches), NULL);
}

static void on_style_chosen(AdwComboRow *row)
{
    g_settings_set_enum(settings(), "style", (int)adw_combo_row_get_selected(row));
}

void cb_settings_show(GtkWindow *parent)
{
    if (!settings()) {
        cb_tell(parent, _("No Preferences"),
                _("Curbline’s settings schema is not installed. Install Curbline again."));
        return;
    }
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CB_UI("preferences"));
    for (guint i = 0; i < G_N_ELEMENTS(switches); i++)
        g_settings_bind(settings(), switches[i].key,
                        gtk_builder_get_object(builder, switches[i].key), "active",
                        G_SETTINGS_BIND_DEFAULT);
    AdwComboRow *style = ADW_COMBO_ROW(gtk_builder_get_object(builder, "style"));
    adw_combo_row_set_selected(style, g_settings_get_enum(settings(), "style"));
    g_signal_connect(style, "notify::selected", G_CALLBACK(on_style_chosen), NULL);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    gtk_window_set_transient_for(window, parent);
    gtk_window_present(window);
}
