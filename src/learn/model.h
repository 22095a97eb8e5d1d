#pragma once

#include "base/error.h"
#include "nn/network.h"

/* Both networks read pictures of this many channels, with each 2 × 2 block of cells folded into
 * one. */
#define CB_INPUT_CHANNELS 4
/* The encoder's cells are this many pixels wide. */
#define CB_CELL 2
/* The side of its input is a multiple of this many cells. */
#define CB_ENCODER_GRAIN 8

typedef enum { CB_FEATURE_ROAD, CB_FEATURE_CURB, CB_FEATURE_COUNT } CbFeature;
typedef enum { CB_MOVE_AHEAD, CB_MOVE_RIGHT, CB_MOVE_STOP, CB_MOVE_COUNT } CbMovePart;

/* A model file of the current version holds exactly these. */
extern const CbNetwork cb_encoder_network, cb_policy_network;

static inline CbExtent cb_folded_extent(int batch, int side)
{
    return (CbExtent){batch, side / 2, side / 2, 4 * CB_INPUT_CHANNELS};
}

/* Where a cell of a square picture comes among the folded cells. */
static inline gsize cb_folded_cell(int side, int row, int col)
{
    return ((gsize)(row / 2) * (side / 2) + col / 2) * 4 + (row % 2 * 2 + col % 2);
}

/* The weights of the learned agent. Counted, and never changed once it is shared. */
typedef struct {
    float *encoder, *policy;
    /* It has learned to use an infrared band. Otherwise one is ignored. */
    gboolean infrared;
    /* What it learned from, one line for each training. */
    char *history;
    /* In a checkpoint: how the training was set up and how far it got, as JSON. Otherwise NULL. */
    char *unfinished;
} CbModel;

CbModel *cb_model_new_random(guint32 seed);
CbModel *cb_model_copy(const CbModel *model);
CbModel *cb_model_ref(const CbModel *model);
void cb_model_unref(CbModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbModel, cb_model_unref)

/* A NULL path gives the model that comes with Curbline. */
CbModel *cb_model_load(const char *path, GError **error);
gboolean cb_model_save(const CbModel *model, const char *path, GError **error);

/* Refuses a path at which saving would destroy something other than a model. */
gboolean cb_model_check_target(const char *path, GError **error);

/* The SHA-256 of the weights, which tells models apart. */
char *cb_model_digest(const CbModel *model);
