#include "render/agent-senses.h"

#include "render/draw-label.h"
#include "render/tag.h"
#include "render/text.h"

#define CROP_PX (CB_ATTENTION_SIDE + 6)
#define PLANE_AREA ((gsize)CB_ATTENTION_SIDE * CB_ATTENTION_SIDE)
#define GAP 6
#define RADIUS 6
#define CAPTION_HEIGHT 15
#define CAPTION_SIZE 10.5
/* The crop gives up room until the channels are this large, but keeps at least this share. */
#define WANTED_TILE 54
#define LARGEST_TILE 110
#define LEAST_CROP_SHARE 0.55
#define PLANE_GROUND 0x16121F

static CbRect window_round(CbPixel centre)
{
    return (CbRect){{centre.row - CB_ATTENTION_REACH, centre.col - CB_ATTENTION_REACH},
                    {CB_ATTENTION_SIDE, CB_ATTENTION_SIDE}};
}

CbChannels *cb_channels_read(CbPolicy *policy, CbPoint v, GCancellable *cancellable, GError **error)
{
    g_autoptr(CbChannels) channels = g_atomic_rc_box_new0(CbChannels);
    channels->centre = cb_pixel_from_point(v);
    channels->count = cb_policy_channel_count(policy);
    channels->names = g_strdupv((char **)policy->channels);
    channels->planes = g_new(float, channels->count *PLANE_AREA);
    if (channels->count && !policy->class->read_features(policy, window_round(channels->centre),
                                                         channels->planes, cancellable, error))
        return NULL;
    return g_steal_pointer(&channels);
}

CbChannels *cb_channels_ref(const CbChannels *channels)
{
    return g_atomic_rc_box_acquire((CbChannels *)channels);
}

static void channels_clear(gpointer data)
{
    g_strfreev(((CbChannels *)data)->names);
    g_free(((CbChannels *)data)->planes);
}

void cb_channels_unref(CbChannels *channels)
{
    g_atomic_rc_box_release_full(channels, channels_clear);
}

typedef struct {
    double crop, tile;
    CbSpot origin;
    guint columns;
} Layout;

static Layout fit_tiles(guint count, double crop, CbSpot origin, CbSpot size)
{
    Layout best = {crop, 0, origin, 1};
    for (guint columns = 1; columns <= count; columns++) {
        guint rows = (count + columns - 1) / columns;
        double tile = floor(MIN((size.x - origin.x + GAP) / columns - GAP,
                                (size.y - origin.y) / rows - CAPTION_HEIGHT));
        if (MIN(tile, LARGEST_TILE) >= best.tile)
            best = (Layout){crop, MIN(tile, LARGEST_TILE), origin, columns};
    }
    return best;
}

/* The channels go beside the crop or under it, whichever lets the crop be larger. */
static Layout lay_out(const CbSenses *senses, CbSpot size)
{
    guint count = (senses->channels ? senses->channels->count : 0) + 1;
    int most = MAX((int)MIN(size.x, size.y), 1);
    for (int crop = most;; crop--) {
        Layout beside = fit_tiles(count, crop, (CbSpot){crop + GAP, 0}, size);
        Layout under = fit_tiles(count, crop, (CbSpot){0, crop + GAP}, size);
        Layout best = beside.tile > under.tile ? beside : under;
        if (best.tile >= MAX(WANTED_TILE, MIN(crop, size.x) / MAX(count, 4) - GAP) ||
            crop - 1 <= LEAST_CROP_SHARE * MIN(size.x, 1.6 * size.y))
            return best;
    }
}

CbView cb_senses_view(const CbSenses *senses, CbSpot size, double *side)
{
    *side = lay_out(senses, size).crop;
    return cb_view_placing(cb_point_round(senses->centre), (CbSpot){*side / 2, *side / 2},
                           *side / CROP_PX);
}

static void clip_square(cairo_t *cr, CbSpot corner, double side, guint32 ground)
{
    cairo_translate(cr, corner.x, corner.y);
    cb_add_rounded_box(cr, (CbSpot){side / 2, side / 2}, (CbSpot){side, side},
                       MIN(RADIUS, side / 2));
    cairo_clip(cr);
    cb_set_colour(cr, ground, 1);
    cairo_paint(cr);
}

