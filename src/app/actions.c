#include "app/actions.h"

#include "app/action-table.h"
#include "app/agent/commands.h"
#include "app/dialogs.h"
#include "app/highway/commands.h"

static const struct {
    const char *title, *gesture;
} gestures[] = {
    {N_("Zoom"), N_("Wheel, or pinch")},
    {N_("Pan"), N_("Middle, right or Space drag")},
    {N_("Insert a vertex"), N_("Drag or double-click a line")},
    {N_("Move a line"), N_("Shift-drag it")},
    {N_("Join two ends"), N_("Drag one onto the other")},
    {N_("Select several"), N_("Drag a box, or Shift-click")},
    {N_("Follow edges, or stop following"), N_("Hold Shift while drawing")},
    {N_("Add or delete while improving"), N_("Ctrl-click, Alt-click")},
    {N_("Suspend snapping"), N_("Hold Ctrl")},
};

static void choose_tool(CbSession *session, const CbTool *tool)
{
    cb_editor_set_tool(cb_session_active_editor(session), tool);
    /* This shows the run, so that nothing is accepted unseen. */
    if (tool == &cb_accept_tool && session->runs->len && !session->evaluating)
        cb_session_set_scored_run(session, session->scored_run);
}

/* Some actions, such as Save, have a meaning of their own in the Highway or Agent view. */
static const CbAction *in_this_view(const CbAction *action, CbWindow *window)
{
    const CbSession *session = cb_window_session(window);
    const CbAction *other = cb_window_shows_highway(window) ? cb_highway_meanings
                            : session && session->watching  ? cb_agent_meanings
                                                            : NULL;
    for (; other && other->name; other++)
        if (g_str_equal(other->name, action->name))
            return other;
    return action;
}

static void activate(GSimpleAction *simple, G_GNUC_UNUSED GVariant *parameter, gpointer window)
{
    const CbAction *action = in_this_view(g_object_get_data(G_OBJECT(simple), "entry"), window);
    if (action->need == CB_NEEDS_DATASET_VIEW) {
        cb_window_show_highway(window, FALSE);
        if (!cb_window_session(window))
            return;
    }
    if (action->run) {
        action->run(window, action);
    } else if (action->command) {
        cb_window_finish_command(
            window, action->command(cb_session_active_editor(cb_window_session(window))));
    } else if (action->toggle) {
        G_STRUCT_MEMBER(gboolean, cb_window_session(window), action->toggle) ^= TRUE;
        cb_session_changed(cb_window_session(window), CB_CHANGED_LOOK);
    } else {
        choose_tool(cb_window_session(window), action->tool);
        gtk_widget_grab_focus(GTK_WIDGET(cb_window_canvas(window)));
        cb_window_finish_command(window, NULL);
    }
}

static void open_path(G_GNUC_UNUSED GSimpleAction *simple, GVariant *path, gpointer window)
{
    cb_window_open(window, g_variant_get_bytestring(path));
}

static gboolean is_met(CbNeed need, CbSession *session)
{
    if (!session)
        return need == CB_NEEDS_NOTHING;
    const CbEditor *editor = cb_session_active_editor(session);
    CbDocument *document = editor->document, *labels = session->editor->document;
    switch (need) {
    case CB_NEEDS_AGENT:
        return session->watching;
    case CB_NEEDS_ANNOTATING:
        return cb_session_is_annotating(session);
    case CB_NEEDS_ANNOTATION:
        return cb_session_is_annotating(session) && labels;
    case CB_NEEDS_DOCUMENT:
        return document != NULL;
    case CB_NEEDS_LABELS:
        /* With no edits, a save still brings stale derived labels up to date. */
        return labels && (cb_document_is_modified(labels) ||
                          (cb_document_is_labelled(labels) && cb_session_is_annotating(session)));
    case CB_NEEDS_UNDO:
        return document && (cb_document_undo_name(document) || cb_editor_is_busy(editor));
    case CB_NEEDS_REDO:
        return document && cb_document_redo_name(document);
    default:
        return TRUE;
    }
}

static gboolean is_enabled(const CbAction *action, CbWindow *window)
{
    if (action->is_possible && !action->is_possible(window, action))
        return FALSE;
    if (cb_window_shows_highway(window))
        return action->need <= CB_NEEDS_HIGHWAY;
    return action->need != CB_NEEDS_HIGHWAY && is_met(action->need, cb_window_session(window));
}

static gboolean has_state(const CbAction *action)
{
    return action->tool || action->toggle || action->is_on || action->is_chosen;
}

static gboolean is_on(const CbAction *action, CbWindow *window)
{
    CbSession *session = cb_window_session(window);
    if (action->is_chosen)
        return action->is_chosen(window, action);
    if (!session || cb_window_shows_highway(window))
        return FALSE;
    if (action->tool)
        return cb_session_active_editor(session)->tool == action->tool;
    return action->toggle ? G_STRUCT_MEMBER(gboolean, session, action->toggle)
                          : action->is_on(session);
}

void cb_actions_update(CbWindow *window)
{
    CB_FOR_EACH_ACTION() {
        GSimpleAction *simple =
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), action->name));
        g_simple_action_set_enabled(simple, is_enabled(in_this_view(action, window), window));
        if (has_state(action))
            g_simple_action_set_state(simple, g_variant_new_boolean(is_on(action, window)));
    }
}

