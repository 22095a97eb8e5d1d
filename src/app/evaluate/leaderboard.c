#include "app/evaluate/leaderboard.h"

#include "app/evaluate/cases.h"
#include "app/evaluate/exportable.h"
#include "app/evaluate/standings.h"
#include "app/table.h"
#include "render/sheet.h"

enum { RANK, RUN, PATCHES, MEAN, INTERVAL, BAR, FIRST_HEADLINE };

struct _CbLeaderboard {
    CbPanel parent;
    CbTable *table;
    GArray *entrants;
    /* The span of all the intervals. */
    double low, high;
    /* Set while a ranking is being made. */
    GCancellable *cancellable;
    gboolean outdated;
};

G_DEFINE_FINAL_TYPE(CbLeaderboard, cb_leaderboard, CB_TYPE_PANEL)

static const CbStanding *standing_at(CbLeaderboard *self, guint row)
{
    return &g_array_index(self->entrants, CbEntrant, row).standing;
}

static double value_of(gpointer self, guint row, int column)
{
    const CbStanding *standing = standing_at(self, row);
    if (column >= FIRST_HEADLINE)
        return g_array_index(CB_LEADERBOARD(self)->entrants, CbEntrant, row)
            .headlines[column - FIRST_HEADLINE];
    const double values[] = {row,
                             standing->run,
                             standing->shared,
                             standing->estimate.mean,
                             standing->estimate.low,
                             standing->estimate.high};
    return values[column];
}

static char *rank_text(gpointer owner, guint row)
{
    CbLeaderboard *self = owner;
    const CbStanding *standing = standing_at(self, row);
    if (!standing->shared)
        return g_strdup("–");
    if (standing_at(self, self->entrants->len - 1)->group == 0)
        return g_strdup_printf("%u", standing->rank + 1);
    return g_strdup_printf("%c%u", 'A' + standing->group % 26, standing->rank + 1);
}

static char *run_text(gpointer self, guint row)
{
    return g_strdup(cb_run_name(cb_panel_session(self)->runs->pdata[standing_at(self, row)->run]));
}

static char *patches_text(gpointer self, guint row)
{
    const CbStanding *standing = standing_at(self, row);
    return standing->shared == standing->covered
               ? g_strdup_printf("%u", standing->shared)
               : g_strdup_printf(_("%u of %u"), standing->shared, standing->covered);
}

static char *interval_text(gpointer self, guint row)
{
    CbEstimate estimate = standing_at(self, row)->estimate;
    return estimate.count > 1 ? g_strdup_printf("%.3f – %.3f", estimate.low, estimate.high)
                              : g_strdup("–");
}

static void paint_interval(gpointer owner, guint row, GtkSnapshot *snapshot, graphene_rect_t area)
{
    enum { MARGIN = 10 };
    static const GdkRGBA colours[] = {{0.21F, 0.52F, 0.89F, 1}, {0.90F, 0.38F, 0, 1}};
    CbLeaderboard *self = owner;
    const CbStanding *standing = standing_at(self, row);
    CbEstimate estimate = standing->estimate;
    if (!estimate.count)
        return;
    double scale = (area.size.width - 2 * MARGIN) / MAX(self->high - self->low, 1e-9);
    float left = area.origin.x + MARGIN, middle = roundf(area.size.height / 2);
    const GdkRGBA *colour = &colours[standing->group % 2];
    gtk_snapshot_append_color(
        snapshot, colour,
        &GRAPHENE_RECT_INIT(left + round((estimate.low - self->low) * scale), middle - 1,
                            round((estimate.high - estimate.low) * scale), 2));
    gtk_snapshot_append_color(
        snapshot, colour,
        &GRAPHENE_RECT_INIT(left + round((estimate.mean - self->low) * scale) - 2, middle - 5, 4,
                            10));
}

static void on_chosen(gpointer self, guint row)
{
    cb_session_set_scored_run(cb_panel_session(self), standing_at(self, row)->run);
}

static void show(CbLeaderboard *self)
{
    int selected = -1;
    self->low = INFINITY;
    self->high = -INFINITY;
    for (guint row = 0; row < self->entrants->len; row++) {
        const CbStanding *standing = standing_at(self, row);
        self->low = fmin(self->low, standing->estimate.low);
        self->high = fmax(self->high, standing->estimate.high);
        selected = standing->run == cb_panel_session(self)->scored_run ? (int)row : selected;
    }
    cb_table_update(self->table, self->entrants->len, selected);
}

