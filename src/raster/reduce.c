#include "raster/reduce.h"

/* Bounds the memory that reducing takes. */
#define STRIPE_ROWS 256

/* Sums red with blue and alpha with green, two channels to a word. */
static inline guint32 mean_of_four(guint32 a, guint32 b, guint32 c, guint32 d)
{
    const guint32 mask = 0x00FF00FF, half = 0x00020002;
    guint32 low = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
    guint32 high = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + half;
    return (low >> 2 & mask) | (high >> 2 & mask) << 8;
}

void cb_colours_halve(const guint32 *full, CbSize size, guint32 *half)
{
    for (int row = 0; row < size.rows; row += 2) {
        const guint32 *upper = full + (gsize)row * size.cols;
        const guint32 *lower = row + 1 < size.rows ? upper + size.cols : upper;
        for (int col = 0; col < size.cols; col += 2) {
            int next = MIN(col + 1, size.cols - 1);
            *half++ = mean_of_four(upper[col], upper[next], lower[col], lower[next]);
        }
    }
}

static gboolean read_padded(const CbComposite *composite, CbRect window, guint32 *colours,
                            GError **error)
{
    CbSize frame = cb_image_layout(composite->image)->size;
    CbRect inside = {
        {MIN(window.origin.row, frame.rows - 1), MIN(window.origin.col, frame.cols - 1)}};
    inside.size = (CbSize){MIN(window.size.rows, frame.rows - inside.origin.row),
                           MIN(window.size.cols, frame.cols - inside.origin.col)};
    if (!cb_composite_read(composite, inside, colours, error))
        return FALSE;
    /* Backwards, so that nothing is overwritten before it is moved. */
    for (int row = window.size.rows - 1; row >= 0 && !cb_size_equal(inside.size, window.size);
         row--)
        for (int col = window.size.cols - 1; col >= 0; col--)
            colours[(gsize)row * window.size.cols + col] =
                colours[(gsize)MIN(row, inside.size.rows - 1) * inside.size.cols +
                        MIN(col, inside.size.cols - 1)];
    return TRUE;
}

static gboolean read_stripe(const CbComposite *composite, CbRect region, int steps, CbRect window,
                            guint32 *colours, GError **error)
{
    CbRect full = cb_rect_enlarge(window, steps, region.size);
    full.origin =
        (CbPixel){region.origin.row + full.origin.row, region.origin.col + full.origin.col};
    if (steps == 0)
        return read_padded(composite, full, colours, error);
    g_autofree guint32 *scratch = g_new(guint32, cb_rect_area(full));
    if (!read_padded(composite, full, scratch, error))
        return FALSE;
    for (int step = 0; step < steps; step++)
        cb_colours_halve(scratch, cb_size_shrink(full.size, step),
                         step + 1 == steps ? colours : scratch);
    return TRUE;
}

gboolean cb_composite_read_reduced(const CbComposite *composite, CbRect region, int steps,
                                   CbRect window, guint32 *colours, GError **error)
{
    int rows = steps ? MAX(STRIPE_ROWS >> steps, 1) : window.size.rows;
    for (int top = 0; top < window.size.rows; top += rows) {
        CbRect stripe = {{window.origin.row + top, window.origin.col},
                         {MIN(rows, window.size.rows - top), window.size.cols}};
        if (!read_stripe(composite, region, steps, stripe, colours + (gsize)top * window.size.cols,
                         error))
            return FALSE;
    }
    return TRUE;
}
