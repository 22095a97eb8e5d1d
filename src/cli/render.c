#include "base/file.h"
#include "cli/cli.h"
#include "labels/files.h"
#include "render/figure.h"

/* Larger images are shrunk to this unless a scale is given. */
#define DEFAULT_LONGEST_SIDE 5000.0

typedef struct {
    char *patch, *output, *bands, *explain, *label;
    GStrv predictions;
    double scale;
    gboolean legend;
} Options;

static void options_clear(Options *options)
{
    g_free(options->patch);
    g_free(options->output);
    g_free(options->bands);
    g_free(options->explain);
    g_free(options->label);
    g_strfreev(options->predictions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* What the options' words stand for. */
typedef struct {
    int bands;
    CbLensKind lens;
    CbLabelKind label;
} Choices;

static gboolean is_inside(const char *folder, const char *path)
{
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *real_path = realpath(path, NULL);
    return real_folder && real_path && g_str_has_prefix(real_path, real_folder) &&
           real_path[strlen(real_folder)] == '/';
}

static gboolean is_input(const char *output, const CbDataset *dataset, const GPtrArray *runs)
{
    if (!g_file_test(output, G_FILE_TEST_EXISTS))
        return FALSE;
    for (guint patch = 0; patch < cb_dataset_count(dataset); patch++) {
        g_autofree char *path = cb_dataset_path(dataset, patch, CB_FILE_IMAGE);
        if (cb_file_is_same(path, output))
            return TRUE;
    }
    for (guint i = 0; i < runs->len; i++)
        if (is_inside(cb_run_folder(runs->pdata[i]), output) ||
            cb_file_is_same(cb_run_folder(runs->pdata[i]), output))
            return TRUE;
    g_autofree char *labels = g_build_filename(cb_dataset_root(dataset), "labels", NULL);
    return is_inside(labels, output);
}

static gboolean check_content(const CbContent *content, const Options *options, int bands)
{
    const GError *error = content->image_error ?: content->truth_error;
    for (guint i = 0; i < content->run_count; i++) {
        const CbPrediction *prediction = &content->runs[i].prediction;
        error = error ?: prediction->error;
        if (prediction->status == CB_PREDICTION_MISSING)
            cli_warn(_("%s: no prediction for this patch"), options->predictions[i]);
    }
    if (error)
        cli_failure(error);
    else if (!content->frame.rows)
        cli_warn(_("this patch has no image and no lines"));
    else if (content->pyramid && !cb_image_offers_bands(cb_pyramid_image(content->pyramid), bands))
        cli_warn(_("this image does not have the bands for --bands %s"), options->bands);
    else
        return TRUE;
    return FALSE;
}

static CbPatchScore *explain_first_run(const CbContent *content)
{
    CbScoreOptions options = CB_DEFAULT_SCORE_OPTIONS;
    options.depth = CB_DEPTH_EXPLANATION;
    return cb_score_patch(content->truth.lines, content->runs->prediction.frame,
                          content->runs->pieces, &options, NULL);
}

static int write_figure(const CbContent *content, const GPtrArray *runs, const Options *options,
                        Choices choices)
{
    if ((options->explain || options->label) &&
        !(content->truth.lines && content->truth.lines->count)) {
        cli_warn(_("this patch has no true lines, which %s needs"),
                 options->explain ? "--explain" : "--label");
        return CLI_FAILED;
    }
    g_autoptr(CbPatchScore) score = options->explain ? explain_first_run(content) : NULL;
    g_autoptr(CbLabeller) labeller =
        options->label ? cb_labeller_new(content->truth.lines, content->frame) : NULL;
    CbScene scene = cb_scene_of_content(content);
    scene.lens = (CbLens){choices.lens, score, CB_DEFAULT_SCORE_OPTIONS.tolerances[1], -1, -1, -1};
    scene.label = (CbLabelLayer){labeller, choices.label, 1};

    g_autofree const char **names = g_new0(const char *, runs->len + 1);
    for (guint i = 0; i < runs->len; i++)
        names[i] = cb_run_name(runs->pdata[i]);
    double fitted = MIN(1, DEFAULT_LONGEST_SIDE / MAX(content->frame.rows, content->frame.cols));
    g_autoptr(GError) error = NULL;
    return cb_figure_write(&scene, options->scale ?: fitted, options->legend ? names : NULL,
                           options->output, &error)
               ? CLI_OK
               : cli_failure(error);
}

static int render(const char *path, const Options *options, Choices choices)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CbDataset) dataset = cb_dataset_open(path, &error);
    g_autoptr(GPtrArray) runs =
        dataset ? cb_runs_open(options->predictions, dataset, &error) : NULL;
    if (!runs)
        return cli_failure(error);
    if (!options->patch && cb_dataset_opened_patch(dataset) < 0 && cb_dataset_count(dataset) > 1)
        return cli_usage_error(_("--patch NAME is missing"));
    int patch = options->patch ? cb_dataset_require(dataset, options->patch, &error)
                               : MAX(cb_dataset_opened_patch(dataset), 0);
    if (patch < 0)
        return cli_failure(error);
    if (is_input(options->output, dataset, runs)) {
        cb_fail(&error, options->output, _("this file is part of the input; choose another name"));
        return cli_failure(error);
    }

    g_autoptr(CbContent) content =
        cb_content_load(&(CbContentSource){dataset, runs, choices.bands}, patch, NULL);
    return check_content(content, options, choices.bands)
               ? write_figure(content, runs, options, choices)
               : CLI_FAILED;
}

