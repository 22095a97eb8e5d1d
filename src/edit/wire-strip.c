#include "edit/wire-strip.h"

/* Added to brightness before its logarithm is taken, so that noise in the dark is not an edge. */
#define DARK_LEVEL 30
/* Any rise well above this counts alike, so that a faint curb is as good as paint or a car. */
#define FAINT_RISE 0.003F
#define MAX_BRIGHTNESS (3 * 255)

/* A window of one level of the pyramid. */
typedef struct {
    guint32 *colours;
    CbRect rect;
    double scale;
} Window;

static void place_stations(CbStrip *strip, const CbLine *guide, double length)
{
    int last = strip->stations - 1;
    guint vertex = 0;
    double passed = 0, segment = cb_point_distance(guide->points[0], guide->points[1]);
    for (int i = 0; i <= last; i++) {
        double along = length * i / last;
        while (along > passed + segment && vertex + 2 < guide->count) {
            passed += segment;
            vertex++;
            segment = cb_point_distance(guide->points[vertex], guide->points[vertex + 1]);
        }
        strip->centres[i] = cb_point_lerp(guide->points[vertex], guide->points[vertex + 1],
                                          segment > 0 ? (along - passed) / segment : 0);
    }
    for (int i = 0; i <= last; i++) {
        CbPoint forward = cb_point_unit(
            cb_point_sub(strip->centres[MIN(i + 1, last)], strip->centres[MAX(i - 1, 0)]));
        strip->across[i] = cb_point_scale((CbPoint){forward.col, -forward.row}, strip->unit);
    }
}

/* A pixel of a coarse level is centred between those that it stands for. */
static CbPoint to_level(CbPoint point, double scale)
{
    return (CbPoint){(point.row + 0.5) * scale - 0.5, (point.col + 0.5) * scale - 0.5};
}

static Window read_window(const CbStrip *strip, const CbPyramid *pyramid)
{
    CbBox box = CB_BOX_EMPTY;
    for (int i = 0; i < strip->stations; i++)
        box = cb_box_union(box, cb_box_between(cb_strip_point(strip, i, -cb_strip_middle(strip)),
                                               cb_strip_point(strip, i, cb_strip_middle(strip))));
    box = cb_box_grow(box, 2 * strip->unit);
    int level = cb_pyramid_level_for(pyramid, 1 / strip->unit);
    double scale = ldexp(1, -level);
    CbSize size = cb_pyramid_size(pyramid, level);
    CbPixel first = cb_pixel_from_point(cb_point_clamp(to_level(box.min, scale), size));
    CbPixel last = cb_pixel_from_point(cb_point_clamp(to_level(box.max, scale), size));
    CbRect rect = {first, {last.row - first.row + 1, last.col - first.col + 1}};
    cb_pyramid_request(pyramid, level, rect);
    return (Window){cb_pyramid_glance(pyramid, level, rect), rect, scale};
}

static const float *log_brightness_table(void)
{
    static float table[MAX_BRIGHTNESS + 1];
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (int sum = 0; sum <= MAX_BRIGHTNESS; sum++)
            table[sum] = log(sum / 3.0 + DARK_LEVEL);
        g_once_init_leave(&ready, TRUE);
    }
    return table;
}

static inline guint brightness(guint32 colour)
{
    return (colour >> 16 & 0xFF) + (colour >> 8 & 0xFF) + (colour & 0xFF);
}

/* Samples outside the image are NaN. */
static void sample_row(const Window *window, CbPoint start, CbPoint step, int count, float *values)
{
    const float *logs = log_brightness_table();
    CbSize size = window->rect.size;
    start = cb_point_sub(to_level(start, window->scale), cb_point_from_pixel(window->rect.origin));
    step = cb_point_scale(step, window->scale);
    for (int i = 0; i < count; i++) {
        float row = start.row + i * step.row, col = start.col + i * step.col;
        if (row < 0 || col < 0 || row >= size.rows - 1 || col >= size.cols - 1) {
            values[i] = NAN;
            continue;
        }
        const guint32 *upper = window->colours + (gsize)row * size.cols + (int)col;
        const guint32 *lower = upper + size.cols;
        float down = row - (int)row, right = col - (int)col;
        float top = logs[brightness(upper[0])] * (1 - right) + logs[brightness(upper[1])] * right;
        float foot = logs[brightness(lower[0])] * (1 - right) + logs[brightness(lower[1])] * right;
        values[i] = top + (foot - top) * down;
    }
}

/* One sample more than the strip has on every side, for the differences. */
static float *sample_strip(const CbStrip *strip, const Window *window, int rows)
{
    int stride = strip->width + 2;
    float *values = g_new(float, (gsize)(rows + 2) * stride);
    for (int row = -1; row <= rows; row++) {
        int station = CLAMP(row / CB_STRIP_STEP, 0, strip->stations - 2);
        double share = (row + 0.5) / CB_STRIP_STEP - station;
        CbPoint centre = cb_point_lerp(strip->centres[station], strip->centres[station + 1], share);
        CbPoint step = cb_point_lerp(strip->across[station], strip->across[station + 1], share);
        sample_row(window, cb_point_sub(centre, cb_point_scale(step, cb_strip_middle(strip) + 1)),
                   step, stride, values + (gsize)(row + 1) * stride);
    }
    return values;
}

static inline float half_difference(float after, float before)
{
    return isnan(after - before) ? 0 : (after - before) / 2;
}

static void differentiate(CbStrip *strip, const float *values, int rows)
{
    int stride = strip->width + 2;
    strip->rise_along = g_new(float, (gsize)rows * strip->width);
    strip->rise_across = g_new(float, (gsize)rows * strip->width);
    for (gsize row = 0; row < (gsize)rows; row++) {
        const float *here = values + (row + 1) * stride + 1;
        float *along = strip->rise_along + row * strip->width;
        float *across = strip->rise_across + row * strip->width;
        for (int i = 0; i < strip->width; i++) {
            along[i] = half_difference(here[i + stride], here[i - stride]);
            across[i] = half_difference(here[i + 1], here[i - 1]);
            float weight = 1 / (sqrtf(along[i] * along[i] + across[i] * across[i]) + FAINT_RISE);
            along[i] *= weight;
            across[i] *= weight;
        }
    }
}

gboolean cb_strip_read(CbStrip *strip, const CbPyramid *pyramid, const CbLine *guide, double unit,
                       int reach)
{
    double length = cb_line_length(guide);
    strip->stations = MAX((int)lrint(length / unit / CB_STRIP_STEP), 2) + 1;
    strip->width = (2 * reach / CB_STRIP_BLOCK + 1) * CB_STRIP_BLOCK;
    strip->unit = unit;
    strip->centres = g_new0(CbPoint, strip->stations);
    strip->across = g_new0(CbPoint, strip->stations);
    place_stations(strip, guide, length);
    Window window = read_window(strip, pyramid);
    if (!window.colours)
        return FALSE;
    int rows = (strip->stations - 1) * CB_STRIP_STEP;
    g_autofree float *values = sample_strip(strip, &window, rows);
    g_free(window.colours);
    differentiate(strip, values, rows);
    return TRUE;
}

void cb_strip_clear(CbStrip *strip)
{
    g_free(strip->centres);
    g_free(strip->across);
    g_free(strip->rise_along);
    g_free(strip->rise_across);
}
