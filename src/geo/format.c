#include "geo/format.h"

char *cb_format_metres(double metres)
{
    return metres < 999.95 ? g_strdup_printf(_("%.1f m"), metres)
                           : g_strdup_printf(_("%.2f km"), metres / 1000);
}

char *cb_format_position(const CbGeoref *georef, CbPoint point)
{
    const double *affine = cb_georef_affine(georef);
    const CbCrs *crs = cb_georef_crs(georef);
    CbMapPoint place = cb_georef_to_map(georef, point);
    int digits = (int)CLAMP(ceil(0.5 - log10(hypot(affine[1], affine[4]))), 0, 9);
    if (!crs)
        return g_strdup_printf(_("x %.*f, y %.*f"), digits, place.x, digits, place.y);
    if (!crs->geographic)
        return g_strdup_printf(_("E %.*f, N %.*f"), digits, place.x, digits, place.y);
    double degrees = crs->unit_size * 180 / G_PI;
    return g_strdup_printf("%.*f° %s, %.*f° %s", digits, fabs(place.y) * degrees,
                           place.y < 0 ? C_("south", "S") : C_("north", "N"), digits,
                           fabs(place.x) * degrees,
                           place.x < 0 ? C_("west", "W") : C_("east", "E"));
}

char *cb_format_crs(const CbGeoref *georef)
{
    const CbCrs *crs = cb_georef_crs(georef);
    if (!crs)
        return g_strdup(_("The image has map coordinates, but names no coordinate system"));
    g_autofree char *name =
        crs->code ? g_strdup_printf("%s (%s)", crs->name, crs->code) : g_strdup(crs->name);
    double metres = cb_georef_pixel_metres(georef).col;
    if (isnan(metres))
        return g_steal_pointer(&name);
    return g_strdup_printf(_("%s\nUnit: %s\nA pixel is %.3g m wide on the ground"), name, crs->unit,
                           metres);
}

double cb_round_length(double most)
{
    double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}
