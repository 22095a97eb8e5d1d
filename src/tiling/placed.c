#include "tiling/placed.h"

#include "dataset/truth.h"
#include "geometry/simplify.h"
#include "geometry/trace.h"

/* Takes the stairs out of a traced mask, and stays inside its pixels' corners. */
#define MASK_SIMPLIFY_PX 0.7
/* Further apart than this, patches are not on one map. */
#define MAX_DISTANCE_PX 1e9

typedef struct {
    const CbStitchSource *source;
    CbPlacedPatch *placed;
} Job;

static void placed_clear(gpointer data)
{
    CbPlacedPatch *placed = data;
    g_clear_pointer(&placed->georef, cb_georef_unref);
    g_clear_pointer(&placed->fragments, g_array_unref);
    cb_lines_set(&placed->lines, NULL);
}

static CbLines *simplified(const CbLines *lines)
{
    GPtrArray *result = cb_line_array_new();
    for (guint i = 0; i < lines->count; i++)
        g_ptr_array_add(result, cb_line_simplify(lines->items[i], 0, lines->items[i]->count - 1,
                                                 MASK_SIMPLIFY_PX));
    return cb_lines_new_take(result);
}

static gboolean read_prediction(const CbStitchSource *source, CbPlacedPatch *placed, GError **error)
{
    g_auto(CbPrediction) prediction = {0};
    g_autoptr(CbLines) no_truth = cb_lines_new_empty();
    cb_prediction_read(source->run, cb_dataset_name(source->dataset, placed->patch),
                       cb_dataset_frame(source->dataset, placed->patch), no_truth,
                       CB_READ_FOR_DRAWING, &prediction);
    if (prediction.error) {
        g_propagate_error(error, g_steal_pointer(&prediction.error));
        return FALSE;
    }
    if (prediction.lines && !prediction.flat) {
        placed->lines = cb_lines_ref(prediction.lines);
    } else if (prediction.status != CB_PREDICTION_MISSING) {
        g_autoptr(CbLines) traced = cb_trace_pixels(prediction.pixels);
        placed->lines = simplified(traced);
    }
    return TRUE;
}

static gboolean read_labels(const CbStitchSource *source, CbPlacedPatch *placed, GError **error)
{
    if (source->unsaved)
        cb_lines_set(&placed->lines,
                     g_hash_table_lookup(source->unsaved, GUINT_TO_POINTER(placed->patch)));
    g_auto(CbTruth) truth = {0};
    if (placed->lines || !cb_truth_read(source->dataset, placed->patch, &truth, error))
        return placed->lines != NULL;
    if (truth.source != CB_FILE_IMAGE)
        placed->lines = truth.source == CB_FILE_ANNOTATION ? cb_lines_ref(truth.lines)
                                                           : simplified(truth.lines);
    return TRUE;
}

static gboolean read_patch(guint index, gpointer data, GError **error)
{
    const Job *job = data;
    CbPlacedPatch *placed = &job->placed[index];
    placed->patch = g_array_index(job->source->patches, guint, index);
    if (!(job->source->run ? read_prediction : read_labels)(job->source, placed, error))
        return FALSE;
    g_autofree char *path = cb_dataset_path(job->source->dataset, placed->patch, CB_FILE_IMAGE);
    return !placed->lines || (placed->georef = cb_georef_require(path, error));
}

static gboolean move_points(const CbGeoref *from, const CbGeoref *to, CbPoint *points, guint count,
                            GError **error)
{
    const CbCrs *own = cb_georef_crs(from), *target = cb_georef_crs(to);
    const char *path = cb_georef_path(from);
    g_autofree CbMapPoint *places = g_new(CbMapPoint, count);
    for (guint i = 0; i < count; i++)
        places[i] = cb_georef_to_map(from, points[i]);
    gboolean moved =
        own == target ||
        (own && target && cb_gdal(path, NULL)->transform(own->wkt, target->wkt, places, count));
    for (guint i = 0; i < count && moved; i++) {
        points[i] = cb_georef_to_pixel(to, places[i]);
        moved = cb_point_length(points[i]) < MAX_DISTANCE_PX;
    }
    g_autofree char *first = moved ? NULL : g_filename_display_basename(cb_georef_path(to));
    return moved || cb_fail(error, path, _("cannot be placed on the same map as %s"), first);
}

static gboolean place_frame(CbPlacedPatch *placed, const CbGeoref *whole, GError **error)
{
    CbSize frame = cb_georef_frame(placed->georef);
    double bottom = frame.rows - 0.5, right = frame.cols - 0.5;
    CbPoint corners[] = {{-0.5, -0.5}, {bottom, right}, {-0.5, right}, {bottom, -0.5}};
    if (!move_points(placed->georef, whole, corners, G_N_ELEMENTS(corners), error))
        return FALSE;
    placed->box = cb_box_union(cb_box_between(corners[0], corners[1]),
                               cb_box_between(corners[2], corners[3]));
    placed->unit = cb_point_distance(corners[0], corners[1]) / hypot(frame.rows, frame.cols);
    return TRUE;
}

static gboolean is_near_border(CbPoint point, CbSize frame)
{
    return MIN(MIN(point.row, frame.rows - 1 - point.row),
               MIN(point.col, frame.cols - 1 - point.col)) <= CB_SEAM_REACH_PX;
}

static gboolean place_lines(guint index, gpointer data, GError **error)
{
    const Job *job = data;
    CbPlacedPatch *placed = &job->placed[index];
    const CbGeoref *whole = job->placed->georef;
    CbSize frame = cb_georef_frame(placed->georef);
    g_autoptr(CbLines) own = g_steal_pointer(&placed->lines);
    g_autoptr(GPtrArray) moved = cb_line_array_new();
    placed->fragments = cb_fragment_array_new();
    for (guint i = 0; i < own->count; i++) {
        const CbLine *line = own->items[i];
        g_autofree CbPoint *points = g_memdup2(line->points, line->count * sizeof *points);
        if (!move_points(placed->georef, whole, points, line->count, error))
            return FALSE;
        CbFragment fragment = {
            cb_line_new(points, line->count),
            index,
            {is_near_border(line->points[0], frame), is_near_border(cb_line_last(line), frame)}};
        g_array_append_val(placed->fragments, fragment);
        g_ptr_array_add(moved, cb_line_ref(fragment.line));
    }
    placed->lines = cb_lines_new_take(g_steal_pointer(&moved));
    return place_frame(placed, whole, error);
}

GArray *cb_patches_place(const CbStitchSource *source, const CbWork *work, GError **error)
{
    g_autoptr(GArray) placed = g_array_new(FALSE, TRUE, sizeof(CbPlacedPatch));
    g_array_set_clear_func(placed, placed_clear);
    g_array_set_size(placed, source->patches->len);
    Job job = {source, (void *)placed->data};
    if (!cb_parallel_try(placed->len, read_patch, &job, work, error))
        return NULL;
    guint kept = 0;
    for (guint i = 0; i < placed->len; i++) {
        CbPlacedPatch patch = job.placed[i];
        job.placed[i] = (CbPlacedPatch){0};
        if (patch.lines)
            job.placed[kept++] = patch;
    }
    g_array_set_size(placed, kept);
    CbWork silent = {work ? work->jobs : 0, work ? work->cancellable : NULL};
    return cb_parallel_try(kept, place_lines, &job, &silent, error) ? g_steal_pointer(&placed)
                                                                    : NULL;
}
