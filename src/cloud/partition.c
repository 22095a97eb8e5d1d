#include "cloud/partition.h"

#include "cloud/stations.h"

/* A partition past either is halved, which is what bounds memory. */
#define MOST_POINTS 1000000
#define MOST_BLOCKS_ACROSS 48

typedef struct {
    gboolean is_tile;
    gint32 major, minor;
    const CbBlock *block;
} Entry;

static int compare_entries(const void *a, const void *b)
{
    const Entry *first = a, *second = b;
    if (first->is_tile != second->is_tile)
        return first->is_tile - second->is_tile;
    if (first->major != second->major)
        return first->major < second->major ? -1 : 1;
    return (first->minor > second->minor) - (first->minor < second->minor);
}

static int compare_in_order(const void *a, const void *b)
{
    guint32 first = ((const Entry *)a)->block->index, second = ((const Entry *)b)->block->index;
    return compare_entries(a, b) ?: (first > second) - (first < second);
}

static void add_partition(CbPartitions *partitions, const Entry *entries, guint count)
{
    guint32 start = partitions->starts[partitions->count];
    for (guint i = 0; i < count; i++) {
        partitions->blocks[start + i] = entries[i].block;
        partitions->partition_of[entries[i].block->index] = partitions->count;
    }
    partitions->starts[++partitions->count] = start + count;
}

/* If the blocks are too many for one partition, marks each with its half. */
static gboolean halve(Entry *entries, guint count)
{
    gint32 west = G_MAXINT32, east = G_MININT32, south = G_MAXINT32, north = G_MININT32;
    guint64 points = 0;
    for (guint i = 0; i < count; i++) {
        const CbBlock *block = entries[i].block;
        west = MIN(west, block->column);
        east = MAX(east, block->column);
        south = MIN(south, block->row);
        north = MAX(north, block->row);
        points += MIN(block->count, CB_BLOCK_MOST_POINTS);
    }
    if (points <= MOST_POINTS && MAX(east - west, north - south) < MOST_BLOCKS_ACROSS)
        return FALSE;
    for (guint i = 0; i < count; i++)
        entries[i].minor = east - west > north - south
                               ? entries[i].block->column > west + (east - west) / 2
                               : entries[i].block->row > south + (north - south) / 2;
    return TRUE;
}

static void add_groups(CbPartitions *partitions, Entry *entries, guint count)
{
    qsort(entries, count, sizeof *entries, compare_in_order);
    for (guint start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && !compare_entries(&entries[start], &entries[end]);)
            end++;
        if (halve(entries + start, end - start))
            add_groups(partitions, entries + start, end - start);
        else
            add_partition(partitions, entries + start, end - start);
        if (!entries[start].is_tile)
            partitions->reached_count = partitions->count;
    }
}

static CbPartitions *divide(const CbCloud *cloud, const float *stations, double length)
{
    guint count = cloud->blocks->len;
    double across = MAX(round(length / CB_BLOCK_SIDE), 1);
    g_autofree Entry *entries = g_new(Entry, count);
    for (guint i = 0; i < count; i++) {
        const CbBlock *block = cloud->blocks->pdata[i];
        if (stations && stations[i] >= 0)
            entries[i] = (Entry){FALSE, (gint32)(stations[i] / length), 0, block};
        else
            entries[i] = (Entry){TRUE, (gint32)floor(block->row / across),
                                 (gint32)floor(block->column / across), block};
    }
    CbPartitions *partitions = g_new0(CbPartitions, 1);
    partitions->starts = g_new0(guint32, count + 1);
    partitions->blocks = g_new(const CbBlock *, count);
    partitions->partition_of = g_new(guint32, count);
    add_groups(partitions, entries, count);
    return partitions;
}

CbPartitions *cb_partitions_tile(const CbCloud *cloud, double side)
{
    CbPartitions *partitions = divide(cloud, NULL, side);
    partitions->reached_count = partitions->count;
    return partitions;
}

CbPartitions *cb_partitions_follow(const CbCloud *cloud, const CbHullRequest *request,
                                   GError **error)
{
    g_autofree float *stations = cb_block_stations(cloud, request, error);
    return stations ? divide(cloud, stations, request->settings.partition_length) : NULL;
}

void cb_partitions_free(CbPartitions *partitions)
{
    g_free(partitions->starts);
    g_free(partitions->blocks);
    g_free(partitions->partition_of);
    g_free(partitions);
}
