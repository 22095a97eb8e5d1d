#include "app/corner.h"

#include "geo/format.h"
#include "render/text.h"

#define MARGIN 10
#define HEIGHT 26
#define PADDING 10
#define MAX_WIDTH 480
#define MAX_BAR 130
#define TICK 5

static const CbTextStyle style = {12, {0, 0.5}, .colour = 0xFFFFFF};

/* Returns where the next one starts. */
static double draw_plate(cairo_t *cr, double left, double width)
{
    const double radius = 6;
    cairo_new_sub_path(cr);
    for (int i = 0; i < 4; i++)
        cairo_arc(cr, i == 0 || i == 3 ? left + width - radius : left + radius,
                  i < 2 ? HEIGHT - radius : radius, radius, i * G_PI_2, (i + 1) * G_PI_2);
    cb_set_colour(cr, 0, 0.65);
    cairo_fill(cr);
    return left + width + MARGIN;
}

static double draw_scale_bar(cairo_t *cr, double metres)
{
    double length = cb_round_length(MAX_BAR * metres), bar = round(length / metres);
    g_autofree char *text = length >= 1000 ? g_strdup_printf(_("%g km"), length / 1000)
                            : length >= 1  ? g_strdup_printf(_("%g m"), length)
                                           : g_strdup_printf(_("%g cm"), length * 100);
    double next = draw_plate(cr, 0, 3 * PADDING + bar + ceil(cb_text_size(text, style).x));
    double base = HEIGHT / 2.0 + 3;
    cairo_move_to(cr, PADDING, base - TICK - 2);
    cairo_line_to(cr, PADDING, base);
    cairo_line_to(cr, PADDING + bar, base);
    cairo_line_to(cr, PADDING + bar, base - TICK - 2);
    cb_set_colour(cr, style.colour, 1);
    cairo_stroke(cr);
    cb_text_draw(cr, text, (CbSpot){2 * PADDING + bar, HEIGHT / 2.0}, style);
    return next;
}

static GskRenderNode *draw(double metres, gboolean reading)
{
    GskRenderNode *node = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, MAX_WIDTH, HEIGHT));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    double left = metres > 0 ? draw_scale_bar(cr, metres) : 0;
    if (reading) {
        const char *text = _("Reading the image…");
        draw_plate(cr, left, 2 * PADDING + ceil(cb_text_size(text, style).x));
        cb_text_draw(cr, text, (CbSpot){left + PADDING, HEIGHT / 2.0}, style);
    }
    cairo_destroy(cr);
    return node;
}

void cb_corner_snapshot(CbCorner *corner, double metres, gboolean reading, int height,
                        GtkSnapshot *snapshot)
{
    metres = isnormal(metres) ? metres : 0;
    if (!metres && !reading)
        return;
    if (!corner->node || corner->metres != metres || corner->reading != reading) {
        cb_corner_clear(corner);
        *corner = (CbCorner){draw(metres, reading), metres, reading};
    }
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(MARGIN, height - HEIGHT - MARGIN));
    gtk_snapshot_append_node(snapshot, corner->node);
    gtk_snapshot_restore(snapshot);
}

void cb_corner_clear(CbCorner *corner)
{
    g_clear_pointer(&corner->node, gsk_render_node_unref);
}
