#include "chart/diagrams.h"

#include "chart/sighting.h"

#define LEFT 126
#define RIGHT 16
#define TOP 10
#define BOTTOM 24
#define GAP 16
#define TITLE_X 12
#define TICK_SPACING_X 90
#define TICK_SPACING_Y 22
#define MOST_STEPS 20
#define PADDING 0.06
#define LEAST_WIDTH 200
#define LEAST_HEIGHT 100

CbAxis cb_diagrams_axis(const CbChart *chart, CbSize size)
{
    return (CbAxis){chart->stations.low, chart->stations.high, 1, LEFT, size.cols - RIGHT};
}

static double pitch_of(CbSize size)
{
    return floor((size.rows - TOP - BOTTOM + GAP) / (double)CB_STRIP_COUNT);
}

CbStripKind cb_diagrams_strip_at(CbSize size, double y)
{
    double index = (y - TOP + GAP / 2.0) / MAX(pitch_of(size), 1);
    return (CbStripKind)CLAMP(index, 0, CB_STRIP_COUNT - 1);
}

CbPlane cb_strip_plane(CbStripKind kind)
{
    return kind == CB_STRIP_PROFILE ? CB_PROFILE : CB_PLAN;
}

static CbAxis whole_height(CbSize size)
{
    return (CbAxis){.from = TOP + CB_STRIP_COUNT * pitch_of(size) - GAP, .to = TOP};
}

static void clip_to(cairo_t *cr, double left, double top, double right, double bottom)
{
    cairo_save(cr);
    cairo_rectangle(cr, left, top, right - left, bottom - top);
    cairo_clip(cr);
}

/* The part of an axis between its first round tick and its last. */
static CbAxis ticks_within(CbAxis axis, double spacing)
{
    CbRange range = {axis.low, axis.high};
    double steps = MAX(fabs(axis.to - axis.from) / spacing, 2), low, high, step;
    do {
        step = cb_axis_new(range, steps, 0, 0, 0).step;
        low = ceil(axis.low / step - 1e-9) * step + 0;
        high = floor(axis.high / step + 1e-9) * step;
    } while (high <= low && (steps *= 1.5) < MOST_STEPS);
    high = MAX(high, low + step);
    return (CbAxis){low, high, step, cb_axis_place(&axis, low), cb_axis_place(&axis, high)};
}

static void draw_stations(CbAxis x, CbSize size, const CbTheme *theme, cairo_t *cr)
{
    CbAxis ticks = ticks_within(x, TICK_SPACING_X), y = whole_height(size);
    cb_axis_draw_x(&ticks, &y, "", TRUE, theme, cr);
    cb_text_draw(cr, _("Station, m"), (CbSpot){TITLE_X, y.from + 5},
                 (CbTextStyle){CB_PLOT_TEXT_SIZE - 1, .colour = theme->faint_ink});
}

static void draw_title(const CbDiagramStrip *strip)
{
    static const char *const titles[][2] = {{N_("Profile"), N_("m")},
                                            {N_("Curvature"), N_("1/km, left +")},
                                            {N_("Residual"), N_("cm, left +")}};
    const CbTheme *theme = cb_theme(strip->dark);
    CbSpot at = {TITLE_X, (strip->y.from + strip->y.to) / 2};
    cb_text_draw(strip->cr, _(titles[strip->kind][0]), at,
                 (CbTextStyle){CB_PLOT_TEXT_SIZE, {0, 1}, .colour = theme->ink, .bold = TRUE});
    cb_text_draw(strip->cr, _(titles[strip->kind][1]), at,
                 (CbTextStyle){CB_PLOT_TEXT_SIZE - 1, .colour = theme->faint_ink});
}

static void draw_chosen(const CbDiagramStrip *strip)
{
    int element = strip->chart->element;
    if (element < 0)
        return;
    double left = MAX(cb_axis_place(&strip->x, strip->chain->stations[element]), strip->x.from);
    double right = MIN(cb_axis_place(&strip->x, strip->chain->stations[element + 1]), strip->x.to);
    if (left > right)
        return;
    cairo_rectangle(strip->cr, round(left), strip->y.to, round(right) - round(left),
                    strip->y.from - strip->y.to);
    cb_set_colour(strip->cr, cb_theme(strip->dark)->ink, 0.09);
    cairo_fill(strip->cr);
}

static void draw_breaks(const CbDiagramStrip *strip)
{
    g_autoptr(GArray) spans = cb_chain_spans(strip->chain, cb_strip_plane(strip->kind));
    CbPen pen = cb_screen_pen(strip->cr);
    for (guint i = 1; strip->kind != CB_STRIP_RESIDUAL && i < spans->len; i++) {
        double station = g_array_index(spans, CbSpan, i).station;
        double value = cb_strip_value(cb_chain_pose(strip->chain, station), strip->kind);
        CbPoint at = {cb_axis_place(&strip->y, value) + 0.5,
                      cb_axis_place(&strip->x, station) + 0.5};
        cb_pen_shape(&pen, at, CB_SHAPE_DISC, 3);
    }
    cb_pen_fill_outlined(&pen, CB_COLOUR_SELECTED);
}

