#include "cli/cli.h"
#include "convert/export.h"
#include "dataset/folder.h"

#include <stdio.h>

#define TO_LABELS "labels"

typedef struct {
    char *input, *output, *image, *to, *patch, *split, *label;
    double simplify;
    gboolean overwrite;
    int jobs;
    /* What the words above stand for. */
    gboolean to_labels;
    CbExport target;
} Options;

static void options_clear(Options *options)
{
    g_free(options->input);
    g_free(options->output);
    g_free(options->image);
    g_free(options->to);
    g_free(options->patch);
    g_free(options->split);
    g_free(options->label);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static int parse_to(const char *word, CbFormat *format)
{
    static const char *const aliases[CB_FORMAT_COUNT] = {[CB_FORMAT_GEOPACKAGE] = "geopackage"};
    for (*format = 0; *format < CB_FORMAT_COUNT; (*format)++)
        if (g_ascii_strcasecmp(word, cb_format_ids[*format]) == 0 ||
            g_ascii_strcasecmp(word, aliases[*format] ?: cb_format_extension(*format)) == 0)
            return CLI_OK;
    g_autofree char *list = g_strjoinv(", ", (char **)cb_format_ids);
    return cli_usage_error(_("%s is “%s”, but must be one of: %s, %s"), "--to", word, list,
                           TO_LABELS);
}

static int choose_target(Options *options)
{
    const char *path = options->output;
    options->to_labels = options->to && g_ascii_strcasecmp(options->to, TO_LABELS) == 0;
    if (options->to_labels)
        return options->image ? cli_usage_error(_("with --to labels, -o names the dataset, and "
                                                  "--image is not needed"))
                              : CLI_OK;
    CbFormat named, format;
    gboolean is_folder = g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
    gboolean is_file = !is_folder && cb_format_from_path(path, &named);
    if (!options->to && !is_file)
        return cli_usage_error(_("“%s” does not say which format to write; end it in .json, "
                                 ".geojson, .gpkg, .shp, .xml, .png or .tif, or add --to to fill "
                                 "a folder"),
                               path);
    if (!options->to)
        format = named;
    else if (parse_to(options->to, &format) != CLI_OK)
        return CLI_USAGE;
    if (is_file && !cb_format_fits_path(format, path))
        return cli_usage_error(_("“%s” should end in .%s"), path, cb_format_extension(format));
    options->target = (CbExport){format, path, !is_file, options->overwrite};
    return CLI_OK;
}

static int parse_options(int argc, char **argv, Options *options)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("A file, or a folder that gets one for each patch"), N_("OUT")},
        {"to", 0, 0, G_OPTION_ARG_STRING, &options->to,
         N_("sequence, geojson, gpkg, shapefile, labelme, cvat or mask (default: by extension); "
            "or labels, to save into the dataset OUT"),
         N_("FORMAT")},
        {"image", 0, 0, G_OPTION_ARG_FILENAME, &options->image,
         N_("The image or the dataset that the lines belong to"), N_("FILE")},
        {"patch", 0, 0, G_OPTION_ARG_FILENAME, &options->patch, N_("Only this patch"), N_("NAME")},
        {"split", 0, 0, G_OPTION_ARG_STRING, &options->split,
         N_("Only this split’s patches (default: all)"), N_("NAME")},
        {"label", 0, 0, G_OPTION_ARG_STRING, &options->label, N_("Only lines with this label"),
         N_("NAME")},
        {"simplify", 0, 0, G_OPTION_ARG_DOUBLE, &options->simplify,
         N_("Drop vertices that move a line by less than this"), N_("PIXELS")},
        {"overwrite", 0, 0, G_OPTION_ARG_NONE, &options->overwrite,
         N_("Replace a folder’s files, or a dataset’s labels")},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs,
         N_("Patches to convert at once (default: one for each core)"), "N"},
        {0},
    };
    options->input = cli_parse(argc, argv, _("IN"), entries);
    if (!options->input)
        return CLI_USAGE;
    if (!options->output || !*options->output)
        return cli_usage_error(_("%s is missing"), "-o");
    if (!(options->simplify >= 0))
        return cli_usage_error(_("--simplify must not be negative"));
    return cli_check_jobs(options->jobs) ?: choose_target(options);
}

static gboolean is_called(const char *path, const char *name)
{
    g_autofree char *own = g_path_get_basename(path);
    return g_ascii_strcasecmp(own, name) == 0;
}

static gboolean is_dataset(const char *path)
{
    g_autofree char *labels = cb_folder_locate(path, "labels");
    g_autofree char *parent = g_path_get_dirname(path);
    return g_file_test(labels, G_FILE_TEST_IS_DIR) || is_called(parent, "cropped_tiff");
}

