#pragma once

#include "exchange/drawing.h"
#include "exchange/format.h"

/* What a conversion cannot carry over, or has to make up. */
typedef enum {
    CB_LOSS_OTHER_SHAPES,
    CB_LOSS_UNKNOWN_IMAGES,
    CB_LOSS_THINNED,
    CB_LOSS_KEYS,
    CB_LOSS_VERTEX_VALUES,
    CB_LOSS_NOTES,
    CB_LOSS_VERTICES,
    CB_LOSS_OUTSIDE,
    CB_LOSS_EMPTY_PATCHES,
    CB_LOSS_PLACE,
    CB_LOSS_PICTURE,
    CB_LOSS_SIZE,
    CB_LOSS_COUNT,
} CbLoss;

/* Start from zero. */
typedef struct {
    guint counts[CB_LOSS_COUNT];
    /* The first key that is dropped. */
    char key[64];
} CbLosses;

/* Adds what writing these drawings in a format would lose. */
void cb_losses_survey(CbLosses *losses, CbFormat format, const GArray *drawings);

/* One translated sentence for each kind of loss that there is. */
GStrv cb_losses_describe(const CbLosses *losses);
