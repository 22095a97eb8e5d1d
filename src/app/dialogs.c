#include "app/dialogs.h"

#include "config.h"
#include "corridor/work-file.h"
#include "raster/image.h"

typedef struct {
    GtkWindow *parent;
    GCallback callback;
    gpointer data;
} Reply;

static void reply_free(gpointer data, G_GNUC_UNUSED GClosure *closure)
{
    g_clear_weak_pointer(&((Reply *)data)->parent);
    g_free(data);
}

static void connect_reply(gpointer dialog, GCallback handler, gpointer parent, GCallback callback,
                          gpointer data)
{
    Reply *reply = g_new0(Reply, 1);
    *reply = (Reply){NULL, callback, data};
    g_set_weak_pointer(&reply->parent, parent);
    g_signal_connect_data(dialog, "response", handler, reply, reply_free, 0);
}

static void on_chosen(GtkFileChooser *chooser, int response, const Reply *reply)
{
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    if (reply->parent)
        ((CbChosenFunc)reply->callback)(reply->parent, file ? g_file_peek_path(file) : NULL,
                                        reply->data);
    g_object_unref(chooser);
}

static void offer_images(GtkFileChooserNative *chooser)
{
    g_autoptr(GtkFileFilter) images = gtk_file_filter_new();
    gtk_file_filter_set_name(images, _("Images"));
    for (const char *const *extension = cb_image_extensions; *extension; extension++)
        gtk_file_filter_add_suffix(images, *extension);
    gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), images);
}

static void offer_scans(GtkFileChooserNative *chooser)
{
    g_autoptr(GtkFileFilter) scans = gtk_file_filter_new();
    gtk_file_filter_set_name(scans, _("Scans and Highway Work"));
    gtk_file_filter_add_suffix(scans, strchr(CB_WORK_SUFFIX, '.') + 1);
    for (const char *const *suffix = cb_cloud_suffixes(); *suffix; suffix++)
        gtk_file_filter_add_suffix(scans, *suffix + 1);
    gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), scans);
}

void cb_choose_path(gpointer parent, CbChoice choice, const char *title, const char *suggested_name,
                    CbChosenFunc chosen, gpointer data)
{
    static const GtkFileChooserAction actions[] = {
        [CB_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
        [CB_CHOOSE_IMAGE] = GTK_FILE_CHOOSER_ACTION_OPEN,
        [CB_CHOOSE_SCAN] = GTK_FILE_CHOOSER_ACTION_OPEN,
        [CB_CHOOSE_FILE] = GTK_FILE_CHOOSER_ACTION_OPEN,
        [CB_CHOOSE_NEW_FILE] = GTK_FILE_CHOOSER_ACTION_SAVE,
    };
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, parent, actions[choice], NULL, NULL);
    if (choice == CB_CHOOSE_IMAGE)
        offer_images(chooser);
    if (choice == CB_CHOOSE_SCAN)
        offer_scans(chooser);
    if (suggested_name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), suggested_name);
    connect_reply(chooser, G_CALLBACK(on_chosen), parent, G_CALLBACK(chosen), data);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void on_images_chosen(GtkFileChooser *chooser, int response, const Reply *reply)
{
    g_autoptr(GListModel) files =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(chooser) : NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; files && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file))
            g_strv_builder_add(builder, g_file_peek_path(file));
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (reply->parent && *paths)
        ((CbImagesChosenFunc)reply->callback)(reply->parent, paths);
    g_object_unref(chooser);
}

void cb_choose_images(gpointer parent, const char *title, CbImagesChosenFunc chosen)
{
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    offer_images(chooser);
    gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser), TRUE);
    connect_reply(chooser, G_CALLBACK(on_images_chosen), parent, G_CALLBACK(chosen), NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void on_answered(GtkWindow *dialog, const char *id, const Reply *reply)
{
    if (!reply->parent || !reply->callback)
        return;
    /* The answer may close the parent, which the dialog would then outlive. */
    g_autoptr(GtkWindow) parent = g_object_ref(reply->parent);
    gtk_window_set_transient_for(dialog, NULL);
    ((CbAnsweredFunc)reply->callback)(parent, *id - '0', reply->data);
}

void cb_ask(gpointer parent, const char *heading, const char *body, const CbAnswer *answers,
            CbAnsweredFunc answered, gpointer data)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, heading, body));
    for (char id[] = "0"; answers->label; answers++, id[0]++) {
        adw_message_dialog_add_response(dialog, id, answers->label);
        adw_message_dialog_set_response_appearance(dialog, id, answers->appearance);
        if (*id == '0' || answers->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, id);
    }
    adw_message_dialog_set_close_response(dialog, "0");
    connect_reply(dialog, G_CALLBACK(on_answered), parent, G_CALLBACK(answered), data);
    gtk_window_present(GTK_WINDOW(dialog));
}

void cb_tell(gpointer parent, const char *heading, const char *body)
{
    cb_ask(parent, heading, body, (const CbAnswer[]){{_("_Close")}, {NULL}}, NULL, NULL);
}

void cb_show_about(gpointer parent)
{
    adw_show_about_window(
        parent, "application-name", _("Curbline"), "application-icon", CB_APP_ID, "version",
        CB_VERSION, "license-type", GTK_LICENSE_GPL_3_0, "comments",
        _("Correct and score road boundaries on aerial images. The dataset layout "
          "and metrics are those of Topo-boundary, by Xu, Sun and Liu."),
        "translator-credits", _("translator-credits"), NULL);
}

static void append_property(GString *xml, const char *name, const char *value)
{
    g_autofree char *text =
        value ? g_markup_printf_escaped("<property name='%s'>%s</property>", name, value) : NULL;
    g_string_append(xml, text ?: "");
}

/* The shortcuts window can be filled only by GtkBuilder. */
void cb_show_shortcuts(gpointer parent, const CbShortcut *shortcuts, guint count)
{
    g_autoptr(GString) xml = g_string_new("<interface><object class='GtkShortcutsWindow' id='all'>"
                                          "<child><object class='GtkShortcutsSection' id='section'>"
                                          "<property name='section-name'>all</property>"
                                          "<property name='max-height'>999</property>");
    for (guint i = 0; i < count; i++) {
        if (i == 0 || shortcuts[i].group != shortcuts[i - 1].group) {
            g_string_append(xml, "<child><object class='GtkShortcutsGroup'>");
            append_property(xml, "title", shortcuts[i].group);
        }
        g_string_append(xml, "<child><object class='GtkShortcutsShortcut'>");
        append_property(xml, "title", shortcuts[i].title);
        append_property(xml, "accelerator", shortcuts[i].keys);
        append_property(xml, "subtitle", shortcuts[i].gesture);
        append_property(xml, "shortcut-type", shortcuts[i].keys ? NULL : "gesture");
        g_string_append(xml, "</object></child>");
        if (i + 1 == count || shortcuts[i].group != shortcuts[i + 1].group)
            g_string_append(xml, "</object></child>");
    }
    g_string_append(xml, "</object></child></object></interface>");
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(xml->str, -1);
    /* Paged only now: GTK 4.8 shuffles the groups if it pages them as they are added. */
    g_object_set(gtk_builder_get_object(builder, "section"), "max-height", 13, NULL);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "all"));
    g_object_set(window, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_window_present(window);
}
