#include "app/highway/companion.h"

#include "app/highway/road-jobs.h"

static void on_remove(CbCompanionRow *row)
{
    cb_road_amend(row->part->road, &(CbAmendment){row->kind});
}

static void describe(gpointer button, const char *text)
{
    cb_widget_set_name(button, text);
    gtk_widget_set_tooltip_text(button, text);
}

void cb_companion_row_init(CbCompanionRow *row, gpointer part, gpointer box, CbAmendmentKind kind)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CB_UI("highway-companion"));
    gboolean truth = kind == CB_AMEND_TRUTH;
    *row = (CbCompanionRow){part, kind, CB_BUILT("name"), CB_BUILT("remove")};
    gtk_label_set_text(CB_BUILT("label"), truth ? _("Truth") : _("Trajectory"));
    gtk_actionable_set_action_name(CB_BUILT("choose"),
                                   truth ? "win.road-choose-truth" : "win.road-choose-trajectory");
    describe(CB_BUILT("choose"), truth ? _("Choose the True Curves") : _("Choose the Trajectory"));
    describe(row->remove, truth ? _("Do Without True Curves") : _("Do Without a Trajectory"));
    CB_ON(row->remove, "clicked", on_remove, row);
    gtk_box_append(box, CB_BUILT("row"));
}

void cb_companion_row_update(CbCompanionRow *row)
{
    const CbDossier *dossier = row->part->road->corridor->dossier;
    const char *path = row->kind == CB_AMEND_TRUTH ? dossier->truth : dossier->trajectory;
    g_autofree char *name = path ? g_filename_display_basename(path) : g_strdup(_("None"));
    cb_label_update(row->name, name);
    gtk_widget_set_visible(row->remove, path != NULL);
}
