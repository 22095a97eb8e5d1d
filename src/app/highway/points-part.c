#include "app/highway/companion.h"
#include "app/highway/field.h"
#include "app/highway/road-jobs.h"

/* The stages of hull extraction: which one is shown, how many points each kept, and its settings.
 */
typedef struct {
    CbRoadPart part;
    GtkWidget *scan, *listed;
    GtkDropDown *preset;
    GtkLabel *survey;
    GtkCheckButton *stages[CB_STAGE_COUNT];
    GtkLabel *counts[CB_STAGE_COUNT];
    CbNumberField *fields[CB_HULL_SETTING_COUNT];
    CbCompanionRow trajectory;
} Points;

enum { DERIVED, PUBLISHED };

static void on_entered(gpointer part, gsize offset, double value)
{
    cb_road_amend(((CbRoadPart *)part)->road, &(CbAmendment){CB_AMEND_SETTING, offset, value});
}

static void on_preset(Points *self)
{
    CbAmendment amendment = {CB_AMEND_PRESET};
    if (gtk_drop_down_get_selected(self->preset) == PUBLISHED)
        amendment.preset = cb_hull_settings_paper();
    if (cb_road_part_listens(self))
        cb_road_amend(self->part.road, &amendment);
}

static void on_stage(Points *self, GtkCheckButton *button)
{
    for (CbHullStage stage = 0; stage < CB_STAGE_COUNT; stage++)
        if (self->stages[stage] == button && gtk_check_button_get_active(button) &&
            cb_road_part_listens(self))
            cb_road_show_stage(self->part.road, stage);
}

static void add_stage(Points *self, GtkBox *box, CbHullStage stage)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CB_UI("highway-stage"));
    self->stages[stage] = CB_BUILT("choice");
    self->counts[stage] = CB_BUILT("count");
    gtk_check_button_set_label(self->stages[stage], cb_stage_title(stage));
    gtk_check_button_set_group(self->stages[stage], stage ? self->stages[0] : NULL);
    CB_ON(self->stages[stage], "toggled", on_stage, self);
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++) {
        const CbHullSetting *setting = &cb_hull_setting_table[i];
        if (setting->stage == stage)
            self->fields[i] = cb_number_field_new(
                self, CB_BUILT("fields"),
                (CbNumberFieldSpec){_(setting->label), _(setting->help), setting->unit,
                                    setting->min, setting->max, TRUE, on_entered, setting->offset});
    }
    gtk_box_append(box, CB_BUILT("stage"));
}

static void build(gpointer data, GtkBuilder *builder)
{
    Points *self = data;
    self->scan = CB_BUILT("scan");
    self->listed = CB_BUILT("listed");
    self->preset = CB_BUILT("preset");
    self->survey = CB_BUILT("survey");
    for (CbHullStage stage = 0; stage < CB_STAGE_COUNT; stage++)
        add_stage(self, CB_BUILT("stages"), stage);
    cb_companion_row_init(&self->trajectory, self, CB_BUILT("files"), CB_AMEND_TRAJECTORY);
    CB_ON(self->preset, "notify::selected", on_preset, self);
}

static void show_settings(Points *self, const CbSite *site)
{
    CbHullSettings given = site->settings, derived = site->hull ? site->hull->settings : given;
    gtk_drop_down_set_selected(self->preset, given.plain ? PUBLISHED : DERIVED);
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++) {
        const CbHullSetting *setting = &cb_hull_setting_table[i];
        double value = *cb_hull_setting(&derived, setting);
        g_autofree char *hint = value ? g_strdup_printf("%.3g", value) : g_strdup(_("auto"));
        cb_number_field_show(self->fields[i], *cb_hull_setting(&given, setting), hint);
        cb_number_field_set_sensitive(
            self->fields[i], !given.plain || setting->offset != offsetof(CbHullSettings, contrast));
    }
}

static void show_counts(Points *self, const CbHull *hull)
{
    for (CbHullStage stage = 0; stage < CB_STAGE_COUNT; stage++) {
        g_autofree char *count = hull ? cb_count_text(hull->reached[stage]) : g_strdup("");
        cb_label_update(self->counts[stage], count);
    }
    g_autofree char *survey =
        hull ? g_strdup_printf(
                   _("Grey values follow from the scan’s spacing of %.1f cm and noise of "
                     "%.1f cm. Type over one to change it."),
                   100 * hull->survey.spacing, 100 * hull->survey.noise)
             : g_strdup(_("An empty setting follows from the scan’s spacing and noise."));
    cb_label_update(self->survey, survey);
}

static void update(gpointer data, CbRoadChanges changes)
{
    Points *self = data;
    CbRoadSession *road = self->part.road;
    const CbSite *site = road->corridor->site;
    if (changes & CB_ROAD_LOOK)
        gtk_check_button_set_active(self->stages[road->chart.look.stage], TRUE);
    if (!(changes & CB_ROAD_WORK))
        return;
    gtk_widget_set_visible(self->scan, site->cloud != NULL);
    gtk_widget_set_visible(self->listed, !site->cloud && site->points->len);
    cb_companion_row_update(&self->trajectory);
    show_counts(self, site->hull);
    /* What the user has typed may be still on its way. */
    if (!cb_road_is_busy(road))
        show_settings(self, site);
}

const CbRoadPartKind cb_points_part = {sizeof(Points), CB_UI("highway-points"), build, update};
