#pragma once

#include "base/file.h"
#include "cloud/cloud.h"

/* The inside of a CbCloud: its points by square block, on a grid that starts at the coordinates'
 * own zero. */
#define CB_BLOCK_BITS 11
#define CB_BLOCK_MM (1 << CB_BLOCK_BITS)
#define CB_BLOCK_SIDE (CB_BLOCK_MM / 1000.0)
#define CB_MAX_BLOCKS 4000000
#define CB_CLOUD_MEMORY ((gsize)100 << 20)

/* A denser block, such as where the vehicle stood still, is thinned when it is read. */
#define CB_BLOCK_MOST_POINTS (1 << 17)

/* In millimetres: x and y from the block's corner, and z from the cloud's origin. */
typedef struct {
    guint16 x, y;
    gint32 z;
    float intensity;
} CbStoredPoint;

typedef struct {
    gint32 column, row;
    /* Its place in the cloud's `blocks`. */
    guint32 index;
    guint32 count;
    /* Runs of points in the scratch file come before those that are held. May be NULL. */
    GArray *runs;
    guint32 held_count, held_room;
    CbStoredPoint *held;
} CbBlock;

struct CbCloud {
    char *path;
    CbCloudSummary summary;
    CbXyz origin;
    /* By row, then column. */
    GPtrArray *blocks;
    GHashTable *by_place;
    FILE *scratch;
    char *scratch_folder;
    guint64 scratch_size;
};

/* cb_cloud_load(), holding at most `memory` bytes of points. */
CbCloud *cb_cloud_load_within(const char *path, gsize memory, const CbWork *work, GError **error);

/* NULL where there are no points. */
const CbBlock *cb_cloud_block(const CbCloud *cloud, gint32 column, gint32 row);

/* Replaces the CbStoredPoint in `points` with the block's. */
gboolean cb_block_read(const CbCloud *cloud, const CbBlock *block, GArray *points, GError **error);

/* Moves every point that is held to the scratch file. */
gboolean cb_blocks_spill(CbCloud *cloud, GError **error);
