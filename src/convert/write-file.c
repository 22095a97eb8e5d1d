#include "convert/write-file.h"

#include "base/file.h"
#include "dataset/sequence.h"
#include "dataset/truth.h"
#include "exchange/cvat.h"
#include "exchange/labelme.h"
#include "exchange/layer.h"
#include "exchange/shape.h"
#include "raster/composite.h"
#include "raster/mask.h"
#include "raster/png-file.h"
#include "raster/tiff-write.h"

/* A 5000 × 5000 tile, embedded, stays within the limit on a JSON file. */
#define MAX_EMBEDDED_PIXELS 26000000

CbSize cb_drawing_frame(const CbDrawing *drawing)
{
    return drawing->size.rows ? drawing->size : cb_frame_include((CbSize){1, 1}, drawing->lines);
}

static gboolean write_and_free(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) owned = bytes;
    return cb_file_write(path, g_bytes_get_data(owned, NULL), g_bytes_get_size(owned), error);
}

static char *relative_path(const char *file, const char *target)
{
    g_autofree char *parent = g_path_get_dirname(file);
    g_autofree char *from = realpath(parent, NULL);
    g_autofree char *target_parent = g_path_get_dirname(target);
    g_autofree char *to = realpath(target_parent, NULL);
    if (!from || !to)
        return g_strdup(target);
    g_auto(GStrv) ups = g_strsplit(from, "/", -1), downs = g_strsplit(to, "/", -1);
    guint shared = 0;
    while (ups[shared] && g_strcmp0(ups[shared], downs[shared]) == 0)
        shared++;
    GString *path = g_string_new(NULL);
    for (guint i = shared; ups[i]; i++)
        g_string_append(path, "../");
    for (guint i = shared; downs[i]; i++)
        g_string_append_printf(path, "%s/", downs[i]);
    g_autofree char *name = g_path_get_basename(target);
    return g_string_free(g_string_append(path, name), FALSE);
}

static GBytes *encode_colours(CbImage *image, GError **error)
{
    CbSize size = cb_image_layout(image)->size;
    CbRect whole = {{0, 0}, size};
    CbComposite composite;
    g_autofree guint32 *colours = g_new(guint32, cb_rect_area(whole));
    if (!cb_composite_init(&composite, image, CB_BANDS_NATURAL, error) ||
        !cb_composite_read(&composite, whole, colours, error))
        return NULL;
    return cb_png_encode_colours(size, colours);
}

/* labelme would blend a fourth band as alpha, and cannot show deep samples. */
static gboolean labelme_shows(const CbImage *image, const char *path)
{
    const CbLayout *layout = cb_image_layout(image);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    gboolean is_photo = g_str_has_suffix(lower, ".png") || g_str_has_suffix(lower, ".jpg") ||
                        g_str_has_suffix(lower, ".jpeg");
    return is_photo && layout->type == CB_SAMPLE_U8 && !layout->alpha;
}

static void leave_black(G_GNUC_UNUSED int row, G_GNUC_UNUSED guint8 *values,
                        G_GNUC_UNUSED gpointer data)
{
}

/* Leaves `picture` NULL if labelme is to open the image itself. */
static gboolean embed(const CbDrawing *drawing, GBytes **picture, GError **error)
{
    if ((gsize)drawing->size.rows * drawing->size.cols > MAX_EMBEDDED_PIXELS)
        return TRUE;
    if (!drawing->image) {
        *picture = cb_png_encode_map(drawing->size, leave_black, NULL);
        return TRUE;
    }
    g_autoptr(CbImage) image = cb_image_open(drawing->image, error);
    if (!image || labelme_shows(image, drawing->image))
        return image != NULL;
    *picture = encode_colours(image, error);
    return *picture != NULL;
}

static gboolean write_labelme(const char *path, const CbDrawing *drawing, GError **error)
{
    g_autoptr(GBytes) picture = NULL;
    if (!embed(drawing, &picture, error) || !cb_file_make_parents(path, error))
        return FALSE;
    g_autofree char *image =
        drawing->image ? relative_path(path, drawing->image) : cb_drawing_image_name(drawing);
    return write_and_free(path, cb_labelme_format(drawing, image, picture), error);
}

static gboolean write_mask(const char *path, const CbDrawing *drawing, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    gboolean is_tiff = g_str_has_suffix(lower, ".tif") || g_str_has_suffix(lower, ".tiff");
    CbLayout layout = {drawing->size, 1, CB_SAMPLE_U8};
    if (!cb_layout_check(&layout, is_tiff, path, error))
        return FALSE;
    g_autoptr(CbLines) lines = cb_drawing_snap(drawing);
    g_autoptr(CbPixelSet) set = cb_pixel_set_from_lines(lines, drawing->size);
    if (!is_tiff)
        return cb_mask_write(path, set, drawing->size, error);
    CbRect whole = {{0, 0}, drawing->size};
    g_autofree guint8 *samples = g_malloc0(cb_rect_area(whole));
    for (guint i = 0; i < set->count; i++)
        samples[cb_rect_index(whole, set->pixels[i])] = G_MAXUINT8;
    return cb_tiff_write(path, &layout, samples, error);
}

gboolean cb_write_drawings(const char *path, CbFormat format, const CbDrawing *drawings,
                           guint count, GError **error)
{
    if (format == CB_FORMAT_SEQUENCE)
        return cb_sequence_write(path, drawings->lines, error);
    if (cb_format_is_layer(format))
        return cb_line_layer_write(path, format, drawings, count, error);
    g_autofree CbDrawing *sized = g_memdup2(drawings, count * sizeof *drawings);
    for (guint i = 0; i < count; i++)
        sized[i].size = cb_drawing_frame(&drawings[i]);
    if (format == CB_FORMAT_CVAT)
        return write_and_free(path, cb_cvat_format(sized, count), error);
    return (format == CB_FORMAT_LABELME ? write_labelme : write_mask)(path, sized, error);
}
