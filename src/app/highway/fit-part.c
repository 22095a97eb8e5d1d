#include "app/highway/companion.h"
#include "app/highway/field.h"
#include "app/highway/live-search.h"
#include "chart/rewards.h"

#define LONGEST_SEARCH 86400

/* The choice of fitter, and the controls and the reward curve of a search. */
typedef struct {
    CbRoadPart part;
    GtkLabel *about;
    GtkInscription *lines[3];
    GtkWidget *direct, *search, *rewards;
    GtkButton *run;
    GtkDropDown *pace;
    CbNumberField *seed, *seconds;
    CbCompanionRow truth;
} Fit;

static const GArray *rewards_of(CbRoadSession *road)
{
    if (road->chart.search)
        return road->chart.search->history;
    return road->corridor->dossier->attempts[road->chart.fitter].rewards;
}

static void draw_rewards(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height,
                         gpointer data)
{
    CbRoadSession *road = ((CbRoadPart *)data)->road;
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(CbRewardSample));
    if (road->corridor)
        cb_rewards_draw(rewards_of(road) ?: none, cr, (CbSize){height, width}, cb_is_dark());
}

static void on_entered(gpointer part, gsize offset, double value)
{
    G_STRUCT_MEMBER(double, ((CbRoadPart *)part)->road, offset) = round(value);
    cb_road_changed(((CbRoadPart *)part)->road, CB_ROAD_SEARCH);
}

static void on_pace(Fit *self)
{
    if (cb_road_part_listens(self))
        self->part.road->pace = gtk_drop_down_get_selected(self->pace);
}

static void build(gpointer data, GtkBuilder *builder)
{
    Fit *self = data;
    *self = (Fit){self->part,
                  CB_BUILT("about"),
                  {CB_BUILT("first"), CB_BUILT("second"), CB_BUILT("third")},
                  CB_BUILT("direct"),
                  CB_BUILT("search"),
                  CB_BUILT("rewards"),
                  CB_BUILT("run"),
                  CB_BUILT("pace")};
    self->seed = cb_number_field_new(
        self, CB_BUILT("fields"),
        (CbNumberFieldSpec){_("Seed"), _("The same seed gives the same search"), "", 0, G_MAXUINT32,
                            FALSE, on_entered, offsetof(CbRoadSession, seed)});
    self->seconds =
        cb_number_field_new(self, CB_BUILT("fields"),
                            (CbNumberFieldSpec){_("Time limit"), _("Of searching, without pauses"),
                                                _("s"), 1, LONGEST_SEARCH, FALSE, on_entered,
                                                offsetof(CbRoadSession, search_seconds)});
    cb_companion_row_init(&self->truth, self, CB_BUILT("files"), CB_AMEND_TRUTH);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->rewards), draw_rewards, self, NULL);
    CB_ON(self->pace, "notify::selected", on_pace, self);
}

static char *describe_effort(CbRoadSession *road)
{
    const CbChart *chart = &road->chart;
    CbAttempt attempt = road->corridor->dossier->attempts[chart->fitter];
    if (chart->search) {
        attempt.iterations = chart->search->progress.iterations;
        attempt.seconds = road->search->seconds;
    } else if (!chart->gauging) {
        return g_strdup(chart->fitter == CB_FITTER_DIRECT ? _("No curves") : _("Not run yet"));
    }
    g_autofree char *iterations = cb_count_text(attempt.iterations);
    return attempt.iterations
               ? g_strdup_printf(_("%s iterations in %.1f s"), iterations, attempt.seconds)
               : g_strdup_printf(_("Fitted in %.2f s"), attempt.seconds);
}

static char *describe_curves(const CbChart *chart)
{
    const CbGauging *gauging = chart->gauging;
    if (!gauging)
        return g_strdup("");
    double explained = isnan(gauging->explained) && chart->search
                           ? chart->search->progress.explained
                           : gauging->explained;
    guint count = gauging->fit->count;
    if (isnan(explained))
        return g_strdup_printf(g_dngettext(NULL, "%u curve", "%u curves", count), count);
    return g_strdup_printf(g_dngettext(NULL, "%u curve through %.0f%% of the points",
                                       "%u curves through %.0f%% of the points", count),
                           count, 100 * explained);
}

static char *describe_accuracy(const CbGauging *gauging)
{
    if (gauging && gauging->has_accuracy && gauging->accuracy.coverage > 0)
        return g_strdup_printf(_("%.1f%% of the truth, to %.1f cm RMS"),
                               100 * gauging->accuracy.coverage, 100 * gauging->accuracy.rms);
    return gauging && !isnan(gauging->rms) ? g_strdup_printf(_("RMS %.1f cm"), 100 * gauging->rms)
                                           : g_strdup("");
}

static void show_search(Fit *self, CbRoadSession *road)
{
    const CbLiveSearch *live = road->search;
    const char *label = !live ? C_("verb", "Run") : live->paused ? _("Resume") : _("Pause");
    if (g_strcmp0(label, gtk_button_get_label(self->run)) != 0)
        gtk_button_set_label(self->run, label);
    gtk_drop_down_set_selected(self->pace, road->pace);
    cb_number_field_show(self->seed, road->seed, NULL);
    cb_number_field_show(self->seconds, road->search_seconds, NULL);
    cb_number_field_set_sensitive(self->seed, !live);
    gtk_widget_queue_draw(self->rewards);
}

static void update(gpointer data, CbRoadChanges changes)
{
    static const char *const abouts[] = {
        N_("Links the points into markings, and fits each as one chain of lines, arcs and "
           "spirals."),
        N_("The paper’s method: an actor and a critic learn to propose one element after another."),
        N_("The paper’s baseline: 25 nests take Lévy flights in search of one element at a time.")};
    Fit *self = data;
    CbRoadSession *road = self->part.road;
    if (!(changes & (CB_ROAD_WORK | CB_ROAD_CURVES | CB_ROAD_SEARCH)))
        return;
    cb_label_update(self->about, _(abouts[road->chart.fitter]));
    char *lines[] = {describe_effort(road), describe_curves(&road->chart),
                     describe_accuracy(road->chart.gauging)};
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        cb_inscription_update(self->lines[i], lines[i]);
        g_free(lines[i]);
    }
    gtk_widget_set_visible(self->direct, road->chart.fitter == CB_FITTER_DIRECT);
    gtk_widget_set_visible(self->search, road->chart.fitter != CB_FITTER_DIRECT);
    cb_companion_row_update(&self->truth);
    show_search(self, road);
}

const CbRoadPartKind cb_fit_part = {sizeof(Fit), CB_UI("highway-fit"), build, update};
