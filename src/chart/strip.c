#include "chart/strip.h"

#include "base/number.h"
#include "chart/sighting.h"

#define PER_KM 1000
#define RANGE_SAMPLES 64
#define SEGMENT 6.0
/* Another fitter's curve this near, in metres, is on the same marking. */
#define SAME_MARKING 0.5
#define LEAST_RISE 0.2
#define LEAST_CURVATURE 0.5

double cb_strip_value(CbPose pose, CbStripKind kind)
{
    return kind == CB_STRIP_PROFILE     ? pose.at.z
           : kind == CB_STRIP_CURVATURE ? PER_KM * pose.curvature
                                        : 0;
}

static double sample_station(CbRange stations, guint sample)
{
    return stations.low + (stations.high - stations.low) * sample / (CB_STRIP_SAMPLES - 1);
}

static void trace_fit(const CbChart *chart, const CbFit *fit, CbStripTrace *trace)
{
    const CbChain *chain = cb_chart_chain(chart);
    int curve = CB_NO_CURVE;
    CbProjection seen = {0};
    for (guint i = 0; i < CB_STRIP_SAMPLES; i++) {
        double station = sample_station(chart->stations, i);
        CbPose own = cb_chain_pose(chain, station);
        if (curve != CB_NO_CURVE)
            seen = cb_chain_project_near(fit->curves[curve].chain, own.at, seen.station);
        if (curve == CB_NO_CURVE || seen.distance > SAME_MARKING || seen.beyond != 0)
            curve = cb_fit_nearest(fit, own.at, &seen);
        for (CbStripKind kind = 0; kind < CB_STRIP_COUNT; kind++)
            trace->values[kind][i] = NAN;
        if (curve == CB_NO_CURVE || seen.distance > SAME_MARKING)
            continue;
        CbPose other = cb_chain_pose(fit->curves[curve].chain, seen.station);
        /* It may run the other way. */
        double sign = cos(other.heading - own.heading) < 0 ? -1 : 1;
        trace->values[CB_STRIP_PROFILE][i] = other.at.z;
        trace->values[CB_STRIP_CURVATURE][i] = sign * cb_strip_value(other, CB_STRIP_CURVATURE);
        trace->values[CB_STRIP_RESIDUAL][i] = -100 * sign * seen.offset;
    }
}

guint cb_strip_traces_find(const CbChart *chart, gboolean dark,
                           CbStripTrace traces[CB_FITTER_COUNT])
{
    static const guint32 colours[][CB_FITTER_COUNT] = {{0x24262B, 0x9A7B00, 0xC2185B},
                                                       {0xF2F2F2, 0xFFE600, 0xFF8FB8}};
    static const double dashes[][4] = {{9, 3, 9, 3}, {0.5, 3.5, 0.5, 3.5}, {7, 4, 0.5, 4}};
    guint count = 0;
    for (CbFitter fitter = 0; chart->comparing && fitter < CB_FITTER_COUNT; fitter++) {
        if (fitter == chart->fitter || !chart->corridor->gaugings[fitter])
            continue;
        traces[count] = (CbStripTrace){cb_fitter_title(fitter), colours[dark != FALSE][fitter]};
        memcpy(traces[count].dashes, dashes[fitter], sizeof dashes[fitter]);
        trace_fit(chart, chart->corridor->gaugings[fitter]->fit, &traces[count++]);
    }
    if (cb_chart_truth(chart)) {
        traces[count] =
            (CbStripTrace){_("Truth"), dark ? CB_COLOUR_TRUTH : 0x00798C, {4, 6, 4, 6}, TRUE};
        trace_fit(chart, cb_chart_truth(chart), &traces[count++]);
    }
    return count;
}

static CbRange at_least(CbRange range, double spread)
{
    double lack = MAX(spread - (range.high - range.low), 0) / 2;
    return (CbRange){range.low - lack, range.high + lack};
}

