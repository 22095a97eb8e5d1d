#include "chart/map.h"

#include "chart/sighting.h"
#include "render/tag.h"

#define MARGIN 12
#define LONGEST_BAR 120
#define NEEDLE 9
#define INK 0xF2F2F2

void cb_map_clear(CbMap *map)
{
    cb_tints_clear(&map->tints);
    cb_splat_clear(&map->splat);
}

static void draw_plate(cairo_t *cr, CbSpot centre, CbSpot size, double radius)
{
    cb_add_rounded_box(cr, centre, size, radius);
    cb_set_colour(cr, CB_COLOUR_OUTLINE, 0.72);
    cairo_fill(cr);
}

static char *scale_text(double metres, const CbViewpoint *camera)
{
    g_autofree char *length = metres >= 1000 ? g_strdup_printf(_("%g km"), metres / 1000)
                              : metres >= 1  ? g_strdup_printf(_("%g m"), metres)
                                             : g_strdup_printf(_("%g cm"), metres * 100);
    return camera->tilt > 0 && camera->lift != 1
               ? g_strdup_printf(_("%s, heights ×%g"), length, camera->lift)
               : g_steal_pointer(&length);
}

static void draw_scale_bar(const CbViewpoint *camera, cairo_t *cr, CbSize size)
{
    double most = LONGEST_BAR / camera->scale, power = pow(10, floor(log10(most)));
    double metres = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    g_autofree char *text = scale_text(metres, camera);
    CbTextStyle style = {CB_PLOT_TEXT_SIZE, {0, 0.5}, .colour = INK};
    double bar = round(metres * camera->scale), wide = bar + ceil(cb_text_size(text, style).x) + 24;
    double left = MARGIN + 8, y = size.rows - MARGIN - 11;
    draw_plate(cr, (CbSpot){MARGIN + wide / 2, y}, (CbSpot){wide, 22}, 6);
    cairo_rectangle(cr, left, y + 1, bar, 2);
    cairo_rectangle(cr, left, y - 4, 2, 5);
    cairo_rectangle(cr, left + bar - 2, y - 4, 2, 5);
    cb_set_colour(cr, INK, 1);
    cairo_fill(cr);
    cb_text_draw(cr, text, (CbSpot){left + bar + 8, y}, style);
}

static void draw_north(const CbViewpoint *camera, cairo_t *cr, CbSize size)
{
    CbMapping mapping = cb_camera_mapping(camera);
    CbSpot centre = {size.cols - MARGIN - 22, size.rows - MARGIN - 11};
    draw_plate(cr, centre, (CbSpot){44, 22}, 6);
    cb_text_draw(cr, C_("north", "N"), (CbSpot){centre.x + 11, centre.y},
                 (CbTextStyle){CB_PLOT_TEXT_SIZE, {0.5, 0.5}, .colour = INK});
    cairo_save(cr);
    cairo_translate(cr, centre.x - 8, centre.y);
    cairo_rotate(cr, atan2(mapping.down.y, mapping.right.y));
    cairo_move_to(cr, NEEDLE, 0);
    cairo_line_to(cr, -0.75 * NEEDLE, 0.5 * NEEDLE);
    cairo_line_to(cr, -0.35 * NEEDLE, 0);
    cairo_line_to(cr, -0.75 * NEEDLE, -0.5 * NEEDLE);
    cairo_fill(cr);
    cairo_restore(cr);
}

void cb_map_draw_lasso(const GArray *corners, const CbViewpoint *camera, guint32 colour,
                       cairo_t *cr)
{
    CbPen pen = cb_screen_pen(cr);
    CbMapping mapping = cb_camera_mapping(camera);
    g_autofree CbPoint *points = g_new(CbPoint, corners->len + 1);
    for (guint i = 0; i <= corners->len; i++)
        points[i] = cb_screen_point(
            cb_mapping_spot(&mapping, g_array_index(corners, CbXyz, i % corners->len)));
    g_autoptr(CbLine) line = cb_line_new(points, corners->len + 1);
    cb_pen_line(&pen, line);
    cairo_set_dash(cr, (double[]){3, 4}, 2, 0);
    cb_pen_stroke(&pen, colour, 1, 1.25);
    cairo_set_dash(cr, NULL, 0, 0);
}

static char *caption_of(const CbChart *chart)
{
    const CbGauging *gauging = chart->gauging;
    const char *title = cb_fitter_title(chart->fitter);
    if (chart->search)
        return g_strdup_printf(chart->paused ? _("%s: paused") : _("%s: searching…"), title);
    if (!gauging)
        return g_strdup_printf(_("%s: not run yet"), title);
    if (isnan(gauging->explained) || isnan(gauging->rms))
        return g_strdup(title);
    return g_strdup_printf(_("%s: %.0f%% of the points, RMS %.1f cm"), title,
                           100 * gauging->explained, 100 * gauging->rms);
}

void cb_map_draw_caption(const CbChart *chart, cairo_t *cr, CbSize size)
{
    g_autofree char *text = caption_of(chart);
    CbTextStyle style = {12, {0, 0.5}, MAX(size.cols - 2 * MARGIN - 16, 1), INK, .bold = TRUE};
    double wide = ceil(cb_text_size(text, style).x) + 16;
    draw_plate(cr, (CbSpot){MARGIN + wide / 2, MARGIN + 12}, (CbSpot){wide, 24}, 6);
    cb_text_draw(cr, text, (CbSpot){MARGIN + 8, MARGIN + 12}, style);
}

void cb_map_draw(CbMap *map, const CbChart *chart, const CbViewpoint *camera, cairo_t *cr,
                 CbSize size, int density, gboolean hurried)
{
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, size.cols, size.rows);
    cairo_clip(cr);
    cb_splat_update(&map->splat, cb_tints_update(&map->tints, chart, camera), camera, size, density,
                    hurried);
    cb_splat_paint(&map->splat, cr);
    const GArray *lassos = chart->corridor->dossier->lassos;
    for (guint i = 0; chart->look.stage == CB_STAGE_HULL && i < lassos->len; i++)
        if (g_array_index(lassos, CbLasso, i).excludes)
            cb_map_draw_lasso(g_array_index(lassos, CbLasso, i).corners, camera, CB_COLOUR_EXCLUDED,
                              cr);
    if (cb_chart_shows_curves(chart))
        cb_map_draw_curves(chart, camera, cr, size);
    draw_scale_bar(camera, cr, size);
    draw_north(camera, cr, size);
    cairo_restore(cr);
}
