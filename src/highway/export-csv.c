#include "base/number.h"
#include "highway/export-formats.h"

/* Stations closer than this would print alike. */
#define SAME_STATION 1e-4
/* Less curvature is rounding, at the straight end of a spiral. */
#define STRAIGHT 5e-11

static void add_cell(GString *text, double value, int decimals)
{
    char format[8];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    g_string_append_c(text, ',');
    if (isfinite(value))
        g_string_append(text, cb_digits(format, cb_unsigned_zero(value, decimals)).text);
}

static void add_row(GString *text, guint curve, const CbChain *chain, guint index, double station)
{
    const CbElement *element = &chain->elements[index];
    CbPose pose = cb_element_pose(element, station - chain->stations[index]);
    g_string_append_printf(text, "%u", curve + 1);
    add_cell(text, station, 4);
    add_cell(text, pose.at.x, 4);
    add_cell(text, pose.at.y, 4);
    add_cell(text, pose.at.z, 4);
    add_cell(text, remainder(pose.heading, 2 * G_PI), 8);
    add_cell(text, pose.curvature, 10);
    add_cell(text, fabs(pose.curvature) > STRAIGHT ? 1 / fabs(pose.curvature) : NAN, 3);
    add_cell(text, pose.grade, 6);
    g_string_append_printf(text, ",%u,%s\n", index + 1,
                           cb_element_kind_name(cb_element_kind(element)));
}

static void add_curve(GString *text, guint curve, const CbChain *chain, double step)
{
    for (guint i = 0; i < chain->count; i++) {
        double from = chain->stations[i], to = chain->stations[i + 1];
        if (to - from < SAME_STATION)
            continue;
        add_row(text, curve, chain, i, from);
        for (guint64 row = (from + SAME_STATION) / step + 1; row * step < to - SAME_STATION; row++)
            add_row(text, curve, chain, i, row * step);
    }
    add_row(text, curve, chain, chain->count - 1, chain->length);
}

void cb_curves_append_csv(GString *text, const CbFit *fit, double step)
{
    g_string_append(text, "curve,station,x,y,z,heading,curvature,radius,grade,element,kind\n");
    for (guint i = 0; i < fit->count; i++)
        add_curve(text, i, fit->curves[i].chain, step);
}
