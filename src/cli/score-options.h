#pragma once

#include "cli/score-output.h"
#include "evaluate/shard.h"

typedef struct {
    char *dataset, *predictions, *split;
    gboolean only_predicted, cache;
    int jobs;
    CliReportFormat format;
    CbScoreOptions scoring;
    /* Zero unless one was asked for. */
    CbShard shard;
} CliScoreOptions;

void cli_score_options_clear(CliScoreOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliScoreOptions, cli_score_options_clear)

/* Returns CLI_OK, or CLI_USAGE after reporting wrong usage. */
int cli_score_options_parse(int argc, char **argv, CliScoreOptions *options);

/* Reads K/N. Returns CLI_OK, or CLI_USAGE after reporting it. */
int cli_parse_shard(const char *text, CbShard *shard);