static gboolean is_typed(GtkShortcutTrigger *trigger)
{
    GtkKeyvalTrigger *key = GTK_KEYVAL_TRIGGER(trigger);
    return !(gtk_keyval_trigger_get_modifiers(key) & GDK_CONTROL_MASK) &&
           g_unichar_isprint(gdk_keyval_to_unicode(gtk_keyval_trigger_get_keyval(key)));
}

/* The application's own accelerators come before any widget, which would make it impossible to type
 * a letter that is a shortcut. */
static void add_keys(gpointer widget, CbKeyScope scope)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    if (scope == CB_KEYS_FIRST)
        gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    CB_FOR_EACH_ACTION() {
        g_auto(GStrv) keys = g_strsplit(action->keys ?: "", " ", -1);
        g_autofree char *name = g_strconcat("win.", action->name, NULL);
        for (char **key = keys; *key; key++) {
            g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(*key);
            gboolean yields = action->scope == CB_KEYS_FIRST && is_typed(trigger);
            if (scope == (yields ? CB_KEYS_WINDOW : action->scope))
                gtk_shortcut_controller_add_shortcut(
                    GTK_SHORTCUT_CONTROLLER(controller),
                    gtk_shortcut_new(g_steal_pointer(&trigger), gtk_named_action_new(name)));
        }
    }
    gtk_widget_add_controller(widget, controller);
}

void cb_actions_bind_canvas(CbCanvas *canvas)
{
    add_keys(canvas, CB_KEYS_CANVAS);
}

/* What the menus and the shortcuts window call it, or NULL if it has no use in this view. */
static const char *label_in_view(const CbAction *action, CbWindow *window)
{
    action = in_this_view(action, window);
    gboolean useful = cb_window_shows_highway(window) ? action->need <= CB_NEEDS_HIGHWAY
                                                      : action->need != CB_NEEDS_HIGHWAY;
    return useful ? _(action->label) : NULL;
}

static GMenuModel *menu_of_group(const CbActionGroup *group, CbWindow *window)
{
    GMenu *menu = g_menu_new();
    for (const CbAction *action = group->actions; action->name; action++) {
        const char *label = label_in_view(action, window);
        if (!label)
            continue;
        g_autofree char *name = g_strconcat("win.", action->name, NULL);
        g_autoptr(GMenuItem) item = g_menu_item_new(label, name);
        if (action->keys) {
            g_autofree char *first = g_strndup(action->keys, strcspn(action->keys, " "));
            g_menu_item_set_attribute(item, "accel", "s", first);
        }
        g_menu_append_item(menu, item);
    }
    return G_MENU_MODEL(menu);
}

static GMenuModel *main_menu_new(CbWindow *window)
{
    GMenu *menu = g_menu_new();
    g_autoptr(GMenu) submenus = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(submenus));
    for (const CbActionGroup *group = cb_action_groups; group->title; group++) {
        g_autoptr(GMenuModel) items = menu_of_group(group, window);
        if (!g_menu_model_get_n_items(items))
            continue;
        if (group->menu == CB_MENU_SUBMENU)
            g_menu_append_submenu(submenus, _(group->title), items);
        else if (group->menu == CB_MENU_SECTION)
            g_menu_append_section(menu, NULL, items);
    }
    return G_MENU_MODEL(menu);
}

/* Menus are built when first opened, which takes their cost out of the launch. */
static void create_menu(GtkMenuButton *button, gpointer is_main)
{
    CbWindow *window = CB_WINDOW(gtk_widget_get_root(GTK_WIDGET(button)));
    gpointer view = GINT_TO_POINTER(1 + cb_window_shows_highway(window));
    if (g_object_get_data(G_OBJECT(button), "view") == view)
        return;
    g_object_set_data(G_OBJECT(button), "view", view);
    g_autoptr(GMenuModel) menu =
        is_main ? main_menu_new(window) : menu_of_group(cb_action_groups, window);
    gtk_menu_button_set_menu_model(button, menu);
}

void cb_actions_install(CbWindow *window, GtkMenuButton *main_menu, GtkMenuButton *open_menu)
{
    CB_FOR_EACH_ACTION() {
        GVariant *state = has_state(action) ? g_variant_new_boolean(FALSE) : NULL;
        g_autoptr(GSimpleAction) simple = g_simple_action_new_stateful(action->name, NULL, state);
        g_object_set_data(G_OBJECT(simple), "entry", (gpointer)action);
        g_signal_connect(simple, "activate", G_CALLBACK(activate), window);
        g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(simple));
    }
    g_action_map_add_action_entries(G_ACTION_MAP(window),
                                    &(GActionEntry){"open-path", open_path, "ay"}, 1, window);
    add_keys(window, CB_KEYS_WINDOW);
    add_keys(window, CB_KEYS_FIRST);
    gtk_menu_button_set_create_popup_func(main_menu, create_menu, GINT_TO_POINTER(TRUE), NULL);
    gtk_menu_button_set_create_popup_func(open_menu, create_menu, NULL, NULL);
}

void cb_actions_show_shortcuts(CbWindow *window)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(CbShortcut));
    CB_FOR_EACH_ACTION() {
        CbShortcut shortcut = {_(group->title), label_in_view(action, window), action->keys};
        if (action->keys && shortcut.title)
            g_array_append_val(list, shortcut);
    }
    for (guint i = 0; !cb_window_shows_highway(window) && i < G_N_ELEMENTS(gestures); i++) {
        CbShortcut shortcut = {_("Pointer"), _(gestures[i].title), NULL, _(gestures[i].gesture)};
        g_array_append_val(list, shortcut);
    }
    cb_show_shortcuts(window, (void *)list->data, list->len);
}