CbRange cb_strip_range(const CbChart *chart, CbStripKind kind)
{
    const CbChain *chain = cb_chart_chain(chart);
    CbRange range = CB_RANGE_EMPTY, seen = chart->stations;
    if (kind == CB_STRIP_RESIDUAL) {
        double reach =
            100 * cb_residual_reach(chart->gauging->fit->curves[chart->curve].support.rms);
        return (CbRange){-reach, reach};
    }
    if (kind == CB_STRIP_PROFILE) {
        for (int i = 0; i <= RANGE_SAMPLES; i++) {
            double station = seen.low + (seen.high - seen.low) * i / RANGE_SAMPLES;
            range = cb_range_include(range, (double[]){cb_chain_pose(chain, station).at.z}, 1);
        }
        return at_least(range, LEAST_RISE);
    }
    for (const CbElement *element = chain->elements; element < chain->elements + chain->count;
         element++) {
        double end = element->kappa0 + element->psi * element->h;
        range = cb_range_include(range, (double[]){0, PER_KM * element->kappa0, PER_KM * end}, 3);
    }
    return at_least(range, LEAST_CURVATURE);
}

/* Kept near the strip, since Cairo's coordinates overflow far from it. */
static CbSpot spot_of(const CbDiagramStrip *strip, double station, double value)
{
    double y = cb_axis_place(&strip->y, value);
    return (CbSpot){cb_axis_place(&strip->x, station) + 0.5,
                    CLAMP(y, strip->y.to - 1000, strip->y.from + 1000) + 0.5};
}

static void add_element(const CbDiagramStrip *strip, guint index, double from, double to)
{
    double wide = cb_axis_place(&strip->x, to) - cb_axis_place(&strip->x, from);
    int steps = strip->kind == CB_STRIP_PROFILE ? 1 + (int)(wide / SEGMENT) : 1;
    for (int i = 0; i <= steps; i++) {
        double station = from + (to - from) * i / steps;
        CbPose pose = cb_element_pose(&strip->chain->elements[index],
                                      station - strip->chain->stations[index]);
        CbSpot spot = spot_of(strip, station, cb_strip_value(pose, strip->kind));
        cairo_line_to(strip->cr, spot.x, spot.y);
    }
}

static void fill_under(const CbDiagramStrip *strip, guint index, double from, double to,
                       guint32 colour)
{
    CbSpot left = spot_of(strip, from, 0), right = spot_of(strip, to, 0);
    cairo_move_to(strip->cr, left.x, left.y);
    add_element(strip, index, from, to);
    cairo_line_to(strip->cr, right.x, right.y);
    cb_set_colour(strip->cr, colour, 0.16);
    cairo_fill(strip->cr);
}

static char *caption_of(const CbElement *element, CbStripKind kind)
{
    if (kind == CB_STRIP_CURVATURE)
        return cb_element_caption(element);
    if (element->eta == 0)
        return g_strdup_printf(_("%+.2f%%"), cb_unsigned_zero(100 * element->xi0, 2));
    return g_strdup_printf(element->eta < 0 ? _("Crest R %.1f km") : _("Sag R %.1f km"),
                           1 / fabs(element->eta) / PER_KM);
}

static void draw_captions(const CbDiagramStrip *strip)
{
    g_autoptr(GArray) spans =
        cb_chain_spans(strip->chain, strip->kind == CB_STRIP_PROFILE ? CB_PROFILE : CB_PLAN);
    CbTextStyle style = {CB_PLOT_TEXT_SIZE - 1, {0.5, 0.5}, .colour = cb_theme(strip->dark)->ink};
    for (guint i = 0; i < spans->len; i++) {
        CbSpan span = g_array_index(spans, CbSpan, i);
        double from = MAX(span.station, strip->x.low);
        double to = MIN(span.station + span.element.h, strip->x.high), middle = (from + to) / 2;
        double room = cb_axis_place(&strip->x, to) - cb_axis_place(&strip->x, from);
        g_autofree char *text = caption_of(&span.element, strip->kind);
        if (room < 0.6 * style.size * g_utf8_strlen(text, -1))
            continue;
        CbSpot spot = spot_of(strip, middle,
                              cb_strip_value(cb_chain_pose(strip->chain, middle), strip->kind));
        spot.y += spot.y < (strip->y.from + strip->y.to) / 2 ? 12 : -12;
        cb_text_draw(strip->cr, text, spot, style);
    }
}

