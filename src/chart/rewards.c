#include "chart/rewards.h"

#include "chart/sighting.h"

#define LEFT 42
#define RIGHT 14
#define TOP 22
#define BOTTOM 38

/* The estimator grows by many powers of ten as a curve closes on the points. */
static double level_of(double reward)
{
    return log10(MAX(reward, 1));
}

static void draw_series(const GArray *rewards, gboolean best, const CbAxis *x, const CbAxis *y,
                        double unit, cairo_t *cr)
{
    for (guint i = 0; i < rewards->len; i++) {
        CbRewardSample sample = g_array_index(rewards, CbRewardSample, i);
        cairo_line_to(cr, cb_axis_place(x, sample.iteration / unit),
                      cb_axis_place(y, level_of(best ? sample.best : sample.mean)));
    }
}

void cb_rewards_draw(const GArray *rewards, cairo_t *cr, CbSize size, gboolean dark)
{
    const CbTheme *theme = cb_theme(dark);
    CbRange levels = CB_RANGE_EMPTY;
    double last = 1;
    for (guint i = 0; i < rewards->len; i++) {
        CbRewardSample sample = g_array_index(rewards, CbRewardSample, i);
        levels =
            cb_range_include(levels, (double[]){level_of(sample.best), level_of(sample.mean)}, 2);
        last = MAX(last, sample.iteration);
    }
    double unit = last > 5000 ? 1000 : 1;
    CbAxis x = cb_axis_new((CbRange){0, last / unit}, 5, 1, LEFT, size.cols - RIGHT);
    CbAxis y = cb_axis_new(levels, 5, 0.1, size.rows - BOTTOM, TOP);
    cb_axis_draw_y(&y, &x, _("Reward, log₁₀"), theme, cr);
    cb_axis_draw_x(&x, &y, unit > 1 ? _("Thousands of iterations") : _("Iterations"), FALSE, theme,
                   cr);
    CbPen pen = cb_screen_pen(cr);
    CbSpot key = {size.cols - RIGHT, 9};
    for (int best = 0; best < 2; best++) {
        draw_series(rewards, best, &x, &y, unit, cr);
        cb_pen_stroke(&pen, best ? theme->chosen : theme->data, 1, best ? 2.25 : 1);
        key.x -= cb_text_draw(cr, best ? _("Best") : _("Mean of tries"), key,
                              (CbTextStyle){CB_PLOT_TEXT_SIZE - 1, {1, 0.5}, .colour = theme->ink})
                     .x;
        cb_pen_segment(&pen, (CbPoint){key.y, key.x - 20}, (CbPoint){key.y, key.x - 5});
        cb_pen_stroke(&pen, best ? theme->chosen : theme->data, 1, best ? 2.25 : 1);
        key.x -= 34;
    }
}
