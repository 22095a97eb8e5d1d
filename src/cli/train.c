#include "base/file.h"
#include "cli/cli.h"
#include "learn/corrections.h"

#include <glib-unix.h>
#include <stdio.h>

#define BUILT_IN "built-in"
/* Away from a terminal, this many lines of progress are written. */
#define LOG_LINES 20

typedef struct {
    GStrv datasets, excluded;
    char *output, *split, *from, *imitation;
    double minutes;
    int steps, seed, jobs;
    gboolean resume, policy_only, corrections;
} Options;

static void options_clear(Options *options)
{
    g_strfreev(options->datasets);
    g_strfreev(options->excluded);
    g_free(options->output);
    g_free(options->split);
    g_free(options->from);
    g_free(options->imitation);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static int check_options(const Options *options)
{
    if (!options->output || !*options->output)
        return cli_usage_error(_("%s is missing"), "-o");
    if (!(options->minutes > 0 && options->minutes <= CB_MAX_TRAINING_MINUTES))
        return cli_usage_error(_("--minutes must be above 0 and at most %d"),
                               CB_MAX_TRAINING_MINUTES);
    if (options->steps < 0)
        return cli_usage_error(_("--steps must not be negative"));
    if (options->from && cb_file_is_same(options->from, options->output))
        return cli_usage_error(_("-o would write over the model given by --from"));
    if (options->policy_only && !options->from && !options->resume)
        return cli_usage_error(_("--policy-only needs --from, for the encoder"));
    if (options->corrections &&
        (options->datasets[1] || options->split || options->excluded || options->resume))
        return cli_usage_error(
            _("--corrections takes one dataset, and no --split, --exclude or --resume"));
    return cli_check_jobs(options->jobs);
}

static int parse_options(int argc, char **argv, Options *options)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, N_("Where to write the model"),
         N_("MODEL")},
        {"split", 0, 0, G_OPTION_ARG_STRING, &options->split,
         N_("The patches to learn from (default: train, or all if there is no split file)"),
         N_("NAME")},
        {"exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->excluded,
         N_("Leave this patch out; may be repeated"), N_("PATCH")},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &options->from,
         N_("Tune this model, or “built-in” (default: start from nothing)"), N_("MODEL")},
        {"minutes", 0, 0, G_OPTION_ARG_DOUBLE, &options->minutes,
         N_("How long to train (default: 10)"), "N"},
        {"steps", 0, 0, G_OPTION_ARG_INT, &options->steps,
         N_("Train each network for this many steps instead, which repeats exactly"), "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &options->seed,
         N_("Seeds the weights and the examples (default: 1)"), "N"},
        {"resume", 0, 0, G_OPTION_ARG_NONE, &options->resume, N_("Go on from MODEL.checkpoint")},
        {"corrections", 0, 0, G_OPTION_ARG_NONE, &options->corrections,
         N_("Learn from the patches marked done, and write the model only if it does better on "
            "some held out")},
        {"policy-only", 0, 0, G_OPTION_ARG_NONE, &options->policy_only,
         N_("Keep the encoder, and train a new policy on it")},
        {"imitation", 0, 0, G_OPTION_ARG_STRING, &options->imitation,
         N_("How the policy learns (default: dagger)"), "dagger|cloning"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs,
         N_("Threads to use (default: one for each core)"), "N"},
        {0},
    };
    options->datasets = cli_parse_all(argc, argv, _("DATASET"), entries);
    return options->datasets ? check_options(options) : CLI_USAGE;
}

static gboolean add_course(GArray *courses, const char *path, const Options *options,
                           GHashTable *met, GError **error)
{
    g_autoptr(CbDataset) dataset = cb_dataset_open(path, error);
    const char *split = dataset ? options->split ?: cb_training_split(dataset) : NULL;
    g_autoptr(GArray) patches = dataset ? cb_dataset_select(dataset, split, error) : NULL;
    if (!patches)
        return FALSE;
    if (patches->len == 0)
        return cb_fail(error, path, _("the split “%s” is empty; choose another with --split"),
                       split);
    for (GStrv name = options->excluded; name && *name; name++) {
        int patch = cb_dataset_find(dataset, *name);
        if (patch >= 0)
            g_hash_table_add(met, *name);
        for (guint i = 0; i < patches->len; i++)
            if ((int)g_array_index(patches, guint, i) == patch)
                g_array_remove_index(patches, i);
    }
    return cb_courses_add(courses, dataset, patches, error);
}

