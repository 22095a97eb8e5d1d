#include "raster/tiff-tags.h"

#include "raster/tiff-stream.h"

#define TRUE_ALPHA_DESCRIPTION "The last band is a validity mask."

enum {
    PIXEL_SCALE = 33550,
    TIE_POINT = 33922,
    TRANSFORMATION = 34264,
    KEY_DIRECTORY = 34735,
    KEY_NUMBERS = 34736,
    KEY_TEXT = 34737,
    NO_DATA = 42113,
};

typedef struct {
    guint32 count;
    const void *values;
} Values;

/* A tag is known to a handle once it has met one, or to all once GDAL has registered it. The two
 * pass its count differently. */
static Values get_values(TIFF *tiff, guint32 tag, TIFFDataType type)
{
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
    Values found = {0};
    guint16 count = 0;
    if (!field || TIFFFieldDataType(field) != type)
        return found;
    if (!TIFFFieldPassCount(field)) {
        if (type == TIFF_ASCII && TIFFGetField(tiff, tag, &found.values))
            found.count = strlen(found.values) + 1;
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(tiff, tag, &found.count, &found.values);
    } else if (TIFFGetField(tiff, tag, &count, &found.values)) {
        found.count = count;
    }
    return found;
}

static void set_values(TIFF *tiff, guint32 tag, TIFFDataType type, Values values)
{
    gboolean text = type == TIFF_ASCII;
    TIFFFieldInfo info = {tag,          TIFF_VARIABLE, TIFF_VARIABLE, type,
                          FIELD_CUSTOM, TRUE,          !text,         "Geo"};
    if (!values.count)
        return;
    if (!TIFFFindField(tiff, tag, TIFF_ANY))
        TIFFMergeFieldInfo(tiff, &info, 1);
    g_autofree char *ended = text ? g_strndup(values.values, values.count) : NULL;
    if (TIFFFieldPassCount(TIFFFindField(tiff, tag, TIFF_ANY)))
        TIFFSetField(tiff, tag, values.count, values.values);
    else
        TIFFSetField(tiff, tag, ended);
}

gboolean cb_tiff_has_map_tags(TIFF *tiff)
{
    return get_values(tiff, TIE_POINT, TIFF_DOUBLE).count ||
           get_values(tiff, TRANSFORMATION, TIFF_DOUBLE).count;
}

gboolean cb_tiff_has_true_alpha(TIFF *tiff)
{
    const char *description = NULL;
    TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &description);
    return g_strcmp0(description, TRUE_ALPHA_DESCRIPTION) == 0;
}

char *cb_tiff_no_data(TIFF *tiff)
{
    Values text = get_values(tiff, NO_DATA, TIFF_ASCII);
    return text.count ? g_strndup(text.values, text.count) : NULL;
}

static void set_palette(TIFF *tiff, const guint32 *palette)
{
    guint16 channels[3][256];
    for (int channel = 0; channel < 3; channel++)
        for (int i = 0; i < 256; i++)
            channels[channel][i] = (palette[i] >> (16 - 8 * channel) & 0xFF) * 0x101;
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
    TIFFSetField(tiff, TIFFTAG_COLORMAP, channels[0], channels[1], channels[2]);
}

static void set_affine(TIFF *tiff, const double *a)
{
    const double scale[] = {a[1], -a[5], 0}, tie[] = {0, 0, 0, a[0], a[3], 0};
    const double matrix[16] = {a[1], a[2], 0, a[0], a[4], a[5], 0, a[3], [15] = 1};
    if (a[2] == 0 && a[4] == 0 && a[1] > 0 && a[5] < 0) {
        set_values(tiff, PIXEL_SCALE, TIFF_DOUBLE, (Values){G_N_ELEMENTS(scale), scale});
        set_values(tiff, TIE_POINT, TIFF_DOUBLE, (Values){G_N_ELEMENTS(tie), tie});
    } else {
        set_values(tiff, TRANSFORMATION, TIFF_DOUBLE, (Values){G_N_ELEMENTS(matrix), matrix});
    }
}

static void copy_crs(TIFF *tiff, GBytes *sample)
{
    g_autoptr(GByteArray) bytes = g_bytes_unref_to_array(g_bytes_ref(sample));
    CbTiffStream stream = {bytes};
    TIFF *source = cb_tiff_stream_open(&stream, "rm");
    if (!source)
        return;
    set_values(tiff, KEY_DIRECTORY, TIFF_SHORT, get_values(source, KEY_DIRECTORY, TIFF_SHORT));
    set_values(tiff, KEY_NUMBERS, TIFF_DOUBLE, get_values(source, KEY_NUMBERS, TIFF_DOUBLE));
    set_values(tiff, KEY_TEXT, TIFF_ASCII, get_values(source, KEY_TEXT, TIFF_ASCII));
    TIFFClose(source);
}

void cb_tiff_set_tags(TIFF *tiff, const CbLayout *layout, const CbTiffTags *tags)
{
    if (tags->palette && layout->bands < 3)
        set_palette(tiff, tags->palette);
    if (tags->no_data)
        set_values(tiff, NO_DATA, TIFF_ASCII, (Values){strlen(tags->no_data) + 1, tags->no_data});
    if (tags->true_alpha)
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, TRUE_ALPHA_DESCRIPTION);
    if (tags->affine)
        set_affine(tiff, tags->affine);
    if (tags->crs_sample)
        copy_crs(tiff, tags->crs_sample);
}