static void draw_crop(const CbSenses *senses, cairo_t *cr, CbSpot size)
{
    double side;
    CbView view = cb_senses_view(senses, size, &side);
    cairo_save(cr);
    clip_square(cr, (CbSpot){0, 0}, side, CB_COLOUR_BACKDROP);
    cb_scene_draw(senses->scene, cr, view);
    CbPen pen = cb_pen_new(cr, view);
    if (senses->moment)
        cb_draw_moment(&pen, senses->moment);
    cairo_restore(cr);
}

/* Values are shown from 0 to 1, or over their own range if they pass that. */
static void colour_plane(const float *plane, guint32 *colours)
{
    double low = 0, high = 1;
    for (gsize i = 0; i < PLANE_AREA; i++) {
        low = fmin(low, plane[i]);
        high = fmax(high, plane[i]);
    }
    for (gsize i = 0; i < PLANE_AREA; i++) {
        double share = fmin(fmax((plane[i] - low) / (high - low), 0), 1);
        colours[i] = cb_heat_colour(share, PLANE_GROUND);
    }
}

static void draw_tile(const CbSenses *senses, const Layout *layout, guint index, const float *plane,
                      const char *name, cairo_t *cr)
{
    guint row = index / layout->columns, column = index % layout->columns;
    CbSpot corner = {layout->origin.x + column * (layout->tile + GAP),
                     layout->origin.y + row * (layout->tile + CAPTION_HEIGHT)};
    g_autofree guint32 *colours = g_new(guint32, PLANE_AREA);
    colour_plane(plane, colours);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)colours, CAIRO_FORMAT_RGB24, CB_ATTENTION_SIDE, CB_ATTENTION_SIDE,
        CB_ATTENTION_SIDE * sizeof *colours);
    cairo_save(cr);
    clip_square(cr, corner, layout->tile, PLANE_GROUND);
    cairo_scale(cr, layout->tile / CB_ATTENTION_SIDE, layout->tile / CB_ATTENTION_SIDE);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    cb_text_draw(
        cr, name, (CbSpot){corner.x + layout->tile / 2, corner.y + layout->tile},
        (CbTextStyle){
            CAPTION_SIZE, {0.5, 0}, layout->tile + GAP, cb_theme(senses->dark)->faint_ink});
}

static void fill_trail(const CbLines *lines, CbRect window, float *plane)
{
    CbPoint origin = cb_point_from_pixel(window.origin);
    CbBox box = {origin, cb_point_add(origin, (CbPoint){window.size.rows, window.size.cols})};
    g_autoptr(CbTrail) trail = cb_trail_new(window.size);
    for (guint i = 0; lines && i < lines->count; i++) {
        const CbLine *line = lines->items[i];
        for (guint j = 1; j < line->count && cb_box_intersects(line->bounds, box); j++)
            if (cb_box_intersects(cb_box_between(line->points[j - 1], line->points[j]), box))
                cb_trail_add(trail, (CbSegment){line->points[j - 1], line->points[j]});
    }
    cb_trail_fill(trail, window, plane);
}

void cb_senses_draw(const CbSenses *senses, cairo_t *cr, CbSpot size)
{
    Layout layout = lay_out(senses, size);
    const CbChannels *channels = senses->channels;
    guint count = channels ? channels->count : 0;
    draw_crop(senses, cr, size);
    if (layout.tile < 1)
        return;
    for (guint i = 0; i < count; i++)
        draw_tile(senses, &layout, i, channels->planes + i * PLANE_AREA, channels->names[i], cr);
    g_autofree float *plane = g_new(float, PLANE_AREA);
    CbPoint v = senses->moment ? senses->moment->step.stance.at : senses->centre;
    fill_trail(senses->scene->trail, window_round(cb_pixel_from_point(v)), plane);
    draw_tile(senses, &layout, count, plane, _("Trail"), cr);
}
