#pragma once

#include "evaluate/shard.h"
#include "trace/recipe.h"

typedef struct {
    char *dataset, *output, *split, *patch, *replayed, *frames;
    /* Its run is not opened yet. */
    CbRecipe recipe;
    /* A count of 0 is no shard. */
    CbShard shard;
    double follow;
    int jobs;
} CliTraceOptions;

void cli_trace_options_clear(CliTraceOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliTraceOptions, cli_trace_options_clear)

/* Returns CLI_OK, or CLI_USAGE after reporting what is wrong. */
int cli_trace_options_parse(int argc, char **argv, CliTraceOptions *options);
