#include "labels/write.h"

#include "base/file.h"
#include "base/limits.h"
#include "dataset/sequence.h"
#include "labels/files.h"
#include "labels/npy.h"
#include "raster/png-file.h"

#define ANNOTATION_FOLDER "annotation_seq"

typedef struct {
    const CbLabeller *labeller;
    CbLabelKind kind;
    guint8 *band;
} MapRows;

static void copy_row(int row, guint8 *values, gpointer data)
{
    MapRows *map = data;
    CbSize frame = cb_labeller_frame(map->labeller);
    gsize within = row % CB_LABEL_BAND_ROWS;
    if (!within)
        cb_labeller_fill(map->labeller, map->kind, cb_rect_band(frame, row, CB_LABEL_BAND_ROWS),
                         map->band);
    memcpy(values, map->band + within * frame.cols, frame.cols);
}

static GBytes *encode_map(const CbLabeller *labeller, CbLabelKind kind)
{
    CbSize frame = cb_labeller_frame(labeller);
    g_autofree guint8 *band = g_malloc_n(CB_LABEL_BAND_ROWS, frame.cols);
    return cb_png_encode_map(frame, copy_row, &(MapRows){labeller, kind, band});
}

static GBytes *encode_dense(const CbLabeller *labeller)
{
    g_autoptr(CbLines) dense = cb_sequence_densify(cb_labeller_lines(labeller));
    return cb_sequence_format(dense);
}

static gboolean write_direction_band(const CbLabeller *labeller, CbRect band, goffset data_start,
                                     CbDraft *draft, GError **error)
{
    gsize area = cb_rect_area(band);
    g_autofree float *planes = g_new(float, 2 * area);
    cb_labeller_fill_direction(labeller, band, planes, planes + area);
    cb_npy_swap(planes, 2 * area);
    for (int plane = 0; plane < 2; plane++) {
        goffset offset = cb_npy_row_offset(cb_labeller_frame(labeller), plane, band.origin.row);
        if (!cb_draft_write(draft, data_start + offset, planes + plane * area, area * sizeof(float),
                            error))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_direction(const CbLabeller *labeller, CbDraft *draft, GError **error)
{
    CbSize frame = cb_labeller_frame(labeller);
    g_autoptr(GBytes) header = cb_npy_header(frame);
    gboolean written = cb_draft_write_bytes(draft, header, error);
    for (int row = 0; written && row < frame.rows; row += CB_LABEL_BAND_ROWS)
        written = write_direction_band(labeller, cb_rect_band(frame, row, CB_LABEL_BAND_ROWS),
                                       (goffset)g_bytes_get_size(header), draft, error);
    return written;
}

static gboolean check_frame(CbSize frame, const char *path, GError **error)
{
    if (MIN(frame.rows, frame.cols) < 1)
        return cb_fail(error, path, _("the patch has no image, map or line to give its size"));
    return MAX(frame.rows, frame.cols) <= CB_MAX_IMAGE_SIDE ||
           cb_fail(error, path, _("the lines reach past the limit of %d pixels a side"),
                   CB_MAX_IMAGE_SIDE);
}

gboolean cb_label_write(const CbLabeller *labeller, CbLabelKind kind, CbDraft *draft,
                        GError **error)
{
    if (kind != CB_LABEL_DENSE &&
        !check_frame(cb_labeller_frame(labeller), cb_draft_path(draft), error))
        return FALSE;
    if (kind == CB_LABEL_DIRECTION)
        return write_direction(labeller, draft, error);
    g_autoptr(GBytes) bytes =
        kind == CB_LABEL_DENSE ? encode_dense(labeller) : encode_map(labeller, kind);
    return cb_draft_write_bytes(draft, bytes, error);
}

static CbDraft *draft_under(const char *root, const char *folder_name, const CbDataset *dataset,
                            guint patch, const char *extension, GError **error)
{
    g_autofree char *folder = g_build_filename(root, "labels", folder_name, NULL);
    g_autofree char *path = cb_patch_file(dataset, patch, folder, extension);
    return cb_draft_new(path, error);
}

gboolean cb_labels_write_all(const CbDataset *dataset, guint patch, const CbTruth *truth,
                             const char *root, GError **error)
{
    CbSize frame = cb_label_frame(dataset, patch, cb_frame_include((CbSize){0, 0}, truth->lines));
    g_autoptr(CbLabeller) labeller = cb_labeller_new(truth->lines, frame);
    g_autoptr(GBytes) text =
        truth->text ? g_bytes_ref(truth->text) : cb_sequence_format(truth->lines);
    g_autoptr(CbDraft) annotation =
        draft_under(root, ANNOTATION_FOLDER, dataset, patch, "json", error);
    if (!annotation || !cb_draft_write_bytes(annotation, text, error))
        return FALSE;
    g_autoptr(GPtrArray) drafts = cb_draft_array_new();
    g_ptr_array_add(drafts, g_steal_pointer(&annotation));
    for (CbLabelKind kind = 0; kind < CB_LABEL_KIND_COUNT; kind++) {
        g_autoptr(CbDraft) draft = draft_under(root, cb_label_folder_name(kind), dataset, patch,
                                               cb_label_extension(kind), error);
        if (!draft || !cb_label_write(labeller, kind, draft, error))
            return FALSE;
        g_ptr_array_add(drafts, g_steal_pointer(&draft));
    }
    return cb_drafts_place(drafts, error) == drafts->len;
}

static gboolean overlaps(const CbDataset *dataset, const char *root, const char *folder_name)
{
    g_autofree char *input = cb_labels_folder(dataset, folder_name);
    g_autofree char *output = g_build_filename(root, "labels", folder_name, NULL);
    return cb_file_is_same(input, output);
}

gboolean cb_labels_check_output(const CbDataset *dataset, const char *root, GError **error)
{
    gboolean shared = cb_file_is_same(cb_dataset_root(dataset), root) ||
                      overlaps(dataset, root, ANNOTATION_FOLDER);
    for (CbLabelKind kind = 0; kind < CB_LABEL_KIND_COUNT; kind++)
        shared = shared || overlaps(dataset, root, cb_label_folder_name(kind));
    return !shared ||
           cb_fail(error, root, _("holds the dataset’s own labels; choose another folder"));
}
