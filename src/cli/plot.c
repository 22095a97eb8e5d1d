#include "base/file.h"
#include "chart/drawing.h"
#include "chart/sighting.h"
#include "cli/cli.h"
#include "highway/fit-json.h"
#include "render/page.h"

typedef struct {
    char *output, *trajectory, *truth, *view, *colour, *stage, *method;
    GStrv curves;
    int curve, jobs;
} Options;

static void options_clear(Options *options)
{
    char *texts[] = {options->output, options->trajectory, options->truth, options->view,
                     options->colour, options->stage,      options->method};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(options->curves);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

typedef struct {
    enum { PLAN, SPACE, COMPARE } view;
    CbTint tint;
    CbHullStage stage;
    CbFitter fitter;
} Choices;

/* Returns FALSE after reporting wrong usage. */
static gboolean read_choices(const Options *options, Choices *choices)
{
    static const char *const views[] = {"plan", "3d", "compare", NULL};
    static const char *const tints[] = {"intensity", "cluster", "residual", NULL};
    static const char *const stages[] = {"hull", "clusters", "paint", "surface", "scan", NULL};
    int view = cli_choice("--view", options->view, views);
    int tint = view < 0 ? -1 : cli_choice("--colour", options->colour, tints);
    int stage = tint < 0 ? -1 : cli_choice("--stage", options->stage, stages);
    int fitter = stage < 0 ? -1 : cli_choice("--method", options->method, cb_fitter_keys);
    if (fitter < 0)
        return FALSE;
    *choices = (Choices){view, tint, CB_STAGE_HULL - stage, fitter};
    return tint != CB_TINT_RESIDUAL || stage == 0 ||
           !cli_usage_error(_("only hull points have residuals"));
}

static void replace_path(char **path, const char *other)
{
    if (other) {
        g_free(*path);
        *path = g_canonicalize_filename(other, NULL);
    }
}

static gboolean add_curves(CbDossier *dossier, const char *path, CbFitter *fitter, GError **error)
{
    g_autoptr(CbFit) fit = cb_fit_read(path, error);
    if (!fit)
        return FALSE;
    *fitter = CB_FITTER_COUNT - 1;
    while (*fitter > CB_FITTER_DIRECT && g_strcmp0(fit->method, cb_fitter_keys[*fitter]) != 0)
        --*fitter;
    cb_attempt_set(&dossier->attempts[*fitter], (CbAttempt){fit});
    return TRUE;
}

static CbCorridor *load(const char *path, const Options *options, Choices *choices, GError **error)
{
    g_autoptr(CbDossier) dossier = cb_dossier_open(path, NULL, error);
    if (!dossier)
        return NULL;
    replace_path(&dossier->trajectory, options->trajectory);
    replace_path(&dossier->truth, options->truth);
    for (char **file = options->curves; file && *file; file++) {
        CbFitter fitter;
        if (!add_curves(dossier, *file, &fitter, error))
            return NULL;
        if (file == options->curves && !options->method)
            choices->fitter = fitter;
    }
    return cb_corridor_new(dossier, NULL, &(CbLabour){cli_work(_("Plotting"), options->jobs)},
                           error);
}

static int draw(const CbCorridor *corridor, const Options *options, Choices choices)
{
    CbChart chart = cb_chart_new(corridor, choices.fitter);
    guint count = chart.gauging ? chart.gauging->fit->count : 0;
    if (!chart.gauging && choices.fitter != CB_FITTER_DIRECT)
        return cli_usage_error(_("there are no curves by %s; give them with --curves FILE"),
                               cb_fitter_keys[choices.fitter]);
    if (options->curve < 0 || (guint)options->curve > count)
        return cli_usage_error(_("there is no curve %d among the %u"), options->curve, count);
    if (!corridor->site->cloud && choices.stage != CB_STAGE_HULL)
        return cli_usage_error(_("--stage needs a scan, and not a list of hull points"));
    if (options->curve) {
        chart.curve = options->curve - 1;
        chart.stations.high = cb_chart_chain(&chart)->length;
    }
    chart.look.tint = choices.tint;
    chart.look.stage = choices.stage;
    chart.comparing = choices.view == COMPARE;
    CbViewpoint camera =
        cb_site_camera(corridor->site, choices.view == SPACE, cb_drawing_map_size(&chart));
    g_autoptr(GError) error = NULL;
    return cb_drawing_write(&chart, &camera, options->output, &error) ? CLI_OK : cli_failure(error);
}

static int plot(const char *path, const Options *options, Choices choices)
{
    g_autoptr(GError) error = NULL;
    gboolean is_input = cb_file_is_same(path, options->output);
    for (char **file = options->curves; file && *file; file++)
        is_input |= cb_file_is_same(*file, options->output);
    if (is_input)
        cb_fail(&error, options->output, _("this file is part of the input; choose another name"));
    g_autoptr(CbCorridor) corridor = error ? NULL : load(path, options, &choices, &error);
    if (!corridor)
        return cli_failure(error);
    int status = draw(corridor, options, choices);
    /* The figure helps to see what went wrong, but a script must not take it for a result. */
    if (corridor->trouble)
        cli_warn("%s", corridor->trouble);
    return status == CLI_OK && corridor->trouble ? CLI_FAILED : status;
}

int cli_plot(int argc, char **argv)
{
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"view", 0, 0, G_OPTION_ARG_STRING, &options.view, N_("plan, 3d or compare"), "VIEW"},
        {"colour", 0, 0, G_OPTION_ARG_STRING, &options.colour,
         N_("Colour points by intensity, cluster or residual"), "WHAT"},
        {"stage", 0, 0, G_OPTION_ARG_STRING, &options.stage,
         N_("hull, clusters, paint, surface or scan"), "STAGE"},
        {"curves", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.curves,
         N_("Curves that fit wrote; may be repeated, once for each method"), "FILE"},
        {"method", 0, 0, G_OPTION_ARG_STRING, &options.method,
         N_("Whose curves to draw: direct, ppo or cuckoo"), "METHOD"},
        {"curve", 0, 0, G_OPTION_ARG_INT, &options.curve,
         N_("The curve for the diagrams, from 1; else the longest"), "N"},
        {"trajectory", 0, 0, G_OPTION_ARG_FILENAME, &options.trajectory, N_("The scanner’s path"),
         "FILE"},
        {"truth", 0, 0, G_OPTION_ARG_FILENAME, &options.truth, N_("The true curves"), "FILE"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &options.jobs, N_("Threads to use"), "N"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
         N_("The .png, .svg or .pdf file to write"), "FILE"},
        {0},
    };
    g_autofree char *path = cli_parse(argc, argv, "CLOUD|HULL|WORK", entries);
    Choices choices;
    if (!path || cli_check_jobs(options.jobs) != CLI_OK || !read_choices(&options, &choices))
        return CLI_USAGE;
    if (!options.output || cb_page_format(options.output) == CB_PAGE_UNKNOWN)
        return cli_usage_error(_("-o must name a .png, .svg or .pdf file"));
    return plot(path, &options, choices);
}
