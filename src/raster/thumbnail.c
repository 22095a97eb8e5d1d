#include "raster/thumbnail.h"

/* An image with more than this is only sampled, in about BLUR_BYTES of blocks. */
#define MAX_SCANNED_PIXELS 30000000
#define BLUR_BYTES ((gsize)24 << 20)
#define MAX_BLUR_SIDE 32
#define SAMPLE_SIDE 64

static guint32 mean_colour(const guint32 *colours, int count)
{
    g_assert(count > 0);
    guint32 red = 0, green = 0, blue = 0;
    for (int i = 0; i < count; i++) {
        red += colours[i] >> 16 & 0xFF;
        green += colours[i] >> 8 & 0xFF;
        blue += colours[i] & 0xFF;
    }
    return 0xFF000000U | red / count << 16 | green / count << 8 | blue / count;
}

static gboolean scan_rows(const CbComposite *composite, CbSize size, guint32 *thumbnail,
                          GError **error)
{
    CbSize full = cb_image_layout(composite->image)->size;
    g_autofree guint32 *line = g_new(guint32, full.cols);
    for (int row = 0; row < size.rows; row++) {
        CbRect window = {{(2 * row + 1) * full.rows / (2 * size.rows), 0}, {1, full.cols}};
        if (!cb_composite_read(composite, window, line, error))
            return FALSE;
        for (int col = 0; col < size.cols; col++) {
            int left = col * full.cols / size.cols, right = (col + 1) * full.cols / size.cols;
            thumbnail[row * size.cols + col] = mean_colour(line + left, MAX(right - left, 1));
        }
    }
    return TRUE;
}

static guint32 blend(guint32 a, guint32 b, double share)
{
    const guint32 mask = 0x00FF00FF, weight = (guint32)(share * 256);
    guint32 low = (a & mask) * (256 - weight) + (b & mask) * weight;
    guint32 high = (a >> 8 & mask) * (256 - weight) + (b >> 8 & mask) * weight;
    return (low >> 8 & mask) | (high & ~mask);
}

/* `samples` is a square, from corner to corner. */
static void magnify(const guint32 *samples, int side, CbSize size, guint32 *thumbnail)
{
    for (int row = 0; row < size.rows; row++) {
        for (int col = 0; col < size.cols; col++) {
            double down = (row + 0.5) / size.rows * (side - 1),
                   across = (col + 0.5) / size.cols * (side - 1);
            const guint32 *corner = samples + (gsize)down * side + (gsize)across;
            down -= floor(down);
            across -= floor(across);
            *thumbnail++ = blend(blend(corner[0], corner[1], across),
                                 blend(corner[side], corner[side + 1], across), down);
        }
    }
}

/* The last block is among those read, so a file that was cut short is noticed. */
static gboolean sample_blocks(const CbComposite *composite, CbSize size, guint32 *thumbnail,
                              GError **error)
{
    const CbLayout *layout = cb_image_layout(composite->image);
    CbSize block = cb_image_block(composite->image), full = layout->size;
    gsize blocks = BLUR_BYTES / (cb_layout_pixel_bytes(layout) * block.rows * block.cols);
    int side = (int)CLAMP(block.cols < full.cols ? sqrt((double)blocks) : blocks, 2, MAX_BLUR_SIDE);
    guint32 samples[MAX_BLUR_SIDE * MAX_BLUR_SIDE], colours[SAMPLE_SIDE * SAMPLE_SIDE];
    for (int i = 0; i < side * side; i++) {
        CbPixel place = {i / side * (full.rows - 1) / (side - 1),
                         i % side * (full.cols - 1) / (side - 1)};
        CbSize sample = {MIN(block.rows, SAMPLE_SIDE), MIN(block.cols, SAMPLE_SIDE)};
        CbRect window =
            cb_rect_cell(full, sample, (CbPixel){place.row / sample.rows, place.col / sample.cols});
        if (!cb_composite_read(composite, window, colours, error))
            return FALSE;
        samples[i] = mean_colour(colours, (int)cb_rect_area(window));
    }
    magnify(samples, side, size, thumbnail);
    return TRUE;
}

guint32 *cb_composite_thumbnail(const CbComposite *composite, int side, CbSize *size,
                                GError **error)
{
    CbSize full = cb_image_layout(composite->image)->size;
    int longer = MAX(MAX(full.rows, full.cols), side);
    *size = (CbSize){MAX(full.rows * side / longer, 1), MAX(full.cols * side / longer, 1)};
    g_autofree guint32 *thumbnail = g_new(guint32, (gsize)size->rows * size->cols);
    g_autoptr(CbImage) overview = cb_image_open_reduced(composite->image, side);
    CbComposite source = *composite;
    source.image = overview ?: composite->image;
    gsize area = cb_rect_area((CbRect){.size = cb_image_layout(source.image)->size});
    return (area <= MAX_SCANNED_PIXELS ? scan_rows : sample_blocks)(&source, *size, thumbnail,
                                                                    error)
               ? g_steal_pointer(&thumbnail)
               : NULL;
}
