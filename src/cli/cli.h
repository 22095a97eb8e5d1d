#pragma once

#include "base/json.h"
#include "base/parallel.h"

enum { CLI_OK = 0, CLI_FAILED = 1, CLI_USAGE = 2 };

/* Each command gets its own name as argv[0] and returns the exit status. */
int cli_check(int argc, char **argv);
int cli_convert(int argc, char **argv);
int cli_demo(int argc, char **argv);
int cli_export(int argc, char **argv);
int cli_fit(int argc, char **argv);
int cli_hull(int argc, char **argv);
int cli_info(int argc, char **argv);
int cli_labels(int argc, char **argv);
int cli_merge(int argc, char **argv);
int cli_plot(int argc, char **argv);
int cli_render(int argc, char **argv);
int cli_scan(int argc, char **argv);
int cli_score(int argc, char **argv);
int cli_stitch(int argc, char **argv);
int cli_tile(int argc, char **argv);
int cli_train(int argc, char **argv);
int cli_trace(int argc, char **argv);

/* Parses the options and the one operand, which `operand_name` stands for in the help. Returns the
 * operand, or NULL after reporting wrong usage. */
char *cli_parse(int argc, char **argv, const char *operand_name, const GOptionEntry *options);

/* The same for one operand or more. */
GStrv cli_parse_all(int argc, char **argv, const char *operand_name, const GOptionEntry *options);

/* The position of `value` among `choices`, which end with NULL; 0 if it was not given. Returns -1
 * after reporting wrong usage. */
int cli_choice(const char *option, const char *value, const char *const *choices);

/* Returns CLI_OK, or CLI_USAGE after reporting a --jobs that is out of range. */
int cli_check_jobs(int jobs);

/* The same for the -o and --step of a command that writes curves.
 */
int cli_check_curves_output(const char *output, double step);

/* These write to standard error. The first two return the exit status. */
int cli_usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
int cli_failure(const GError *error);
void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Text from a user's files, with control characters replaced so that it cannot drive a terminal. */
char *cli_printable(const char *text);

void cli_print_json(json_object *value);

/* The same object for people: a key and its value on each line. */
void cli_print_table(json_object *object);

/* What `info` says of a point cloud. */
json_object *cli_describe_cloud(const char *path, GError **error);

/* Work that shows a progress line, headed by `label`, when standard error is a terminal. */
CbWork cli_work(const char *label, guint jobs);
