#include "highway/export.h"
#include "base/file.h"
#include "cli/cli.h"
#include "highway/fit-json.h"

int cli_check_curves_output(const char *input, const char *output, double step)
{
    if (!output || cb_curves_format_of(output) == CB_CURVES_UNKNOWN)
        return cli_usage_error(_("-o must name a .json, .csv, .xml or .xodr file"));
    if (!(step >= CB_MIN_STATION_STEP && isfinite(step)))
        return cli_usage_error(_("--step must be at least %g"), CB_MIN_STATION_STEP);
    if (!cb_file_is_same(input, output))
        return CLI_OK;
    cli_warn(_("%s: this file is the input; choose another name"), output);
    return CLI_FAILED;
}

int cli_export(int argc, char **argv)
{
    g_autofree char *output = NULL;
    double step = CB_DEFAULT_STATION_STEP;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("The .csv, .xml (LandXML), .xodr (OpenDRIVE) or .json file to write"), "FILE"},
        {"step", 0, 0, G_OPTION_ARG_DOUBLE, &step, N_("Metres between the rows of a CSV file"),
         "M"},
        {0},
    };
    g_autofree char *path = cli_parse(argc, argv, "CURVES", entries);
    int status = path ? cli_check_curves_output(path, output, step) : CLI_USAGE;
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(CbFit) fit = cb_fit_read(path, &error);
    return fit && cb_fit_export(fit, output, step, &error) ? CLI_OK : cli_failure(error);
}
