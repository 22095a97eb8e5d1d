#include "dataset/run-private.h"

#include "dataset/truth.h"
#include "exchange/shape.h"
#include "raster/mask.h"

void cb_prediction_clear(CbPrediction *prediction)
{
    g_clear_pointer(&prediction->pixels, cb_pixel_set_unref);
    g_clear_pointer(&prediction->lines, cb_lines_unref);
    g_clear_error(&prediction->error);
}

static void read_mask(const char *path, CbPrediction *prediction)
{
    g_auto(CbMask) mask = {0};
    CbSize frame = prediction->frame;
    if (!cb_mask_read(path, &mask, &prediction->error))
        return;
    if (frame.rows && !cb_size_equal(frame, mask.size)) {
        cb_fail(&prediction->error, path, _("the mask is %d × %d pixels, but its patch is %d × %d"),
                mask.size.cols, mask.size.rows, frame.cols, frame.rows);
        return;
    }
    prediction->frame = mask.size;
    prediction->pixels = g_steal_pointer(&mask.pixels);
    prediction->thinned = mask.thinned;
}

static void keep_lines(const CbDrawing *patch, CbPrediction *prediction)
{
    if (!prediction->frame.rows)
        prediction->frame = patch->size;
    prediction->lines = cb_drawing_snap(patch);
}

static void read_lines(const CbRun *run, const char *name, gboolean has_mask,
                       CbPrediction *prediction)
{
    GError **error = prediction->error ? NULL : &prediction->error;
    g_autoptr(CbLineFile) file = cb_line_file_read(g_hash_table_lookup(run->lines, name), error);
    if (!file || (file->flat && !has_mask && !cb_sequence_refuse_flat(file->path, error)))
        return;
    int number = run->dataset ? cb_dataset_find(run->dataset, name) : -1;
    gboolean has_image = number >= 0 && cb_dataset_has(run->dataset, number, CB_FILE_IMAGE);
    g_auto(CbDrawing) patch = {
        g_strdup(name), has_image ? cb_dataset_path(run->dataset, number, CB_FILE_IMAGE) : NULL,
        prediction->frame};
    prediction->flat = file->flat;
    if (cb_line_file_apply(file, &patch, error))
        keep_lines(&patch, prediction);
}

void cb_prediction_read(const CbRun *run, const char *patch_name, CbSize frame,
                        const CbLines *truth, CbReadPurpose purpose, CbPrediction *prediction)
{
    gboolean is_mask;
    const char *path = cb_run_scored_file(run, patch_name, &is_mask);
    *prediction = (CbPrediction){.frame = frame};
    if (is_mask)
        read_mask(path, prediction);
    const CbShare *share = g_hash_table_lookup(run->shares, patch_name);
    if (share && share->error)
        prediction->error = g_error_copy(share->error);
    else if (share)
        keep_lines(&share->drawing, prediction);
    else if (g_hash_table_contains(run->lines, patch_name) &&
             (!is_mask || purpose == CB_READ_FOR_DRAWING))
        read_lines(run, patch_name, is_mask, prediction);
    if (!prediction->frame.rows)
        prediction->frame = cb_frame_include(cb_frame_include(frame, truth), prediction->lines);
    if (!is_mask && prediction->lines)
        prediction->pixels = cb_pixel_set_from_lines(prediction->lines, prediction->frame);

    if (prediction->pixels) {
        prediction->status = prediction->pixels->count ? CB_PREDICTION_OK : CB_PREDICTION_EMPTY;
    } else {
        prediction->status = prediction->error ? CB_PREDICTION_UNREADABLE : CB_PREDICTION_MISSING;
        prediction->pixels = cb_pixel_set_new_take(cb_pixel_array_new());
    }
}
