#pragma once

#include "agent/policy.h"
#include "trace/recipe.h"

/* Makes an agent for each patch, and keeps between patches what is slow to make: the model, and
 * external programs. Counted, and shared by threads. */
typedef struct CbAgents CbAgents;

/* Nothing is loaded or started yet. */
CbAgents *cb_agents_new(const CbRecipe *recipe);
CbAgents *cb_agents_ref(CbAgents *agents);

/* The last may wait a moment for an external program to end. */
void cb_agents_unref(CbAgents *agents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbAgents, cb_agents_unref)

const CbRecipe *cb_agents_recipe(const CbAgents *agents);

/* Loads the model or starts the program now, to find out whether that works. */
gboolean cb_agents_prepare(CbAgents *agents, GCancellable *cancellable, GError **error);

/* The content of run.json. `steered` says that a person changed some of the steps. */
json_object *cb_agents_record(CbAgents *agents, gboolean steered);

/* The patch to trace. The expert is NULL if it has no labels. */
typedef struct {
    CbDataset *dataset;
    guint patch;
    CbSize frame;
    CbExpert *expert;
} CbGround;

CbGround cb_ground_copy(const CbGround *ground);
void cb_ground_clear(CbGround *ground);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbGround, cb_ground_clear)

/* A policy set down on one patch. */
typedef struct {
    CbGround ground;
    CbPolicy *policy;
    /*< private >*/
    CbAgents *maker;
    guint jobs;
    gpointer external;
} CbAgent;

/* A model encodes the image on `jobs` threads, or with 0 on every core. */
CbAgent *cb_agent_new(CbAgents *agents, const CbGround *ground, guint jobs,
                      GCancellable *cancellable, GError **error);
void cb_agent_free(CbAgent *agent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbAgent, cb_agent_free)

/* An array of CbStart. */
GArray *cb_agent_starts(CbAgent *agent, CbStartsKind kind, GCancellable *cancellable,
                        GError **error);
