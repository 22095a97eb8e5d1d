#include "nn/muon.h"

#include "nn/adam.h"
#include "nn/conv.h"

#include <math.h>

#define MOMENTUM 0.93f
#define ITERATIONS 4
/* The size of one of Adam's steps, as a share of its rate. */
#define TYPICAL_STEP 0.2f

struct CbMuon {
    const CbNetwork *network;
    float *momenta;
    CbAdam *adams[CB_MAX_LAYERS];
};

typedef struct {
    CbMuon *muon;
    float *parameters;
    const float *gradients;
    float rate, decay;
} Step;

/* How many of a layer's parameters are moved as a matrix. */
static gsize matrix_size(const CbNetwork *network, int layer)
{
    if (layer == network->layer_count - 1)
        return 0;
    return (gsize)network->layers[layer].channels * cb_network_fan_in(network, layer);
}

CbMuon *cb_muon_new(const CbNetwork *network)
{
    CbMuon *muon = g_new0(CbMuon, 1);
    muon->network = network;
    muon->momenta = g_new0(float, cb_network_size(network));
    for (int i = 0; i < network->layer_count; i++)
        muon->adams[i] = cb_adam_new(cb_network_offset(network, i + 1) -
                                     cb_network_offset(network, i) - matrix_size(network, i));
    return muon;
}

void cb_muon_free(CbMuon *muon)
{
    for (int i = 0; i < muon->network->layer_count; i++)
        cb_adam_free(muon->adams[i]);
    g_free(muon->momenta);
    g_free(muon);
}

/* Newton–Schulz iterations, which push every singular value towards 1. They start from a norm that
 * bounds the largest more tightly than Frobenius's does, which saves one of them. */
static void orthogonalise(float *matrix, gsize rows, gsize cols)
{
    g_autofree float *gram = g_new(float, rows *rows), *mix = g_new(float, rows *rows);
    g_autofree float *copy = g_new(float, rows *cols);
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        cb_multiply("NT", rows, rows, cols, 1, matrix, matrix, 0, gram);
        double squares = 0;
        for (gsize i = 0; iteration == 0 && i < rows * rows; i++)
            squares += (double)gram[i] * gram[i];
        float shrink = squares > 1e-60 ? 1 / sqrt(squares) : 1;
        for (gsize i = 0; i < rows * rows; i++)
            mix[i] = gram[i] *= shrink;
        cb_multiply("NN", rows, rows, rows, 2.0315f, gram, gram, -4.775f, mix);
        for (gsize i = 0; i < rows; i++)
            mix[i * rows + i] += 3.4445f;
        memcpy(copy, matrix, sizeof(float) * rows * cols);
        cb_multiply("NN", rows, cols, rows, sqrtf(shrink), mix, copy, 0, matrix);
    }
}

CB_VECTORISED static void look_ahead(float *restrict direction, float *restrict momenta,
                                     const float *restrict gradients, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        float momentum = MOMENTUM * momenta[i] + gradients[i];
        /* Subnormal numbers are slow. */
        momenta[i] = fabsf(momentum) < 1e-15f ? 0 : momentum;
        direction[i] = gradients[i] + MOMENTUM * momenta[i];
    }
}

static void step_layer(guint layer, gpointer data)
{
    const Step *step = data;
    const CbNetwork *network = step->muon->network;
    gsize offset = cb_network_offset(network, layer), count = matrix_size(network, layer);
    float *weights = step->parameters + offset;
    cb_adam_step(step->muon->adams[layer], weights + count, step->gradients + offset + count,
                 step->rate / 2);
    if (count == 0)
        return;
    gsize rows = network->layers[layer].channels, cols = count / rows;
    g_autofree float *direction = g_new(float, count);
    look_ahead(direction, step->muon->momenta + offset, step->gradients + offset, count);
    orthogonalise(direction, rows, cols);
    float length = step->rate * TYPICAL_STEP * sqrtf(MAX(rows, cols)),
          kept = 1 - step->rate * step->decay;
    for (gsize i = 0; i < count; i++)
        weights[i] = kept * weights[i] - length * direction[i];
}

void cb_muon_step(CbMuon *muon, float *parameters, const float *gradients, float rate, float decay,
                  guint jobs)
{
    Step step = {muon, parameters, gradients, rate, decay};
    cb_parallel_for(muon->network->layer_count, step_layer, &step, &(CbWork){jobs}, NULL);
}
