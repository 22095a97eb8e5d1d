#include "cloud/blocks.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define READ_BATCH 4096
#define VOXEL_BITS 4

typedef struct {
    guint64 offset;
    guint32 count;
} Run;

/* Not /tmp, which is often in memory. */
static gboolean open_scratch(CbCloud *cloud)
{
    const char *chosen = g_getenv("TMPDIR");
    gboolean can_use_disk = !(chosen && *chosen) && g_access("/var/tmp", W_OK) == 0;
    cloud->scratch_folder = g_strdup(can_use_disk ? "/var/tmp" : g_get_tmp_dir());
    g_autofree char *name = g_build_filename(cloud->scratch_folder, "curbline-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return FALSE;
    g_unlink(name);
    cloud->scratch = fdopen(descriptor, "w+b");
    return cloud->scratch != NULL;
}

static gboolean spill_block(CbCloud *cloud, CbBlock *block)
{
    Run run = {cloud->scratch_size, block->held_count};
    if (fwrite(block->held, sizeof *block->held, run.count, cloud->scratch) != run.count)
        return FALSE;
    if (!block->runs)
        block->runs = g_array_new(FALSE, FALSE, sizeof run);
    g_array_append_val(block->runs, run);
    cloud->scratch_size += run.count * sizeof *block->held;
    g_clear_pointer(&block->held, g_free);
    block->held_count = block->held_room = 0;
    return TRUE;
}

gboolean cb_blocks_spill(CbCloud *cloud, GError **error)
{
    gboolean ok = cloud->scratch || open_scratch(cloud);
    for (guint i = 0; ok && i < cloud->blocks->len; i++) {
        CbBlock *block = cloud->blocks->pdata[i];
        ok = !block->held || spill_block(cloud, block);
    }
    if (ok && fflush(cloud->scratch) == 0)
        return TRUE;
    return cb_fail(error, cloud->path,
                   _("cannot write its scratch file in %s: %s. Set TMPDIR to a folder with room "
                     "for 12 bytes a point"),
                   cloud->scratch_folder, g_strerror(errno));
}

const CbBlock *cb_cloud_block(const CbCloud *cloud, gint32 column, gint32 row)
{
    return g_hash_table_lookup(cloud->by_place, &(CbBlock){column, row});
}

/* `taken` has a flag for each hash of a 16 mm cube, or is NULL to keep every point. */
static void append(GArray *points, const CbStoredPoint *more, guint count, guint8 *taken)
{
    if (!taken)
        g_array_append_vals(points, more, count);
    for (guint i = 0; taken && i < count; i++) {
        guint32 place = (guint32)(more[i].x >> VOXEL_BITS) << (CB_BLOCK_BITS - VOXEL_BITS) |
                        more[i].y >> VOXEL_BITS;
        guint32 hash = (place + (guint32)(more[i].z >> VOXEL_BITS) * 50021U) % CB_BLOCK_MOST_POINTS;
        if (!taken[hash])
            g_array_append_val(points, more[i]);
        taken[hash] = TRUE;
    }
}

static gboolean read_run(const CbCloud *cloud, Run run, GArray *points, guint8 *taken)
{
    CbStoredPoint batch[READ_BATCH];
    for (guint32 done = 0; done < run.count;) {
        guint count = MIN(run.count - done, READ_BATCH);
        gssize size = (gssize)(count * sizeof *batch);
        if (pread(fileno(cloud->scratch), batch, size,
                  (off_t)(run.offset + done * sizeof *batch)) != size)
            return FALSE;
        append(points, batch, count, taken);
        done += count;
    }
    return TRUE;
}

gboolean cb_block_read(const CbCloud *cloud, const CbBlock *block, GArray *points, GError **error)
{
    g_autofree guint8 *taken =
        block->count > CB_BLOCK_MOST_POINTS ? g_malloc0(CB_BLOCK_MOST_POINTS) : NULL;
    g_array_set_size(points, 0);
    for (guint i = 0; block->runs && i < block->runs->len; i++)
        if (!read_run(cloud, g_array_index(block->runs, Run, i), points, taken))
            return cb_fail_errno(error, cloud->scratch_folder, errno);
    append(points, block->held, block->held_count, taken);
    return TRUE;
}
