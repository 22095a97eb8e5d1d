#include "nn/pass.h"

#include "nn/conv.h"

struct CbPass {
    const CbNetwork *network;
    CbConv *convs[CB_MAX_LAYERS];
    CbTensor values[CB_MAX_LAYERS + 1], slopes[CB_MAX_LAYERS + 1];
    /* Takes a gradient that must be added to one already there. */
    CbTensor spare;
};

CbPass *cb_pass_new(const CbNetwork *network, CbExtent input, CbPassFlags flags)
{
    gboolean brief = !(flags & CB_PASS_PRECISE) && cb_conv_has_bfloat16();
    gboolean learns = flags & CB_PASS_LEARNS;
    CbPass *pass = g_new0(CbPass, 1);
    pass->network = network;
    pass->values[0] = cb_tensor_new(input, brief);
    CbExtent largest = input;
    for (int i = 0; i < network->layer_count; i++) {
        const CbConvLayer *layer = &network->layers[i];
        CbExtent extent = cb_conv_output_extent(layer, pass->values[layer->input].extent);
        pass->values[i + 1] = cb_tensor_new(extent, brief && i < network->layer_count - 1);
        if (learns)
            pass->slopes[i + 1] = cb_tensor_new(extent, brief);
        if (cb_extent_count(extent) > cb_extent_count(largest))
            largest = extent;
        pass->convs[i] =
            cb_conv_new(layer, &pass->values[layer->input], &pass->values[i + 1], learns);
    }
    if (learns)
        pass->spare = cb_tensor_new(largest, brief);
    return pass;
}

void cb_pass_free(CbPass *pass)
{
    for (int i = 0; i < pass->network->layer_count; i++)
        cb_conv_free(pass->convs[i]);
    for (int i = 0; i <= pass->network->layer_count; i++) {
        cb_tensor_clear(&pass->values[i]);
        cb_tensor_clear(&pass->slopes[i]);
    }
    cb_tensor_clear(&pass->spare);
    g_free(pass);
}

CbExtent cb_pass_output_extent(const CbPass *pass)
{
    return pass->values[pass->network->layer_count].extent;
}

void cb_pass_load(CbPass *pass, const float *parameters)
{
    for (int i = 0; i < pass->network->layer_count; i++)
        cb_conv_load(pass->convs[i], parameters + cb_network_offset(pass->network, i));
}

const float *cb_pass_forward(CbPass *pass, const float *input)
{
    const CbNetwork *network = pass->network;
    cb_tensor_from_floats(&pass->values[0], input);
    for (int i = 0; i < network->layer_count; i++) {
        if (network->layers[i].skip)
            cb_tensor_spread(&pass->values[i + 1], &pass->values[network->layers[i].skip]);
        cb_conv_forward(pass->convs[i]);
    }
    return pass->values[network->layer_count].data;
}

void cb_pass_backward(CbPass *pass, const float *output_gradient, float *gradients)
{
    const CbNetwork *network = pass->network;
    gboolean begun[CB_MAX_LAYERS + 1] = {FALSE};
    cb_tensor_from_floats(&pass->slopes[network->layer_count], output_gradient);
    for (int i = network->layer_count - 1; i >= 0; i--) {
        const CbConvLayer *layer = &network->layers[i];
        CbTensor *slope = &pass->slopes[i + 1], *earlier = &pass->slopes[layer->input];
        if (!layer->linear)
            cb_tensor_mask(slope, &pass->values[i + 1]);
        gboolean adds = layer->input && begun[layer->input];
        pass->spare.extent = earlier->extent;
        cb_conv_backward(pass->convs[i], slope, gradients + cb_network_offset(network, i),
                         adds ? pass->spare.data : earlier->data);
        if (adds)
            cb_tensor_gather(earlier, &pass->spare, TRUE);
        begun[layer->input] = TRUE;
        if (layer->skip)
            cb_tensor_gather(&pass->slopes[layer->skip], slope, begun[layer->skip]);
        begun[layer->skip] = TRUE;
    }
}
