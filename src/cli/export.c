#include "highway/export.h"
#include "base/file.h"
#include "cli/cli.h"
#include "highway/fit-json.h"

int cli_check_curves_output(const char *output, double step)
{
    if (!output || cb_curves_format_of(output) == CB_CURVES_UNKNOWN)
        return cli_usage_error(_("-o must name a .json, .csv, .xml or .xodr file"));
    if (!(step >= CB_MIN_STATION_STEP && isfinite(step)))
        return cli_usage_error(_("--step must be at least %g"), CB_MIN_STATION_STEP);
    return CLI_OK;
}

int cli_export(int argc, char **argv)
{
    g_autofree char *output = NULL;
    double step = CB_DEFAULT_STATION_STEP;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("The .csv, .xml (LandXML), .xodr (OpenDRIVE) or .json file to write"), "FILE"},
        {"step", 0, 0, G_OPTION_ARG_DOUBLE, &step,
         N_("The distance between the rows of a CSV file"), N_("METRES")},
        {0},
    };
    g_autofree char *path = cli_parse(argc, argv, "CURVES", entries);
    if (!path || cli_check_curves_output(output, step) != CLI_OK)
        return CLI_USAGE;
    if (cb_file_is_same(path, output))
        return cli_usage_error(_("%s is an input, and would be overwritten"), output);
    g_autoptr(GError) error = NULL;
    g_autoptr(CbFit) fit = cb_fit_read(path, &error);
    return fit && cb_fit_export(fit, output, step, &error) ? CLI_OK : cli_failure(error);
}
