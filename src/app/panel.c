#include "app/panel.h"

#include "app/rows.h"
#include "app/table.h"

typedef struct {
    CbSession *session;
    guint updating;
    gboolean lazy;
    CbChanges waiting;
} CbPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(CbPanel, cb_panel, ADW_TYPE_BIN)

static void catch_up(CbPanel *self)
{
    CbPanelPrivate *state = cb_panel_get_instance_private(self);
    CbChanges changes = state->waiting;
    state->waiting = 0;
    state->updating++;
    if (changes)
        CB_PANEL_GET_CLASS(self)->update(self, state->session, changes);
    state->updating--;
}

static void on_changed(CbPanel *self, CbChanges changes)
{
    CbPanelPrivate *state = cb_panel_get_instance_private(self);
    state->waiting |= changes;
    if (!state->lazy || gtk_widget_get_mapped(GTK_WIDGET(self)))
        catch_up(self);
}

static void map(GtkWidget *widget)
{
    catch_up(CB_PANEL(widget));
    GTK_WIDGET_CLASS(cb_panel_parent_class)->map(widget);
}

/* Children that are being destroyed still emit signals, which must not reach the session. */
static void dispose(GObject *object)
{
    CbPanelPrivate *state = cb_panel_get_instance_private(CB_PANEL(object));
    state->updating++;
    if (state->session)
        g_signal_handlers_disconnect_by_data(state->session, object);
    G_OBJECT_CLASS(cb_panel_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    CbPanelPrivate *state = cb_panel_get_instance_private(CB_PANEL(object));
    g_clear_object(&state->session);
    G_OBJECT_CLASS(cb_panel_parent_class)->finalize(object);
}

static void cb_panel_class_init(CbPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WIDGET_CLASS(klass)->map = map;
    g_type_ensure(CB_TYPE_ROWS);
    g_type_ensure(CB_TYPE_TABLE);
}

static void cb_panel_init(G_GNUC_UNUSED CbPanel *self)
{
}

void cb_panel_bind(gpointer panel, CbSession *session)
{
    CbPanelPrivate *state = cb_panel_get_instance_private(panel);
    state->session = g_object_ref(session);
    state->updating++;
    if (CB_PANEL_GET_CLASS(panel)->bind)
        CB_PANEL_GET_CLASS(panel)->bind(panel, session);
    state->updating--;
    CB_WATCH(session, on_changed, panel);
}

void cb_panel_bind_when_shown(gpointer panel, CbSession *session)
{
    ((CbPanelPrivate *)cb_panel_get_instance_private(panel))->lazy = TRUE;
    cb_panel_bind(panel, session);
}

static void fill(gpointer panel, AdwBin *bin, GType type)
{
    if (adw_bin_get_child(bin))
        return;
    GtkWidget *child = g_object_new(type, NULL);
    cb_panel_bind_when_shown(child, cb_panel_session(panel));
    adw_bin_set_child(bin, child);
}

void cb_panel_fill_tab(gpointer panel, GtkStack *stack, const CbTab *tabs)
{
    for (; tabs->name; tabs++) {
        GtkWidget *page = gtk_stack_get_child_by_name(stack, tabs->name);
        if (page == gtk_stack_get_visible_child(stack))
            fill(panel, ADW_BIN(page), tabs->type());
    }
}

void cb_panel_show_in(gpointer panel, AdwBin *bin, GType type, gboolean shown)
{
    if (shown)
        fill(panel, bin, type);
    gtk_widget_set_visible(GTK_WIDGET(bin), shown);
}

CbSession *cb_panel_session(gpointer panel)
{
    return ((CbPanelPrivate *)cb_panel_get_instance_private(panel))->session;
}

CbSession *cb_panel_session_for_input(gpointer panel)
{
    CbPanelPrivate *state = cb_panel_get_instance_private(panel);
    return state->updating ? NULL : state->session;
}

void cb_panel_select(gpointer panel, CbSelection *selection)
{
    CbSession *session = cb_panel_session(panel);
    cb_editor_cancel(session->editor);
    cb_editor_select(session->editor, selection);
    cb_session_changed(session, CB_CHANGED_GESTURE);
    gtk_widget_activate_action(panel, "workspace.reveal-selection", NULL);
}

void cb_panel_focus_on(gpointer panel, CbPoint point)
{
    gtk_widget_activate_action(panel, "workspace.focus-on", "(dd)", point.row, point.col);
}

void cb_label_update(GtkLabel *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(label), text))
        gtk_label_set_text(label, text);
}

void cb_inscription_update(GtkInscription *inscription, const char *text)
{
    if (g_strcmp0(gtk_inscription_get_text(inscription), text) == 0)
        return;
    gtk_inscription_set_text(inscription, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(inscription), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                   -1);
}

char *cb_patch_display_name(const CbDataset *dataset, guint patch)
{
    return g_filename_display_name(cb_dataset_name(dataset, patch));
}
