#pragma once

#include "cloud/blocks.h"
#include "cloud/hull.h"

/* Step 1: which blocks are worked on together. */
typedef struct {
    guint count;
    /* The partitions from this one on are too far from the trajectory. */
    guint reached_count;
    /* Partition p has blocks[starts[p]] up to blocks[starts[p + 1]]. */
    guint32 *starts;
    const CbBlock **blocks;
    /* By a block's index. */
    guint32 *partition_of;
} CbPartitions;

/* Square tiles about `side` metres wide. */
CbPartitions *cb_partitions_tile(const CbCloud *cloud, double side);

/* Stretches of the request's trajectory. Its settings must be derived. */
CbPartitions *cb_partitions_follow(const CbCloud *cloud, const CbHullRequest *request,
                                   GError **error);

void cb_partitions_free(CbPartitions *partitions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbPartitions, cb_partitions_free)
