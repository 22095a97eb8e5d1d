#include "evaluate/merge.h"
#include "cli/cli.h"
#include "cli/score-output.h"

static int print_with_pictures(CbMerge *merge, const char *dataset_path, const char *run_path,
                               CliReportFormat format)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CbDataset) dataset = cb_dataset_open(dataset_path, &error);
    g_autoptr(CbRun) run = dataset ? cb_run_open_for(run_path, dataset, &error) : NULL;
    if (!run || !cb_merge_attach(merge, dataset, run, &error))
        return cli_failure(error);
    return cli_print_report(cb_merge_report(merge), format, 0);
}

int cli_merge(int argc, char **argv)
{
    g_autofree char *format_name = NULL, *dataset = NULL, *predictions = NULL;
    const GOptionEntry entries[] = {
        cli_report_format_option(&format_name),
        {"dataset", 0, 0, G_OPTION_ARG_FILENAME, &dataset,
         N_("The dataset that was scored, for the pictures in HTML"), N_("DIR")},
        {"predictions", 0, 0, G_OPTION_ARG_FILENAME, &predictions,
         N_("The run that was scored, for the pictures in HTML"), N_("DIR")},
        {0},
    };
    g_auto(GStrv) paths = cli_parse_all(argc, argv, _("SHARD…"), entries);
    int format = paths ? cli_report_format(format_name) : -1;
    if (format < 0)
        return CLI_USAGE;
    if (!dataset != !predictions)
        return cli_usage_error(_("give both --dataset and --predictions, or neither"));

    g_autoptr(GError) error = NULL;
    g_autoptr(CbMerge) merge = cb_merge_read(paths, &error);
    if (!merge)
        return cli_failure(error);
    return dataset ? print_with_pictures(merge, dataset, predictions, format)
                   : cli_print_report(cb_merge_report(merge), format, 0);
}