/* The dataset that a file or a folder of labels or predictions lies in, or NULL. */
static CbDataset *open_surroundings(const char *input)
{
    g_autofree char *path = g_canonicalize_filename(input, NULL);
    for (char *end = strrchr(path, '/'); end > path; end = strrchr(path, '/')) {
        gboolean is_part = is_called(path, "labels") || is_called(path, "predictions");
        *end = '\0';
        if (is_part)
            return cb_dataset_open(path, NULL);
    }
    return NULL;
}

static GArray *choose_patches(const CbDataset *dataset, const Options *options, GError **error)
{
    int patch = options->patch ? cb_dataset_require(dataset, options->patch, error)
                               : cb_dataset_opened_patch(dataset);
    if (patch >= 0)
        return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint)), &patch, 1);
    return options->patch ? NULL
                          : cb_dataset_select(dataset, options->split ?: CB_SPLIT_ALL, error);
}

/* Only a dataset that has a patch of the file's name, or any for a folder, can be meant. */
static CbDataset *guess_dataset(const char *input)
{
    g_autoptr(CbDataset) dataset = open_surroundings(input);
    g_autofree char *name = cb_name_from_path(input);
    CbFormat format;
    gboolean fits =
        dataset && (!cb_format_from_path(input, &format) || cb_format_holds_many(format) ||
                    cb_dataset_find(dataset, name) >= 0);
    return fits ? g_steal_pointer(&dataset) : NULL;
}

static gboolean read_cargo(const Options *options, CbCargo *cargo, CbDataset **dataset,
                           GError **error)
{
    gboolean from_labels = is_dataset(options->input);
    if (from_labels && (options->to_labels || options->image))
        return cb_fail(error, options->input,
                       _("a dataset brings its own images; to use others, name its "
                         "labels/annotation_seq folder"));
    const char *home = from_labels          ? options->input
                       : options->to_labels ? options->output
                                            : options->image;
    *dataset = home ? cb_dataset_open(home, error) : guess_dataset(options->input);
    if (home && !*dataset)
        return FALSE;
    if (!*dataset && options->split)
        return cb_fail(error, options->input, _("--split needs a dataset; name it with --image"));
    g_autoptr(GArray) patches = *dataset ? choose_patches(*dataset, options, error) : NULL;
    if (*dataset && !patches)
        return FALSE;
    CbWork work = cli_work(_("Reading"), options->jobs);
    return from_labels ? cb_cargo_add_labels(cargo, *dataset, patches, NULL, &work, error)
                       : cb_cargo_add_files(cargo, options->input, *dataset, patches, &work, error);
}

static gboolean trim_cargo(const Options *options, CbCargo *cargo, GError **error)
{
    if (options->patch)
        cb_cargo_keep_patch(cargo, options->patch);
    if (options->simplify > 0)
        cb_cargo_simplify(cargo, options->simplify);
    if (!options->label)
        return TRUE;
    cb_cargo_keep_label(cargo, options->label);
    return cb_cargo_count_lines(cargo) ||
           cb_fail(error, options->input, _("no line is labelled “%s”"), options->label);
}

static gboolean write_cargo(const Options *options, CbCargo *cargo, const CbDataset *dataset,
                            GError **error)
{
    if (!options->to_labels && !cb_export_check(&options->target, cargo, error))
        return FALSE;
    cb_losses_survey(&cargo->losses, options->target.format, cargo->drawings);
    g_auto(GStrv) losses = cb_losses_describe(&cargo->losses);
    for (char **loss = losses; *loss; loss++)
        cli_warn(_("warning: %s"), *loss);
    CbWork work = cli_work(_("Writing"), options->jobs);
    return options->to_labels
               ? cb_export_as_labels(dataset, cargo, options->overwrite, &work, error)
               : cb_export_write(&options->target, cargo, &work, error);
}

static int fail(const GError *error)
{
    if (!error || !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_EXISTS))
        return cli_failure(error);
    cli_warn(_("%s; add --overwrite to replace them"), error->message);
    return CLI_FAILED;
}

int cli_convert(int argc, char **argv)
{
    g_auto(Options) options = {0};
    int status = parse_options(argc, argv, &options);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(CbCargo) cargo = cb_cargo_new();
    g_autoptr(CbDataset) dataset = NULL;
    if (!read_cargo(&options, cargo, &dataset, &error))
        return fail(error);
    for (guint i = 0; i < cargo->failures->len; i++)
        status = cli_failure(cargo->failures->pdata[i]);
    if (status != CLI_OK && !cargo->drawings->len)
        return status;
    if (!trim_cargo(&options, cargo, &error) || !write_cargo(&options, cargo, dataset, &error))
        return fail(error);
    g_autofree char *summary = cb_cargo_describe(cargo);
    printf(_("Wrote %s.\n"), summary);
    return status;
}