static void rank(CbLeaderboard *self);

static void on_ranked(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    GArray *entrants = cb_standings_finish(result);
    if (!entrants)
        return;
    CbLeaderboard *self = data;
    g_clear_object(&self->cancellable);
    g_array_unref(self->entrants);
    self->entrants = entrants;
    show(self);
    if (self->outdated)
        rank(self);
}

static void rank(CbLeaderboard *self)
{
    self->outdated = self->cancellable != NULL;
    if (self->cancellable)
        return;
    self->cancellable = g_cancellable_new();
    cb_standings_async(cb_panel_session(self)->study, self->cancellable, on_ranked, self);
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbLeaderboard *self = CB_LEADERBOARD(panel);
    if (!(changes & CB_CHANGED_STUDY))
        return;
    cb_table_rename_column(self->table, MEAN,
                           cb_metric_label(session->study->metric, &session->options));
    for (int i = 0; i < CB_HEADLINE_COUNT; i++) {
        cb_table_rename_column(self->table, FIRST_HEADLINE + i,
                               cb_metric_label(CB_HEADLINES[i], &session->options));
        cb_table_show_column(self->table, FIRST_HEADLINE + i,
                             CB_HEADLINES[i] != session->study->metric);
    }
    show(self);
    rank(self);
}

static gboolean export(gpointer widget, const char *path, GError **error)
{
    CbLeaderboard *self = widget;
    CbSession *session = cb_panel_session(self);
    guint count = self->entrants->len;
    g_auto(GStrv) names = g_new0(char *, count + 1);
    g_autofree CbEstimate *estimates = g_new(CbEstimate, count);
    for (guint row = 0; row < count; row++) {
        g_autofree char *place = rank_text(self, row);
        g_autofree char *name = run_text(self, row);
        estimates[row] = standing_at(self, row)->estimate;
        names[row] = g_strdup_printf("%s  %s (n = %u)", place, name, estimates[row].count);
    }
    g_autofree char *metric = cb_metric_label(session->study->metric, &session->options);
    g_autofree char *label =
        g_strdup_printf(count && standing_at(self, count - 1)->group > 0
                            ? _("%s: mean and 95%% bootstrap interval. Compare only within a "
                                "letter: groups cover different patches.")
                            : _("%s: mean and 95%% bootstrap interval"),
                        metric);
    g_autofree char *caption = cb_study_caption(session, FALSE);
    CbPlot plot = {CB_PLOT_INTERVALS, count, .x_label = label, .names = (const char *const *)names,
                   .estimates = estimates};
    return cb_sheet_write_plots(&plot, 1, caption, path, error);
}

static void dispose(GObject *object)
{
    CbLeaderboard *self = CB_LEADERBOARD(object);
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    G_OBJECT_CLASS(cb_leaderboard_parent_class)->dispose(object);
    g_clear_pointer(&self->entrants, g_array_unref);
}

static void cb_leaderboard_class_init(CbLeaderboardClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    CB_PANEL_CLASS(klass)->update = update;
}

static void cb_leaderboard_init(CbLeaderboard *self)
{
    static const CbColumn columns[] = {
        {N_("Rank"),
         N_("Runs with no patches in common are ranked in separate groups, A, B and so on"),
         .width = 4, .text = rank_text},
        {N_("Run"), .width = 20, .text = run_text},
        {N_("Patches"), N_("The patches that its whole group shares, of those that it covers"),
         .width = 11, .text = patches_text},
        {NULL, N_("The mean over the shared patches"), 3, 9},
        /* xgettext:no-c-format */
        {N_("95% interval"), N_("By resampling the patches"), .width = 13, .text = interval_text},
        {NULL, .width = 18, .paint = paint_interval},
        {.decimals = 3},
        {.decimals = 3},
        {.decimals = 3},
        {.decimals = 3},
    };
    static const CbTableKind kind = {
        N_("Leaderboard"),
        N_("No runs yet. Add predictions with Ctrl+P, or drop their folder here."),
        columns,
        G_N_ELEMENTS(columns),
        value_of,
        on_chosen};
    self->entrants = g_array_new(FALSE, FALSE, sizeof(CbEntrant));
    self->table = g_object_new(CB_TYPE_TABLE, NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->table));
    cb_table_bind(self->table, &kind, self);
    cb_widget_set_exporter(self, export);
}
