#include "chart/drawing.h"

#include "chart/diagrams.h"
#include "chart/map.h"
#include "render/legend.h"
#include "render/page.h"

#define WIDTH 1200
#define MAP_HEIGHT 440
#define DIAGRAMS_HEIGHT 400
#define MARGIN 12
#define GUTTER 3
#define DENSITY 2

typedef struct {
    const CbChart *chart;
    const CbViewpoint *camera;
    GArray *keys;
    int legend_height;
} Drawing;

CbChart cb_chart_for_fitter(const CbChart *chart, CbFitter fitter)
{
    if (fitter == chart->fitter)
        return *chart;
    return (CbChart){chart->corridor,
                     fitter,
                     chart->corridor->gaugings[fitter],
                     NULL,
                     FALSE,
                     chart->look,
                     .curve = -1,
                     .element = -1,
                     .cursor = NAN};
}

static gboolean is_drawn(const CbChart *chart, CbFitter fitter)
{
    return fitter == chart->fitter || (chart->comparing && chart->corridor->gaugings[fitter]);
}

CbSpot cb_drawing_map_size(const CbChart *chart)
{
    int count = 0;
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++)
        count += is_drawn(chart, fitter);
    return (CbSpot){floor((WIDTH + GUTTER) / (double)MAX(count, 1)) - GUTTER, MAP_HEIGHT};
}

static void draw_maps(const Drawing *drawing, cairo_t *cr)
{
    CbSize size = {MAP_HEIGHT, (int)cb_drawing_map_size(drawing->chart).x};
    cairo_save(cr);
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++) {
        if (!is_drawn(drawing->chart, fitter))
            continue;
        CbChart chart = cb_chart_for_fitter(drawing->chart, fitter);
        CbMap map = {0};
        cb_map_draw(&map, &chart, drawing->camera, cr, size, DENSITY, FALSE);
        cb_map_draw_caption(&chart, cr, size);
        cb_map_clear(&map);
        cairo_translate(cr, size.cols + GUTTER, 0);
    }
    cairo_restore(cr);
}

static void draw(cairo_t *cr, gconstpointer data)
{
    const Drawing *drawing = data;
    cb_set_colour(cr, cb_theme(FALSE)->paper, 1);
    cairo_paint(cr);
    draw_maps(drawing, cr);
    cairo_translate(cr, MARGIN, MAP_HEIGHT + MARGIN);
    cb_legend_draw_keys(drawing->keys, cr, WIDTH - 2 * MARGIN, FALSE);
    cairo_translate(cr, -MARGIN, drawing->legend_height + MARGIN);
    if (cb_chart_chain(drawing->chart))
        cb_diagrams_draw(drawing->chart, cr, (CbSize){DIAGRAMS_HEIGHT, WIDTH}, FALSE, DENSITY);
}

gboolean cb_drawing_write(const CbChart *chart, const CbViewpoint *camera, const char *path,
                          GError **error)
{
    g_autoptr(GArray) keys = cb_map_keys(chart);
    Drawing drawing = {chart, camera, keys,
                       (int)ceil(cb_legend_draw_keys(keys, NULL, WIDTH - 2 * MARGIN, FALSE))};
    int height = MAP_HEIGHT + 2 * MARGIN + drawing.legend_height +
                 (cb_chart_chain(chart) ? DIAGRAMS_HEIGHT : 0);
    return cb_dossier_check_output(chart->corridor->dossier, path, error) &&
           cb_page_write(&(CbPage){{height, WIDTH}, DENSITY, draw, &drawing}, path, error);
}
