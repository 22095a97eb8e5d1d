#include "app/highway/part.h"

#include "base/number.h"

/* What is under the cursor, or what the pointer can do; and the counts of points. */
typedef struct {
    CbRoadPart part;
    GtkInscription *readout;
    GtkLabel *counts;
} Status;

static char *describe_cursor(const CbChart *chart)
{
    CbPose pose = cb_chain_pose(cb_chart_chain(chart), chart->cursor);
    g_autofree char *bend =
        pose.curvature == 0
            ? g_strdup(_("straight"))
            : g_strdup_printf(pose.curvature > 0 ? _("R %.1f m left") : _("R %.1f m right"),
                              1 / fabs(pose.curvature));
    return g_strdup_printf(
        _("Curve %d, station %.1f m:  x %.2f,  y %.2f,  z %.2f,  %s,  grade %+.2f%%"),
        chart->curve + 1, chart->cursor, pose.at.x, pose.at.y, pose.at.z, bend,
        cb_unsigned_zero(100 * pose.grade, 2));
}

static const char *advice_for(CbRoadSession *road)
{
    if (road->tool != CB_ROAD_SELECT)
        return road->tool == CB_ROAD_EXCLUDE
                   ? _("Drag a loop around the points to leave out. Right-drag pans.")
                   : _("Drag a loop around the points to take back in. Right-drag pans.");
    if (road->layout == CB_LAYOUT_3D)
        return _("Drag to orbit, right-drag to pan, scroll to zoom.");
    return cb_road_can_correct(road)
               ? _("Drag to pan, scroll to zoom. Click an element, or drag a break.")
               : _("Drag to pan, scroll to zoom.");
}

static void add_count(GString *text, const char *format, guint64 count)
{
    g_autofree char *number = cb_count_text(count);
    if (count) {
        g_string_append(text, text->len ? ",  " : "");
        g_string_append_printf(text, format, number);
    }
}

static void show_counts(Status *self, const CbChart *chart)
{
    const CbCorridor *corridor = chart->corridor;
    const CbSite *site = corridor->site;
    g_autoptr(GString) text = g_string_new(NULL);
    add_count(text, _("%s scanned"), site->cloud ? cb_cloud_summary(site->cloud)->count : 0);
    add_count(text, _("1 in %s drawn"), site->scenery.stride > 1 ? site->scenery.stride : 0);
    add_count(text, site->cloud ? _("%s on hulls") : _("%s points"), site->points->len);
    add_count(text, _("%s excluded"), corridor->excluded_count);
    if (chart->gauging && !chart->search && chart->gauging->fit->point_count)
        add_count(text, _("%s outliers"),
                  chart->gauging->fit->outlier_count - corridor->excluded_count);
    cb_label_update(self->counts, text->str);
}

static void build(gpointer data, GtkBuilder *builder)
{
    Status *self = data;
    self->readout = CB_BUILT("readout");
    self->counts = CB_BUILT("counts");
}

static void update(gpointer data, CbRoadChanges changes)
{
    Status *self = data;
    CbRoadSession *road = self->part.road;
    g_autofree char *text =
        isnan(road->chart.cursor) ? g_strdup(advice_for(road)) : describe_cursor(&road->chart);
    cb_inscription_update(self->readout, text);
    if (changes & (CB_ROAD_WORK | CB_ROAD_CURVES))
        show_counts(self, &road->chart);
}

const CbRoadPartKind cb_status_part = {sizeof(Status), CB_UI("highway-status"), build, update};
