#include "dataset/line-file.h"

#include "base/file.h"
#include "base/limits.h"
#include "dataset/sequence.h"
#include "dataset/truth.h"
#include "exchange/cvat.h"
#include "exchange/labelme.h"
#include "geo/layer.h"
#include "geometry/trace.h"
#include "raster/mask.h"

#define START_BYTES 256
#define AMBIGUOUS GINT_TO_POINTER(-1)

static CbDrawing *add_own_drawing(CbLineFile *file)
{
    file->drawings = g_array_set_size(cb_drawing_array_new(), 1);
    CbDrawing *drawing = &g_array_index(file->drawings, CbDrawing, 0);
    g_autofree char *name = g_path_get_basename(file->path);
    drawing->name = cb_name_from_path(name);
    return drawing;
}

static gboolean read_layer(CbLineFile *file, GError **error)
{
    file->layer = cb_line_layer_read(file->path, error);
    file->drawings = file->layer ? cb_line_layer_drawings(file->layer) : NULL;
    return file->layer != NULL;
}

static gboolean read_json(CbLineFile *file, GError **error)
{
    g_autoptr(json_object) root = cb_json_read(file->path, error);
    if (!root)
        return FALSE;
    if (cb_labelme_is(root)) {
        file->format = CB_FORMAT_LABELME;
        return cb_labelme_parse(root, file->path, add_own_drawing(file), error);
    }
    if (cb_json_string_at(root, "type")) {
        file->format = CB_FORMAT_GEOJSON;
        return read_layer(file, error);
    }
    CbDrawing *drawing = add_own_drawing(file);
    drawing->lines = cb_sequence_from_json(root, file->path, &file->flat, error);
    return drawing->lines != NULL;
}

static gboolean read_cvat(CbLineFile *file, GError **error)
{
    g_autoptr(GBytes) text = cb_file_read(file->path, CB_MAX_JSON_BYTES, error);
    file->drawings = text ? cb_cvat_parse(text, file->path, error) : NULL;
    return file->drawings != NULL;
}

static gboolean read_mask(CbLineFile *file, GError **error)
{
    g_auto(CbMask) mask = {0};
    if (!cb_mask_read(file->path, &mask, error))
        return FALSE;
    CbDrawing *drawing = add_own_drawing(file);
    drawing->size = mask.size;
    drawing->lines = cb_trace_pixels(mask.pixels);
    file->thinned = mask.thinned;
    return TRUE;
}

/* A CVAT project may list an image once for each subset. */
static void index_drawings(CbLineFile *file)
{
    file->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < file->drawings->len; i++) {
        CbDrawing *drawing = &g_array_index(file->drawings, CbDrawing, i);
        const CbDrawing *earlier = g_hash_table_lookup(file->by_name, drawing->name);
        if (!earlier)
            g_hash_table_insert(file->by_name, drawing->name, drawing);
        else if (earlier != AMBIGUOUS && !cb_lines_equal(earlier->lines, drawing->lines))
            g_hash_table_insert(file->by_name, drawing->name, AMBIGUOUS);
    }
}

static gboolean choose_format(const char *path, CbFormat *format, GError **error)
{
    if (cb_format_from_path(path, format))
        return TRUE;
    /* GDAL reads many more kinds of layer than are written here. */
    *format = CB_FORMAT_GEOPACKAGE;
    return cb_map_layer_is_named_like(path) ||
           cb_fail(error, path,
                   _("not a file of lines; its name should end in .json, .geojson, .gpkg, .shp, "
                     ".xml, .png or .tif"));
}

CbLineFile *cb_line_file_read(const char *path, GError **error)
{
    g_autoptr(CbLineFile) file = g_new0(CbLineFile, 1);
    file->path = g_strdup(path);
    if (!choose_format(path, &file->format, error))
        return NULL;
    gboolean read = file->format == CB_FORMAT_SEQUENCE ? read_json(file, error)
                    : file->format == CB_FORMAT_CVAT   ? read_cvat(file, error)
                    : file->format == CB_FORMAT_MASK   ? read_mask(file, error)
                                                       : read_layer(file, error);
    if (!read)
        return NULL;
    index_drawings(file);
    return g_steal_pointer(&file);
}

void cb_line_file_free(CbLineFile *file)
{
    g_clear_pointer(&file->by_name, g_hash_table_unref);
    g_clear_pointer(&file->drawings, g_array_unref);
    g_clear_pointer(&file->layer, cb_line_layer_free);
    g_free(file->path);
    g_free(file);
}

gboolean cb_path_names_lines(const char *path)
{
    CbFormat format;
    return choose_format(path, &format, NULL) && format != CB_FORMAT_MASK;
}

gboolean cb_file_is_sequence(const char *path)
{
    CbFormat format;
    if (!cb_format_from_path(path, &format) || format != CB_FORMAT_SEQUENCE)
        return FALSE;
    g_autoptr(FILE) file = cb_file_open(path, NULL);
    char start[START_BYTES] = {0};
    if (!file || !fread(start, 1, sizeof start - 1, file))
        return TRUE;
    return start[strcspn(start, "[{")] != '{';
}

CbDrawing cb_dataset_drawing(const CbDataset *dataset, guint patch)
{
    gboolean has_image = cb_dataset_has(dataset, patch, CB_FILE_IMAGE);
    return (CbDrawing){g_strdup(cb_dataset_name(dataset, patch)),
                       has_image ? cb_dataset_path(dataset, patch, CB_FILE_IMAGE) : NULL,
                       cb_dataset_frame(dataset, patch)};
}

static gboolean take(const CbLineFile *file, const CbDrawing *own, CbDrawing *patch, GError **error)
{
    if (own == AMBIGUOUS)
        return cb_fail(error, file->path, _("two images are called “%s”, and their lines differ"),
                       patch->name);
    if (own->size.rows && patch->size.rows && !cb_size_equal(own->size, patch->size))
        return cb_fail(error, file->path,
                       _("the lines are for an image of %d × %d pixels, but “%s” is %d × %d"),
                       own->size.cols, own->size.rows, patch->name, patch->size.cols,
                       patch->size.rows);
    if (!patch->size.rows)
        patch->size = own->size;
    patch->lines = cb_lines_ref(own->lines);
    patch->other_shapes = own->other_shapes;
    return TRUE;
}

gboolean cb_line_file_find(const CbLineFile *file, CbDrawing *patch, GError **error)
{
    patch->foreign = file->format != CB_FORMAT_SEQUENCE;
    if (file->layer && !file->drawings->len)
        return cb_line_layer_place(file->layer, patch, FALSE, error);
    const CbDrawing *own = g_hash_table_lookup(file->by_name, patch->name);
    return !own || take(file, own, patch, error);
}

gboolean cb_line_file_apply(const CbLineFile *file, CbDrawing *patch, GError **error)
{
    patch->foreign = file->format != CB_FORMAT_SEQUENCE;
    if (file->drawings->len == 1)
        return take(file, &g_array_index(file->drawings, CbDrawing, 0), patch, error);
    gboolean by_place = file->layer && !file->drawings->len;
    if (by_place ? !cb_line_layer_place(file->layer, patch, TRUE, error)
                 : !cb_line_file_find(file, patch, error))
        return FALSE;
    if (patch->lines)
        return TRUE;
    return cb_fail(error, file->path,
                   by_place ? _("none of its lines falls on “%s”")
                            : _("it has no image called “%s”"),
                   patch->name);
}
