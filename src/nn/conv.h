#pragma once

#include "nn/network.h"

/* All use of oneDNN, whose versions 2 and 3 differ. Every call works on the calling thread alone:
 * callers share out whole pictures, which scales better and does not spin on a busy machine. */

/* Whether the processor multiplies bfloat16 itself. */
gboolean cb_conv_has_bfloat16(void);

/* c = scale × a × b + keep × c, for a result of rows × cols. `layout` has N or T for each of a and
 * b, as it is stored plain or transposed. */
void cb_multiply(const char *layout, gsize rows, gsize cols, gsize inner, float scale,
                 const float *a, const float *b, float keep, float *c);

/* One layer at one size. */
typedef struct CbConv CbConv;

CbExtent cb_conv_output_extent(const CbConvLayer *layer, CbExtent input);

/* The tensors are borrowed. */
CbConv *cb_conv_new(const CbConvLayer *layer, const CbTensor *input, const CbTensor *output,
                    gboolean learns);
void cb_conv_free(CbConv *conv);

/* The parameters are borrowed until the next call. */
void cb_conv_load(CbConv *conv, const float *parameters);

/* A layer with a skip adds to what the output holds. */
void cb_conv_forward(CbConv *conv);

/* `slope` is the gradient before the rectifier. `input_slope` may be NULL. */
void cb_conv_backward(CbConv *conv, const CbTensor *slope, float *gradients, void *input_slope);
