#include "tiling/tile.h"
#include "base/file.h"
#include "cli/cli.h"
#include "tiling/align.h"

#include <stdio.h>

typedef struct {
    GStrv images;
    char *vectors, *output, *layer, *where, *crs, *shift;
    CbTileOptions tile;
    gboolean estimate;
    int jobs;
} Options;

static void options_clear(Options *options)
{
    g_strfreev(options->images);
    g_free(options->vectors);
    g_free(options->output);
    g_free(options->layer);
    g_free(options->where);
    g_free(options->crs);
    g_free(options->shift);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static gboolean parse_shift(const char *text, CbMapPoint *shift)
{
    char *comma, *end;
    shift->x = g_ascii_strtod(text, &comma);
    if (comma == text || *comma != ',')
        return FALSE;
    shift->y = g_ascii_strtod(comma + 1, &end);
    return end != comma + 1 && !*end && fabs(shift->x) <= CB_MAX_SHIFT_METRES &&
           fabs(shift->y) <= CB_MAX_SHIFT_METRES;
}

static int check_options(Options *options)
{
    const CbTileOptions *tile = &options->tile;
    if (!options->output || !*options->output)
        return cli_usage_error(_("%s is missing"), "-o");
    if (!options->vectors && (options->layer || options->where || options->crs || options->shift))
        return cli_usage_error(_("--layer, --where, --crs and --shift need --vectors"));
    options->estimate = options->shift && g_ascii_strcasecmp(options->shift, "auto") == 0;
    if (options->shift && !options->estimate && !parse_shift(options->shift, &options->tile.shift))
        return cli_usage_error(_("--shift must be “auto”, or EAST,NORTH in metres up to %d"),
                               CB_MAX_SHIFT_METRES);
    if (tile->side < CB_MIN_PATCH_SIDE || tile->side > CB_MAX_PATCH_SIDE)
        return cli_usage_error(_("--size must be from %d to %d"), CB_MIN_PATCH_SIDE,
                               CB_MAX_PATCH_SIDE);
    if (MIN(tile->valid_percent, tile->test_percent) < 0 ||
        tile->valid_percent > 100 - tile->test_percent)
        return cli_usage_error(
            _("--valid and --test must be percentages that add up to at most 100"));
    return cli_check_jobs(options->jobs);
}

static int parse_options(int argc, char **argv, Options *options)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("A new or empty folder for the dataset"), N_("DATASET")},
        {"vectors", 0, 0, G_OPTION_ARG_FILENAME, &options->vectors,
         N_("A GIS layer of curb lines or road polygons"), N_("FILE")},
        {"layer", 0, 0, G_OPTION_ARG_STRING, &options->layer,
         N_("Which layer, if the file has several"), N_("NAME")},
        {"where", 0, 0, G_OPTION_ARG_STRING, &options->where,
         N_("Only features that meet an SQL condition"), N_("SQL")},
        {"crs", 0, 0, G_OPTION_ARG_STRING, &options->crs,
         N_("The layer’s coordinate system, if the file has it wrong"), "EPSG:N"},
        {"shift", 0, 0, G_OPTION_ARG_STRING, &options->shift,
         N_("Move the layer by so many metres, or as the images suggest"), N_("EAST,NORTH|auto")},
        {"size", 0, 0, G_OPTION_ARG_INT, &options->tile.side,
         N_("The side of a patch in pixels (default: 1000)"), "N"},
        {"valid", 0, 0, G_OPTION_ARG_INT, &options->tile.valid_percent,
         N_("The share for validation (default: 10)"), N_("PERCENT")},
        {"test", 0, 0, G_OPTION_ARG_INT, &options->tile.test_percent,
         N_("The share for testing (default: 20)"), N_("PERCENT")},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs,
         N_("Threads to use (default: one for each core)"), "N"},
        {0},
    };
    options->images = cli_parse_all(argc, argv, _("IMAGE…"), entries);
    return options->images ? check_options(options) : CLI_USAGE;
}

/* Surveyed lines are moved only when asked, but a layer that is plainly off is pointed out. */
static gboolean settle_shift(const CbSources *sources, Options *options, GError **error)
{
    if (!options->vectors || (options->shift && !options->estimate))
        return TRUE;
    CbAlignment alignment;
    if (!cb_align(sources, &(CbWork){options->jobs}, &alignment, error))
        return FALSE;
    CbMapPoint shift = alignment.shift;
    if (!options->estimate && alignment.needed)
        cli_warn(_("the layer seems to lie beside the curbs in the images; --shift auto would move "
                   "it %.2f m east and %.2f m north"),
                 shift.x, shift.y);
    if (!options->estimate)
        return TRUE;
    if (!alignment.clear)
        return cb_fail(error, options->vectors,
                       _("no shift of up to %d m clearly fits the images; give --shift EAST,NORTH"),
                       CB_ALIGN_REACH_METRES);
    options->tile.shift = shift;
    printf(_("Shifted the layer %.2f m east and %.2f m north.\n"), shift.x, shift.y);
    return TRUE;
}

int cli_tile(int argc, char **argv)
{
    g_auto(Options) options = {.tile = CB_TILE_DEFAULTS};
    int status = parse_options(argc, argv, &options);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    if (!cb_file_check_empty_folder(options.output, &error))
        return cli_failure(error);
    CbWork reading = cli_work(_("Reading"), options.jobs),
           cutting = cli_work(_("Cutting"), options.jobs);
    CbLayerOptions layer = {options.layer, options.where, options.crs};
    g_autoptr(CbSources) sources =
        cb_sources_read(options.images, options.vectors, &layer, &reading, &error);
    CbTileSummary summary;
    if (!sources || !settle_shift(sources, &options, &error) ||
        !cb_tile(sources, &options.tile, options.output, &cutting, &summary, &error))
        return cli_failure(error);
    if (sources->skipped)
        cli_warn(g_dngettext(NULL, "%u feature was left out: it is no line or polygon",
                             "%u features were left out: they are no lines or polygons",
                             sources->skipped),
                 sources->skipped);
    g_autofree char *text = cb_tile_summary_text(&summary);
    printf("%s.\n", text);
    return CLI_OK;
}
