#pragma once

#include "nn/network.h"

/* A network laid out for one extent of input, with room for all its tensors. One thread uses it at
 * a time. */
typedef struct CbPass CbPass;

typedef enum {
    CB_PASS_LEARNS = 1 << 0,
    /* Floats throughout, even where the processor has bfloat16. */
    CB_PASS_PRECISE = 1 << 1,
} CbPassFlags;

CbPass *cb_pass_new(const CbNetwork *network, CbExtent input, CbPassFlags flags);
void cb_pass_free(CbPass *pass);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbPass, cb_pass_free)

CbExtent cb_pass_output_extent(const CbPass *pass);

/* Needed first, and after each change to the parameters, which stay borrowed. */
void cb_pass_load(CbPass *pass, const float *parameters);

/* The result lasts until the next call. */
const float *cb_pass_forward(CbPass *pass, const float *input);

/* Sets each parameter's gradient, given the loss's gradient at the last output. */
void cb_pass_backward(CbPass *pass, const float *output_gradient, float *gradients);
