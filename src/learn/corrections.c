#include "learn/corrections.h"

#include "agent/tracer.h"
#include "dataset/truth.h"
#include "labels/files.h"
#include "learn/learned.h"
#include "metrics/score.h"
#include "store/review.h"

#include <errno.h>
#include <stdio.h>

#define PREVIOUS ".previous"
#define HELD_OUT_ONE_IN 4
#define MAX_HELD_OUT 40
#define AT_5_PX 1

char *cb_corrections_model_path(const CbDataset *dataset)
{
    return cb_labels_folder(dataset, "agent.model");
}

CbModel *cb_corrections_current_model(const CbDataset *dataset, GError **error)
{
    g_autofree char *path = cb_corrections_model_path(dataset);
    return cb_model_load(g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL, error);
}

gboolean cb_corrections_adopt(const CbModel *model, const char *path, GError **error)
{
    g_autoptr(CbModel) present = cb_model_load(path, NULL);
    g_autofree char *previous = g_strconcat(path, PREVIOUS, NULL);
    return cb_model_check_target(path, error) &&
           (!present || cb_model_save(present, previous, error)) &&
           cb_model_save(model, path, error);
}

gboolean cb_corrections_retire(const CbDataset *dataset, GError **error)
{
    g_autofree char *path = cb_corrections_model_path(dataset);
    g_autofree char *previous = g_strconcat(path, PREVIOUS, NULL);
    return rename(path, previous) == 0 || cb_fail_errno(error, path, errno);
}

static CbPatchScore *judge_patch(const CbModel *model, const CbDataset *dataset, guint patch,
                                 const CbTraining *training, GError **error)
{
    g_autofree char *path = cb_dataset_path(dataset, patch, CB_FILE_IMAGE);
    g_autoptr(CbImage) image = cb_image_open(path, error);
    g_auto(CbTruth) truth = {0};
    if (!image || !cb_truth_read(dataset, patch, &truth, error))
        return NULL;
    CbSize frame = cb_image_layout(image)->size;
    g_autoptr(CbPolicy) policy = cb_learned_policy_new(model, image, training->jobs);
    g_autoptr(CbTracer) tracer = cb_tracer_new(frame, NULL);
    if (!cb_tracer_run(tracer, policy, NULL, training->cancellable, error))
        return NULL;
    g_autoptr(CbLines) lines = cb_tracer_lines(tracer);
    g_autoptr(CbPixelSet) pixels = cb_pixel_set_from_lines(lines, frame);
    g_autoptr(CbPieces) pieces = cb_pieces_new(pixels);
    return cb_score_patch(truth.lines, frame, pieces, NULL, NULL);
}

/* The mean F1 at 5 px, from predicted starts. */
static gboolean judge(const CbModel *model, const CbCourse *course, const CbTraining *training,
                      double *f1, GError **error)
{
    *f1 = 0;
    for (guint i = 0; i < course->patches->len; i++) {
        g_autoptr(CbPatchScore) score = judge_patch(
            model, course->dataset, g_array_index(course->patches, guint, i), training, error);
        if (!score)
            return FALSE;
        /* A patch with no curb has no F1, and is right only if nothing is drawn on it. */
        double own = score->exact.f1[AT_5_PX];
        *f1 += (isnan(own) ? score->piece_count == 0 : own) / course->patches->len;
    }
    return TRUE;
}

/* An order that looks random and never changes, so that the same patches stay held out from one
 * round of corrections to the next. */
static int by_lot(gconstpointer a, gconstpointer b, gpointer dataset)
{
    guint64 first = dice_at(g_str_hash(cb_dataset_name(dataset, *(const guint *)a)), 0).state;
    guint64 second = dice_at(g_str_hash(cb_dataset_name(dataset, *(const guint *)b)), 0).state;
    return (first > second) - (first < second);
}

static GArray *patches_marked_done(const CbDataset *dataset)
{
    g_autofree guint8 *statuses = cb_review_read_statuses(dataset);
    GArray *done = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint patch = 0; patch < cb_dataset_count(dataset); patch++)
        if (statuses[patch] == CB_REVIEW_DONE && cb_patch_can_teach(dataset, patch))
            g_array_append_val(done, patch);
    g_array_sort_with_data(done, by_lot, (gpointer)dataset);
    return done;
}

gboolean cb_learn_from_corrections(const CbDataset *dataset, const CbTraining *training,
                                   const char *path, CbVerdict *verdict, GError **error)
{
    g_autoptr(GArray) taught = patches_marked_done(dataset);
    if (taught->len < CB_LEAST_CORRECTED)
        return cb_fail(error, cb_dataset_root(dataset),
                       _("mark at least two patches as done: one to learn from, and one to judge "
                         "the result by"));
    g_autoptr(GArray) kept_back = g_array_copy(taught);
    g_array_set_size(kept_back, CLAMP(taught->len / HELD_OUT_ONE_IN, 1, MAX_HELD_OUT));
    g_array_remove_range(taught, 0, kept_back->len);
    *verdict = (CbVerdict){taught->len, kept_back->len};

    g_autoptr(GArray) courses = cb_courses_new();
    CbCourse exam = {(CbDataset *)dataset, kept_back};
    CbTraining own = *training;
    own.courses = courses;
    own.checkpoint = NULL;
    if (!cb_model_check_target(path, error) || !cb_courses_add(courses, dataset, taught, error) ||
        !judge(training->from, &exam, training, &verdict->before, error))
        return FALSE;
    g_autoptr(CbModel) model = cb_train(&own, error);
    if (!model || !judge(model, &exam, training, &verdict->after, error))
        return FALSE;
    verdict->adopted = verdict->after > verdict->before;
    return !verdict->adopted || cb_corrections_adopt(model, path, error);
}

char *cb_verdict_describe(const CbVerdict *verdict)
{
    g_autofree char *figures = g_strdup_printf(
        g_dngettext(NULL,
                    "On %u patch that it did not learn from, F1 at 5 px went from %.3f to %.3f.",
                    "On %u patches that it did not learn from, F1 at 5 px went from %.3f to %.3f.",
                    verdict->held_out),
        verdict->held_out, verdict->before, verdict->after);
    return g_strconcat(figures, " ",
                       verdict->adopted ? _("The new model is better, and was saved.")
                                        : _("The new model is no better, so the old one stays."),
                       NULL);
}
