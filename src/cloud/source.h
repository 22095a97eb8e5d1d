#pragma once

#include "base/file.h"
#include "cloud/reader.h"

/* An open file of one format. Each format's own struct starts with this. */
typedef struct CbCloudSource CbCloudSource;
struct CbCloudSource {
    const char *path;
    FILE *file;
    guint64 size;
    CbCloudHeader header;
    /* From 0 to 1. */
    double progress;
    /* Returns how many points it read, which is 0 at the end, or -1 on failure. */
    int (*next)(CbCloudSource *source, CbScanPoint *points, guint room, GError **error);
    /* Releases what the format holds. May be NULL. */
    void (*clear)(CbCloudSource *source);
};

void cb_cloud_source_free(CbCloudSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbCloudSource, cb_cloud_source_free)

/* `base` has the path, the file and its size. The caller closes the file, after the source. */
CbCloudSource *cb_las_open(const CbCloudSource *base, GError **error);
CbCloudSource *cb_ply_open(const CbCloudSource *base, GError **error);
CbCloudSource *cb_table_open(const CbCloudSource *base, GError **error);

/* Says that the file holds only `found` of its `promised` points. Returns FALSE. */
gboolean cb_cloud_source_fail_short(const CbCloudSource *source, guint64 found, guint64 promised,
                                    GError **error);
