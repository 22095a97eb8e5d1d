#include "render/plot-loss.h"

#include "render/axis.h"

#define MARGIN_LEFT 56
#define MARGIN_TOP 22
#define MARGIN_RIGHT 16
#define MARGIN_BOTTOM 40

static void draw_stage(const CbTrainingReport *reports, guint count, CbTrainingStage stage,
                       const CbAxis *x, const CbAxis *y, const CbTheme *theme, cairo_t *cr)
{
    gboolean encoder = stage == CB_STAGE_ENCODER;
    CbTextStyle style = {
        CB_PLOT_TEXT_SIZE, {0, 1}, .colour = encoder ? theme->data : theme->chosen, .bold = TRUE};
    double left = NAN;
    for (guint i = 0; i < count; i++)
        if (reports[i].stage == stage) {
            left = fmin(left, cb_axis_place(x, 100 * reports[i].done));
            cairo_line_to(cr, cb_axis_place(x, 100 * reports[i].done),
                          cb_axis_place(y, reports[i].loss));
        }
    cb_set_colour(cr, style.colour, 1);
    cairo_set_line_width(cr, 1.5);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
    if (!isnan(left))
        cb_text_draw(cr, encoder ? _("Encoder") : _("Policy"), (CbSpot){left, y->to - 4}, style);
    cairo_new_path(cr);
}

void cb_loss_plot_draw(const CbTrainingReport *reports, guint count, gboolean dark, cairo_t *cr,
                       double width, double height)
{
    CbRange losses = {0, 1};
    for (guint i = 0; i < count; i++)
        losses = cb_range_include(losses, &reports[i].loss, 1);
    CbAxis x = cb_axis_new((CbRange){0, 100}, 5, 0, MARGIN_LEFT, floor(width) - MARGIN_RIGHT);
    CbAxis y = cb_axis_new(losses, 4, 0, floor(height) - MARGIN_BOTTOM, MARGIN_TOP);
    const CbTheme *theme = cb_theme(dark);
    cb_axis_draw_x(&x, &y, _("Per cent of the training"), FALSE, theme, cr);
    cb_axis_draw_y(&y, &x, _("Loss"), theme, cr);
    cairo_new_path(cr);
    draw_stage(reports, count, CB_STAGE_ENCODER, &x, &y, theme, cr);
    draw_stage(reports, count, CB_STAGE_POLICY, &x, &y, theme, cr);
}
