#pragma once

#include "nn/tensor.h"

#define CB_MAX_LAYERS 24

/* One convolution: rectify(weights ∗ input + bias + skip). Tensor 0 is the network's input, and
 * tensor n is the output of its nth layer. */
typedef struct {
    int input, channels;
    /* An odd kernel is padded to keep the size; an even one is not. */
    int kernel, stride, dilation;
    /* The tensor that is added, enlarged if it is half the size. 0 adds none. */
    int skip;
    gboolean linear;
} CbConvLayer;

/* The last layer is linear and adds nothing. The parameters are one flat array: for each layer its
 * weights as output × row × column × input, then its biases. */
typedef struct {
    int input_channels, layer_count;
    const CbConvLayer *layers;
} CbNetwork;

/* How many inputs each output of the layer, numbered from 0, has weights for. */
int cb_network_fan_in(const CbNetwork *network, int layer);

/* Where the layer's parameters begin. One past the last layer gives their count. */
gsize cb_network_offset(const CbNetwork *network, int layer);

static inline gsize cb_network_size(const CbNetwork *network)
{
    return cb_network_offset(network, network->layer_count);
}

float *cb_network_random_parameters(const CbNetwork *network, guint32 seed);
