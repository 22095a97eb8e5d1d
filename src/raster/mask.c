#include "raster/mask.h"

#include "base/limits.h"
#include "geometry/links.h"
#include "geometry/trace.h"
#include "raster/levels.h"
#include "raster/png-file.h"
#include "raster/thin.h"

/* Three pixels, and a little for the error in measuring them. */
#define MAX_THIN_WIDTH 3.05
#define BLOCK_BYTES 128

typedef guint64 Words __attribute__((vector_size(16), aligned(1), may_alias));

/* The pixels of an image whose level, the largest of their colour channels, reaches a threshold. */
typedef struct {
    guint threshold;
    CbLayout layout;
    /* Both in row-major order. They stop growing at the limit, but the other fields go on. */
    GArray *pixels, *levels;
    gboolean overflowed, coloured, shares;
    guint lowest, highest;
} Scan;

static void scan_clear(Scan *scan)
{
    g_clear_pointer(&scan->pixels, g_array_unref);
    g_clear_pointer(&scan->levels, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scan, scan_clear)

/* Which bytes of a word are colour. Every pixel with alpha is 2, 4 or 8 bytes, so words agree. */
static guint64 colour_bytes(const CbLayout *layout)
{
    guint8 bytes[sizeof(guint64)];
    for (gsize i = 0; i < sizeof bytes; i++) {
        int band = i / cb_sample_bytes(layout->type) % layout->bands;
        bytes[i] = layout->alpha && band == layout->bands - 1 ? 0 : 0xFF;
    }
    guint64 word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline gboolean block_is_black(const guint8 *block, guint64 colour)
{
    const Words *words = (const Words *)block;
    Words any = (words[0] | words[1]) | (words[2] | words[3]) | (words[4] | words[5]) |
                (words[6] | words[7]);
    return !((any[0] | any[1]) & colour);
}

static inline gboolean word_is_black(const guint8 *bytes, guint64 colour)
{
    guint64 word;
    memcpy(&word, bytes, sizeof word);
    return !(word & colour);
}

static void scan_pixel(Scan *scan, const void *samples, CbPixel pixel)
{
    const CbLayout *layout = &scan->layout;
    guint least = G_MAXUINT16;
    guint16 level = 0;
    for (int band = 0; band < layout->bands - layout->alpha; band++) {
        gsize index = (gsize)pixel.col * layout->bands + band;
        guint value = layout->type == CB_SAMPLE_U8 ? ((const guint8 *)samples)[index]
                                                   : ((const guint16 *)samples)[index];
        least = MIN(least, value);
        level = MAX(level, value);
    }
    if (level < scan->threshold)
        return;
    scan->coloured |= least != level;
    scan->lowest = MIN(scan->lowest, level);
    scan->highest = MAX(scan->highest, level);
    scan->overflowed = scan->pixels->len == CB_MAX_BOUNDARY_PIXELS;
    if (!scan->overflowed) {
        g_array_append_val(scan->pixels, pixel);
        g_array_append_val(scan->levels, level);
    }
}

/* Nearly all of a mask is black, so pixels are looked at only in the words of blocks that are not.
 */
static void scan_row(Scan *scan, const guint8 *samples, int row, guint64 colour)
{
    guint pixel_bytes = cb_layout_pixel_bytes(&scan->layout);
    guint size = pixel_bytes * scan->layout.size.cols, col = 0;
    for (guint start = 0; start < size; start += BLOCK_BYTES) {
        if (start + BLOCK_BYTES <= size && block_is_black(samples + start, colour))
            continue;
        for (guint at = start; at < MIN(start + BLOCK_BYTES, size); at += sizeof colour) {
            guint end = MIN(at + sizeof colour, size);
            if (end - at == sizeof colour && word_is_black(samples + at, colour))
                continue;
            for (col = MAX(col, at / pixel_bytes); col * pixel_bytes < end; col++)
                scan_pixel(scan, samples, (CbPixel){row, (int)col});
        }
    }
}

/* A probability of one half. Some tools save 8-bit values in a 16-bit file. */
static guint half_scale(const Scan *scan)
{
    return scan->shares || scan->highest > G_MAXUINT8 ? 1 << 15 : 1 << 7;
}

/* A file, or with samples an array that `path` only names. */
typedef struct {
    const char *path;
    const CbLayout *layout;
    const void *samples;
} Origin;

static gboolean scan_mask(Scan *scan, Origin origin, guint threshold, GError **error)
{
    scan_clear(scan);
    g_autoptr(CbLevels) reader = origin.samples
                                     ? cb_levels_new_for_array(origin.layout, origin.samples)
                                     : cb_levels_open(origin.path, error);
    if (!reader)
        return FALSE;
    *scan = (Scan){.threshold = threshold,
                   .layout = *cb_levels_layout(reader),
                   .shares = cb_levels_are_shares(reader),
                   .pixels = cb_pixel_array_new(),
                   .levels = g_array_new(FALSE, FALSE, sizeof(guint16)),
                   .lowest = G_MAXUINT};
    if (scan->shares)
        scan->threshold = half_scale(scan);
    guint64 colour = colour_bytes(&scan->layout);
    for (int row = 0; row < scan->layout.size.rows; row++) {
        const guint8 *samples = cb_levels_next_row(reader, error);
        if (!samples)
            return FALSE;
        scan_row(scan, samples, row, colour);
    }
    return TRUE;
}

/* Whether levels fade, as probabilities and smoothed strokes do. Strokes of flat colours change
 * level only where they cross, which is seldom beside how often they meet the background. */
static gboolean has_shading(const Scan *scan)
{
    const CbPixelSet set = {scan->pixels->len, (void *)scan->pixels->data};
    const guint16 *levels = (void *)scan->levels->data;
    g_autoptr(CbLinks) links = cb_links_new(&set);
    gsize changes = 0, edges = 0;
    for (guint i = 0; i < set.count; i++) {
        edges += cb_sides_count(links->sides[i] ^ CB_ALL_SIDES);
        for (guint rest = links->sides[i]; rest; rest &= rest - 1)
            changes += levels[cb_links_follow(links, i, rest)] != levels[i];
    }
    return 2 * changes > edges;
}

/* Several levels need not be probabilities: lines may each have a colour, or a number. */
static gboolean is_grey(const Scan *scan)
{
    if (scan->lowest >= scan->highest)
        return FALSE;
    gboolean may_be_numbers = scan->lowest == 1 || scan->highest < half_scale(scan);
    return scan->overflowed || !(scan->coloured || may_be_numbers) || has_shading(scan);
}

void cb_mask_clear(CbMask *mask)
{
    g_clear_pointer(&mask->pixels, cb_pixel_set_unref);
}

static gboolean read_mask(Origin origin, CbMask *mask, GError **error)
{
    g_auto(Scan) scan = {0};
    if (!scan_mask(&scan, origin, 1, error))
        return FALSE;
    gboolean grey = scan.shares || is_grey(&scan);
    if (grey && !scan.shares && !scan_mask(&scan, origin, half_scale(&scan), error))
        return FALSE;
    if (scan.overflowed)
        return cb_fail(error, origin.path, _("more foreground than the limit of %d pixels"),
                       CB_MAX_BOUNDARY_PIXELS);

    g_autoptr(CbPixelSet) pixels = cb_pixel_set_new_take(g_steal_pointer(&scan.pixels));
    mask->size = scan.layout.size;
    mask->thinned = grey || cb_mean_stroke_width(pixels) > MAX_THIN_WIDTH;
    mask->pixels = mask->thinned ? cb_thin(pixels) : g_steal_pointer(&pixels);
    return TRUE;
}

gboolean cb_mask_read(const char *path, CbMask *mask, GError **error)
{
    return read_mask((Origin){path}, mask, error);
}

gboolean cb_mask_from_array(const CbLayout *layout, const void *samples, const char *name,
                            CbMask *mask, GError **error)
{
    return read_mask((Origin){name, layout, samples}, mask, error);
}

CbLines *cb_mask_true_lines(const CbMask *mask)
{
    CbLines *lines = cb_trace_pixels(mask->pixels);
    /* A lone pixel has no segment to densify, but is part of the truth. */
    for (guint i = 0; i < lines->count; i++)
        lines->items[i]->dense = lines->items[i]->count == 1;
    return lines;
}

static void fill_row(int row, guint8 *values, gpointer data)
{
    const CbPixelSet *set = data;
    for (guint i = cb_pixel_set_lower_bound(set, (CbPixel){row, 0});
         i < set->count && set->pixels[i].row == row; i++)
        values[set->pixels[i].col] = G_MAXUINT8;
}

gboolean cb_mask_write(const char *path, const CbPixelSet *pixels, CbSize size, GError **error)
{
    return cb_png_write_map(path, size, fill_row, (gpointer)pixels, error);
}
