#pragma once

#include "cloud/grid.h"
#include "cloud/partition.h"

/* The points of one partition, in memory. */
typedef struct {
    /* What they are measured from, in the cloud's coordinates. */
    CbXyz corner;
    CbWorkPoint *points;
    guint count;
} CbCloudPart;

void cb_part_clear(CbCloudPart *part);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbCloudPart, cb_part_clear)

/* With the neighbours' points within `margin` metres, which is at most a block's side, so that a
 * marking on the border is seen whole from both sides. */
gboolean cb_part_read(CbCloudPart *part, const CbCloud *cloud, const CbPartitions *partitions,
                      guint partition, double margin, GError **error);

gboolean cb_part_read_block(CbCloudPart *part, const CbCloud *cloud, const CbBlock *block,
                            GError **error);

/* Passes on the partition's own points. */
void cb_part_show(const CbCloudPart *part, const CbCloud *cloud, guint partition,
                  CbPartitionFunc func, gpointer data);

typedef gboolean (*CbPartJob)(guint partition, gpointer data, GError **error);

/* Runs a job for each of `count` partitions in parallel, until one fails. */
gboolean cb_parts_run(guint count, CbPartJob job, gpointer data, const CbWork *work,
                      GError **error);
