#pragma once

#include <glib.h>

/* A dense network with tanh between its layers and a linear output, for batches of any size. One
 * thread uses it at a time. */
typedef struct {
    gsize count;
    /* Layer after layer: outputs × inputs weights, then the biases. */
    float *parameters, *gradients;

    /*< private >*/
    int layers, batch, capacity;
    int *widths;
    float **values, *slopes[2];
} CbMlp;

/* `widths` runs from the input to the output, so it has layers + 1 entries. The last layer's
 * weights start `output_gain` times as large as the others. */
CbMlp *cb_mlp_new(const int *widths, int layers, float output_gain, guint32 seed);
void cb_mlp_free(CbMlp *mlp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbMlp, cb_mlp_free)

/* One row a sample. The result lasts until the next call. */
const float *cb_mlp_forward(CbMlp *mlp, const float *inputs, int batch);

/* Sets `gradients` from the loss's gradient at the last outputs, summed over the batch. */
void cb_mlp_backward(CbMlp *mlp, const float *output_gradients);