void cb_strip_draw_curve(const CbDiagramStrip *strip)
{
    const CbChain *chain = strip->chain;
    CbPen pen = cb_screen_pen(strip->cr);
    for (guint i = cb_chain_element_at(chain, strip->x.low);
         i < chain->count && chain->stations[i] < strip->x.high; i++) {
        double from = MAX(chain->stations[i], strip->x.low);
        double to = MIN(chain->stations[i + 1], strip->x.high);
        guint32 colour = cb_element_colour(cb_element_kind(&chain->elements[i]), strip->dark);
        if (strip->kind == CB_STRIP_CURVATURE)
            fill_under(strip, i, from, to, colour);
        add_element(strip, i, from, to);
        cb_pen_stroke(&pen, colour, 1, strip->kind == CB_STRIP_RESIDUAL ? 1 : 2);
    }
    if (strip->kind != CB_STRIP_RESIDUAL)
        draw_captions(strip);
}

void cb_strip_draw_trace(const CbDiagramStrip *strip, const CbStripTrace *trace)
{
    CbPen pen = cb_screen_pen(strip->cr);
    for (guint i = 0; i < CB_STRIP_SAMPLES; i++) {
        double value = trace->values[strip->kind][i];
        if (isnan(value)) {
            cairo_new_sub_path(strip->cr);
        } else {
            CbSpot spot = spot_of(strip, sample_station(strip->chart->stations, i), value);
            cairo_line_to(strip->cr, spot.x, spot.y);
        }
    }
    cairo_set_dash(strip->cr, trace->dashes, G_N_ELEMENTS(trace->dashes), 0);
    /* Under the curve, a thin trace would be hidden wherever the two agree. */
    gboolean is_under = strip->kind != CB_STRIP_RESIDUAL && trace->is_truth;
    if (is_under)
        cairo_set_dash(strip->cr, (double[]){4, 12}, 2, 0);
    cb_pen_stroke(&pen, trace->colour, is_under ? 0.4 : 1, is_under ? 5 : 1.4);
    cairo_set_dash(strip->cr, NULL, 0, 0);
}

void cb_strip_draw_limits(const CbDiagramStrip *strip)
{
    static const CbFlags shown[] = {CB_FLAG_TOO_FLAT | CB_FLAG_TOO_STEEP,
                                    CB_FLAG_TOO_TIGHT | CB_FLAG_TOO_WIDE, 0};
    const CbChain *chain = strip->chain;
    CbDesignLimits limits = strip->chart->corridor->dossier->limits;
    for (guint i = 0; i < chain->count; i++) {
        double left = MAX(cb_axis_place(&strip->x, chain->stations[i]), strip->x.from);
        double right = MIN(cb_axis_place(&strip->x, chain->stations[i + 1]), strip->x.to);
        if (left < right && cb_element_flags(&chain->elements[i], limits) & shown[strip->kind])
            cairo_rectangle(strip->cr, round(left), strip->y.to, round(right) - round(left),
                            strip->y.from - strip->y.to);
    }
    cb_set_colour(strip->cr, CB_COLOUR_FLAGGED, 0.16);
    cairo_fill(strip->cr);
    if (strip->kind != CB_STRIP_CURVATURE || limits.min_radius == 0)
        return;
    for (int sign = -1; sign <= 1; sign += 2)
        cairo_rectangle(strip->cr, strip->x.from,
                        floor(spot_of(strip, 0, sign * PER_KM / limits.min_radius).y),
                        strip->x.to - strip->x.from, 1);
    cb_set_colour(strip->cr, CB_COLOUR_FLAGGED, 1);
    cairo_fill(strip->cr);
}
