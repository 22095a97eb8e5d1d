#include "learn/blank.h"

#include "learn/picture.h"

/* In cells. No shadow is pure black over a square this large. */
#define SEED_SIDE 12
/* JPEG compression lifts black by a little. */
#define NOT_BLACK 0xFCFCFC

enum { SEEN, BLANK, BLACK };

static gboolean is_seed(const guint8 *cells, CbSize size, int top, int left)
{
    for (int row = top; row < top + SEED_SIDE; row++)
        for (int col = left; col < left + SEED_SIDE; col++)
            if (cells[row * size.cols + col] != BLACK)
                return FALSE;
    return TRUE;
}

static void flood(guint8 *cells, CbSize size, CbPixel seed)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(CbPixel));
    g_array_append_val(open, seed);
    while (open->len) {
        CbPixel cell = g_array_index(open, CbPixel, open->len - 1);
        g_array_set_size(open, open->len - 1);
        if (!cb_size_contains(size, cell) || cells[cell.row * size.cols + cell.col] != BLACK)
            continue;
        cells[cell.row * size.cols + cell.col] = BLANK;
        CbPixel around[] = {{cell.row - 1, cell.col},
                            {cell.row + 1, cell.col},
                            {cell.row, cell.col - 1},
                            {cell.row, cell.col + 1}};
        g_array_append_vals(open, around, G_N_ELEMENTS(around));
    }
}

guint8 *cb_find_blank_cells(const guint32 *pixels, CbSize size)
{
    CbSize grid = cb_size_in_cells(size);
    g_autofree guint8 *cells = g_malloc0((gsize)grid.rows * grid.cols);
    for (int row = 0; row < size.rows; row++)
        for (int col = 0; col < size.cols; col++)
            if (!(*pixels++ & NOT_BLACK))
                cells[row / CB_CELL * grid.cols + col / CB_CELL] = BLACK;
    gboolean found = FALSE;
    for (int row = 0; row + SEED_SIDE <= grid.rows; row++)
        for (int col = 0; col + SEED_SIDE <= grid.cols; col++)
            if (is_seed(cells, grid, row, col)) {
                flood(cells, grid, (CbPixel){row, col});
                found = TRUE;
            }
    for (int i = 0; found && i < grid.rows * grid.cols; i++)
        cells[i] = cells[i] == BLANK;
    return found ? g_steal_pointer(&cells) : NULL;
}
