#include "app/highway/field.h"
#include "app/highway/road-jobs.h"
#include "app/table.h"

#define ROW_HEIGHT 21
#define MOST_ROWS 9
#define LEAST_RADIUS 1
#define GREATEST_RADIUS 1e6
#define GREATEST_STATION 1e7

/* The list of curves, and the chosen element with its standard errors and its corrections. */
typedef struct {
    CbRoadPart part;
    CbTable *table;
    GtkLabel *title, *hint, *values[CB_ELEMENT_PARAMETERS], *errors[CB_ELEMENT_PARAMETERS];
    GtkWidget *parameters, *corrections;
    CbNumberField *radius, *start;
} Curves;

enum { NUMBER, LENGTH, WIDTH, RMS, COVERAGE, COLUMNS };

static double value(gpointer owner, guint row, int column)
{
    const CbCurve *curve = &((CbRoadPart *)owner)->road->chart.gauging->fit->curves[row];
    double values[] = {row + 1, curve->chain->length, 100 * (curve->width ?: NAN),
                       100 * curve->support.rms, 100 * curve->support.coverage};
    return values[column];
}

static void on_chosen(gpointer owner, guint row)
{
    cb_road_select(((CbRoadPart *)owner)->road, (int)row, -1);
    cb_road_reveal(((CbRoadPart *)owner)->road);
}

static const CbColumn columns[COLUMNS] = {
    {N_("No."), NULL, 0, 3},
    {N_("Length m"), NULL, 1},
    {N_("Width cm"), N_("Of the marking, in centimetres"), 1},
    {N_("RMS cm"), N_("Of the distances from its points to the marking, in centimetres"), 1, 4},
    {N_("Cover %"), N_("The percentage of its length that has points along it")},
};

static const CbTableKind table_kind = {N_("Curves"), N_("No curves"), columns,
                                       COLUMNS,      value,           on_chosen};

static void on_radius(gpointer part, G_GNUC_UNUSED gsize key, double radius)
{
    CbRoadSession *road = ((CbRoadPart *)part)->road;
    if (cb_road_can_correct(road) && road->chart.element >= 0)
        cb_road_set_lock(road, radius);
}

static void on_start(gpointer part, G_GNUC_UNUSED gsize key, double station)
{
    CbRoadSession *road = ((CbRoadPart *)part)->road;
    if (!road->chart.held.element)
        return;
    cb_road_drag_break(road, station);
    if (road->chart.held.station == station) {
        cb_road_drop_break(road);
        return;
    }
    cb_road_cancel_gesture(road);
    cb_road_changed(road, CB_ROAD_SELECTION);
    cb_road_say(road, _("A break must stay between its neighbours"));
}

static GtkLabel *add_cell(GtkGrid *grid, int column, int row, const char *text, const char *style)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", column == 1 ? 1.0 : 0.0, "hexpand",
                     column == 1 || column == 2, NULL);
    gtk_widget_add_css_class(label, style);
    gtk_grid_attach(grid, label, column, row, 1, 1);
    return GTK_LABEL(label);
}

static void build(gpointer data, GtkBuilder *builder)
{
    static const char *const names[][2] = {{"h", "m"},   {"x₀", "m"},   {"y₀", "m"},
                                           {"z₀", "m"},  {"μ₀", "rad"}, {"ξ₀", ""},
                                           {"η", "1/m"}, {"κ₀", "1/m"}, {"ψ", "1/m²"}};
    Curves *self = data;
    self->table = CB_BUILT("table");
    self->title = CB_BUILT("title");
    self->hint = CB_BUILT("hint");
    self->parameters = CB_BUILT("parameters");
    self->corrections = CB_BUILT("corrections");
    cb_table_bind(self->table, &table_kind, self);
    for (int i = 0; i < CB_ELEMENT_PARAMETERS; i++) {
        add_cell(GTK_GRID(self->parameters), 0, i, names[i][0], "dim-label");
        self->values[i] = add_cell(GTK_GRID(self->parameters), 1, i, "", "numeric");
        self->errors[i] = add_cell(GTK_GRID(self->parameters), 2, i, "", "dim-label");
        add_cell(GTK_GRID(self->parameters), 3, i, names[i][1], "dim-label");
    }
    self->radius = cb_number_field_new(
        self, CB_BUILT("fields"),
        (CbNumberFieldSpec){_("Locked radius"),
                            _("Type a radius to hold this element to it, or clear it to let go"),
                            _("m"), LEAST_RADIUS, GREATEST_RADIUS, TRUE, on_radius});
    self->start = cb_number_field_new(
        self, CB_BUILT("fields"),
        (CbNumberFieldSpec){_("Starts at station"), _("Type a station to move the break there"),
                            _("m"), 0, GREATEST_STATION, FALSE, on_start});
}

