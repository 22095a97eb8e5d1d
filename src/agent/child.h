#pragma once

#include "base/json.h"

#define CB_MAX_ANSWER_BYTES ((gsize)16 << 20)

/* A program that answers each line of JSON on its input with one on its output. Its other output,
 * and its standard error, go to ours. One thread uses it at a time. */
typedef struct CbChild CbChild;

/* The command is split into words as a shell would split it, but no shell runs. */
CbChild *cb_child_new(const char *command, GError **error);

/* Ends the program, and any that it started. */
void cb_child_free(CbChild *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbChild, cb_child_free)

const char *cb_child_command(const CbChild *child);

/* FALSE once it has ended, hung or broken the framing, after which every question fails. */
gboolean cb_child_is_alive(const CbChild *child);

/* Adds an "id" to the question, and returns the object that repeats it. An answer with "error" is
 * an error. After a cancelled question the program lives on, and its late answer is skipped. */
json_object *cb_child_ask(CbChild *child, json_object *question, double seconds,
                          GCancellable *cancellable, GError **error);
