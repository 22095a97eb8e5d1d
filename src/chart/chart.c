#include "chart/chart.h"

CbChart cb_chart_new(const CbCorridor *corridor, CbFitter fitter)
{
    const CbGauging *gauging = corridor->gaugings[fitter];
    CbChart chart = {corridor,
                     fitter,
                     gauging,
                     .look = CB_CHART_LOOK_DEFAULT,
                     .curve = gauging ? cb_fit_longest(gauging->fit) : -1,
                     .element = -1,
                     .cursor = NAN};
    chart.stations = (CbRange){0, chart.curve < 0 ? 1 : cb_chart_chain(&chart)->length};
    return chart;
}

const CbChain *cb_chart_chain(const CbChart *chart)
{
    return chart->gauging && chart->curve >= 0 ? chart->gauging->fit->curves[chart->curve].chain
                                               : NULL;
}

int cb_fit_longest(const CbFit *fit)
{
    int longest = -1;
    for (guint i = 0; i < fit->count; i++)
        if (longest < 0 || fit->curves[i].chain->length > fit->curves[longest].chain->length)
            longest = (int)i;
    return longest;
}

double cb_residual_reach(double rms)
{
    static const double reaches[] = {0.02, 0.05, 0.1, 0.2, 0.5};
    guint index = 0;
    while (index + 1 < G_N_ELEMENTS(reaches) && reaches[index] < 2.25 * rms)
        index++;
    return reaches[index];
}

double cb_chart_residual_reach(const CbChart *chart)
{
    return cb_residual_reach(chart->gauging ? chart->gauging->rms : 0);
}

gboolean cb_chart_marks_outliers(const CbChart *chart)
{
    return chart->look.outliers && !chart->search && chart->gauging &&
           chart->gauging->fit->point_count;
}

gboolean cb_chart_shows_curves(const CbChart *chart)
{
    return chart->look.curves && chart->look.stage == CB_STAGE_HULL;
}

const CbFit *cb_chart_truth(const CbChart *chart)
{
    return chart->look.truth && chart->corridor->truth ? chart->corridor->truth->fit : NULL;
}

const char *cb_element_kind_title(CbElementKind kind)
{
    static const char *const titles[] = {NC_("element", "Line"), NC_("element", "Arc"),
                                         NC_("element", "Spiral")};
    return g_dpgettext2(NULL, "element", titles[kind]);
}

const char *cb_stage_title(CbHullStage stage)
{
    static const char *const titles[] = {N_("Scan"), N_("Road surface"), N_("Paint"),
                                         N_("Clusters"), N_("Hull")};
    return _(titles[stage]);
}

char *cb_element_caption(const CbElement *element)
{
    double radius = cb_element_radius(element);
    switch (cb_element_kind(element)) {
    case CB_ELEMENT_ARC:
        return g_strdup_printf(_("R %.*f m"), radius < 100, radius);
    case CB_ELEMENT_SPIRAL:
        return g_strdup_printf(_("A %.0f m"), 1 / sqrt(fabs(element->psi)));
    default:
        return g_strdup(cb_element_kind_title(CB_ELEMENT_LINE));
    }
}

char *cb_flags_describe(CbFlags flags)
{
    static const char *const words[] = {N_("too tight"), N_("too wide"), N_("too flat"),
                                        N_("too steep")};
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        if (flags & 1 << i)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", _(words[i]));
    return g_string_free(text, FALSE);
}

guint32 cb_element_colour(CbElementKind kind, gboolean dark)
{
    static const guint32 colours[][3] = {{0x1A9457, 0xE06C00, 0x9B3FD1},
                                         {0x57E389, 0xFFA23A, 0xD08BFF}};
    return colours[dark != FALSE][kind];
}
