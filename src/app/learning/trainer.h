#pragma once

#include "learn/corrections.h"

/* One training in a worker. It emits "changed" as reports come in, and once more when it has ended.
 */
#define CB_TYPE_TRAINER (cb_trainer_get_type())
G_DECLARE_FINAL_TYPE(CbTrainer, cb_trainer, CB, TRAINER, GObject)

typedef enum { CB_TRAIN_CORRECTIONS, CB_TRAIN_TUNE, CB_TRAIN_AFRESH } CbTrainingKind;

struct _CbTrainer {
    GObject parent;
    CbTrainingKind kind;
    char *output;
    gboolean running;
    /* The CbTrainingReports so far. */
    GArray *reports;
    /* Once it has ended: what came of it, and whether it wrote a model. */
    char *outcome;
    gboolean wrote;

    /*< private >*/
    CbDataset *dataset;
    double minutes;
    GCancellable *cancellable;
    GAsyncQueue *inbox;
    guint timer;
};

/* Corrections go to the dataset's own model, and `output` is not used. The other kinds resume from
 * a checkpoint of `output` if there is one. */
CbTrainer *cb_trainer_start(const CbDataset *dataset, CbTrainingKind kind, double minutes,
                            const char *output);
void cb_trainer_stop(CbTrainer *self);
