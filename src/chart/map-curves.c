#include "chart/map.h"
#include "chart/sighting.h"
#include "render/tag.h"

/* In screen units. */
#define TICK_REACH 4
#define LEAST_TAGGED 56
#define TAG_DISTANCE 20
#define WRITING_HEIGHT 12
#define STATION_SPACING 130
#define STATION_DISTANCE 17
/* Markings further from the chosen one than this, in metres, are on another carriageway. */
#define CARRIAGEWAY 16
#define MOST_PASSED 3
/* From this scale on, a marking is wide enough to show around a heavier stroke. */
#define CLOSE_SCALE 40

typedef struct {
    const CbChart *chart;
    const CbViewpoint *camera;
    CbPen pen;
    CbSize size;
} Drawing;

static gboolean is_close(const Drawing *drawing)
{
    return drawing->camera->scale > CLOSE_SCALE;
}

static CbPoint point_at(const Drawing *drawing, const CbChain *chain, double station)
{
    return cb_screen_point(cb_station_spot(drawing->camera, chain, station));
}

/* A step of one screen unit across the chain, upwards where it can be. */
static CbPoint across_at(const Drawing *drawing, const CbChain *chain, double station)
{
    CbPoint along = cb_point_unit(
        cb_point_sub(point_at(drawing, chain, station + 0.01), point_at(drawing, chain, station)));
    return along.col >= 0 ? (CbPoint){-along.col, along.row} : (CbPoint){along.col, -along.row};
}

static void draw_halos(const Drawing *drawing, const CbChain *chain, int chosen)
{
    for (guint i = 0; i < chain->count; i++) {
        gboolean flagged =
            cb_element_flags(&chain->elements[i], drawing->chart->corridor->dossier->limits) != 0;
        if (!flagged && (int)i != chosen)
            continue;
        cb_pen_element(&drawing->pen, drawing->camera, &chain->elements[i]);
        cb_pen_stroke(&drawing->pen, flagged ? CB_COLOUR_FLAGGED : CB_COLOUR_SELECTED,
                      flagged ? 0.4 : 0.2, (int)i == chosen ? 14 : 9);
    }
}

static void draw_chain(const Drawing *drawing, const CbChain *chain, gboolean chosen)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, CB_PLAN);
    for (const CbSpan *span = (CbSpan *)spans->data; span < (CbSpan *)spans->data + spans->len;
         span++) {
        for (guint i = span->first; i < span->first + span->count; i++)
            cb_pen_element(&drawing->pen, drawing->camera, &chain->elements[i]);
        CbPoint start = point_at(drawing, chain, span->station);
        if (span->first && cb_box_contains(drawing->pen.visible, start)) {
            CbPoint tick = cb_point_scale(across_at(drawing, chain, span->station), TICK_REACH);
            cb_pen_segment(&drawing->pen, cb_point_sub(start, tick), cb_point_add(start, tick));
        }
        guint32 colour = cb_element_colour(cb_element_kind(&span->element), TRUE);
        cb_pen_stroke(&drawing->pen, colour, 1, (chosen ? 2 : 1.25) + is_close(drawing));
    }
}

static void draw_truth(const Drawing *drawing, const CbFit *truth)
{
    cairo_set_dash(drawing->pen.cr, (double[]){4, 9}, 2, 0);
    for (const CbCurve *curve = truth->curves; curve < truth->curves + truth->count; curve++) {
        for (guint i = 0; i < curve->chain->count; i++)
            cb_pen_element(&drawing->pen, drawing->camera, &curve->chain->elements[i]);
        cb_pen_stroke(&drawing->pen, CB_COLOUR_TRUTH, is_close(drawing) ? 0.6 : 1,
                      is_close(drawing) ? 5 : 1.25);
    }
    cairo_set_dash(drawing->pen.cr, NULL, 0, 0);
}

static void draw_search(const Drawing *drawing, const CbSearchSnapshot *search)
{
    for (guint i = 0; i < search->tries->len; i++) {
        cb_pen_element(&drawing->pen, drawing->camera, &g_array_index(search->tries, CbElement, i));
        cb_pen_stroke(&drawing->pen, CB_COLOUR_TRY, 0.3, 1);
    }
    for (guint i = 0; i < search->candidates->len; i++) {
        cb_pen_element(&drawing->pen, drawing->camera,
                       &g_array_index(search->candidates, CbElement, i));
        cb_pen_stroke_outlined(&drawing->pen, CB_COLOUR_TRY, 2.5);
    }
}

/* A spot `distance` to one side of the chain, or of the markings there that leave no room. */
static CbPoint clear_of_road(const Drawing *drawing, const CbChain *chain, double station,
                             double distance)
{
    const CbFit *fit = drawing->chart->gauging->fit;
    CbXyz place = cb_chain_pose(chain, station).at;
    CbPoint start = point_at(drawing, chain, station);
    CbPoint side = cb_point_scale(across_at(drawing, chain, station), distance < 0 ? -1 : 1);
    g_autofree double *asides = g_new(double, fit->count);
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *other = fit->curves[i].chain;
        CbProjection seen = cb_chain_project(other, place);
        CbPoint offset = cb_point_sub(point_at(drawing, other, seen.station), start);
        asides[i] = seen.distance < CARRIAGEWAY ? cb_point_dot(offset, side) : 0;
    }
    double passed = 0;
    for (int round = 0; round < MOST_PASSED; round++)
        for (guint i = 0; i < fit->count; i++)
            if (asides[i] > passed && asides[i] < passed + fabs(distance) + WRITING_HEIGHT)
                passed = asides[i];
    return cb_point_add(start, cb_point_scale(side, passed + fabs(distance)));
}

