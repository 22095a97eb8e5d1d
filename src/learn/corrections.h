#pragma once

#include "learn/train.h"

/* One patch to learn from and one to judge by. */
#define CB_LEAST_CORRECTED 2

/* Where a dataset keeps the model that it has taught. */
char *cb_corrections_model_path(const CbDataset *dataset);

/* That model if there is one, else the built-in one. */
CbModel *cb_corrections_current_model(const CbDataset *dataset, GError **error);

/* Saves a model at `path`, and keeps the one that was there as PATH.previous. */
gboolean cb_corrections_adopt(const CbModel *model, const char *path, GError **error);

/* Goes back to the built-in model, and keeps the dataset's own in the same way. */
gboolean cb_corrections_retire(const CbDataset *dataset, GError **error);

typedef struct {
    guint learned_from, held_out;
    /* F1 at 5 px on the patches held out. */
    double before, after;
    gboolean adopted;
} CbVerdict;

/* Tunes `training->from` on the patches marked done, less a quarter that are held out, and writes
 * it to `path` only if it then does better on those. The training's courses and checkpoint are not
 * used. */
gboolean cb_learn_from_corrections(const CbDataset *dataset, const CbTraining *training,
                                   const char *path, CbVerdict *verdict, GError **error);

char *cb_verdict_describe(const CbVerdict *verdict);
