#include "nn/mlp.h"

#include "nn/conv.h"

#include <math.h>

static gsize layer_size(const CbMlp *mlp, int layer)
{
    return (gsize)(mlp->widths[layer] + 1) * mlp->widths[layer + 1];
}

CbMlp *cb_mlp_new(const int *widths, int layers, float output_gain, guint32 seed)
{
    CbMlp *mlp = g_new0(CbMlp, 1);
    mlp->layers = layers;
    mlp->widths = g_memdup2(widths, (layers + 1) * sizeof *widths);
    mlp->values = g_new0(float *, layers + 1);
    for (int layer = 0; layer < layers; layer++)
        mlp->count += layer_size(mlp, layer);
    mlp->gradients = g_new0(float, mlp->count);
    float *weights = mlp->parameters = g_new0(float, mlp->count);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int layer = 0; layer < layers; weights += layer_size(mlp, layer++)) {
        double reach = sqrt(3.0 / widths[layer]) * (layer == layers - 1 ? output_gain : 1);
        for (int i = 0; i < widths[layer] * widths[layer + 1]; i++)
            weights[i] = reach * g_rand_double_range(random, -1, 1);
    }
    return mlp;
}

void cb_mlp_free(CbMlp *mlp)
{
    for (int layer = 0; layer <= mlp->layers; layer++)
        g_free(mlp->values[layer]);
    gpointer parts[] = {mlp->values,     mlp->slopes[0], mlp->slopes[1],
                        mlp->parameters, mlp->gradients, mlp->widths};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        g_free(parts[i]);
    g_free(mlp);
}

static void make_room(CbMlp *mlp, int batch)
{
    int widest = 0;
    for (int layer = 0; layer <= mlp->layers; layer++) {
        mlp->values[layer] = g_renew(float, mlp->values[layer], (gsize)batch * mlp->widths[layer]);
        widest = MAX(widest, mlp->widths[layer]);
    }
    for (int i = 0; i < 2; i++)
        mlp->slopes[i] = g_renew(float, mlp->slopes[i], (gsize)batch *widest);
    mlp->capacity = batch;
}

const float *cb_mlp_forward(CbMlp *mlp, const float *inputs, int batch)
{
    if (batch > mlp->capacity)
        make_room(mlp, batch);
    mlp->batch = batch;
    memcpy(mlp->values[0], inputs, sizeof(float) * batch * mlp->widths[0]);
    const float *weights = mlp->parameters;
    for (int layer = 0; layer < mlp->layers; weights += layer_size(mlp, layer++)) {
        gsize in = mlp->widths[layer], out = mlp->widths[layer + 1];
        float *values = mlp->values[layer + 1];
        for (int sample = 0; sample < batch; sample++)
            memcpy(values + sample * out, weights + in * out, sizeof(float) * out);
        cb_multiply("NT", batch, out, in, 1, mlp->values[layer], weights, 1, values);
        for (gsize i = 0; layer < mlp->layers - 1 && i < batch * out; i++)
            values[i] = 1 - 2 / (expf(2 * values[i]) + 1);
    }
    return mlp->values[mlp->layers];
}

void cb_mlp_backward(CbMlp *mlp, const float *output_gradients)
{
    const float *slopes = output_gradients;
    gsize offset = mlp->count, batch = mlp->batch;
    for (int layer = mlp->layers - 1; layer >= 0; layer--) {
        gsize in = mlp->widths[layer], out = mlp->widths[layer + 1];
        offset -= layer_size(mlp, layer);
        const float *inputs = mlp->values[layer];
        cb_multiply("TN", out, in, batch, 1, slopes, inputs, 0, mlp->gradients + offset);
        float *biases = memset(mlp->gradients + offset + in * out, 0, sizeof(float) * out);
        for (gsize sample = 0; sample < batch; sample++)
            for (gsize i = 0; i < out; i++)
                biases[i] += slopes[sample * out + i];
        if (layer == 0)
            break;
        float *earlier = mlp->slopes[layer % 2];
        cb_multiply("NN", batch, in, out, 1, slopes, mlp->parameters + offset, 0, earlier);
        for (gsize i = 0; i < batch * in; i++)
            earlier[i] *= 1 - inputs[i] * inputs[i];
        slopes = earlier;
    }
}