static void draw_tags(const Drawing *drawing, const CbChain *chain, const GArray *spans,
                      CbRange seen)
{
    CbBox last = CB_BOX_EMPTY;
    for (guint i = 0; i < spans->len; i++) {
        CbSpan span = g_array_index(spans, CbSpan, i);
        double from = MAX(span.station, seen.low),
               to = MIN(span.station + span.element.h, seen.high);
        if ((to - from) * drawing->camera->scale < LEAST_TAGGED)
            continue;
        CbFlags flags = 0;
        for (guint j = span.first; j < span.first + span.count; j++)
            flags |=
                cb_element_flags(&chain->elements[j], drawing->chart->corridor->dossier->limits);
        g_autofree char *caption = cb_element_caption(&span.element);
        g_autofree char *text = g_strconcat(flags ? "⚠ " : "", caption, NULL);
        CbBox box = cb_tag_box(&drawing->pen, drawing->size,
                               clear_of_road(drawing, chain, (from + to) / 2, TAG_DISTANCE), text);
        if (cb_box_intersects(box, last))
            continue;
        guint32 colour = cb_element_colour(cb_element_kind(&span.element), TRUE);
        cb_pen_segment(&drawing->pen, point_at(drawing, chain, (from + to) / 2),
                       cb_point_lerp(box.min, box.max, 0.5));
        cb_pen_stroke(&drawing->pen, colour, 0.8, 1);
        cb_draw_tag_in(&drawing->pen, last = box, text, colour);
    }
}

static void draw_stations(const Drawing *drawing, const CbChain *chain, CbRange seen)
{
    double least = STATION_SPACING / drawing->camera->scale;
    CbAxis axis = cb_axis_new(seen, G_MAXINT, MAX(least, 1), 0, 1);
    for (int tick = 0; tick <= cb_axis_steps(&axis); tick++) {
        double station = axis.low + tick * axis.step;
        if (station < seen.low || station > seen.high)
            continue;
        g_autofree char *text = g_strdup_printf("%.0f", fabs(station));
        CbPoint at = clear_of_road(drawing, chain, station, -STATION_DISTANCE);
        CbPoint on = point_at(drawing, chain, station);
        cb_pen_segment(&drawing->pen, on,
                       cb_point_add(at, cb_point_scale(cb_point_unit(cb_point_sub(on, at)), 9)));
        cb_pen_stroke(&drawing->pen, CB_COLOUR_SELECTED, 0.3, 1);
        cb_text_draw(drawing->pen.cr, text, (CbSpot){at.col, at.row},
                     (CbTextStyle){CB_PLOT_TEXT_SIZE - 1, {0.5, 0.5}, .colour = 0xD5D7DB});
    }
}

static void draw_handles(const Drawing *drawing, const CbChain *chain, const GArray *spans)
{
    const CbChart *chart = drawing->chart;
    for (guint i = 1; i < spans->len; i++)
        cb_pen_shape(&drawing->pen,
                     point_at(drawing, chain, g_array_index(spans, CbSpan, i).station),
                     CB_SHAPE_DISC, 3.5);
    if (chart->held.element)
        cb_pen_shape(&drawing->pen, point_at(drawing, chain, chart->held.station), CB_SHAPE_DIAMOND,
                     6);
    cb_pen_fill_outlined(&drawing->pen, CB_COLOUR_SELECTED);
    if (!isnan(chart->cursor)) {
        cb_pen_shape(&drawing->pen, point_at(drawing, chain, chart->cursor), CB_SHAPE_DISC, 8);
        cb_pen_stroke_outlined(&drawing->pen, CB_COLOUR_SELECTED, 1.5);
    }
}

static void annotate(const Drawing *drawing, const CbChain *chain)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, CB_PLAN);
    CbRange seen = cb_stations_in_view(drawing->camera, chain,
                                       (CbSpot){drawing->size.cols, drawing->size.rows});
    if (seen.low < seen.high) {
        draw_stations(drawing, chain, seen);
        draw_tags(drawing, chain, spans, seen);
    }
    draw_handles(drawing, chain, spans);
}

void cb_map_draw_curves(const CbChart *chart, const CbViewpoint *camera, cairo_t *cr, CbSize size)
{
    Drawing drawing = {chart, camera, cb_screen_pen(cr), size};
    const CbFit *fit = chart->gauging ? chart->gauging->fit : NULL;
    for (int i = 0; fit && i < (int)fit->count; i++)
        draw_halos(&drawing, fit->curves[i].chain, i == chart->curve ? chart->element : -1);
    if (cb_chart_truth(chart))
        draw_truth(&drawing, cb_chart_truth(chart));
    for (int i = 0; fit && i < (int)fit->count; i++)
        draw_chain(&drawing, fit->curves[i].chain, i == chart->curve);
    if (chart->search)
        draw_search(&drawing, chart->search);
    else if (fit && chart->curve >= 0)
        annotate(&drawing, cb_chart_chain(chart));
}
