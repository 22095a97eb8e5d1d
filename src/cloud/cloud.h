#pragma once

#include "cloud/reader.h"

/* A scan, sorted by place, in metres and to the millimetre. What does not fit in 100 MB of memory
 * waits in a nameless scratch file. Immutable, and safe to share between threads. */
typedef struct CbCloud CbCloud;

CbCloud *cb_cloud_load(const char *path, const CbWork *work, GError **error);
CbCloud *cb_cloud_ref(CbCloud *cloud);
void cb_cloud_unref(CbCloud *cloud);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbCloud, cb_cloud_unref)

const char *cb_cloud_path(const CbCloud *cloud);

/* Its bounds are in metres. */
const CbCloudSummary *cb_cloud_summary(const CbCloud *cloud);

/* A place in the cloud, in whole metres. */
CbXyz cb_cloud_origin(const CbCloud *cloud);

/* The last step of hull extraction that kept a point. */
typedef enum {
    CB_STAGE_SCANNED,
    CB_STAGE_SURFACE,
    CB_STAGE_CANDIDATE,
    CB_STAGE_CLUSTER,
    CB_STAGE_HULL,
    CB_STAGE_COUNT,
} CbHullStage;

typedef struct {
    /* Measured from cb_cloud_origin(). */
    float x, y, z;
    float intensity;
    /* From CB_STAGE_CLUSTER on: a number within the partition, for cb_hull_cluster(). */
    guint32 cluster : 28;
    guint32 stage : 4;
} CbStagePoint;

/* Called once for each partition, from any thread and several at a time. No point is in two. */
typedef void (*CbPartitionFunc)(guint partition, const CbStagePoint *points, guint count,
                                gpointer data);

/* Gives the points in square tiles, all at CB_STAGE_SCANNED. */
gboolean cb_cloud_visit(const CbCloud *cloud, CbPartitionFunc func, gpointer data,
                        const CbWork *work, GError **error);
