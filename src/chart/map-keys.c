#include "chart/map.h"
#include "render/key.h"

#define REACH 13
#define RAMP_STEPS 7

static void add_stroke(const CbPen *pen)
{
    cb_pen_segment(pen, (CbPoint){0, -REACH}, (CbPoint){0, REACH});
}

static void draw_stroke(const CbPen *pen, guint colour)
{
    add_stroke(pen);
    cb_pen_stroke(pen, colour, 1, 2.5);
}

static void draw_truth(const CbPen *pen, guint colour)
{
    cairo_set_dash(pen->cr, (double[]){4, 7}, 2, 0);
    add_stroke(pen);
    cb_pen_stroke(pen, colour, 1, 1.25);
}

static void draw_halo(const CbPen *pen, guint colour)
{
    add_stroke(pen);
    cb_pen_stroke(pen, colour, 0.5, 8);
}

static void draw_cross(const CbPen *pen, guint colour)
{
    cb_pen_shape(pen, (CbPoint){0, 0}, CB_SHAPE_SALTIRE, 3.5);
    cb_pen_fill(pen, colour);
}

static void draw_step(const CbPen *pen, int step, guint32 colour)
{
    cb_pen_shape(pen, (CbPoint){0, 4 * step - 2 * (RAMP_STEPS - 1)}, CB_SHAPE_SQUARE, 2);
    cb_pen_fill(pen, colour);
}

static void draw_dots(const CbPen *pen, guint colour)
{
    for (int step = 0; step < RAMP_STEPS; step += 2)
        draw_step(pen, step, colour);
}

static void draw_ramp(const CbPen *pen, guint variant)
{
    CbTint tint = variant / CB_STAGE_COUNT;
    for (int step = 0; step < RAMP_STEPS; step++) {
        double share = step / (RAMP_STEPS - 1.0);
        draw_step(pen, step,
                  tint == CB_TINT_RESIDUAL  ? cb_residual_colour(2 * share - 1)
                  : tint == CB_TINT_CLUSTER ? cb_cluster_colour(step)
                                            : cb_intensity_colour(variant % CB_STAGE_COUNT, share));
    }
}

static char *describe_points(const CbChart *chart)
{
    const char *stage = cb_stage_title(chart->look.stage);
    gboolean scanned = chart->corridor->site->cloud != NULL;
    if (chart->look.tint == CB_TINT_RESIDUAL)
        return g_strdup_printf(_("Residual, %g cm right to left"),
                               100 * cb_chart_residual_reach(chart));
    if (chart->look.tint == CB_TINT_CLUSTER)
        return g_strdup(scanned ? _("Points by cluster") : _("Points by curve"));
    return scanned ? g_strdup_printf(_("%s by intensity"), stage) : g_strdup(_("Points"));
}

static void add_curve_keys(const CbChart *chart, GArray *keys)
{
    CbDesignLimits limits = chart->corridor->dossier->limits;
    for (CbElementKind kind = 0; kind <= CB_ELEMENT_SPIRAL; kind++)
        cb_keys_add(keys, draw_stroke, cb_element_colour(kind, TRUE), cb_element_kind_title(kind));
    if (cb_chart_truth(chart))
        cb_keys_add(keys, draw_truth, CB_COLOUR_TRUTH, _("Truth"));
    if (chart->search)
        cb_keys_add(keys, draw_stroke, CB_COLOUR_TRY, _("Being tried"));
    if (limits.min_radius + limits.max_radius + limits.min_grade + limits.max_grade > 0)
        cb_keys_add(keys, draw_halo, CB_COLOUR_FLAGGED, _("Outside limits"));
}

GArray *cb_map_keys(const CbChart *chart)
{
    GArray *keys = cb_keys_new();
    g_autofree char *points = describe_points(chart);
    cb_keys_add(keys, draw_ramp, chart->look.tint * CB_STAGE_COUNT + chart->look.stage, points);
    if (chart->look.stage != CB_STAGE_HULL)
        return keys;
    if (cb_chart_marks_outliers(chart))
        cb_keys_add(keys, draw_cross, CB_COLOUR_OUTLIER, _("Outlier"));
    if (chart->corridor->excluded_count)
        cb_keys_add(keys, draw_dots, CB_COLOUR_EXCLUDED, _("Excluded"));
    if (chart->look.curves)
        add_curve_keys(chart, keys);
    return keys;
}