/* Returns FALSE after reporting wrong usage. */
static gboolean read_choices(const Options *options, Choices *choices)
{
    static const char *const views[] = {"rgb", "false-colour", "1", "2", "3", "4", "5", NULL};
    static const char *const lenses[] = {"faults", "pixels", "pieces", "paths", NULL};
    const char *labels[CB_LABEL_KIND_COUNT + 1] = {NULL};
    for (CbLabelKind kind = 0; kind < CB_LABEL_KIND_COUNT; kind++)
        labels[kind] = cb_label_folder_name(kind);
    int view = cli_choice("--bands", options->bands, views);
    int lens = view < 0 ? -1 : cli_choice("--explain", options->explain, lenses);
    int label = lens < 0 ? -1 : cli_choice("--label", options->label, labels);
    if (label < 0)
        return FALSE;
    *choices = (Choices){view == 0   ? CB_BANDS_NATURAL
                         : view == 1 ? CB_BANDS_FALSE_COLOUR
                                     : view - 2,
                         CB_LENS_FAULTS + lens, label};
    return TRUE;
}

int cli_render(int argc, char **argv)
{
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"patch", 0, 0, G_OPTION_ARG_FILENAME, &options.patch, N_("The patch to draw"), "NAME"},
        {"predictions", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.predictions,
         N_("A run to draw as well; may be repeated"), "DIR"},
        {"bands", 0, 0, G_OPTION_ARG_STRING, &options.bands,
         N_("rgb, false-colour, or one band from 1 to 5"), "VIEW"},
        {"scale", 0, 0, G_OPTION_ARG_DOUBLE, &options.scale, N_("Output pixels to an image pixel"),
         "X"},
        {"explain", 0, 0, G_OPTION_ARG_STRING, &options.explain,
         N_("Explain the first run's score: faults, pixels, pieces or paths"), "LENS"},
        {"label", 0, 0, G_OPTION_ARG_STRING, &options.label,
         N_("A derived label to draw, such as direction_map"), "KIND"},
        {"legend", 0, 0, G_OPTION_ARG_NONE, &options.legend, N_("Add a legend under the patch"),
         NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
         N_("The .png, .svg or .pdf file to write"), "FILE"},
        {0},
    };
    g_autofree char *path = cli_parse(argc, argv, "DATASET", entries);
    if (!path)
        return CLI_USAGE;
    if (!options.output || !cb_figure_has_format(options.output))
        return cli_usage_error(_("-o must name a .png, .svg or .pdf file"));
    if (!(options.scale >= 0))
        return cli_usage_error(_("--scale must be above 0"));
    if (options.explain && !options.predictions)
        return cli_usage_error(_("--explain needs --predictions DIR"));
    Choices choices;
    return read_choices(&options, &choices) ? render(path, &options, choices) : CLI_USAGE;
}
