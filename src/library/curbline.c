#include "library/curbline.h"

#include "base/limits.h"
#include "exchange/drawing.h"
#include "metrics/score.h"
#include "raster/mask.h"

static gboolean add_line(GPtrArray *lines, const double *values, gsize count, const char *name,
                         GError **error)
{
    if (count == 0 || count > CB_MAX_BOUNDARY_PIXELS)
        return cb_fail(error, name, _("line %u has %zu points"), lines->len, count);
    for (gsize i = 0; i < 2 * count; i++)
        if (!(fabs(values[i]) <= CB_MAX_COORDINATE))
            return cb_fail(error, name,
                           _("line %u has a coordinate that is not a number within ±%d"),
                           lines->len, CB_MAX_COORDINATE);
    g_ptr_array_add(lines, cb_line_new((const CbPoint *)values, count));
    return TRUE;
}

static CbLines *read_lines(const CurblineBoundary *boundary, const char *name, GError **error)
{
    g_autoptr(GPtrArray) lines = cb_line_array_new();
    const double *values = boundary->data;
    for (gsize i = 0; i < boundary->line_count; values += 2 * boundary->point_counts[i++])
        if (!add_line(lines, values, boundary->point_counts[i], name, error))
            return NULL;
    return cb_lines_new_checked(g_steal_pointer(&lines), name, error);
}

static gboolean read_mask(const CurblineBoundary *boundary, CbSize frame, const char *name,
                          CbMask *mask, GError **error)
{
    static const CbSampleType types[] = {[CURBLINE_MASK_UINT8] = CB_SAMPLE_U8,
                                         [CURBLINE_MASK_UINT16] = CB_SAMPLE_U16,
                                         [CURBLINE_MASK_FLOAT] = CB_SAMPLE_F32,
                                         [CURBLINE_MASK_DOUBLE] = CB_SAMPLE_F64};
    if (!boundary->data || (gsize)boundary->kind >= G_N_ELEMENTS(types))
        return cb_fail(error, name, _("is neither lines nor a mask"));
    return cb_mask_from_array(&(CbLayout){frame, 1, types[boundary->kind]}, boundary->data, name,
                              mask, error);
}

static CbLines *read_truth(const CurblineBoundary *truth, CbSize frame, GError **error)
{
    if (truth->kind == CURBLINE_LINES)
        return read_lines(truth, "truth", error);
    g_auto(CbMask) mask = {0};
    return read_mask(truth, frame, "truth", &mask, error) ? cb_mask_true_lines(&mask) : NULL;
}

static gboolean read_prediction(const CurblineBoundary *prediction, CbSize frame, CbMask *mask,
                                GError **error)
{
    if (prediction->kind != CURBLINE_LINES)
        return read_mask(prediction, frame, "prediction", mask, error);
    g_autoptr(CbLines) lines = read_lines(prediction, "prediction", error);
    mask->pixels = lines ? cb_pixel_set_from_lines(lines, frame) : NULL;
    return lines != NULL;
}

static CurblineScores published(const CbScores *scores)
{
    CurblineScores copy = {.naive = scores->naive, .apls = scores->apls, .ecm = scores->ecm};
    memcpy(copy.precision, scores->precision, sizeof copy.precision);
    memcpy(copy.recall, scores->recall, sizeof copy.recall);
    memcpy(copy.f1, scores->f1, sizeof copy.f1);
    return copy;
}

static gboolean score(const CurblineBoundary *truth, const CurblineBoundary *prediction,
                      CbSize frame, CurblineResult *result, GError **error)
{
    if (MIN(frame.rows, frame.cols) < 1 || MAX(frame.rows, frame.cols) > CB_MAX_IMAGE_SIDE)
        return cb_fail(error, "size", _("each side must be from 1 to %d pixels"),
                       CB_MAX_IMAGE_SIDE);
    g_autoptr(CbLines) lines = read_truth(truth, frame, error);
    g_auto(CbMask) mask = {0};
    if (!lines || !read_prediction(prediction, frame, &mask, error))
        return FALSE;
    g_autoptr(CbPieces) pieces = cb_pieces_new(mask.pixels);
    g_autoptr(CbPatchScore) scores = cb_score_patch(lines, frame, pieces, NULL, NULL);
    *result =
        (CurblineResult){published(&scores->benchmark), published(&scores->exact), mask.thinned};
    return TRUE;
}

int curbline_score(const CurblineBoundary *truth, const CurblineBoundary *prediction, int rows,
                   int cols, CurblineResult *result)
{
    g_autoptr(GError) error = NULL;
    if (score(truth, prediction, (CbSize){rows, cols}, result, &error))
        return 0;
    *result = (CurblineResult){published(&CB_SCORES_UNDEFINED), published(&CB_SCORES_UNDEFINED)};
    g_strlcpy(result->error, error->message, sizeof result->error);
    return -1;
}
