#include "chart/sighting.h"
#include "chart/strip.h"

/* More points than this in one strip are thinned. */
#define MOST_POINTS 24000
/* How much of a pixel one point inks when there is this much room for each. */
#define INK_PER_ROOM 420.0
#define LEAST_INK 50
#define MOST_INK 190

/* A mask that points are inked into, which is far quicker than a path of them. */
typedef struct {
    cairo_surface_t *surface;
    guchar *pixels;
    int width, height, stride, density, side, ink;
    CbSpot corner;
} Stipple;

static Stipple stipple_new(const CbDiagramStrip *strip, guint count)
{
    double wide = strip->x.to - strip->x.from;
    Stipple stipple = {.width = (int)wide * strip->density,
                       .height = (int)(strip->y.from - strip->y.to + 1) * strip->density,
                       .density = strip->density,
                       .side = strip->density * (count < wide / 4   ? 3
                                                 : count < 4 * wide ? 2
                                                                    : 1),
                       .ink = (int)CLAMP(INK_PER_ROOM * wide / MAX(count, 1), LEAST_INK, MOST_INK),
                       .corner = {strip->x.from, strip->y.to}};
    stipple.surface = cairo_image_surface_create(CAIRO_FORMAT_A8, stipple.width, stipple.height);
    cairo_surface_set_device_scale(stipple.surface, strip->density, strip->density);
    stipple.pixels = cairo_image_surface_get_data(stipple.surface);
    stipple.stride = cairo_image_surface_get_stride(stipple.surface);
    return stipple;
}

static void ink_pixel(const Stipple *stipple, int x, int y)
{
    if (x < 0 || y < 0 || x >= stipple->width || y >= stipple->height)
        return;
    guchar *pixel = &stipple->pixels[(gsize)y * stipple->stride + x];
    *pixel += (255 - *pixel) * stipple->ink / 255;
}

/* A cross beyond the strip is put on its edge, so that no outlier is lost from sight. */
static void stipple_add(const Stipple *stipple, CbSpot spot, gboolean cross)
{
    int reach = 2 * stipple->density, side = stipple->side;
    int x = (int)((spot.x + 0.5 - stipple->corner.x) * stipple->density);
    double row = (spot.y + 0.5 - stipple->corner.y) * stipple->density + (side % 2 ? 0 : 0.5);
    int y = (int)(cross ? CLAMP(row, reach, stipple->height - 1 - reach)
                        : CLAMP(row, -side, stipple->height + side));
    for (int step = -reach; cross && step <= reach; step++) {
        ink_pixel(stipple, x + step, y + step);
        ink_pixel(stipple, x + step, y - step);
    }
    for (int i = 0; !cross && i < side * side; i++)
        ink_pixel(stipple, x + i % side - side / 2, y + i / side - side / 2);
}

static void stipple_finish(Stipple *stipple, cairo_t *cr, guint32 colour, double alpha)
{
    cairo_surface_mark_dirty(stipple->surface);
    cb_set_colour(cr, colour, alpha);
    cairo_mask_surface(cr, stipple->surface, stipple->corner.x, stipple->corner.y);
    cairo_surface_destroy(stipple->surface);
}

static void draw_points(const CbDiagramStrip *strip, gboolean outliers, guint32 colour)
{
    const CbChart *chart = strip->chart;
    const CbGauging *gauging = chart->gauging;
    guint first = cb_gauging_find(gauging, chart->curve, strip->x.low);
    guint end = cb_gauging_find(gauging, chart->curve, strip->x.high);
    guint step = outliers ? 1 : (end - first) / MOST_POINTS + 1;
    Stipple stipple = stipple_new(strip, outliers ? 0 : (end - first) / step);
    for (guint i = first - first % step + (first % step ? step : 0); i < end; i += step) {
        const CbPointFit *point = &gauging->fit->points[gauging->order[i]];
        if (point->outlier != outliers || point->excluded)
            continue;
        double value =
            strip->kind == CB_STRIP_RESIDUAL
                ? 100 * point->residual
                : g_array_index(chart->corridor->site->points, CbXyz, gauging->order[i]).z;
        stipple_add(
            &stipple,
            (CbSpot){cb_axis_place(&strip->x, point->station), cb_axis_place(&strip->y, value)},
            outliers);
    }
    stipple_finish(&stipple, strip->cr, colour, outliers ? 0.8 : 1);
}

void cb_strip_draw_points(const CbDiagramStrip *strip)
{
    const CbTheme *theme = cb_theme(strip->dark);
    if (strip->kind == CB_STRIP_CURVATURE)
        return;
    draw_points(strip, FALSE, strip->kind == CB_STRIP_RESIDUAL ? theme->data : theme->faint_ink);
    if (strip->kind == CB_STRIP_RESIDUAL && cb_chart_marks_outliers(strip->chart))
        draw_points(strip, TRUE, CB_COLOUR_OUTLIER);
}
