#pragma once

#include "search/judge.h"

#include <gsl/gsl_rng.h>

/* Chooses where new curves start. */
typedef struct {
    /* For each centre, whether it has had its chance. */
    guint8 *spent;

    /*< private >*/
    guint *order, next;
} CbSower;

CbSower *cb_sower_new(const CbJudge *judge, gsl_rng *random);
void cb_sower_free(CbSower *seeds);

/* Gives up to `most` short straight elements on different markings across the road, none on an
 * accepted curve. Returns how many, which is 0 when no centre is left. */
guint cb_sower_take(CbSower *seeds, const CbJudge *judge, guint most, CbElement *elements);
