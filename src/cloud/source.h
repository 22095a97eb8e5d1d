#pragma once

#include "base/file.h"
#include "cloud/reader.h"

/* An open file of one format. Each format's own struct starts with this. */
typedef struct CbSource CbSource;
struct CbSource {
    const char *path;
    FILE *file;
    guint64 size;
    CbCloudHeader header;
    /* From 0 to 1. */
    double progress;
    /* Returns how many points it read, which is 0 at the end, or -1 on failure. */
    int (*next)(CbSource *source, CbScanPoint *points, guint room, GError **error);
    /* Releases what the format holds. May be NULL. */
    void (*clear)(CbSource *source);
};

void cb_source_free(CbSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSource, cb_source_free)

/* `base` has the path, the file and its size. The caller closes the file, after the source. */
CbSource *cb_las_open(const CbSource *base, GError **error);
CbSource *cb_ply_open(const CbSource *base, GError **error);
CbSource *cb_table_open(const CbSource *base, GError **error);

/* Says that the file holds only `found` of its `promised` points. Returns FALSE. */
gboolean cb_source_fail_short(const CbSource *source, guint64 found, guint64 promised,
                              GError **error);
