#pragma once

#include <glib.h>

/* The Adam optimiser (Kingma and Ba) for a flat array of parameters. */
typedef struct CbAdam CbAdam;

CbAdam *cb_adam_new(gsize count);
void cb_adam_free(CbAdam *adam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbAdam, cb_adam_free)

/* Moves the parameters against the gradients. */
void cb_adam_step(CbAdam *adam, float *parameters, const float *gradients, float rate);
