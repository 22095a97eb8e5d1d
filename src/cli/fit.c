#include "base/file.h"
#include "cli/cli.h"
#include "cli/fit-search.h"
#include "cloud/points.h"
#include "highway/direct.h"
#include "highway/export.h"

typedef struct {
    char *hull, *output, *method, *constraints;
    int jobs;
    /* Grades are in per cent. */
    CbDesignLimits limits;
    CliSearchOptions search;
    double step;
} Options;

static void options_clear(Options *options)
{
    g_free(options->hull);
    g_free(options->output);
    g_free(options->method);
    g_free(options->constraints);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static gboolean is_direct(const Options *options)
{
    return !options->method || g_str_equal(options->method, "direct");
}

static int check_options(const Options *options)
{
    CbDesignLimits limits = options->limits;
    if (!options->output || !*options->output)
        return cli_usage_error(_("%s is missing"), "-o");
    if (cb_file_is_same(options->output, options->hull) ||
        (options->constraints && cb_file_is_same(options->output, options->constraints)))
        return cli_usage_error(_("%s is an input, and would be overwritten"), options->output);
    if (!(limits.min_radius >= 0 && limits.max_radius >= 0 && limits.min_grade >= 0 &&
          limits.max_grade >= 0))
        return cli_usage_error(_("a limit on radius or grade cannot be negative"));
    if (cb_limits_contradictions(limits))
        return cli_usage_error(_("The least value cannot be above the greatest"));
    if (cli_choice("--method", options->method,
                   (const char *const[]){"direct", "ppo", "cuckoo", NULL}) < 0 ||
        cli_check_search_options(options->search) != CLI_OK ||
        cli_check_curves_output(options->output, options->step) != CLI_OK)
        return CLI_USAGE;
    if (options->constraints && !is_direct(options))
        return cli_usage_error(_("--constraints needs --method direct"));
    return cli_check_jobs(options->jobs);
}

static int parse_options(int argc, char **argv, Options *options)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("The .json, .csv, .xml (LandXML) or .xodr (OpenDRIVE) file to write"), "FILE"},
        {"method", 0, 0, G_OPTION_ARG_STRING, &options->method, N_("direct, ppo or cuckoo"),
         N_("NAME")},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &options->search.seconds,
         N_("Stop ppo or cuckoo after this long"), "N"},
        {"iterations", 0, 0, G_OPTION_ARG_INT64, &options->search.iterations,
         N_("Stop ppo or cuckoo after this many iterations"), "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &options->search.seed,
         N_("The seed of ppo or cuckoo (default: 1)"), "N"},
        {"step", 0, 0, G_OPTION_ARG_DOUBLE, &options->step,
         N_("The distance between the rows of a CSV file"), N_("METRES")},
        {"constraints", 0, 0, G_OPTION_ARG_FILENAME, &options->constraints,
         N_("Apply the “constraints” of this JSON file, such as an earlier curves file"),
         N_("FILE")},
        {"min-radius", 0, 0, G_OPTION_ARG_DOUBLE, &options->limits.min_radius,
         N_("List the elements that are tighter"), N_("METRES")},
        {"max-radius", 0, 0, G_OPTION_ARG_DOUBLE, &options->limits.max_radius,
         N_("List the arcs that are wider"), N_("METRES")},
        {"min-grade", 0, 0, G_OPTION_ARG_DOUBLE, &options->limits.min_grade,
         N_("List the grades that are flatter"), N_("PERCENT")},
        {"max-grade", 0, 0, G_OPTION_ARG_DOUBLE, &options->limits.max_grade,
         N_("List the elements that are steeper"), N_("PERCENT")},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs, N_("How many cores to use (default: all)"),
         "N"},
        {0},
    };
    options->hull = cli_parse(argc, argv, _("HULL"), entries);
    return options->hull ? check_options(options) : CLI_USAGE;
}

static GArray *read_constraints(const char *path, GError **error)
{
    g_autoptr(json_object) root = path ? cb_json_read(path, error) : NULL;
    json_object *list = json_object_object_get(root, "constraints");
    if (root && !list)
        cb_fail(error, path, _("it has no list of “constraints”"));
    return path && !list ? NULL : cb_constraints_from_json(list, path, error);
}

