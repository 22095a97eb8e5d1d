#include "cloud/hull.h"
#include "base/file.h"
#include "cli/cli.h"
#include "cloud/points.h"

/* A scanner sees some things far away, so a few points are always out of reach. */
#define NOTABLE_SHARE 0.1

typedef struct {
    char *cloud, *trajectory, *output, *preset, *format;
    int jobs;
    gboolean no_trajectory;
    CbHullSettings settings;
} Options;

static void options_clear(Options *options)
{
    g_free(options->cloud);
    g_free(options->trajectory);
    g_free(options->output);
    g_free(options->preset);
    g_free(options->format);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static gboolean parse(int argc, char **argv, Options *options)
{
    enum { FIXED = 6 };
    GOptionEntry entries[FIXED + CB_HULL_SETTING_COUNT + 1] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("Where to write the hull points"), "HULL.csv"},
        {"trajectory", 0, 0, G_OPTION_ARG_FILENAME, &options->trajectory,
         N_("The scanner’s positions, in the cloud’s coordinates"), "FILE"},
        {"no-trajectory", 0, 0, G_OPTION_ARG_NONE, &options->no_trajectory,
         N_("Ignore a trajectory beside the cloud"), NULL},
        {"preset", 0, 0, G_OPTION_ARG_STRING, &options->preset,
         N_("auto, which derives the settings from the cloud, or paper"), "NAME"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &options->format, N_("table or json"), "FORMAT"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs, N_("How many cores to use (default: all)"),
         "N"},
    };
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++) {
        const CbHullSetting *setting = &cb_hull_setting_table[i];
        const char *unit = g_str_equal(setting->unit, "m")   ? "METRES"
                           : g_str_equal(setting->unit, "°") ? "DEGREES"
                                                             : "SIGMAS";
        entries[FIXED + i] = (GOptionEntry){setting->key,
                                            0,
                                            0,
                                            G_OPTION_ARG_DOUBLE,
                                            cb_hull_setting(&options->settings, setting),
                                            setting->help,
                                            unit};
    }
    options->cloud = cli_parse(argc, argv, "CLOUD", entries);
    return options->cloud != NULL;
}

static void apply_paper(CbHullSettings *settings)
{
    CbHullSettings paper = cb_hull_settings_paper();
    settings->plain = paper.plain;
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++)
        if (*cb_hull_setting(settings, &cb_hull_setting_table[i]) == 0)
            *cb_hull_setting(settings, &cb_hull_setting_table[i]) =
                *cb_hull_setting(&paper, &cb_hull_setting_table[i]);
}

static int check(Options *options)
{
    g_autoptr(GError) error = NULL;
    int is_paper =
        cli_choice("--preset", options->preset, (const char *const[]){"auto", "paper", NULL});
    if (is_paper < 0)
        return CLI_USAGE;
    if (is_paper)
        apply_paper(&options->settings);
    if (!options->output)
        return cli_usage_error(_("-o HULL.csv is missing"));
    if (options->trajectory && options->no_trajectory)
        return cli_usage_error(_("--trajectory and --no-trajectory exclude each other"));
    if (!cb_hull_settings_check(&options->settings, &error))
        return cli_usage_error("--%s", error->message);
    if (!options->trajectory && !options->no_trajectory)
        options->trajectory = cb_trajectory_find(options->cloud);
    if (cb_file_is_same(options->output, options->cloud) ||
        (options->trajectory && cb_file_is_same(options->output, options->trajectory)))
        return cli_usage_error(_("%s is an input, and would be overwritten"), options->output);
    return cli_check_jobs(options->jobs);
}

static CbHull *extract(const Options *options, GError **error)
{
    g_autoptr(GArray) trajectory = NULL;
    if (options->trajectory && !(trajectory = cb_trajectory_read(options->trajectory, error)))
        return NULL;
    CbWork work = cli_work(_("Reading"), options->jobs);
    g_autoptr(CbCloud) cloud = cb_cloud_load(options->cloud, &work, error);
    if (!cloud)
        return NULL;
    const CbCloudHeader *header = &cb_cloud_summary(cloud)->header;
    if (header->unit != CB_UNIT_METRE || header->height_unit != CB_UNIT_METRE)
        cli_warn(_("%s is in feet; its hull is in metres"), options->cloud);
    work = cli_work(_("Finding markings"), options->jobs);
    return cb_hull_extract(
        cloud, &(CbHullRequest){trajectory, options->trajectory, options->settings}, &work, error);
}

static void add(json_object *object, const char *key, double value)
{
    json_object_object_add(object, key, cb_json_number(value));
}

static json_object *describe(CbHull *hull)
{
    json_object *report = json_object_new_object(), *survey = json_object_new_object();
    json_object *settings = json_object_new_object();
    add(report, "points", (double)hull->reached[CB_STAGE_SCANNED]);
    add(report, "out_of_reach", (double)hull->out_of_reach);
    add(report, "partitions", hull->partition_count);
    add(report, "surface", (double)hull->reached[CB_STAGE_SURFACE]);
    add(report, "candidates", (double)hull->reached[CB_STAGE_CANDIDATE]);
    add(report, "clusters", hull->cluster_count);
    add(report, "hull", hull->count);
    add(survey, "spacing", round(hull->survey.spacing * 1e4) / 1e4);
    add(survey, "noise", round(hull->survey.noise * 1e4) / 1e4);
    add(survey, "density", round(hull->survey.density));
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++)
        add(settings, cb_hull_setting_table[i].key,
            *cb_hull_setting(&hull->settings, &cb_hull_setting_table[i]));
    json_object_object_add(report, "survey", survey);
    json_object_object_add(report, "settings", settings);
    return report;
}

int cli_hull(int argc, char **argv)
{
    g_auto(Options) options = {0};
    if (!parse(argc, argv, &options) || check(&options) != CLI_OK)
        return CLI_USAGE;
    int as_json =
        cli_choice("--format", options.format, (const char *const[]){"table", "json", NULL});
    if (as_json < 0)
        return CLI_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(CbHull) hull = extract(&options, &error);
    if (!hull || !cb_hull_write(hull, options.output, &error))
        return cli_failure(error);
    if (options.trajectory)
        cli_warn(_("used the trajectory %s"), options.trajectory);
    double left_out = (double)hull->out_of_reach / (double)hull->reached[CB_STAGE_SCANNED];
    if (left_out > NOTABLE_SHARE)
        cli_warn(_("%.0f%% of the points are over %g m from the trajectory, and were left out"),
                 100 * left_out, hull->settings.reach);
    g_autoptr(json_object) report = describe(hull);
    (as_json ? cli_print_json : cli_print_table)(report);
    return CLI_OK;
}
