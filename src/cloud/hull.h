#pragma once

#include "cloud/settings.h"

typedef struct {
    /* From cb_trajectory_read(), with its file's name for messages. Both may be NULL. */
    const GArray *trajectory;
    const char *trajectory_path;
    CbHullSettings settings;
    /* If not NULL, is shown every point with the stage that it reached, even when the extraction
     * then fails for want of intensity or markings. */
    CbPartitionFunc watch;
    gpointer watch_data;
} CbHullRequest;

/* The outlines of a scan's road markings. */
typedef struct {
    guint count;
    /* In metres, ordered by cluster. */
    CbXyz *points;
    guint32 *clusters;
    float *intensities;
    guint cluster_count, partition_count;
    /* How many points got as far as each stage. */
    guint64 reached[CB_STAGE_COUNT];
    /* Points that were too far from the trajectory to be looked at. */
    guint64 out_of_reach;
    CbCloudSurvey survey;
    /* With the derived values filled in. */
    CbHullSettings settings;
    /* For cb_hull_cluster(). */
    guint32 *first_piece, *cluster_of_piece;
} CbHull;

/* Fails, naming the cause, if the cloud has no intensity, road surface or markings, or the
 * trajectory lies elsewhere. The result is the same for any number of jobs. */
CbHull *cb_hull_extract(const CbCloud *cloud, const CbHullRequest *request, const CbWork *work,
                        GError **error);
void cb_hull_free(CbHull *hull);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbHull, cb_hull_free)

/* The number in `clusters` of a CbStagePoint's cluster, which may span partitions. */
guint32 cb_hull_cluster(const CbHull *hull, guint partition, guint32 cluster);

/* CSV with the columns x, y, z, cluster and intensity. */
gboolean cb_hull_write(const CbHull *hull, const char *path, GError **error);
