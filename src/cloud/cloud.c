#include "cloud/blocks.h"
#include "cloud/select.h"

#define RECENT_SIDE 64
#define FIRST_ROOM 8

typedef struct {
    CbCloud *cloud;
    CbXyz scale;
    gsize memory, held_bytes;
    GError *stop;
    /* Spares most points a look-up in the hash table. */
    CbBlock *recent[RECENT_SIDE][RECENT_SIDE];
} Loader;

static guint hash_block(gconstpointer key)
{
    const CbBlock *block = key;
    return (guint)block->column * 0x9E3779B1U + (guint)block->row;
}

static gboolean is_same_block(gconstpointer a, gconstpointer b)
{
    const CbBlock *first = a, *second = b;
    return first->column == second->column && first->row == second->row;
}

static int compare_blocks(gconstpointer a, gconstpointer b)
{
    const CbBlock *first = *(CbBlock *const *)a, *second = *(CbBlock *const *)b;
    if (first->row != second->row)
        return first->row < second->row ? -1 : 1;
    return (first->column > second->column) - (first->column < second->column);
}

static void free_block(gpointer data)
{
    CbBlock *block = data;
    g_clear_pointer(&block->runs, g_array_unref);
    g_free(block->held);
    g_free(block);
}

static CbBlock *block_at(Loader *loader, gint32 column, gint32 row)
{
    CbBlock **recent = &loader->recent[(guint)row % RECENT_SIDE][(guint)column % RECENT_SIDE];
    if (*recent && (*recent)->column == column && (*recent)->row == row)
        return *recent;
    *recent = (CbBlock *)cb_cloud_block(loader->cloud, column, row);
    if (!*recent) {
        *recent = g_memdup2(&(CbBlock){column, row}, sizeof(CbBlock));
        g_ptr_array_add(loader->cloud->blocks, *recent);
        g_hash_table_add(loader->cloud->by_place, *recent);
    }
    return *recent;
}

static void store(Loader *loader, const CbScanPoint *point)
{
    gint64 x = llrint(point->at.x * loader->scale.x * 1000);
    gint64 y = llrint(point->at.y * loader->scale.y * 1000);
    gint64 z =
        llrint(point->at.z * loader->scale.z * 1000) - (gint64)loader->cloud->origin.z * 1000;
    CbBlock *block = block_at(loader, (gint32)(x >> CB_BLOCK_BITS), (gint32)(y >> CB_BLOCK_BITS));
    if (block->held_count == block->held_room) {
        guint more = MAX(block->held_room / 2, FIRST_ROOM);
        block->held_room += more;
        block->held = g_renew(CbStoredPoint, block->held, block->held_room);
        loader->held_bytes += more * sizeof(CbStoredPoint);
    }
    block->held[block->held_count++] =
        (CbStoredPoint){x & (CB_BLOCK_MM - 1), y & (CB_BLOCK_MM - 1),
                        (gint32)CLAMP(z, G_MININT32, G_MAXINT32), point->intensity};
    block->count++;
}

static CbXyz in_metres(CbXyz at, CbXyz scale)
{
    return (CbXyz){at.x * scale.x, at.y * scale.y, at.z * scale.z};
}

/* A median, since scanners put a point that they could not place at zero. */
static CbXyz choose_origin(const CbScanPoint *points, guint count, CbXyz scale)
{
    g_autofree float *x = g_new(float, (gsize)3 * count);
    float *y = x + count, *z = y + count;
    for (guint i = 0; i < count; i++) {
        CbXyz at = in_metres(points[i].at, scale);
        x[i] = roundf((float)at.x);
        y[i] = roundf((float)at.y);
        z[i] = roundf((float)at.z);
    }
    return (CbXyz){cb_float_quantile(x, count, 0.5), cb_float_quantile(y, count, 0.5),
                   cb_float_quantile(z, count, 0.5)};
}

static gboolean begin(Loader *loader, const CbScanPoint *points, guint count, GError **error)
{
    CbCloud *cloud = loader->cloud;
    if (!cloud->summary.header.has_height)
        return cb_fail(error, cloud->path, _("it has no column of heights, z"));
    if (!cb_cloud_header_scale(&cloud->summary.header, cloud->path, &loader->scale, error))
        return FALSE;
    cloud->origin = choose_origin(points, count, loader->scale);
    return TRUE;
}

static void take_batch(const CbScanPoint *points, guint count, gpointer data)
{
    Loader *loader = data;
    CbCloud *cloud = loader->cloud;
    if (!cloud->summary.count && !begin(loader, points, count, &loader->stop))
        return;
    cb_cloud_summary_add(&cloud->summary, points, count);
    for (guint i = 0; i < count; i++)
        store(loader, &points[i]);
    if (cloud->blocks->len > CB_MAX_BLOCKS)
        cb_fail(&loader->stop, cloud->path,
                _("it covers more than the limit of 16 km², or its coordinates are not in metres"));
    else if (loader->held_bytes > loader->memory && cb_blocks_spill(cloud, &loader->stop))
        loader->held_bytes = 0;
}

CbCloud *cb_cloud_load_within(const char *path, gsize memory, const CbWork *work, GError **error)
{
    g_autoptr(CbCloud) cloud = g_atomic_rc_box_new0(CbCloud);
    cloud->path = g_strdup(path);
    cloud->blocks = g_ptr_array_new_with_free_func(free_block);
    cloud->by_place = g_hash_table_new(hash_block, is_same_block);
    Loader loader = {.cloud = cloud, .memory = memory};
    if (!cb_cloud_read(path, &cloud->summary.header, take_batch, &loader, &loader.stop, work,
                       error))
        return NULL;
    if (!cloud->summary.count) {
        cb_fail(error, path, _("it has no points"));
        return NULL;
    }
    cloud->summary.min = in_metres(cloud->summary.min, loader.scale);
    cloud->summary.max = in_metres(cloud->summary.max, loader.scale);
    g_ptr_array_sort(cloud->blocks, compare_blocks);
    for (guint i = 0; i < cloud->blocks->len; i++)
        ((CbBlock *)cloud->blocks->pdata[i])->index = i;
    return g_steal_pointer(&cloud);
}

CbCloud *cb_cloud_load(const char *path, const CbWork *work, GError **error)
{
    return cb_cloud_load_within(path, CB_CLOUD_MEMORY, work, error);
}

static void clear_cloud(gpointer data)
{
    CbCloud *cloud = data;
    g_hash_table_unref(cloud->by_place);
    g_ptr_array_unref(cloud->blocks);
    g_clear_pointer(&cloud->scratch, fclose);
    g_free(cloud->scratch_folder);
    g_free(cloud->path);
}

CbCloud *cb_cloud_ref(CbCloud *cloud)
{
    return g_atomic_rc_box_acquire(cloud);
}

void cb_cloud_unref(CbCloud *cloud)
{
    g_atomic_rc_box_release_full(cloud, clear_cloud);
}

const char *cb_cloud_path(const CbCloud *cloud)
{
    return cloud->path;
}

const CbCloudSummary *cb_cloud_summary(const CbCloud *cloud)
{
    return &cloud->summary;
}

CbXyz cb_cloud_origin(const CbCloud *cloud)
{
    return cloud->origin;
}
