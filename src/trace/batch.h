#pragma once

#include "base/parallel.h"
#include "trace/agents.h"

/* Reads a patch's size and, if the recipe needs them or they can be read, its labels. */
gboolean cb_ground_read(const CbDataset *dataset, guint patch, const CbRecipe *recipe,
                        CbGround *ground, GError **error);

typedef struct {
    /* The rest failed, or had no image, labels or record for the recipe to work on. */
    guint traced, skipped;
    gsize lines;
    /* A GError for each patch that failed, in their order. */
    GPtrArray *errors;
} CbBatchReport;

void cb_batch_report_clear(CbBatchReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbBatchReport, cb_batch_report_clear)

/* Traces patches, given as guint numbers, into a run's folder. A patch that fails is reported and
 * the rest go on; the call fails only if it cannot begin or is cancelled. */
gboolean cb_trace_batch(CbAgents *agents, const CbDataset *dataset, const GArray *patches,
                        const char *folder, const CbWork *work, CbBatchReport *report,
                        GError **error);
