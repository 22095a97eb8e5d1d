#include "cli/fit-search.h"

#include "cli/cli.h"
#include "search/similarity.h"

#include <stdio.h>

int cli_check_search_options(CliSearchOptions options)
{
    if (!(options.seconds >= 0) || options.iterations < 0)
        return cli_usage_error(_("--seconds and --iterations cannot be negative"));
    if (options.seed < 0 || options.seed > G_MAXUINT32)
        return cli_usage_error(_("--seed must be from 0 to %u"), G_MAXUINT32);
    return CLI_OK;
}

CbFit *cli_fit_by_search(CbSearchMethod method, CliSearchOptions options, CbFitInput input,
                         const char *path, GError **error)
{
    g_autoptr(CbSearch) search = cb_search_new(method, input, options.seed);
    CbWork work = cli_work(_("Searching"), 1);
    if (!cb_search_run(search, (CbSearchBudget){options.iterations, options.seconds}, &work, error))
        return NULL;
    CbSearchProgress progress = cb_search_progress(search);
    unsigned long long iterations = progress.iterations;
    g_autoptr(CbFit) fit = cb_search_result(search);
    if (!fit->count) {
        cb_fail(error, path,
                progress.finished ? _("no road marking was found among these points")
                                  : _("no road marking was found before the search was stopped; "
                                      "allow more --seconds or --iterations"));
        return NULL;
    }
    if (!progress.finished)
        cli_warn(_("the search was stopped before it finished; --iterations %llu repeats this run"),
                 iterations);
    printf(_("%s ran %llu iterations and tried %llu curves.\n"), cb_search_method_name(method),
           iterations, (unsigned long long)progress.evaluations);
    return cb_fit_measure(fit, input);
}

void cli_print_similarity(const CbFit *fit, CbFitInput input)
{
    CbSimilarity similarity = cb_similarity_measure(fit, input);
    printf(_("Similarity %.0f: %.1f m of curve, on average %.3f m from the nearest point.\n"),
           cb_similarity_value(similarity), similarity.length, cb_similarity_distance(similarity));
}
