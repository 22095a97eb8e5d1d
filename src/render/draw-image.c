#include "render/draw-image.h"

/* From this magnification on, pixels are drawn as squares. */
#define SHARP_SCALE 1.5

static void apply_tone(guint32 *colours, gsize count, CbTone tone)
{
    if (tone.brightness == 0 && tone.contrast == 0)
        return;
    guint32 levels[256];
    for (int i = 0; i < 256; i++) {
        double lifted = pow(i / 255.0, exp2(-1.5 * tone.brightness));
        double level = (lifted - 0.5) * exp2(1.5 * tone.contrast) + 0.5;
        levels[i] = lrint(255 * CLAMP(level, 0, 1));
    }
    for (gsize i = 0; i < count; i++)
        colours[i] = 0xFF000000 | levels[colours[i] >> 16 & 0xFF] << 16 |
                     levels[colours[i] >> 8 & 0xFF] << 8 | levels[colours[i] & 0xFF];
}

static int level_pixel(double coordinate, int level, int size)
{
    return (int)CLAMP(floor(ldexp(coordinate + 0.5, -level)), 0, size - 1);
}

CbRect cb_visible_window(const CbPen *pen, int level, CbSize size)
{
    CbBox box = pen->visible;
    CbPixel first = {level_pixel(box.min.row, level, size.rows),
                     level_pixel(box.min.col, level, size.cols)};
    return (CbRect){first,
                    {level_pixel(box.max.row, level, size.rows) - first.row + 1,
                     level_pixel(box.max.col, level, size.cols) - first.col + 1}};
}

void cb_fill_with_pixels(const CbPen *pen, guint32 *colours, cairo_format_t format, CbRect window,
                         int level)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)colours, format, window.size.cols, window.size.rows, window.size.cols * 4);
    double scale = ldexp(pen->view.scale, level);
    cairo_save(pen->cr);
    cairo_translate(pen->cr, pen->view.origin.x + window.origin.col * scale,
                    pen->view.origin.y + window.origin.row * scale);
    cairo_scale(pen->cr, scale, scale);
    cairo_set_source_surface(pen->cr, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(pen->cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(pen->cr), pen->view.scale >= SHARP_SCALE
                                                            ? CAIRO_FILTER_NEAREST
                                                            : CAIRO_FILTER_BILINEAR);
    cairo_fill(pen->cr);
    cairo_restore(pen->cr);
    /* A PDF or SVG surface copies the pixels now, before they are freed. */
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
}

static gboolean fill_with_image(const CbPen *pen, const CbPyramid *pyramid, CbTone tone)
{
    double density;
    cairo_surface_get_device_scale(cairo_get_target(pen->cr), &density, NULL);
    int level = cb_pyramid_level_for(pyramid, pen->view.scale * density);
    CbRect window = cb_visible_window(pen, level, cb_pyramid_size(pyramid, level));
    g_autofree guint32 *colours =
        (pen->hurried ? cb_pyramid_glance : cb_pyramid_read)(pyramid, level, window);
    if (!colours)
        return FALSE;
    apply_tone(colours, (gsize)window.size.rows * window.size.cols, tone);
    cb_fill_with_pixels(pen, colours, CAIRO_FORMAT_RGB24, window, level);
    return TRUE;
}

void cb_draw_image(const CbPen *pen, const CbPyramid *pyramid, CbSize frame, CbTone tone)
{
    if (!cb_box_intersects(cb_frame_box(frame), pen->visible))
        return;
    cb_pen_area(pen, cb_frame_box(frame));
    if (!pyramid || !fill_with_image(pen, pyramid, tone))
        cb_pen_fill(pen, CB_COLOUR_NO_IMAGE);
}

guint cb_request_image(const CbPyramid *pyramid, CbBox box, double scale, int density)
{
    CbPen pen = {.visible = cb_box_grow(box, CB_MARK_REACH / scale)};
    if (!pyramid || !cb_box_intersects(cb_frame_box(cb_pyramid_size(pyramid, 0)), pen.visible))
        return 0;
    int level = cb_pyramid_level_for(pyramid, scale * density);
    return cb_pyramid_request(pyramid, level,
                              cb_visible_window(&pen, level, cb_pyramid_size(pyramid, level)));
}

void cb_veil_image(const CbPen *pen, CbSize frame, double strength)
{
    cb_pen_area(pen, cb_frame_box(frame));
    cb_pen_colour(pen, CB_COLOUR_OUTLINE, strength);
    cairo_fill(pen->cr);
}
