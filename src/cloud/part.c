#include "cloud/part.h"

#define VISIT_SIDE 24

/* The millimetres of a block that are wanted. */
typedef struct {
    const CbBlock *block;
    gboolean is_own;
    int west, east, south, north;
} Window;

void cb_part_clear(CbCloudPart *part)
{
    g_clear_pointer(&part->points, g_free);
}

static void append_window(CbCloudPart *part, const CbBlock *first, Window window,
                          const GArray *stored)
{
    int east = (window.block->column - first->column) * CB_BLOCK_MM;
    int north = (window.block->row - first->row) * CB_BLOCK_MM;
    for (guint i = 0; i < stored->len; i++) {
        CbStoredPoint point = g_array_index(stored, CbStoredPoint, i);
        part->points[part->count] =
            (CbWorkPoint){(float)(east + point.x) * 0.001F, (float)(north + point.y) * 0.001F,
                          (float)point.z * 0.001F, point.intensity, .is_own = window.is_own};
        part->count += (point.x >= window.west) & (point.x < window.east) &
                       (point.y >= window.south) & (point.y < window.north);
    }
}

static gboolean read_windows(CbCloudPart *part, const CbCloud *cloud, const Window *windows,
                             guint count, GError **error)
{
    const CbBlock *first = windows->block;
    gsize room = 0;
    for (guint i = 0; i < count; i++)
        room += MIN(windows[i].block->count, CB_BLOCK_MOST_POINTS);
    *part =
        (CbCloudPart){{first->column * CB_BLOCK_SIDE, first->row * CB_BLOCK_SIDE, cloud->origin.z},
                      g_new(CbWorkPoint, room)};
    g_autoptr(GArray) stored = g_array_new(FALSE, FALSE, sizeof(CbStoredPoint));
    for (guint i = 0; i < count; i++) {
        if (!cb_block_read(cloud, windows[i].block, stored, error))
            return FALSE;
        append_window(part, first, windows[i], stored);
    }
    return TRUE;
}

static Window whole(const CbBlock *block)
{
    return (Window){block, TRUE, 0, CB_BLOCK_MM, 0, CB_BLOCK_MM};
}

/* Widens a neighbour's window to take in what lies within the margin of `own`. */
static void borrow(GArray *windows, GHashTable *places, const CbBlock *own,
                   const CbBlock *neighbour, int margin)
{
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, neighbour));
    if (!place) {
        place = windows->len;
        g_array_append_vals(windows, &(Window){neighbour, FALSE, CB_BLOCK_MM, 0, CB_BLOCK_MM, 0},
                            1);
        g_hash_table_insert(places, (gpointer)neighbour, GUINT_TO_POINTER(place));
    }
    Window *window = &g_array_index(windows, Window, place);
    int x = (own->column - neighbour->column) * CB_BLOCK_MM,
        y = (own->row - neighbour->row) * CB_BLOCK_MM;
    window->west = MIN(window->west, x - margin);
    window->east = MAX(window->east, x + CB_BLOCK_MM + margin);
    window->south = MIN(window->south, y - margin);
    window->north = MAX(window->north, y + CB_BLOCK_MM + margin);
}

gboolean cb_part_read(CbCloudPart *part, const CbCloud *cloud, const CbPartitions *partitions,
                      guint partition, double margin, GError **error)
{
    g_autoptr(GArray) windows = g_array_new(FALSE, FALSE, sizeof(Window));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = partitions->starts[partition]; i < partitions->starts[partition + 1]; i++) {
        const CbBlock *own = partitions->blocks[i];
        Window window = whole(own);
        g_array_append_val(windows, window);
        for (int side = 0; margin > 0 && side < 9; side++) {
            const CbBlock *neighbour =
                cb_cloud_block(cloud, own->column + side % 3 - 1, own->row + side / 3 - 1);
            if (neighbour && partitions->partition_of[neighbour->index] != partition)
                borrow(windows, places, own, neighbour, (int)(margin * 1000));
        }
    }
    return read_windows(part, cloud, (Window *)windows->data, windows->len, error);
}

gboolean cb_part_read_block(CbCloudPart *part, const CbCloud *cloud, const CbBlock *block,
                            GError **error)
{
    Window window = whole(block);
    return read_windows(part, cloud, &window, 1, error);
}

void cb_part_show(const CbCloudPart *part, const CbCloud *cloud, guint partition,
                  CbPartitionFunc func, gpointer data)
{
    CbXyz shift = cb_xyz_sub(part->corner, cloud->origin);
    g_autofree CbStagePoint *shown = g_new(CbStagePoint, part->count);
    guint count = 0;
    for (guint i = 0; i < part->count; i++) {
        const CbWorkPoint *point = &part->points[i];
        if (point->is_own)
            shown[count++] = (CbStagePoint){(float)(point->x + shift.x),
                                            (float)(point->y + shift.y),
                                            point->z,
                                            point->intensity,
                                            point->cluster,
                                            point->stage};
    }
    func(partition, shown, count, data);
}

typedef struct {
    CbPartJob job;
    gpointer data;
    GError *failure;
} Run;

static void run_one(guint partition, gpointer data)
{
    Run *run = data;
    GError *error = NULL;
    if (!g_atomic_pointer_get(&run->failure) && !run->job(partition, run->data, &error) &&
        !g_atomic_pointer_compare_and_exchange(&run->failure, NULL, error))
        g_error_free(error);
}

gboolean cb_parts_run(guint count, CbPartJob job, gpointer data, const CbWork *work, GError **error)
{
    Run run = {job, data};
    if (!cb_parallel_for(count, run_one, &run, work, error)) {
        g_clear_error(&run.failure);
        return FALSE;
    }
    if (run.failure)
        g_propagate_error(error, run.failure);
    return !run.failure;
}

typedef struct {
    const CbCloud *cloud;
    const CbPartitions *tiles;
    CbPartitionFunc func;
    gpointer data;
} Visit;

static gboolean visit_tile(guint tile, gpointer data, GError **error)
{
    const Visit *visit = data;
    g_auto(CbCloudPart) part = {0};
    if (!cb_part_read(&part, visit->cloud, visit->tiles, tile, 0, error))
        return FALSE;
    cb_part_show(&part, visit->cloud, tile, visit->func, visit->data);
    return TRUE;
}

gboolean cb_cloud_visit(const CbCloud *cloud, CbPartitionFunc func, gpointer data,
                        const CbWork *work, GError **error)
{
    g_autoptr(CbPartitions) tiles = cb_partitions_tile(cloud, VISIT_SIDE);
    return cb_parts_run(tiles->count, visit_tile, &(Visit){cloud, tiles, func, data}, work, error);
}
