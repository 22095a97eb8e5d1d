#pragma once

#include "agent/child.h"
#include "agent/policy.h"

/* docs/agent-protocol.md describes the protocol. */
#define CB_PROTOCOL_VERSION 1
#define CB_MAX_CHANNELS 64
#define CB_DEFAULT_STEP_SECONDS 10
#define CB_MAX_STEP_SECONDS 86400

/* A researcher's model in a child process. It outlives patches, as a model is slow to load. */
typedef struct CbExternal CbExternal;

/* Starts the command and greets it. A step may take `step_seconds`, and other answers longer. */
CbExternal *cb_external_new(const char *command, double step_seconds, GCancellable *cancellable,
                            GError **error);
void cb_external_free(CbExternal *external);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbExternal, cb_external_free)

gboolean cb_external_is_alive(const CbExternal *external);

/* Tells it which patch is next. The policy borrows `external`, which has one policy at a time.
 * `image_path` is NULL for a patch with no image. */
CbPolicy *cb_external_policy_new(CbExternal *external, const char *patch_name,
                                 const char *image_path, CbSize frame, GCancellable *cancellable,
                                 GError **error);
