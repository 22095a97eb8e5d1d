#include "app/workspace.h"

#include "app/agent/side.h"
#include "app/evaluate/overview.h"
#include "app/inspector.h"
#include "app/note-editor.h"
#include "app/patch-list.h"
#include "app/stage.h"
#include "app/status-bar.h"

#define CLOSE_UP_SCALE 2.5

struct _CbWorkspace {
    CbPanel parent;
    CbPatchList *patch_list;
    GtkStack *pages;
    CbStage *stage;
    CbInspector *inspector;
    AdwBin *agent_side;
    CbStatusBar *status_bar;
};

G_DEFINE_FINAL_TYPE(CbWorkspace, cb_workspace, CB_TYPE_PANEL)

static void show_side(CbWorkspace *self, CbSession *session)
{
    /* As with pages, the focus must not be left on a hidden widget. */
    if (session->watching != gtk_widget_get_visible(GTK_WIDGET(self->agent_side)))
        gtk_widget_grab_focus(GTK_WIDGET(cb_workspace_canvas(self)));
    gtk_widget_set_visible(GTK_WIDGET(self->inspector), !session->watching);
    cb_panel_show_in(self, self->agent_side, CB_TYPE_AGENT_SIDE, session->watching);
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    static const CbTab overview[] = {{"overview", cb_overview_get_type}, {NULL}};
    CbWorkspace *self = CB_WORKSPACE(panel);
    const char *page = cb_session_shows_overview(session) ? "overview" : "patch";
    if (changes & CB_CHANGED_VIEW)
        show_side(self, session);
    if (!(changes & CB_CHANGED_VIEW) ||
        g_str_equal(page, gtk_stack_get_visible_child_name(self->pages)))
        return;
    /* GTK would pass a hidden widget's focus to the search box, which then takes every key. */
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    gtk_stack_set_visible_child_name(self->pages, page);
    cb_panel_fill_tab(self, self->pages, overview);
    if (!cb_session_shows_overview(session))
        gtk_widget_grab_focus(GTK_WIDGET(cb_workspace_canvas(self)));
}

static void bind(CbPanel *panel, CbSession *session)
{
    CbWorkspace *self = CB_WORKSPACE(panel);
    gpointer panels[] = {self->patch_list, self->stage, self->inspector, self->status_bar};
    for (guint i = 0; i < G_N_ELEMENTS(panels); i++)
        cb_panel_bind(panels[i], session);
}

CbCanvas *cb_workspace_canvas(CbWorkspace *self)
{
    return cb_stage_canvas(self->stage);
}

void cb_workspace_focus_search(CbWorkspace *self)
{
    cb_patch_list_focus_search(self->patch_list);
}

void cb_workspace_show_tab(CbWorkspace *self, const char *name)
{
    cb_inspector_show_tab(self->inspector, name);
}

static void focus_canvas(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                         G_GNUC_UNUSED GVariant *parameter)
{
    gtk_widget_grab_focus(GTK_WIDGET(cb_workspace_canvas(CB_WORKSPACE(widget))));
}

static void reveal_selection(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                             G_GNUC_UNUSED GVariant *parameter)
{
    const CbEditor *editor = cb_panel_session(widget)->editor;
    if (editor->selection->count)
        cb_canvas_reveal(cb_workspace_canvas(CB_WORKSPACE(widget)),
                         cb_selection_bounds(editor->selection, cb_editor_shown_lines(editor)));
}

static CbPoint point_from(GVariant *parameter)
{
    CbPoint point;
    g_variant_get(parameter, "(dd)", &point.row, &point.col);
    return point;
}

static void focus_on(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *parameter)
{
    cb_canvas_focus_on(cb_workspace_canvas(CB_WORKSPACE(widget)), point_from(parameter),
                       CLOSE_UP_SCALE);
}

static void edit_note(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *parameter)
{
    cb_note_editor_open(cb_workspace_canvas(CB_WORKSPACE(widget)), cb_panel_session(widget),
                        point_from(parameter));
}

static void cb_workspace_class_init(CbWorkspaceClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CB_PANEL_CLASS(klass)->bind = bind;
    CB_PANEL_CLASS(klass)->update = update;
    const GType parts[] = {CB_TYPE_PATCH_LIST, CB_TYPE_STAGE, CB_TYPE_INSPECTOR,
                           CB_TYPE_STATUS_BAR};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        g_type_ensure(parts[i]);
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("workspace"));
    gtk_widget_class_bind_template_child(widget_class, CbWorkspace, patch_list);
    gtk_widget_class_bind_template_child(widget_class, CbWorkspace, pages);
    gtk_widget_class_bind_template_child(widget_class, CbWorkspace, stage);
    gtk_widget_class_bind_template_child(widget_class, CbWorkspace, inspector);
    gtk_widget_class_bind_template_child(widget_class, CbWorkspace, agent_side);
    gtk_widget_class_bind_template_child(widget_class, CbWorkspace, status_bar);
    gtk_widget_class_install_action(widget_class, "workspace.focus-canvas", NULL, focus_canvas);
    gtk_widget_class_install_action(widget_class, "workspace.focus-on", "(dd)", focus_on);
    gtk_widget_class_install_action(widget_class, "workspace.edit-note", "(dd)", edit_note);
    gtk_widget_class_install_action(widget_class, "workspace.reveal-selection", NULL,
                                    reveal_selection);
}

static void cb_workspace_init(CbWorkspace *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
