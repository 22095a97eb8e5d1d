#include "nn/network.h"

#include <math.h>

int cb_network_fan_in(const CbNetwork *network, int layer)
{
    const CbConvLayer *conv = &network->layers[layer];
    int channels =
        conv->input ? network->layers[conv->input - 1].channels : network->input_channels;
    return channels * conv->kernel * conv->kernel;
}

gsize cb_network_offset(const CbNetwork *network, int layer)
{
    gsize offset = 0;
    for (int i = 0; i < layer; i++)
        offset += (gsize)(cb_network_fan_in(network, i) + 1) * network->layers[i].channels;
    return offset;
}

/* There is no normalisation layer, so a branch that is added to another starts small. */
static double initial_gain(const CbNetwork *network, int layer)
{
    const CbConvLayer *conv = &network->layers[layer];
    return layer == network->layer_count - 1 ? 0.1 : conv->skip ? 0.5 : conv->linear ? 1 : G_SQRT2;
}

float *cb_network_random_parameters(const CbNetwork *network, guint32 seed)
{
    float *parameters = g_new0(float, cb_network_size(network));
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int layer = 0; layer < network->layer_count; layer++) {
        int fan_in = cb_network_fan_in(network, layer);
        double reach = initial_gain(network, layer) * sqrt(3.0 / fan_in);
        float *weights = parameters + cb_network_offset(network, layer);
        for (int i = 0; i < fan_in * network->layers[layer].channels; i++)
            weights[i] = g_rand_double_range(random, -reach, reach);
    }
    return parameters;
}
