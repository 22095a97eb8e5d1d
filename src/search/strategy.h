#pragma once

#include "search/arena.h"

#include <gsl/gsl_randist.h>

/* A way of choosing actions. It starts afresh for each stage, in which the spaces stay the same. */
typedef struct {
    const char *name;
    guint max_slots;
    guint stage_batches;
    /* Returns the state for a stage. `random` outlives it. */
    gpointer (*begin)(CbArena *arena, gsl_rng *random);
    void (*run_batch)(gpointer state, CbArena *arena, gsl_rng *random);
    GDestroyNotify end;
} CbStrategy;

extern const CbStrategy cb_ppo_strategy, cb_cuckoo_strategy, cb_random_strategy;
