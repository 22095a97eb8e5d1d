#include "cli/cli.h"
#include "cli/score-options.h"

#include <stdio.h>

/* A run for other patches would score 0 throughout, which is never what was meant. */
static gboolean check_overlap(const CbEvaluation *evaluation, const GArray *patches,
                              const char *split, GError **error)
{
    if (!patches->len)
        return cb_fail(error, cb_dataset_root(evaluation->dataset), _("split “%s” has no patches"),
                       split);
    const CbDataset *dataset = evaluation->dataset;
    for (guint i = 0; i < patches->len; i++)
        if (cb_run_has(evaluation->run, cb_dataset_name(dataset, g_array_index(patches, guint, i))))
            return TRUE;
    return cb_fail(error, cb_run_folder(evaluation->run),
                   _("no prediction is named after a patch of split “%s”, such as “%s”; check the "
                     "file names and --split"),
                   split, cb_dataset_name(dataset, g_array_index(patches, guint, 0)));
}

static GArray *evaluate(CbEvaluation evaluation, const GArray *patches,
                        const CliScoreOptions *options, GError **error)
{
    g_autoptr(CbScoreCache) cache =
        options->cache ? cb_score_cache_open(evaluation.dataset, evaluation.run, evaluation.options)
                       : NULL;
    g_autoptr(GArray) part = options->shard.count ? cb_shard_select(options->shard, patches) : NULL;
    CbWork work = cli_work(_("Scoring"), options->jobs);
    evaluation.cache = cache;
    return cb_evaluate(&evaluation, part ?: patches, &work, error);
}

/* Only the whole can be judged, so a shard succeeds whatever it holds, and the merge goes ahead. */
static int print_shard(CbShard shard, const CbReport *report, const GArray *patches)
{
    cli_warn_of_damage(report->results);
    g_autofree char *text = cb_shard_json(shard, report, patches);
    fputs(text, stdout);
    return CLI_OK;
}

static int score_split(const CbEvaluation *evaluation, const CliScoreOptions *options)
{
    g_autoptr(GError) error = NULL;
    const char *split = options->split ?: cb_dataset_default_split(evaluation->dataset);
    g_autoptr(GArray) patches = cb_dataset_select(evaluation->dataset, options->split, &error);
    if (!patches || !check_overlap(evaluation, patches, split, &error))
        return cli_failure(error);
    if (cb_dataset_split_error(evaluation->dataset))
        cli_warn("%s", cb_dataset_split_error(evaluation->dataset)->message);
    if (cb_run_record_error(evaluation->run))
        cli_warn("%s", cb_run_record_error(evaluation->run)->message);

    g_autoptr(GArray) results = evaluate(*evaluation, patches, options, &error);
    if (!results)
        return cli_failure(error);
    CbReport report = {.run_name = cb_run_name(evaluation->run),
                       .split = split,
                       .only_predicted = evaluation->only_predicted,
                       .synthetic = cb_dataset_is_synthetic(evaluation->dataset),
                       .results = results,
                       .summary = cb_summarize(results),
                       .options = options->scoring,
                       .dataset = evaluation->dataset,
                       .run = evaluation->run};
    return options->shard.count ? print_shard(options->shard, &report, patches)
                                : cli_print_report(&report, options->format, options->jobs);
}

int cli_score(int argc, char **argv)
{
    g_auto(CliScoreOptions) options = {0};
    int status = cli_score_options_parse(argc, argv, &options);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(CbDataset) dataset = cb_dataset_open(options.dataset, &error);
    g_autoptr(CbRun) run = dataset ? cb_run_open_for(options.predictions, dataset, &error) : NULL;
    if (!run)
        return cli_failure(error);
    return score_split(&(CbEvaluation){dataset, run, options.only_predicted, &options.scoring},
                       &options);
}
