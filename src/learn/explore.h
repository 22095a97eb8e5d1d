#pragma once

#include "learn/examples.h"
#include "learn/sight.h"

typedef enum {
    /* The policy explores, restricted and free, and the expert labels where it gets to. */
    CB_IMITATION_DAGGER,
    /* It only watches the expert trace. */
    CB_IMITATION_CLONING,
} CbImitation;

/* What the policy saw, and the output that the expert wants for it. */
typedef struct {
    CbSight sight;
    float wanted[CB_MOVE_COUNT];
} CbExperience;

/* Traces one example, as another camera might show it. Returns an array of CbExperience. */
GArray *cb_explore(const CbModel *model, const CbExample *example, CbImitation imitation,
                   Dice *dice);
