#include "app/highway/field.h"
#include "app/highway/road-jobs.h"
#include "app/rows.h"

static const struct {
    const char *label, *help, *unit;
    gsize offset;
    /* The field's number is the limit times this. */
    double scale, min, max;
} limits[] = {
    {N_("Least radius"), N_("For arcs and spirals"), "m", offsetof(CbDesignLimits, min_radius), 1,
     1, 1e6},
    {N_("Greatest radius"), N_("For arcs"), "m", offsetof(CbDesignLimits, max_radius), 1, 1, 1e6},
    {N_("Least grade"), N_("For constant grades, up or down"), "%",
     offsetof(CbDesignLimits, min_grade), 100, 0.01, 100},
    {N_("Greatest grade"), N_("Up or down"), "%", offsetof(CbDesignLimits, max_grade), 100, 0.01,
     100},
};

typedef struct {
    int curve, element;
    CbFlags flags;
} Breach;

/* The user's limits on radii and grades, and the elements of every curve that break them. */
typedef struct {
    CbRoadPart part;
    CbNumberField *fields[G_N_ELEMENTS(limits)];
    CbRows *rows;
    GArray *breaches;
} Limits;

static void on_entered(gpointer part, gsize index, double value)
{
    cb_road_amend(((CbRoadPart *)part)->road, &(CbAmendment){CB_AMEND_LIMIT, limits[index].offset,
                                                             value / limits[index].scale});
}

static char *paint_breach(gpointer owner, guint position, GtkWidget *row, GtkSnapshot *snapshot)
{
    Limits *self = owner;
    Breach breach = g_array_index(self->breaches, Breach, position);
    const CbChain *chain = self->part.road->chart.gauging->fit->curves[breach.curve].chain;
    const CbElement *element = &chain->elements[breach.element];
    g_autofree char *title =
        g_strdup_printf(_("Curve %d at %.0f m"), breach.curve + 1, chain->stations[breach.element]);
    g_autofree char *words = cb_flags_describe(breach.flags);
    g_autofree char *detail =
        breach.flags & (CB_FLAG_TOO_TIGHT | CB_FLAG_TOO_WIDE)
            ? g_strdup_printf(_("R %.1f m, %s"), cb_element_radius(element), words)
            : g_strdup_printf(_("%.2f%%, %s"), 100 * cb_element_steepest(element), words);
    return cb_rows_paint_entry(row, snapshot, title, detail);
}

static void on_chosen(gpointer owner, guint position)
{
    Limits *self = owner;
    Breach breach = g_array_index(self->breaches, Breach, position);
    cb_road_select(self->part.road, breach.curve, breach.element);
    cb_road_reveal(self->part.road);
}

static void build(gpointer data, GtkBuilder *builder)
{
    static const CbRowKind row_kind = {1.6, paint_breach, on_chosen};
    Limits *self = data;
    self->rows = CB_BUILT("rows");
    cb_rows_bind(self->rows, _("Outside limits"), _("No element breaks a limit"), &row_kind, self);
    for (guint i = 0; i < G_N_ELEMENTS(limits); i++)
        self->fields[i] = cb_number_field_new(
            self, CB_BUILT("fields"),
            (CbNumberFieldSpec){_(limits[i].label), _(limits[i].help), limits[i].unit,
                                limits[i].min, limits[i].max, TRUE, on_entered, i});
}

static void release(gpointer data)
{
    g_clear_pointer(&((Limits *)data)->breaches, g_array_unref);
}

/* Returns the position of the chosen element among them, or -1. */
static int find_breaches(const CbChart *chart, GArray *breaches)
{
    int chosen = -1;
    for (int curve = 0; chart->gauging && curve < (int)chart->gauging->fit->count; curve++) {
        const CbChain *chain = chart->gauging->fit->curves[curve].chain;
        for (int i = 0; i < (int)chain->count; i++) {
            CbFlags flags = cb_element_flags(&chain->elements[i], chart->corridor->dossier->limits);
            if (flags && curve == chart->curve && i == chart->element)
                chosen = (int)breaches->len;
            /* A row for each limit, with the figure that breaks it. */
            for (; flags; flags &= flags - 1)
                g_array_append_val(breaches, ((Breach){curve, i, flags & -flags}));
        }
    }
    return chosen;
}

static void update(gpointer data, CbRoadChanges changes)
{
    Limits *self = data;
    CbRoadSession *road = self->part.road;
    if (!(changes & (CB_ROAD_WORK | CB_ROAD_CURVES | CB_ROAD_SELECTION)))
        return;
    for (guint i = 0; !cb_road_is_busy(road) && i < G_N_ELEMENTS(limits); i++)
        cb_number_field_show(self->fields[i],
                             limits[i].scale * G_STRUCT_MEMBER(double,
                                                               &road->corridor->dossier->limits,
                                                               limits[i].offset),
                             _("none"));
    release(self);
    self->breaches = g_array_new(FALSE, FALSE, sizeof(Breach));
    int chosen = find_breaches(&road->chart, self->breaches);
    cb_rows_update(self->rows, self->breaches->len, chosen);
}

const CbRoadPartKind cb_limits_part = {sizeof(Limits), CB_UI("highway-limits"), build, update,
                                       release};
