#include "app/highway/part.h"

#include "app/highway/live-search.h"
#include "app/table.h"

/* A row for each fitter, and then one for the truth if it is known. */
typedef struct {
    CbRoadPart part;
    CbTable *table;
} Comparison;

enum {
    FITTER,
    CURVES,
    ELEMENTS,
    LENGTH,
    EXPLAINED,
    RMS,
    SIMILARITY,
    SECONDS,
    RATE,
    TRUE_COVERAGE,
    TRUE_RMS,
    TRUE_ARCS,
    STRAY,
    COLUMNS
};

static double accuracy_value(const CbGauging *gauging, int column)
{
    CbAccuracy accuracy = gauging->accuracy;
    double values[] = {100 * accuracy.coverage, 100 * accuracy.rms,
                       accuracy.arcs ? 100.0 * accuracy.arcs_found / accuracy.arcs : NAN,
                       accuracy.stray_length};
    return gauging->has_accuracy ? values[column - TRUE_COVERAGE] : NAN;
}

static double value(gpointer owner, guint row, int column)
{
    const CbRoadSession *road = ((Comparison *)owner)->part.road;
    const CbCorridor *corridor = road->corridor;
    const CbLiveSearch *live = road->search && road->search->fitter == row ? road->search : NULL;
    gboolean is_truth = row == CB_FITTER_COUNT;
    const CbGauging *gauging = is_truth ? corridor->truth : corridor->gaugings[row];
    gauging = live ? live->gauging : gauging;
    if (column == FITTER || !gauging)
        return column == FITTER ? row : NAN;
    CbAttempt attempt = is_truth ? (CbAttempt){0} : corridor->dossier->attempts[row];
    if (live)
        attempt = (CbAttempt){NULL, live->seconds, live->snapshot->progress.iterations};
    double values[] = {[CURVES] = gauging->fit->count,
                       [ELEMENTS] = gauging->element_count,
                       [LENGTH] = gauging->length,
                       [EXPLAINED] = 100 * gauging->explained,
                       [RMS] = 100 * gauging->rms,
                       [SIMILARITY] = gauging->similarity,
                       [SECONDS] = attempt.seconds ?: NAN,
                       [RATE] = attempt.iterations ? attempt.iterations / (attempt.seconds ?: NAN)
                                                   : NAN};
    return column < TRUE_COVERAGE ? values[column] : accuracy_value(gauging, column);
}

static char *fitter_text(G_GNUC_UNUSED gpointer owner, guint row)
{
    return g_strdup(row == CB_FITTER_COUNT ? _("Truth") : cb_fitter_title(row));
}

static void on_chosen(gpointer owner, guint row)
{
    if (row < CB_FITTER_COUNT)
        cb_road_show_fitter(((Comparison *)owner)->part.road, row);
}

static const CbColumn columns[COLUMNS] = {
    {N_("Fitter"), NULL, 0, 7, fitter_text},
    {N_("Curves")},
    {N_("Elements")},
    {N_("Length m"), N_("Of all its curves together")},
    {N_("Points %"), N_("The share of the hull points that lie on its curves"), 1},
    {N_("RMS cm"), N_("Of the distances from those points to their markings"), 2},
    {N_("Search score"),
     N_("What the searches aim at, and no measure of accuracy: length over the square of the mean "
        "distance to the points. A short curve on dense points can outscore the truth.")},
    {N_("Seconds"), N_("Spent fitting"), 2},
    {N_("Iterations/s")},
    {N_("Truth found %"), N_("The share of the true centre lines with a curve within 15 cm"), 1},
    {N_("Error cm"), N_("The RMS distance from those centre lines"), 2},
    {N_("Arcs %"), N_("The share of true arcs that come back as arcs, with the radius within 1%")},
    {N_("Stray m"), N_("The length of curve that is over 50 cm from every true one")},
};

static const CbTableKind table_kind = {
    N_("Fitters"), N_("There is nothing to compare"), columns, COLUMNS, value, on_chosen};

static void build(gpointer data, GtkBuilder *builder)
{
    Comparison *self = data;
    self->table = CB_BUILT("table");
    cb_table_bind(self->table, &table_kind, self);
}

static void update(gpointer data, CbRoadChanges changes)
{
    Comparison *self = data;
    CbRoadSession *road = self->part.road;
    if (!(changes & (CB_ROAD_WORK | CB_ROAD_CURVES)))
        return;
    gboolean has_truth = road->corridor->truth != NULL;
    for (int column = TRUE_COVERAGE; column < COLUMNS; column++)
        cb_table_show_column(self->table, column, has_truth);
    cb_table_update(self->table, CB_FITTER_COUNT + has_truth, road->chart.fitter);
}

const CbRoadPartKind cb_comparison_part = {sizeof(Comparison), CB_UI("highway-table"), build,
                                           update};
