#pragma once

#include "dataset/dataset.h"
#include "geometry/pixel-set.h"

#define CB_RUN_MASK_FOLDER "skeleton"
#define CB_RUN_LINE_FOLDER "vertices_record"
#define CB_RUN_RECORD_NAME "run"

/* One model's predictions: a folder of files in any format, or one file. Immutable and counted. */
typedef struct CbRun CbRun;

/* Fails if there are no masks or lines at all. A file that holds many patches is read now, so this
 * can take seconds. */
CbRun *cb_run_open_for(const char *path, const CbDataset *dataset, GError **error);

/* Without a dataset, only files named after their patches count, and none on the map is read. */
CbRun *cb_run_open(const char *path, GError **error);
CbRun *cb_run_ref(const CbRun *run);
void cb_run_unref(CbRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbRun, cb_run_unref)

/* Opens each folder of a list that ends with NULL, or is NULL. */
GPtrArray *cb_runs_open(char *const *folders, const CbDataset *dataset, GError **error);

GPtrArray *cb_runs_copy(const GPtrArray *runs);

/* Every run in a dataset's predictions/ folder, by name. */
GPtrArray *cb_run_discover(const CbDataset *dataset);

/* For display, in UTF-8. */
const char *cb_run_name(const CbRun *run);

/* The folder, or the one file. */
const char *cb_run_folder(const CbRun *run);

/* Where a tracer started, as its run.json says: "truth" or "predicted". NULL if it does not. */
const char *cb_run_starts(const CbRun *run);

/* Why its run.json could not be read, or NULL. */
const GError *cb_run_record_error(const CbRun *run);
gboolean cb_run_has(const CbRun *run, const char *patch_name);

/* The file that is scored for a patch: its mask, else its lines, else NULL. */
const char *cb_run_scored_file(const CbRun *run, const char *patch_name, gboolean *is_mask);

/* Whether that file's bytes alone decide the prediction. Lines on the map depend on the image too,
 * and a file of many patches on when it was read. */
gboolean cb_run_file_suffices(const CbRun *run, const char *patch_name);

/* The paths of its files in order, without the masks of patches that have lines. */
GPtrArray *cb_run_list_files(const CbRun *run);

/* Whether the run has a prediction for any of the dataset's patches, and is not its images. */
gboolean cb_run_is_for(const CbRun *run, const CbDataset *dataset);

typedef enum {
    CB_PREDICTION_OK,
    CB_PREDICTION_EMPTY,
    CB_PREDICTION_MISSING,
    CB_PREDICTION_UNREADABLE,
} CbPredictionStatus;

typedef struct {
    CbPredictionStatus status;
    /* What is scored. Empty unless the status is ok. */
    CbPixelSet *pixels;
    /* The mask was grey or thick, so it was thresholded and thinned. */
    gboolean thinned;
    /* The lines to draw, or NULL if there is only a mask. */
    CbLines *lines;
    /* The lines are only a list of vertices: the mask says where they break. */
    gboolean flat;
    /* Names the file and the cause if the prediction, or only its lines, could not be read. */
    GError *error;
    /* The size given, else the mask's, else one that holds the lines and the truth. */
    CbSize frame;
} CbPrediction;

void cb_prediction_clear(CbPrediction *prediction);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbPrediction, cb_prediction_clear)

typedef enum { CB_READ_FOR_SCORING, CB_READ_FOR_DRAWING } CbReadPurpose;

/* `frame` is from cb_dataset_frame(); a mask of another size is unreadable. Scoring skips the lines
 * where there is a mask. */
void cb_prediction_read(const CbRun *run, const char *patch_name, CbSize frame,
                        const CbLines *truth, CbReadPurpose purpose, CbPrediction *prediction);