static CbFit *fit_direct(const Options *options, CbFitInput input, GError **error)
{
    g_autoptr(GArray) constraints = read_constraints(options->constraints, error);
    if (!constraints)
        return NULL;
    CbWork work = cli_work(_("Fitting"), options->jobs);
    CbFit *fit =
        cb_fit_direct(input, (CbConstraint *)constraints->data, constraints->len, &work, error);
    if (!fit)
        g_prefix_error(error, "%s: ", options->hull);
    else if (fit->constraint_count < constraints->len)
        cli_warn(_("%s: %u of its %u constraints do not suit these curves, and were passed over"),
                 options->constraints, constraints->len - fit->constraint_count, constraints->len);
    return fit;
}

static CbFit *fit_by_method(const Options *options, CbFitInput input, GError **error)
{
    if (is_direct(options))
        return fit_direct(options, input, error);
    CbSearchMethod method = g_str_equal(options->method, "ppo") ? CB_SEARCH_PPO : CB_SEARCH_CUCKOO;
    return cli_fit_by_search(method, options->search, input, options->hull, error);
}

static void print_curves(const CbFit *fit)
{
    puts(_("curve  length m  lines  arcs  spirals  width m  rms mm  points"));
    for (guint i = 0; i < fit->count; i++) {
        const CbCurve *curve = &fit->curves[i];
        g_autoptr(GArray) spans = cb_chain_spans(curve->chain, CB_PLAN);
        guint kinds[3] = {0};
        for (guint j = 0; j < spans->len; j++)
            kinds[cb_element_kind(&g_array_index(spans, CbSpan, j).element)]++;
        printf("%5u %9.1f %6u %5u %8u %8.3f %7.1f %7u\n", i + 1, curve->chain->length, kinds[0],
               kinds[1], kinds[2], curve->width,
               curve->support.points ? 1000 * curve->support.rms : 0, curve->support.points);
    }
    printf(_("%u of %u points lie on no curve.\n"), fit->outlier_count, fit->point_count);
}

static void print_breaches(const CbChain *chain, guint curve, CbPlane plane, CbDesignLimits limits)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, plane);
    for (guint i = 0; i < spans->len; i++) {
        const CbSpan *span = &g_array_index(spans, CbSpan, i);
        if (!cb_element_flags(&span->element, limits))
            continue;
        printf(plane == CB_PLAN
                   ? _("Curve %u, %.1f to %.1f m: the radius of %.1f m is outside the limits.\n")
                   : _("Curve %u, %.1f to %.1f m: the grade of %.2f%% is outside the limits.\n"),
               curve + 1, span->station, span->station + span->element.h,
               plane == CB_PLAN ? cb_element_radius(&span->element)
                                : 100 * cb_element_steepest(&span->element));
    }
}

static void print_summary(const CbFit *fit, CbFitInput input, CbDesignLimits limits)
{
    CbDesignLimits radii = {limits.min_radius, limits.max_radius};
    CbDesignLimits grades = {.min_grade = limits.min_grade / 100, limits.max_grade / 100};
    print_curves(fit);
    cli_print_similarity(fit, input);
    for (guint i = 0; i < fit->count; i++) {
        print_breaches(fit->curves[i].chain, i, CB_PLAN, radii);
        print_breaches(fit->curves[i].chain, i, CB_PROFILE, grades);
    }
}

int cli_fit(int argc, char **argv)
{
    g_auto(Options) options = {.search.seed = CB_SEARCH_DEFAULT_SEED,
                               .step = CB_DEFAULT_STATION_STEP};
    int status = parse_options(argc, argv, &options);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) points = cb_points_read(options.hull, &error);
    if (!points)
        return cli_failure(error);
    CbFitInput input = {(const CbXyz *)points->data, points->len};
    g_autoptr(CbFit) fit = fit_by_method(&options, input, &error);
    if (!fit || !cb_fit_export(fit, options.output, options.step, &error))
        return cli_failure(error);
    print_summary(fit, input, options.limits);
    return CLI_OK;
}
