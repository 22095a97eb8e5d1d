#include "raster/cell-store.h"

#define FORGOTTEN_US 400000

typedef struct {
    guint64 key;
    CbCellStore *cells;
    GBytes *bytes;
    gboolean lasting, queued;
    gint64 asked;
    /* Its place in `by_use`, if its data is set. */
    GList link;
} Cell;

struct CbCellStore {
    const CbCellMaker *maker;
    gpointer owner;
    GMutex lock;
    /* A cell stays here when its picture is dropped. */
    GHashTable *table;
    GQueue by_use;
    gsize bytes, max_bytes;
};

static void cell_free(gpointer cell)
{
    g_bytes_unref(((Cell *)cell)->bytes);
    g_free(cell);
}

CbCellStore *cb_cell_store_new(const CbCellMaker *maker, gpointer owner, gsize max_bytes)
{
    CbCellStore *cells = g_new(CbCellStore, 1);
    *cells = (CbCellStore){maker, owner, .max_bytes = max_bytes};
    g_mutex_init(&cells->lock);
    cells->table = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, cell_free);
    return cells;
}

void cb_cell_store_free(CbCellStore *cells)
{
    g_hash_table_unref(cells->table);
    g_mutex_clear(&cells->lock);
    g_free(cells);
}

static Cell *touch(CbCellStore *cells, guint64 key)
{
    Cell *cell = g_hash_table_lookup(cells->table, &key);
    if (cell && cell->link.data) {
        g_queue_unlink(&cells->by_use, &cell->link);
        g_queue_push_tail_link(&cells->by_use, &cell->link);
    }
    return cell;
}

static Cell *add(CbCellStore *cells, guint64 key, gboolean lasting)
{
    Cell *cell = g_memdup2(&(Cell){key, cells, .lasting = lasting}, sizeof *cell);
    g_hash_table_insert(cells->table, &cell->key, cell);
    return cell;
}

static void store(CbCellStore *cells, Cell *cell, GBytes *bytes)
{
    cell->bytes = g_bytes_ref(bytes);
    if (cell->lasting)
        return;
    cell->link.data = cell;
    g_queue_push_tail_link(&cells->by_use, &cell->link);
    cells->bytes += g_bytes_get_size(bytes);
    while (cells->bytes > cells->max_bytes) {
        Cell *oldest = g_steal_pointer(&g_queue_pop_head_link(&cells->by_use)->data);
        cells->bytes -= g_bytes_get_size(oldest->bytes);
        g_clear_pointer(&oldest->bytes, g_bytes_unref);
    }
}

GBytes *cb_cell_store_peek(CbCellStore *cells, guint64 key)
{
    g_mutex_lock(&cells->lock);
    const Cell *cell = touch(cells, key);
    GBytes *bytes = cell && cell->bytes ? g_bytes_ref(cell->bytes) : NULL;
    g_mutex_unlock(&cells->lock);
    return bytes;
}

GBytes *cb_cell_store_get(CbCellStore *cells, guint64 key, gboolean lasting)
{
    GBytes *bytes = cb_cell_store_peek(cells, key);
    if (bytes)
        return bytes;
    bytes = cells->maker->make(cells->owner, key);
    g_mutex_lock(&cells->lock);
    Cell *cell = touch(cells, key) ?: add(cells, key, lasting);
    if (!cell->bytes)
        store(cells, cell, bytes);
    g_mutex_unlock(&cells->lock);
    return bytes;
}

static void make_in_worker(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    Cell *cell = data;
    CbCellStore *cells = cell->cells;
    g_mutex_lock(&cells->lock);
    gboolean wanted = g_get_monotonic_time() - cell->asked < FORGOTTEN_US;
    g_mutex_unlock(&cells->lock);
    if (wanted)
        g_bytes_unref(cb_cell_store_get(cells, cell->key, cell->lasting));
    g_mutex_lock(&cells->lock);
    cell->queued = FALSE;
    g_mutex_unlock(&cells->lock);
    cells->maker->release(cells->owner);
}

static gpointer create_pool(G_GNUC_UNUSED gpointer unused)
{
    return g_thread_pool_new(make_in_worker, NULL, (int)g_get_num_processors(), FALSE, NULL);
}

gboolean cb_cell_store_request(CbCellStore *cells, guint64 key, gboolean lasting)
{
    static GOnce pool = G_ONCE_INIT;
    g_mutex_lock(&cells->lock);
    Cell *cell = touch(cells, key) ?: add(cells, key, lasting);
    gboolean there = cell->bytes != NULL;
    cell->asked = g_get_monotonic_time();
    if (!there && !cell->queued) {
        cell->queued = TRUE;
        cells->maker->hold(cells->owner);
        g_thread_pool_push(g_once(&pool, create_pool, NULL), cell, NULL);
    }
    g_mutex_unlock(&cells->lock);
    return there;
}