static CbAxis y_axis(const CbChart *chart, CbStripKind kind, CbSize size)
{
    double top = TOP + kind * pitch_of(size), bottom = top + pitch_of(size) - GAP;
    CbRange range = cb_strip_range(chart, kind);
    double padding = kind == CB_STRIP_RESIDUAL ? 0 : PADDING * (range.high - range.low);
    return (CbAxis){range.low - padding, range.high + padding, 1, bottom, top};
}

static void draw_strip(const CbDiagramStrip *strip, const CbStripTrace *traces, guint trace_count)
{
    draw_title(strip);
    CbAxis ticks = ticks_within(strip->y, TICK_SPACING_Y);
    cb_axis_draw_y(&ticks, &strip->x, "", cb_theme(strip->dark), strip->cr);
    clip_to(strip->cr, strip->x.from, strip->y.to - GAP / 3.0, strip->x.to,
            strip->y.from + GAP / 3.0);
    draw_chosen(strip);
    cb_strip_draw_limits(strip);
    cb_strip_draw_points(strip);
    for (guint i = 0; i < trace_count; i++)
        cb_strip_draw_trace(strip, &traces[i]);
    cb_strip_draw_curve(strip);
    draw_breaks(strip);
    cairo_restore(strip->cr);
}

static void draw_trace_keys(const CbStripTrace *traces, guint count, cairo_t *cr, CbSize size,
                            const CbTheme *theme)
{
    CbPen pen = cb_screen_pen(cr);
    CbTextStyle style = {CB_PLOT_TEXT_SIZE - 1, {1, 0.5}, .colour = theme->ink};
    CbSpot at = {size.cols - RIGHT, TOP + 2 * pitch_of(size) - GAP / 2.0};
    for (guint i = count; i-- > 0; at.x -= 44) {
        at.x -= cb_text_draw(cr, traces[i].title, at, style).x;
        cb_pen_segment(&pen, (CbPoint){at.y, at.x - 30}, (CbPoint){at.y, at.x - 5});
        cairo_set_dash(cr, traces[i].dashes, G_N_ELEMENTS(traces[i].dashes), 0);
        cb_pen_stroke(&pen, traces[i].colour, 1, 1.4);
        cairo_set_dash(cr, NULL, 0, 0);
    }
}

static gboolean has_room(const CbChart *chart, CbSize size)
{
    return cb_chart_chain(chart) && chart->stations.high > chart->stations.low &&
           size.cols >= LEAST_WIDTH && size.rows >= LEAST_HEIGHT;
}

void cb_diagrams_draw(const CbChart *chart, cairo_t *cr, CbSize size, gboolean dark, int density)
{
    const CbTheme *theme = cb_theme(dark);
    if (!cb_chart_chain(chart))
        cb_text_draw(cr, _("The profile, curvature and residuals of a curve are drawn here"),
                     (CbSpot){size.cols / 2.0, size.rows / 2.0},
                     (CbTextStyle){13, {0.5, 0.5}, size.cols, theme->faint_ink});
    if (!has_room(chart, size))
        return;
    CbStripTrace traces[CB_FITTER_COUNT];
    guint trace_count = cb_strip_traces_find(chart, dark, traces);
    CbAxis x = cb_diagrams_axis(chart, size);
    draw_stations(x, size, theme, cr);
    for (CbStripKind kind = 0; kind < CB_STRIP_COUNT; kind++)
        draw_strip(&(CbDiagramStrip){chart, cb_chart_chain(chart), kind, x,
                                     y_axis(chart, kind, size), cr, dark, density},
                   traces, trace_count);
    draw_trace_keys(traces, trace_count, cr, size, theme);
}

static void draw_rule(const CbChart *chart, double station, cairo_t *cr, CbSize size,
                      guint32 colour, double width)
{
    CbAxis x = cb_diagrams_axis(chart, size), y = whole_height(size);
    if (!(station >= x.low && station <= x.high))
        return;
    cairo_rectangle(cr, round(cb_axis_place(&x, station)), y.to, width, y.from - y.to);
    cb_set_colour(cr, colour, 0.75);
    cairo_fill(cr);
}

void cb_diagrams_draw_marks(const CbChart *chart, cairo_t *cr, CbSize size, gboolean dark)
{
    if (!has_room(chart, size))
        return;
    if (chart->held.element)
        draw_rule(chart, chart->held.station, cr, size, cb_theme(dark)->chosen, 2);
    draw_rule(chart, chart->cursor, cr, size, cb_theme(dark)->ink, 1);
}
