#include "app/instances-panel.h"

#include "app/instance-columns.h"
#include "app/place.h"
#include "geo/format.h"
#include "geometry/dense.h"

struct _CbInstancesPanel {
    CbPanel parent;
    CbTable *table;
    GtkLabel *footer;
    GtkInscription *metres;
};

G_DEFINE_FINAL_TYPE(CbInstancesPanel, cb_instances_panel, CB_TYPE_PANEL)

static double value_of(gpointer self, guint index, int column)
{
    CbSession *session = cb_panel_session(self);
    const CbLines *lines = cb_editor_lines(session->editor);
    /* Just after a line is added or removed, the score is still that of the lines before. */
    if (session->score && session->score->instance_count == lines->count)
        return cb_instance_cell(&session->score->instances[index], index, column);
    return column == CB_COLUMN_INDEX    ? index
           : column == CB_COLUMN_LENGTH ? (double)cb_line_pixel_length(lines->items[index])
                                        : NAN;
}

static void on_chosen(gpointer self, guint index)
{
    cb_panel_select(self, cb_selection_new_single(index, CB_WHOLE_LINE));
}

static void show_footer(CbInstancesPanel *self, CbSession *session)
{
    guint spurious = 0;
    for (guint piece = 0; session->score && piece < session->score->piece_count; piece++)
        spurious += session->score->piece_owners[piece] == CB_SPURIOUS;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(NULL, "Exact protocol · %u spurious piece, far from any line",
                    "Exact protocol · %u spurious pieces, far from any line", spurious),
        spurious);
    cb_label_update(self->footer, spurious ? text : session->score ? _("Exact protocol") : "");
}

static void show_metres(CbInstancesPanel *self, CbSession *session)
{
    const CbGeoref *georef = cb_place_georef(session);
    const CbEditor *editor = session->editor;
    gtk_widget_set_visible(GTK_WIDGET(self->metres),
                           editor->document && !isnan(cb_place_pixel_metres(session)));
    if (!georef || !editor->document || !cb_editor_lines(editor)->count) {
        cb_inscription_update(self->metres, "");
        return;
    }
    const CbLines *lines = cb_editor_lines(editor);
    double all = 0, selected = 0;
    for (guint i = 0; i < lines->count; i++) {
        double length = cb_georef_length(georef, lines->items[i]);
        all += length;
        selected += cb_selection_find(editor->selection, i, &(CbSelectedLine){0}) ? length : 0;
    }
    g_autofree char *total = cb_format_metres(all), *part = cb_format_metres(selected);
    g_autofree char *text =
        selected ? g_strdup_printf(_("%s selected, of %s on the ground"), part, total)
                 : g_strdup_printf(_("%s on the ground"), total);
    cb_inscription_update(self->metres, text);
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbInstancesPanel *self = CB_INSTANCES_PANEL(panel);
    if (!(changes &
          (CB_CHANGED_SCORES | CB_CHANGED_DOCUMENT | CB_CHANGED_SELECTION | CB_CHANGED_PLACE)))
        return;
    const CbEditor *editor = session->editor;
    cb_table_update(self->table, editor->document ? cb_editor_lines(editor)->count : 0,
                    editor->selection->line_count == 1 ? (int)editor->selection->picks[0].line
                                                       : -1);
    gtk_widget_set_visible(GTK_WIDGET(self->table), editor->document != NULL);
    show_footer(self, session);
    if (changes & (CB_CHANGED_DOCUMENT | CB_CHANGED_SELECTION | CB_CHANGED_PLACE))
        show_metres(self, session);
}

static void cb_instances_panel_class_init(CbInstancesPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CB_PANEL_CLASS(klass)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("instances-panel"));
    gtk_widget_class_bind_template_child(widget_class, CbInstancesPanel, table);
    gtk_widget_class_bind_template_child(widget_class, CbInstancesPanel, footer);
    gtk_widget_class_bind_template_child(widget_class, CbInstancesPanel, metres);
}

static void cb_instances_panel_init(CbInstancesPanel *self)
{
    static const CbColumn columns[] = {CB_INSTANCE_COLUMNS};
    static const CbTableKind kind = {N_("Instances"),
                                     N_("No lines yet. Press W to draw one, T to trace one with "
                                        "the agent, or Shift+T to have them all proposed."),
                                     columns,
                                     G_N_ELEMENTS(columns),
                                     value_of,
                                     on_chosen};
    gtk_widget_init_template(GTK_WIDGET(self));
    cb_table_bind(self->table, &kind, self);
}
