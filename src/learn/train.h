#pragma once

#include "learn/explore.h"

#define CB_DEFAULT_TRAINING_MINUTES 10
#define CB_MAX_TRAINING_MINUTES 10000

typedef enum { CB_STAGE_READING, CB_STAGE_ENCODER, CB_STAGE_POLICY } CbTrainingStage;

typedef struct {
    CbTrainingStage stage;
    /* From 0 to 1: of the reading, and then of the two other stages together. */
    double done;
    /* The mean since the last report. */
    double loss;
} CbTrainingReport;

typedef struct {
    /* CbCourses. */
    const GArray *courses;
    /* NULL starts from nothing. A checkpoint goes on from where it was written. */
    const CbModel *from;
    /* If `steps` is set, each network takes that many, and the result repeats exactly on the same
     * kind of processor. */
    double minutes;
    guint steps;
    guint32 seed;
    /* Keeps the encoder, and trains a new policy on it. */
    gboolean policy_only;
    CbImitation imitation;
    /* Written every minute, and when cancelled. May be NULL. */
    const char *checkpoint;

    guint jobs;
    GCancellable *cancellable;
    /* Called from any thread, one call at a time. May be NULL. */
    void (*report)(CbTrainingReport report, gpointer data);
    gpointer report_data;
} CbTraining;

/* Trains the encoder, then the policy. */
CbModel *cb_train(const CbTraining *training, GError **error);

/* The same, writing the model to `path` and keeping a checkpoint beside it until then. With
 * `resume` it goes on from that checkpoint, and without it refuses to write over one. */
gboolean cb_train_to_file(const CbTraining *training, const char *path, gboolean resume,
                          GError **error);

/* The split that is learned from unless the user names another. */
const char *cb_training_split(const CbDataset *dataset);

char *cb_training_report_describe(CbTrainingReport report);

gboolean cb_training_can_resume(const char *model_path);
