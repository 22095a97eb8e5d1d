#include "app/highway/part.h"

#include "app/table.h"

typedef struct {
    CbRoadPart part;
    CbTable *table;
} Elements;

enum {
    NUMBER,
    KIND,
    STATION,
    PARAMETERS,
    RADIUS = PARAMETERS + CB_ELEMENT_PARAMETERS,
    RMS,
    COVERAGE,
    NOTES,
    COLUMNS
};

static const CbChart *chart_of(const Elements *self)
{
    return &self->part.road->chart;
}

static CbFlags flags_of(const Elements *self, guint row)
{
    return cb_element_flags(&cb_chart_chain(chart_of(self))->elements[row],
                            chart_of(self)->corridor->dossier->limits);
}

static double value(gpointer owner, guint row, int column)
{
    /* To units in which a road's figures have a few digits on each side of the point. */
    static const double scales[CB_ELEMENT_PARAMETERS] = {1, 1, 1, 1, 1, 100, 1e3, 1e3, 1e6};
    const CbChart *chart = chart_of(owner);
    const CbCurve *curve = &chart->gauging->fit->curves[chart->curve];
    const CbElement *element = &curve->chain->elements[row];
    switch (column) {
    case NUMBER:
        return row + 1;
    case KIND:
        return cb_element_kind(element);
    case STATION:
        return curve->chain->stations[row];
    case RADIUS:
        return isinf(cb_element_radius(element)) ? NAN : cb_element_radius(element);
    case RMS:
        return 100 * curve->supports[row].rms;
    case COVERAGE:
        return 100 * curve->supports[row].coverage;
    case NOTES:
        return flags_of(owner, row);
    default:
        return scales[column - PARAMETERS] * cb_element_get(element, column - PARAMETERS);
    }
}

static char *kind_text(gpointer owner, guint row)
{
    return g_strdup(cb_element_kind_title((CbElementKind)value(owner, row, KIND)));
}

static void paint_kind(gpointer owner, guint row, GtkSnapshot *snapshot, graphene_rect_t area)
{
    guint32 rgb = cb_element_colour((CbElementKind)value(owner, row, KIND), cb_is_dark());
    GdkRGBA colour = {(rgb >> 16) / 255.0F, (rgb >> 8 & 0xFF) / 255.0F, (rgb & 0xFF) / 255.0F, 1};
    gtk_snapshot_append_color(snapshot, &colour,
                              &GRAPHENE_RECT_INIT(area.origin.x - 7, 4, 3, area.size.height - 8));
}

static char *notes_text(gpointer owner, guint row)
{
    const CbChart *chart = chart_of(owner);
    const CbChain *chain = cb_chart_chain(chart);
    CbFlags flags = flags_of(owner, row), others = flags & (flags - 1);
    gboolean locked = chart->fitter == CB_FITTER_DIRECT &&
                      cb_dossier_find_lock(chart->corridor->dossier, chain,
                                           chain->stations[row] + chain->elements[row].h / 2);
    /* There is room for one remark. The Limits tab lists them all. */
    g_autofree char *remark = locked ? g_strdup(_("locked")) : cb_flags_describe(flags ^ others);
    int more = __builtin_popcount(locked ? flags : others);
    return more ? g_strdup_printf("⚠ %s +%d", remark, more)
                : g_strconcat(flags ? "⚠ " : "", remark, NULL);
}

static void on_chosen(gpointer owner, guint row)
{
    Elements *self = owner;
    cb_road_select(self->part.road, chart_of(self)->curve, (int)row);
    cb_road_reveal(self->part.road);
}

static const CbColumn columns[COLUMNS] = {
    {N_("No."), NULL, 0, 3},
    {N_("Type"), NULL, 0, 6, kind_text, paint_kind},
    {N_("Station"), N_("Where the element starts on its curve, in metres"), 1, 6},
    {N_("h"), N_("Length in plan, in metres"), 2, 6},
    {N_("x₀"), N_("Easting of the start, in metres"), 2, 10},
    {N_("y₀"), N_("Northing of the start, in metres"), 2, 10},
    {N_("z₀"), N_("Height of the start, in metres"), 2, 6},
    {N_("μ₀ rad"), N_("Heading at the start, counter-clockwise from east"), 4, 7},
    {N_("ξ₀ %"), N_("Grade at the start"), 2, 5},
    {N_("η /km"), N_("Vertical curvature, which is negative on a crest"), 3, 6},
    {N_("κ₀ /km"), N_("Curvature at the start, which is positive to the left"), 3, 7},
    {N_("ψ /km²"), N_("Rate of change of curvature"), 2, 7},
    {N_("Radius"), N_("The tightest radius on the element, in metres"), 1, 6},
    {N_("RMS cm"), N_("Of the distances from its points to the marking"), 1, 6},
    {N_("Cover %"), N_("The share of its length that has points along it"), 0, 6},
    {N_("Notes"), N_("Limits that it breaks, and whether its radius is locked"), 0, 11, notes_text},
};

static const CbTableKind table_kind = {
    N_("Elements"), N_("The elements of a curve are listed here"), columns, COLUMNS, value,
    on_chosen};

static void build(gpointer data, GtkBuilder *builder)
{
    Elements *self = data;
    self->table = CB_BUILT("table");
    cb_table_bind(self->table, &table_kind, self);
}

static void update(gpointer data, CbRoadChanges changes)
{
    Elements *self = data;
    const CbChain *chain = cb_chart_chain(chart_of(self));
    if (changes & (CB_ROAD_WORK | CB_ROAD_CURVES | CB_ROAD_SELECTION))
        cb_table_update(self->table, chain ? chain->count : 0, chart_of(self)->element);
}

const CbRoadPartKind cb_elements_part = {sizeof(Elements), CB_UI("highway-table"), build, update};
