#include "tiling/stitch.h"
#include "cli/cli.h"
#include "geo/layer-write.h"

#include <stdio.h>

typedef struct {
    char *dataset, *output, *predictions, *split;
    int jobs;
} Options;

static void options_clear(Options *options)
{
    g_free(options->dataset);
    g_free(options->output);
    g_free(options->predictions);
    g_free(options->split);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static int parse_options(int argc, char **argv, Options *options)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("A .geojson, .gpkg or .shp file"), N_("FILE")},
        {"predictions", 0, 0, G_OPTION_ARG_FILENAME, &options->predictions,
         N_("Join this run’s lines, and not the labels"), N_("DIR")},
        {"split", 0, 0, G_OPTION_ARG_STRING, &options->split,
         N_("The patches to join (default: all)"), N_("NAME")},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs,
         N_("Patches to read at once (default: one for each core)"), "N"},
        {0},
    };
    options->dataset = cli_parse(argc, argv, _("DATASET"), entries);
    if (!options->dataset)
        return CLI_USAGE;
    if (!options->output || !*options->output)
        return cli_usage_error(_("%s is missing"), "-o");
    if (!cb_layer_format_for(options->output, &(CbLayerFormat){0}))
        return cli_usage_error(_("-o must end in .geojson, .gpkg or .shp"));
    return cli_check_jobs(options->jobs);
}

int cli_stitch(int argc, char **argv)
{
    g_auto(Options) options = {0};
    int status = parse_options(argc, argv, &options);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(CbDataset) dataset = cb_dataset_open(options.dataset, &error);
    g_autoptr(GArray) patches =
        dataset ? cb_dataset_select(dataset, options.split ?: CB_SPLIT_ALL, &error) : NULL;
    g_autoptr(CbRun) run = patches && options.predictions
                               ? cb_run_open_for(options.predictions, dataset, &error)
                               : NULL;
    CbWork work = cli_work(_("Reading"), options.jobs);
    CbStitchSummary summary;
    if (error || !cb_stitch(&(CbStitchSource){dataset, patches, run}, options.output, &work,
                            &summary, &error))
        return cli_failure(error);
    if (summary.without)
        cli_warn(run ? g_dngettext(NULL, "%u patch has no prediction",
                                   "%u patches have no prediction", summary.without)
                     : g_dngettext(NULL, "%u patch has no labels", "%u patches have no labels",
                                   summary.without),
                 summary.without);
    g_autofree char *text = cb_stitch_summary_text(&summary);
    printf("%s.\n", text);
    return CLI_OK;
}
