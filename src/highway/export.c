#include "highway/export.h"

#include "base/file.h"
#include "highway/export-formats.h"
#include "highway/fit-json.h"

#define MAX_ROWS 5e6
/* In radians, over all curves. The XML formats need an element for every quarter turn. */
#define MAX_TURNING 1e5
#define MAX_BREAK 0.05

CbCurvesFormat cb_curves_format_of(const char *path)
{
    static const struct {
        const char *extension;
        CbCurvesFormat format;
    } known[] = {{".json", CB_CURVES_JSON},
                 {".csv", CB_CURVES_CSV},
                 {".xml", CB_CURVES_LANDXML},
                 {".landxml", CB_CURVES_LANDXML},
                 {".xodr", CB_CURVES_OPENDRIVE}};
    const char *extension = strrchr(path, '.');
    for (guint i = 0; extension && i < G_N_ELEMENTS(known); i++)
        if (g_ascii_strcasecmp(extension, known[i].extension) == 0)
            return known[i].format;
    return CB_CURVES_UNKNOWN;
}

static gboolean check_step(const CbFit *fit, double step, const char *path, GError **error)
{
    double length = 0;
    for (guint i = 0; i < fit->count; i++)
        length += fit->curves[i].chain->length;
    return (step >= CB_MIN_STATION_STEP && isfinite(step) && length / step <= MAX_ROWS) ||
           cb_fail(error, path, _("the step must be at least %g m for these curves"),
                   fmax(CB_MIN_STATION_STEP, ceil(1000 * length / MAX_ROWS) / 1000));
}

static gboolean check_unbroken(const CbChain *chain, guint curve, const char *path, GError **error)
{
    if (!(chain->length > 0))
        return cb_fail(error, path, _("curve %u has no length"), curve + 1);
    for (guint i = 1; i < chain->count; i++) {
        const CbElement *before = &chain->elements[i - 1];
        double gap = cb_xyz_distance(cb_element_pose(before, before->h).at,
                                     cb_element_pose(before + 1, 0).at);
        if (gap > MAX_BREAK)
            return cb_fail(error, path,
                           _("element %u of curve %u starts %.2f m from the end of the one before; "
                             "this format needs unbroken curves"),
                           i + 1, curve + 1, gap);
    }
    return TRUE;
}

static gboolean check_alignments(const CbFit *fit, const char *path, GError **error)
{
    double turning = 0;
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain;
        for (guint j = 0; j < chain->count; j++)
            turning += chain->elements[j].h / cb_element_radius(&chain->elements[j]);
        if (turning > MAX_TURNING)
            return cb_fail(error, path, _("the curves wind too many times to be roads"));
        if (!check_unbroken(chain, i, path, error))
            return FALSE;
    }
    return fit->count || cb_fail(error, path, _("there are no curves to write"));
}

gboolean cb_fit_export(const CbFit *fit, const char *path, double step, GError **error)
{
    CbCurvesFormat format = cb_curves_format_of(path);
    if (format == CB_CURVES_UNKNOWN)
        return cb_fail(error, path, _("the name must end in .json, .csv, .xml or .xodr"));
    if (format == CB_CURVES_JSON)
        return cb_fit_write(fit, path, error);
    if (!(format == CB_CURVES_CSV ? check_step(fit, step, path, error)
                                  : check_alignments(fit, path, error)))
        return FALSE;
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == CB_CURVES_CSV)
        cb_curves_append_csv(text, fit, step);
    else if (format == CB_CURVES_LANDXML)
        cb_curves_append_landxml(text, fit);
    else
        cb_curves_append_opendrive(text, fit);
    return cb_file_write(path, text->str, text->len, error);
}
