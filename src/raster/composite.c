#include "raster/composite.h"

#include <stdlib.h>

#define OPAQUE 0xFF000000U
#define STRETCH_GRID 96
#define STRETCH_CLUSTER 8
#define MAX_EVENLY_SAMPLED 5000
#define STRETCH_CLIPPED_SHARE 0.005

gboolean cb_image_offers_bands(const CbImage *image, int bands)
{
    if (bands == CB_BANDS_FALSE_COLOUR)
        return cb_image_has_infrared(image);
    return bands >= CB_BANDS_NATURAL && bands < cb_image_layout(image)->bands;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The lowest and highest values are left out first, since fill and no-data values are extremes. */
static void stretch_channel(CbComposite *composite, int channel, GArray *sampled)
{
    g_array_sort(sampled, compare_doubles);
    const double *values = (void *)sampled->data;
    if (!sampled->len)
        return;
    guint first = 0, last = sampled->len - 1;
    while (first < last && values[first] == values[0])
        first++;
    while (last > first && values[last] == values[sampled->len - 1])
        last--;
    if (values[first] == values[last]) {
        first = 0;
        last = sampled->len - 1;
    }
    guint clipped = (guint)((last - first) * STRETCH_CLIPPED_SHARE);
    double range = values[last - clipped] - values[first + clipped];
    composite->low[channel] = values[first + clipped];
    composite->gain[channel] = range > 0 ? 255 / range : 0;
}

/* Along a large image the samples come in clusters, each inside one block, so that few are decoded.
 */
static int sample_place(int index, int extent, int block)
{
    int even = index * extent / STRETCH_GRID;
    if (extent <= MAX_EVENLY_SAMPLED || extent / block <= STRETCH_GRID / STRETCH_CLUSTER ||
        block < STRETCH_CLUSTER)
        return even;
    int middle = (index - index % STRETCH_CLUSTER + STRETCH_CLUSTER / 2) * extent / STRETCH_GRID;
    return MIN(middle - middle % block + index % STRETCH_CLUSTER * block / STRETCH_CLUSTER,
               extent - 1);
}

static gboolean find_stretch(CbComposite *composite, GError **error)
{
    const CbLayout *layout = cb_image_layout(composite->image);
    /* An overview has lost its extremes to averaging, so it serves only where decoding is slow. */
    g_autoptr(CbImage) overview = cb_image_is_slow(composite->image)
                                      ? cb_image_open_reduced(composite->image, 4 * STRETCH_GRID)
                                      : NULL;
    CbImage *image = overview ?: composite->image;
    CbSize size = cb_image_layout(image)->size, block = cb_image_block(image);
    g_autofree double *pixels = g_new(double, (gsize)STRETCH_GRID *STRETCH_GRID * layout->bands);
    for (int i = 0; i < STRETCH_GRID * STRETCH_GRID; i++) {
        CbPixel at = {sample_place(i / STRETCH_GRID, size.rows, block.rows),
                      sample_place(i % STRETCH_GRID, size.cols, block.cols)};
        if (!cb_image_read_pixel(image, at, pixels + (gsize)i * layout->bands, error))
            return FALSE;
    }
    for (int channel = 0; channel < 3; channel++) {
        g_autoptr(GArray) sampled = g_array_new(FALSE, FALSE, sizeof(double));
        for (int i = 0; i < STRETCH_GRID * STRETCH_GRID; i++) {
            double value = pixels[i * layout->bands + composite->bands[channel]];
            if (isfinite(value))
                g_array_append_val(sampled, value);
        }
        stretch_channel(composite, channel, sampled);
    }
    return TRUE;
}

gboolean cb_composite_init(CbComposite *composite, CbImage *image, int bands, GError **error)
{
    const CbLayout *layout = cb_image_layout(image);
    if (!cb_image_offers_bands(image, bands))
        bands = CB_BANDS_NATURAL;
    if (bands == CB_BANDS_FALSE_COLOUR)
        *composite = (CbComposite){image, {3, 0, 1}};
    else if (bands != CB_BANDS_NATURAL)
        *composite = (CbComposite){image, {bands, bands, bands}};
    else if (layout->bands >= 3)
        *composite = (CbComposite){image, {0, 1, 2}};
    else
        *composite = (CbComposite){image, {0, 0, 0}, cb_image_palette(image)};
    return layout->type == CB_SAMPLE_U8 || find_stretch(composite, error);
}

typedef struct {
    const CbComposite *composite;
    CbRect window;
    guint32 *colours;
} Target;

static guint32 stretched_colour(const CbComposite *composite, CbSampleType type,
                                const void *samples, gsize pixel_start)
{
    guint32 colour = 0xFF;
    for (int i = 0; i < 3; i++) {
        double value = cb_sample_get(type, samples, pixel_start + composite->bands[i]);
        double level = (value - composite->low[i]) * composite->gain[i] + 0.5;
        colour = colour << 8 | (level > 0 ? (guint32)MIN(level, 255) : 0);
    }
    return colour;
}

static void colour_run(CbPixel first, int count, const void *samples, gpointer data)
{
    const Target *target = data;
    const CbComposite *composite = target->composite;
    const CbLayout *layout = cb_image_layout(composite->image);
    gsize row = first.row - target->window.origin.row, bands = layout->bands;
    guint32 *out =
        target->colours + row * target->window.size.cols + (first.col - target->window.origin.col);
    const guint8 *bytes = samples;
    if (layout->type != CB_SAMPLE_U8) {
        for (int i = 0; i < count; i++)
            out[i] = stretched_colour(composite, layout->type, samples, i * bands);
    } else if (composite->palette) {
        for (int i = 0; i < count; i++)
            out[i] = OPAQUE | composite->palette[bytes[i * bands]];
    } else {
        int red = composite->bands[0], green = composite->bands[1], blue = composite->bands[2];
        for (int i = 0; i < count; i++, bytes += bands)
            out[i] = OPAQUE | bytes[red] << 16 | bytes[green] << 8 | bytes[blue];
    }
}

gboolean cb_composite_read(const CbComposite *composite, CbRect window, guint32 *colours,
                           GError **error)
{
    Target target = {composite, window, colours};
    return cb_image_visit(composite->image, window, colour_run, &target, error);
}
