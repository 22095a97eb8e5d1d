#include "highway/cells.h"

typedef struct {
    guint64 key;
    guint first, count;
} Cell;

struct CbCells {
    const CbXyz *points;
    double side;
    /* Open addressing, at most half full. */
    Cell *table;
    guint bits;
    guint *order;
};

static gint64 cell_of(const CbCells *cells, double coordinate)
{
    return (gint64)floor(CLAMP(coordinate / cells->side, -1e15, 1e15));
}

static Cell *slot_of(const CbCells *cells, guint64 key)
{
    gsize slot = key * 0x9E3779B97F4A7C15U >> (64 - cells->bits);
    while (cells->table[slot].count && cells->table[slot].key != key)
        slot = (slot + 1) & (((gsize)1 << cells->bits) - 1);
    return &cells->table[slot];
}

static guint64 key_of(gint64 column, gint64 row)
{
    return (guint64)column << 32 | (guint32)row;
}

static guint64 key_at(const CbCells *cells, CbXyz point)
{
    return key_of(cell_of(cells, point.x), cell_of(cells, point.y));
}

static void grow(CbCells *cells)
{
    g_autofree Cell *old = cells->table;
    gsize size = (gsize)1 << cells->bits++;
    cells->table = g_new0(Cell, 2 * size);
    for (gsize i = 0; i < size; i++)
        if (old[i].count)
            *slot_of(cells, old[i].key) = old[i];
}

static gboolean is_finite(CbXyz point)
{
    return isfinite(point.x + point.y + point.z);
}

CbCells *cb_cells_new(const CbXyz *points, guint count, double side)
{
    CbCells *cells = g_new(CbCells, 1);
    *cells = (CbCells){points, side, g_new0(Cell, 64), 6, g_new(guint, count)};
    gsize used = 0;
    for (guint i = 0; i < count; i++) {
        if (!is_finite(points[i]))
            continue;
        guint64 key = key_at(cells, points[i]);
        Cell *cell = slot_of(cells, key);
        cell->key = key;
        if (cell->count++ == 0 && ++used * 2 > (gsize)1 << cells->bits)
            grow(cells);
    }
    guint end = 0;
    for (gsize i = 0; i < (gsize)1 << cells->bits; i++)
        cells->table[i].first = end += cells->table[i].count;
    for (guint i = count; i-- > 0;)
        if (is_finite(points[i]))
            cells->order[--slot_of(cells, key_at(cells, points[i]))->first] = i;
    return cells;
}

void cb_cells_free(CbCells *cells)
{
    g_free(cells->table);
    g_free(cells->order);
    g_free(cells);
}

void cb_cells_find(const CbCells *cells, CbXyz centre, double radius, GArray *found)
{
    g_array_set_size(found, 0);
    gint64 right = cell_of(cells, centre.x + radius), top = cell_of(cells, centre.y + radius);
    for (gint64 column = cell_of(cells, centre.x - radius); column <= right; column++)
        for (gint64 row = cell_of(cells, centre.y - radius); row <= top; row++) {
            const Cell *cell = slot_of(cells, key_of(column, row));
            guint kept = found->len;
            if (!cell->count)
                continue;
            g_array_set_size(found, kept + cell->count);
            for (guint i = cell->first; i < cell->first + cell->count; i++) {
                CbXyz to = cb_xyz_sub(cells->points[cells->order[i]], centre);
                g_array_index(found, guint, kept) = cells->order[i];
                kept += to.x * to.x + to.y * to.y <= radius * radius;
            }
            g_array_set_size(found, kept);
        }
}
