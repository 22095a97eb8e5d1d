#include "cli/score-options.h"

#include "cli/cli.h"

void cli_score_options_clear(CliScoreOptions *options)
{
    g_free(options->dataset);
    g_free(options->predictions);
    g_free(options->split);
}

/* Exactly `count` whole numbers from 1 to `most`. */
static gboolean parse_numbers(const char *text, const char *separator, guint count, int most,
                              int *numbers)
{
    g_auto(GStrv) parts = g_strsplit(text, separator, -1);
    if (g_strv_length(parts) != count)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        gint64 number;
        if (!g_ascii_string_to_signed(g_strstrip(parts[i]), 10, 1, most, &number, NULL))
            return FALSE;
        numbers[i] = (int)number;
    }
    return TRUE;
}

static int parse_tolerances(const char *text, int *tolerances)
{
    gboolean valid =
        !text || parse_numbers(text, ",", CB_TOLERANCE_COUNT, CB_MAX_SCORE_DISTANCE, tolerances);
    for (int i = 1; i < CB_TOLERANCE_COUNT; i++)
        valid = valid && tolerances[i - 1] < tolerances[i];
    if (valid)
        return CLI_OK;
    return cli_usage_error(_("--tolerances is “%s”, but must be three ascending whole numbers "
                             "from 1 to %d, such as 2,5,10"),
                           text, CB_MAX_SCORE_DISTANCE);
}

static int parse_reach(const char *text, int *reach)
{
    if (!text || parse_numbers(text, ",", 1, CB_MAX_SCORE_DISTANCE, reach))
        return CLI_OK;
    return cli_usage_error(_("--reach is “%s”, but must be a whole number from 1 to %d"), text,
                           CB_MAX_SCORE_DISTANCE);
}

int cli_parse_shard(const char *text, CbShard *shard)
{
    int parts[2];
    if (!parse_numbers(text, "/", 2, CB_MAX_SHARDS, parts) || parts[0] > parts[1])
        return cli_usage_error(
            _("--shard is “%s”, but must be K/N, with K from 1 to N and N at most %d"), text,
            CB_MAX_SHARDS);
    *shard = (CbShard){parts[0], parts[1]};
    return CLI_OK;
}

static int parse_output(const char *format_name, const char *shard, CliScoreOptions *options)
{
    int format = cli_report_format(format_name);
    if (format < 0)
        return CLI_USAGE;
    options->format = format;
    if (!shard)
        return CLI_OK;
    if (cli_parse_shard(shard, &options->shard) != CLI_OK)
        return CLI_USAGE;
    if (format_name && format != CLI_REPORT_JSON)
        return cli_usage_error(_("a shard is always JSON; give --format to “merge” instead"));
    return CLI_OK;
}

int cli_score_options_parse(int argc, char **argv, CliScoreOptions *options)
{
    g_autofree char *format = NULL, *tolerances = NULL, *reach = NULL, *shard = NULL;
    gboolean explain = FALSE;
    *options = (CliScoreOptions){.scoring = CB_DEFAULT_SCORE_OPTIONS};
    const GOptionEntry entries[] = {
        {"predictions", 0, 0, G_OPTION_ARG_FILENAME, &options->predictions,
         N_("The run to score: a folder of masks or lines"), N_("DIR")},
        {"split", 0, 0, G_OPTION_ARG_STRING, &options->split,
         N_("The patches to score (default: test if there are any, else all)"), N_("NAME")},
        {"only-predicted", 0, 0, G_OPTION_ARG_NONE, &options->only_predicted,
         N_("Leave out patches whose prediction is missing or unreadable")},
        {"tolerances", 0, 0, G_OPTION_ARG_STRING, &tolerances,
         N_("For precision, recall and F1, in pixels (default: 2,5,10)"), "A,B,C"},
        {"reach", 0, 0, G_OPTION_ARG_STRING, &reach,
         N_("Pixels from the truth at which a prediction is not of it (default: 50)"), "N"},
        {"explain", 0, 0, G_OPTION_ARG_NONE, &explain,
         N_("Rank the faults by the ECM and APLS that mending each would win back")},
        cli_report_format_option(&format),
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs,
         N_("Patches to score at once (default: one for each core)"), "N"},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &shard,
         N_("Score only part K of N, and write it for “merge”"), "K/N"},
        {"cache", 0, 0, G_OPTION_ARG_NONE, &options->cache,
         N_("Reuse the scores of patches whose files have not changed")},
        {0},
    };
    options->dataset = cli_parse(argc, argv, _("DATASET"), entries);
    if (!options->dataset)
        return CLI_USAGE;
    if (!options->predictions)
        return cli_usage_error(_("%s is missing"), "--predictions");
    gboolean valid = cli_check_jobs(options->jobs) == CLI_OK &&
                     parse_tolerances(tolerances, options->scoring.tolerances) == CLI_OK &&
                     parse_reach(reach, &options->scoring.reach) == CLI_OK &&
                     parse_output(format, shard, options) == CLI_OK;
    if (explain || options->format == CLI_REPORT_HTML)
        options->scoring.depth = CB_DEPTH_GAINS;
    return valid ? CLI_OK : CLI_USAGE;
}
