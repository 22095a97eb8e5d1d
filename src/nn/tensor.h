#pragma once

#include <glib.h>

/* Marks a loop-heavy function to be compiled for each generation of vector unit. */
#if defined(__x86_64__) && !defined(__clang__)
#define CB_VECTORISED                                                                              \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"),                   \
                   optimize("vect-cost-model=dynamic")))
#else
#define CB_VECTORISED
#endif

typedef struct {
    int batch, rows, cols, channels;
} CbExtent;

/* A batch of pictures with their channels interleaved. */
typedef struct {
    CbExtent extent;
    /* The values are bfloat16, and not float. */
    gboolean brief;
    void *data;
} CbTensor;

static inline gsize cb_extent_count(CbExtent extent)
{
    return (gsize)extent.batch * extent.rows * extent.cols * extent.channels;
}

CbTensor cb_tensor_new(CbExtent extent, gboolean brief);
void cb_tensor_clear(CbTensor *tensor);

void cb_tensor_from_floats(CbTensor *tensor, const float *values);

/* Copies `from`, repeating each pixel 2 × 2 times if it is half the size. */
void cb_tensor_spread(CbTensor *to, const CbTensor *from);

/* The reverse, for gradients: sums each 2 × 2 block if `from` is twice the size. The result is
 * added to what `to` holds if `keep` is set. */
void cb_tensor_gather(CbTensor *to, const CbTensor *from, gboolean keep);

/* Zeroes the gradient wherever the rectified output is zero. */
void cb_tensor_mask(CbTensor *gradient, const CbTensor *output);
