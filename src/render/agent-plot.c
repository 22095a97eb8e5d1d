#include "render/agent-plot.h"

#include "render/axis.h"

#define SHOWN_STEPS 60
#define AXIS_PX 30
#define LEFT 36
#define RIGHT 12
#define TOP 24
#define BOTTOM 20
#define KEY_SWATCH 12
#define KEY_GAP 14
#define AHEAD_ALPHA 0.3
#define MISTAKE_COLOUR 0xE01B24

/* It moves on by thirds, so that bars stay put long enough to be read. */
static guint first_shown(const CbStepPlot *plot)
{
    guint third = SHOWN_STEPS / 3;
    return plot->position < 2 * third ? 0 : (plot->position / third - 1) * third;
}

static CbAxis step_axis(const CbStepPlot *plot, CbSpot size)
{
    double first = first_shown(plot);
    return (CbAxis){first, first + SHOWN_STEPS, SHOWN_STEPS / 6.0, LEFT, size.x - RIGHT};
}

guint cb_step_plot_step_at(const CbStepPlot *plot, CbSpot size, double x)
{
    CbAxis axis = step_axis(plot, size);
    double share = CLAMP((x - axis.from) / (axis.to - axis.from), 0, 1);
    return MIN((guint)(axis.low + share * SHOWN_STEPS), plot->count);
}

static double height_of(const CbAxis *axis, double value)
{
    return cb_axis_place(axis, MIN(value, axis->high));
}

static void add_corner_mark(cairo_t *cr, CbSpot at)
{
    static const CbSpot diamond[] = {{0, -3}, {2.5, 0}, {0, 3}, {-2.5, 0}};
    cairo_new_sub_path(cr);
    for (guint i = 0; i < G_N_ELEMENTS(diamond); i++)
        cairo_line_to(cr, at.x + diamond[i].x, at.y + diamond[i].y);
}

static void draw_bars(const CbStepPlot *plot, const CbAxis *x, const CbAxis *y, cairo_t *cr)
{
    const CbTheme *theme = cb_theme(plot->dark);
    for (guint i = (guint)x->low; i < plot->count && i < x->high; i++) {
        double left = round(cb_axis_place(x, i)), width = round(cb_axis_place(x, i + 1)) - left - 1;
        double top = MIN(height_of(y, cb_step_length(&plot->steps[i])), y->from - 1);
        double alpha = i <= plot->position ? 1 : AHEAD_ALPHA;
        cairo_rectangle(cr, left, top, MAX(width, 1), y->from - top);
        cb_set_colour(cr, theme->data, alpha);
        cairo_fill(cr);
        if (plot->appraisals[i].corner)
            add_corner_mark(cr, (CbSpot){left + width / 2, top - 5});
        cb_set_colour(cr, theme->ink, alpha);
        cairo_fill(cr);
    }
}

static void draw_errors(const CbStepPlot *plot, const CbAxis *x, const CbAxis *y, cairo_t *cr)
{
    for (guint i = (guint)x->low; i < plot->count && i < x->high; i++) {
        if (i && plot->steps[i].line != plot->steps[i - 1].line)
            cairo_new_sub_path(cr);
        if (!isnan(plot->appraisals[i].error))
            cairo_line_to(cr, cb_axis_place(x, i + 0.5), height_of(y, plot->appraisals[i].error));
    }
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, 3.5);
    cb_set_colour(cr, cb_theme(plot->dark)->paper, 0.8);
    cairo_stroke_preserve(cr);
    cairo_set_line_width(cr, 1.8);
    cb_set_colour(cr, cb_theme(plot->dark)->chosen, 1);
    cairo_stroke(cr);
}

/* Fills the path as the key's picture, and returns where the next key goes. */
static double finish_key(const CbStepPlot *plot, double x, guint32 colour, const char *text,
                         cairo_t *cr)
{
    cb_set_colour(cr, colour, 1);
    cairo_fill(cr);
    CbTextStyle style = {CB_PLOT_TEXT_SIZE, {0, 0.5}, .colour = cb_theme(plot->dark)->ink};
    x += KEY_SWATCH + 4;
    return x + cb_text_draw(cr, text, (CbSpot){x, 8}, style).x + KEY_GAP;
}

static void draw_keys(const CbStepPlot *plot, cairo_t *cr)
{
    const CbTheme *theme = cb_theme(plot->dark);
    cairo_rectangle(cr, LEFT + 6, 3, 6, 10);
    double x = finish_key(plot, LEFT, theme->data, _("Step length"), cr);
    if (plot->count && !isnan(plot->appraisals[0].error)) {
        cairo_rectangle(cr, x, 7, KEY_SWATCH, 2);
        x = finish_key(plot, x, theme->chosen, _("Error from the curb"), cr);
    }
    add_corner_mark(cr, (CbSpot){x + 9, 8});
    finish_key(plot, x, theme->ink, _("Corner"), cr);
}

void cb_step_plot_draw(const CbStepPlot *plot, cairo_t *cr, CbSpot size)
{
    const CbTheme *theme = cb_theme(plot->dark);
    CbAxis x = step_axis(plot, size), y = {0, AXIS_PX, 10, size.y - BOTTOM, TOP};
    cb_axis_draw_y(&y, &x, _("px"), theme, cr);
    cb_axis_draw_x(&x, &y, "", FALSE, theme, cr);
    double left = round(cb_axis_place(&x, plot->position));
    cairo_rectangle(cr, left - 1, y.to, round(cb_axis_place(&x, plot->position + 1)) - left + 1,
                    y.from - y.to);
    cb_set_colour(cr, theme->ink, plot->position < plot->count ? 0.2 : 0);
    cairo_fill(cr);
    draw_bars(plot, &x, &y, cr);
    draw_errors(plot, &x, &y, cr);
    draw_keys(plot, cr);
}

void cb_timeline_draw(const CbStepPlot *plot, cairo_t *cr, CbSpot size)
{
    const CbTheme *theme = cb_theme(plot->dark);
    /* One pixel column may stand for many steps. */
    for (int x = 0; plot->count && x < (int)size.x; x++) {
        guint first = (guint)(x / size.x * plot->count);
        guint end = MIN((guint)((x + 1) / size.x * plot->count), plot->count);
        gboolean mistake = FALSE, corner = FALSE;
        for (guint i = first; i < MAX(end, first + 1); i++) {
            mistake |= plot->appraisals[i].mistake;
            corner |= plot->appraisals[i].corner;
        }
        gboolean parts = end < plot->count && plot->steps[end].line != plot->steps[first].line;
        double height = mistake ? size.y : parts ? 0 : corner ? size.y / 2 : 2;
        cairo_rectangle(cr, x, size.y - height, 1, height);
        cb_set_colour(cr, mistake ? MISTAKE_COLOUR : theme->faint_ink, mistake ? 1 : 0.55);
        cairo_fill(cr);
    }
}
