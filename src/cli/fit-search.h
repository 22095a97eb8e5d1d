#pragma once

#include "search/search.h"

/* The options of `fit` that ppo and cuckoo use. A limit of 0 is none. */
typedef struct {
    double seconds;
    gint64 iterations, seed;
} CliSearchOptions;

/* Returns CLI_OK, or CLI_USAGE after reporting a value that is out of range. */
int cli_check_search_options(CliSearchOptions options);

/* A measured fit. `path` names the points in errors. */
CbFit *cli_fit_by_search(CbSearchMethod method, CliSearchOptions options, CbFitInput input,
                         const char *path, GError **error);

void cli_print_similarity(const CbFit *fit, CbFitInput input);
