#include "dataset/truth.h"

#include "base/file.h"
#include "base/limits.h"
#include "dataset/sequence.h"
#include "geometry/dense.h"
#include "raster/image.h"
#include "raster/mask.h"

void cb_truth_clear(CbTruth *truth)
{
    g_clear_pointer(&truth->lines, cb_lines_unref);
    g_clear_pointer(&truth->text, g_bytes_unref);
}

static CbLines *read_dense(const char *path, GError **error)
{
    g_autoptr(CbLines) dense = cb_sequence_read(path, NULL, error);
    if (!dense)
        return NULL;
    GPtrArray *lines = cb_line_array_new();
    for (guint i = 0; i < dense->count; i++) {
        CbLine *line = dense->items[i];
        CbLine *keys = cb_line_key_vertices(line);
        line->dense = cb_line_dense_count(line) < 2 * (gsize)line->count;
        g_ptr_array_add(lines, keys ?: cb_line_ref(line));
    }
    return cb_lines_new_take(lines);
}

static CbLines *read_binary_map(const char *path, GError **error)
{
    g_auto(CbMask) mask = {0};
    return cb_mask_read(path, &mask, error) ? cb_mask_true_lines(&mask) : NULL;
}

static CbLines *read_lines(const char *path, CbTruth *truth, GError **error)
{
    if (truth->source == CB_FILE_DENSE)
        return read_dense(path, error);
    if (truth->source == CB_FILE_BINARY_MAP)
        return read_binary_map(path, error);
    truth->text = cb_file_read(path, CB_MAX_JSON_BYTES, error);
    return truth->text ? cb_sequence_parse(truth->text, path, NULL, error) : NULL;
}

char *cb_truth_locate(const CbDataset *dataset, guint patch, CbFileKind *source)
{
    for (*source = CB_FILE_ANNOTATION; *source < CB_FILE_KIND_COUNT; (*source)++) {
        /* The file may have been saved since the dataset was opened. */
        g_autofree char *path = cb_dataset_path(dataset, patch, *source);
        if (g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            return g_steal_pointer(&path);
    }
    *source = CB_FILE_IMAGE;
    return NULL;
}

gboolean cb_truth_read(const CbDataset *dataset, guint patch, CbTruth *truth, GError **error)
{
    *truth = (CbTruth){0};
    g_autofree char *path = cb_truth_locate(dataset, patch, &truth->source);
    truth->lines = path ? read_lines(path, truth, error) : cb_lines_new_empty();
    return truth->lines != NULL;
}

CbSize cb_dataset_frame(const CbDataset *dataset, guint patch)
{
    static const CbFileKind kinds[] = {CB_FILE_IMAGE, CB_FILE_BINARY_MAP};
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (!cb_dataset_has(dataset, patch, kinds[i]))
            continue;
        g_autofree char *path = cb_dataset_path(dataset, patch, kinds[i]);
        g_autoptr(CbImage) image = cb_image_open(path, NULL);
        if (image)
            return cb_image_layout(image)->size;
    }
    return (CbSize){0, 0};
}

CbSize cb_frame_include(CbSize frame, const CbLines *lines)
{
    if (!lines || !lines->count)
        return frame;
    CbPixel corner = cb_pixel_from_point(cb_lines_bounds(lines).max);
    return (CbSize){MAX(frame.rows, corner.row + 1), MAX(frame.cols, corner.col + 1)};
}