static GArray *read_courses(const Options *options, GError **error)
{
    g_autoptr(GArray) courses = cb_courses_new();
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    for (GStrv path = options->datasets; *path; path++)
        if (!add_course(courses, *path, options, met, error))
            return NULL;
    /* A misspelt name would quietly train on the patch that was meant for judging. */
    for (GStrv name = options->excluded; name && *name; name++)
        if (!g_hash_table_contains(met, *name)) {
            cb_fail(error, *name, _("no dataset has a patch of this name to exclude"));
            return NULL;
        }
    return g_steal_pointer(&courses);
}

static void show_report(CbTrainingReport report, gpointer data)
{
    int *lines = data, due = report.done * LOG_LINES;
    gboolean terminal = isatty(STDERR_FILENO);
    if (report.stage == CB_STAGE_READING || (!terminal && due == *lines))
        return;
    *lines = due;
    g_autofree char *text = cb_training_report_describe(report);
    fprintf(stderr, !terminal ? "%s\n" : report.done < 1 ? "\r\033[K%s" : "\r\033[K%s\n", text);
}

static gpointer run_loop(gpointer loop)
{
    g_main_loop_run(loop);
    return NULL;
}

static gboolean interrupt(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    return G_SOURCE_REMOVE;
}

/* It lives as long as the process. */
static GCancellable *cancelled_by_signals(void)
{
    static GCancellable *cancellable;
    cancellable = g_cancellable_new();
    g_unix_signal_add(SIGINT, interrupt, cancellable);
    g_unix_signal_add(SIGTERM, interrupt, cancellable);
    g_thread_unref(g_thread_new("signals", run_loop, g_main_loop_new(NULL, FALSE)));
    return cancellable;
}

static gboolean learn_corrections(const Options *options, CbTraining training, GError **error)
{
    g_autoptr(CbDataset) dataset = cb_dataset_open(options->datasets[0], error);
    g_autoptr(CbModel) current =
        dataset && !training.from ? cb_corrections_current_model(dataset, error) : NULL;
    training.from = training.from ?: current;
    CbVerdict verdict;
    if (!dataset || !training.from ||
        !cb_learn_from_corrections(dataset, &training, options->output, &verdict, error))
        return FALSE;
    g_autofree char *text = cb_verdict_describe(&verdict);
    puts(text);
    return TRUE;
}

static gboolean learn_datasets(const Options *options, CbTraining training, GError **error)
{
    g_autoptr(GArray) courses = read_courses(options, error);
    training.courses = courses;
    if (!courses || !cb_train_to_file(&training, options->output, options->resume, error))
        return FALSE;
    g_autofree char *name = cli_printable(options->output);
    printf(_("Wrote %s.\n"), name);
    return TRUE;
}

int cli_train(int argc, char **argv)
{
    g_auto(Options) options = {.minutes = CB_DEFAULT_TRAINING_MINUTES, .seed = 1};
    int status = parse_options(argc, argv, &options);
    int imitation = status == CLI_OK ? cli_choice("--imitation", options.imitation,
                                                  (const char *[]){"dagger", "cloning", NULL})
                                     : -1;
    if (imitation < 0)
        return CLI_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(CbModel) from =
        options.from
            ? cb_model_load(g_str_equal(options.from, BUILT_IN) ? NULL : options.from, &error)
            : NULL;
    if (error)
        return cli_failure(error);
    int lines = 0;
    CbTraining training = {.from = from,
                           .minutes = options.minutes,
                           .steps = options.steps,
                           .seed = options.seed,
                           .policy_only = options.policy_only,
                           .imitation = imitation,
                           .jobs = options.jobs,
                           .cancellable = cancelled_by_signals(),
                           .report = show_report,
                           .report_data = &lines};
    gboolean done =
        (options.corrections ? learn_corrections : learn_datasets)(&options, training, &error);
    if (done)
        return CLI_OK;
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return cli_failure(error);
    cli_warn(cb_training_can_resume(options.output)
                 ? _("stopped; the same command with --resume goes on")
                 : _("stopped"));
    return CLI_FAILED;
}