static void show_parameters(Curves *self, const CbElement *element, const CbElement *errors)
{
    static const char *const formats[] = {"%.3f", "%.3f", "%.3f", "%.3f", "%.6f",
                                          "%.6f", "%.4e", "%.4e", "%.4e"};
    for (guint i = 0; i < CB_ELEMENT_PARAMETERS; i++) {
        double number = cb_element_get(element, i), error = cb_element_get(errors, i);
        g_autofree char *text = number ? g_strdup_printf(formats[i], number) : g_strdup("0");
        g_autofree char *margin = error > 0 ? g_strdup_printf("± %.2g", error) : g_strdup("");
        cb_label_update(self->values[i], text);
        cb_label_update(self->errors[i], margin);
    }
}

static void show_corrections(Curves *self, const CbElement *element)
{
    CbRoadSession *road = self->part.road;
    const CbConstraint *lock = cb_road_lock(road);
    g_autofree char *radius = cb_element_kind(element) == CB_ELEMENT_ARC
                                  ? g_strdup_printf("%.1f", cb_element_radius(element))
                                  : g_strdup(_("none"));
    cb_number_field_show(self->radius, lock ? lock->radius : 0, radius);
    cb_number_field_show(
        self->start, round(100 * cb_chart_chain(&road->chart)->stations[road->chart.element]) / 100,
        NULL);
    cb_number_field_set_sensitive(self->start, road->chart.held.element != 0);
}

static void update(gpointer data, CbRoadChanges changes)
{
    Curves *self = data;
    CbRoadSession *road = self->part.road;
    const CbChart *chart = &road->chart;
    if (!(changes & (CB_ROAD_WORK | CB_ROAD_CURVES | CB_ROAD_SELECTION)))
        return;
    guint count = chart->gauging ? chart->gauging->fit->count : 0;
    cb_table_update(self->table, count, chart->curve);
    gtk_widget_set_size_request(GTK_WIDGET(self->table), -1,
                                ROW_HEIGHT * (2 + CLAMP((int)count, 1, MOST_ROWS)));
    gboolean chosen = chart->element >= 0, correctable = cb_road_can_correct(road);
    gtk_widget_set_visible(GTK_WIDGET(self->title), chosen);
    gtk_widget_set_visible(self->parameters, chosen);
    gtk_widget_set_visible(self->corrections, chosen && correctable);
    gtk_widget_set_visible(GTK_WIDGET(self->hint), chart->curve >= 0 && !(chosen && correctable));
    cb_label_update(self->hint,
                    chosen
                        ? _("Only the direct fitter’s curves, with their scan, can be corrected.")
                        : _("Click an element on the map, in a diagram or in the table, to see its "
                            "standard errors and to correct it."));
    if (!chosen)
        return;
    const CbCurve *curve = &chart->gauging->fit->curves[chart->curve];
    const CbElement *element = &curve->chain->elements[chart->element];
    g_autofree char *title =
        g_strdup_printf(_("Element %d of Curve %d: %s"), chart->element + 1, chart->curve + 1,
                        cb_element_kind_title(cb_element_kind(element)));
    cb_label_update(self->title, title);
    show_parameters(self, element, &curve->errors[chart->element]);
    if (correctable)
        show_corrections(self, element);
}

const CbRoadPartKind cb_curves_part = {sizeof(Curves), CB_UI("highway-curves"), build, update};
