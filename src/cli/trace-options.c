#include "cli/trace-options.h"

#include "agent/external.h"
#include "cli/cli.h"
#include "cli/score-options.h"

#define MAX_FOLLOW 16

void cli_trace_options_clear(CliTraceOptions *options)
{
    g_free(options->dataset);
    g_free(options->output);
    g_free(options->split);
    g_free(options->patch);
    g_free(options->replayed);
    g_free(options->frames);
    cb_recipe_clear(&options->recipe);
}

static int check_pair(const char *option, gboolean given, const char *policy, gboolean chosen)
{
    if (given == chosen)
        return CLI_OK;
    return given ? cli_usage_error(_("%s is only for --policy %s"), option, policy)
                 : cli_usage_error(_("--policy %s needs %s"), policy, option);
}

static int parse_recipe(const char *policy_name, const char *starts_name, CliTraceOptions *options)
{
    CbRecipe *recipe = &options->recipe;
    const char *const starts_names[] = {cb_starts_names[0], cb_starts_names[1], NULL};
    int policy = cli_choice("--policy", policy_name, cb_policy_names);
    int starts = policy < 0 ? -1 : cli_choice("--starts", starts_name, starts_names);
    if (starts < 0)
        return CLI_USAGE;
    recipe->policy = policy;
    recipe->starts = starts_name ? (CbStartsKind)starts : cb_policy_usual_starts(policy);
    if (recipe->model && !cb_recipe_needs_model(recipe))
        return cli_usage_error(_("--model is for the learned policy or its predicted starts"));
    if (!(recipe->step_seconds > 0 && recipe->step_seconds <= CB_MAX_STEP_SECONDS))
        return cli_usage_error(_("--timeout must be above 0 and at most %d"), CB_MAX_STEP_SECONDS);
    return check_pair("--command", recipe->command != NULL, "external",
                      policy == CB_POLICY_EXTERNAL)
               ?: check_pair("--run", options->replayed != NULL, "replay",
                             policy == CB_POLICY_REPLAY);
}

static int check_outputs(const CliTraceOptions *options)
{
    if ((!options->output && !options->frames) || (options->output && !*options->output))
        return cli_usage_error(_("%s is missing"), "-o");
    if (options->frames && (options->output || options->shard.count))
        return cli_usage_error(_("--frames takes the place of -o, and has no shards"));
    if (options->patch && options->split)
        return cli_usage_error(_("give --patch or --split, not both"));
    if (options->follow != 0 &&
        !(options->frames && options->follow >= 1 && options->follow <= MAX_FOLLOW))
        return cli_usage_error(_("--follow is for --frames, and must be from 1 to %d"), MAX_FOLLOW);
    return cli_check_jobs(options->jobs);
}

static double number_or(const char *text, double otherwise)
{
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : otherwise;
    return text && (end == text || *end) ? NAN : number;
}

int cli_trace_options_parse(int argc, char **argv, CliTraceOptions *options)
{
    g_autofree char *policy = NULL, *starts = NULL, *shard = NULL, *timeout = NULL, *follow = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("Where to write skeleton/, vertices_record/ and run.json"), N_("DIR")},
        {"split", 0, 0, G_OPTION_ARG_STRING, &options->split,
         N_("The patches to trace (default: test if there are any, else all)"), N_("NAME")},
        {"patch", 0, 0, G_OPTION_ARG_FILENAME, &options->patch, N_("Trace only this patch"),
         N_("NAME")},
        {"policy", 0, 0, G_OPTION_ARG_STRING, &policy,
         N_("learned (the default), expert, icurb, replay or external"), N_("POLICY")},
        {"starts", 0, 0, G_OPTION_ARG_STRING, &starts,
         N_("predicted or truth (default: predicted, but truth for expert and icurb)"), N_("KIND")},
        {"model", 0, 0, G_OPTION_ARG_FILENAME, &options->recipe.model,
         N_("A trained model (default: the one that ships)"), N_("FILE")},
        {"run", 0, 0, G_OPTION_ARG_FILENAME, &options->replayed, N_("The run to replay"),
         N_("DIR")},
        {"command", 0, 0, G_OPTION_ARG_FILENAME, &options->recipe.command,
         N_("The external policy’s program, with its arguments"), N_("COMMAND")},
        {"timeout", 0, 0, G_OPTION_ARG_STRING, &timeout,
         N_("Seconds that the program may take over a step (default: 10)"), "S"},
        {"frames", 0, 0, G_OPTION_ARG_FILENAME, &options->frames,
         N_("Write one patch’s steps as numbered PNGs, in place of a run"), N_("DIR")},
        {"follow", 0, 0, G_OPTION_ARG_STRING, &follow,
         N_("In the frames, follow the agent at this magnification"), "X"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs,
         N_("Patches to trace at once (default: one for each core, or one external program)"), "N"},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &shard,
         N_("Trace only part K of N; the parts may share a folder"), "K/N"},
        {0},
    };
    options->dataset = cli_parse(argc, argv, _("DATASET|IMAGE"), entries);
    if (!options->dataset || (shard && cli_parse_shard(shard, &options->shard) != CLI_OK))
        return CLI_USAGE;
    options->recipe.step_seconds = number_or(timeout, CB_DEFAULT_STEP_SECONDS);
    options->follow = number_or(follow, 0);
    return check_outputs(options) ?: parse_recipe(policy, starts, options);
}
