#include "nn/adam.h"
#include "nn/conv.h"
#include "nn/mlp.h"
#include "nn/muon.h"
#include "nn/pass.h"

#include <math.h>

/* Every kind of layer that the models use: strided, dilated, residual, enlarged and dense. */
static const CbConvLayer layers[] = {
    {0, 16, 3, 1, 1},
    {1, 16, 3, 2, 1},
    {2, 16, 3, 1, 2, .skip = 2},
    {3, 16, 1, 1, 1, .linear = TRUE},
    {1, 16, 1, 1, 1, .skip = 4},
    {5, 16, 3, 2, 1},
    {6, 32, 4, 1, 1},
    {7, 3, 1, 1, 1, .linear = TRUE},
};
static const CbNetwork network = {4, G_N_ELEMENTS(layers), layers};
static const CbExtent input_extent = {2, 8, 8, 4};
#define OUTPUTS 6

static float *noise(gsize count, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    float *values = g_new(float, count);
    for (gsize i = 0; i < count; i++)
        values[i] = g_rand_double_range(random, -1, 1);
    return values;
}

typedef struct {
    CbExtent extent;
    double *values;
} Plain;

static double *plain_at(Plain tensor, int sample, int row, int col)
{
    CbExtent extent = tensor.extent;
    return tensor.values +
           (gsize)((sample * extent.rows + row) * extent.cols + col) * extent.channels;
}

static double convolve_at(const CbConvLayer *layer, Plain in, const double *weights, int sample,
                          int row, int col)
{
    double sum = 0;
    int pad = layer->kernel % 2 ? layer->kernel / 2 : 0;
    for (int tap = 0; tap < layer->kernel * layer->kernel; tap++) {
        int r = row * layer->stride + (tap / layer->kernel - pad) * layer->dilation;
        int c = col * layer->stride + (tap % layer->kernel - pad) * layer->dilation;
        for (int i = 0;
             r >= 0 && c >= 0 && r < in.extent.rows && c < in.extent.cols && i < in.extent.channels;
             i++)
            sum += weights[tap * in.extent.channels + i] * plain_at(in, sample, r, c)[i];
    }
    return sum;
}

/* The network by its definition, in doubles, dotted with `slope`. */
static double plain_loss(const double *parameters, const float *input, const float *slope)
{
    Plain tensors[G_N_ELEMENTS(layers) + 1] = {
        {input_extent, g_new(double, cb_extent_count(input_extent))}};
    for (gsize i = 0; i < cb_extent_count(input_extent); i++)
        tensors[0].values[i] = input[i];
    for (int n = 0; n < network.layer_count; n++) {
        const CbConvLayer *layer = &layers[n];
        Plain in = tensors[layer->input], skip = tensors[layer->skip];
        CbExtent extent = cb_conv_output_extent(layer, in.extent);
        tensors[n + 1] = (Plain){extent, g_new(double, cb_extent_count(extent))};
        gsize fan_in = cb_network_fan_in(&network, n);
        const double *weights = parameters + cb_network_offset(&network, n);
        for (gsize i = 0; i < cb_extent_count(extent); i++) {
            int channel = i % extent.channels, pixel = i / extent.channels,
                col = pixel % extent.cols;
            int row = pixel / extent.cols % extent.rows, sample = pixel / extent.cols / extent.rows;
            double sum = weights[fan_in * extent.channels + channel] +
                         convolve_at(layer, in, weights + fan_in * channel, sample, row, col);
            if (layer->skip)
                sum += plain_at(skip, sample, row * skip.extent.rows / extent.rows,
                                col * skip.extent.cols / extent.cols)[channel];
            tensors[n + 1].values[i] = layer->linear ? sum : MAX(sum, 0);
        }
    }
    double loss = 0;
    for (int i = 0; i < OUTPUTS; i++)
        loss += slope[i] * tensors[network.layer_count].values[i];
    for (int n = 0; n <= network.layer_count; n++)
        g_free(tensors[n].values);
    return loss;
}

static double run_pass(CbPassFlags flags, const float *parameters, const float *input,
                       const float *slope, float *gradients)
{
    g_autoptr(CbPass) pass = cb_pass_new(&network, input_extent, CB_PASS_LEARNS | flags);
    cb_pass_load(pass, parameters);
    const float *output = cb_pass_forward(pass, input);
    double loss = 0;
    for (int i = 0; i < OUTPUTS; i++)
        loss += slope[i] * output[i];
    cb_pass_backward(pass, slope, gradients);
    return loss;
}

static void test_finite_differences(void)
{
    gsize count = cb_network_size(&network);
    g_autofree float *parameters = cb_network_random_parameters(&network, 1);
    g_autofree float *input = noise(cb_extent_count(input_extent), 2), *slope = noise(OUTPUTS, 3);
    g_autofree float *gradients = g_new(float, count), *shifts = noise(count, 4);
    g_autofree double *exact = g_new(double, count);
    for (gsize i = 0; i < count; i++)
        exact[i] = parameters[i] += 0.02f * shifts[i];
    double loss = plain_loss(exact, input, slope);
    g_assert_cmpfloat_with_epsilon(run_pass(CB_PASS_PRECISE, parameters, input, slope, gradients),
                                   loss, 1e-5);
    for (int layer = 0; layer < network.layer_count; layer++) {
        gsize first = cb_network_offset(&network, layer),
              last = cb_network_offset(&network, layer + 1) - 1;
        double largest = 0;
        /* The last two are biases. */
        for (gsize k = 0; k < 14; k++) {
            gsize i = k < 12 ? first + (last - first) * k / 13 + k : last - (k - 12);
            exact[i] += 1e-7;
            double measured = (plain_loss(exact, input, slope) - loss) / 1e-7;
            exact[i] = parameters[i];
            g_assert_cmpfloat_with_epsilon(gradients[i], measured, 1e-6 + 1e-3 * fabs(measured));
            largest = MAX(largest, fabs(measured));
        }
        g_assert_cmpfloat(largest, >, 1e-3);
    }
}

static void test_bfloat16_agrees(void)
{
    if (!cb_conv_has_bfloat16()) {
        g_test_skip("This processor has no bfloat16");
        return;
    }
    gsize count = cb_network_size(&network);
    g_autofree float *parameters = cb_network_random_parameters(&network, 5);
    g_autofree float *input = noise(cb_extent_count(input_extent), 6), *slope = noise(OUTPUTS, 7);
    g_autofree float *precise = g_new(float, count), *brief = g_new(float, count);
    double loss = run_pass(CB_PASS_PRECISE, parameters, input, slope, precise);
    g_assert_cmpfloat_with_epsilon(run_pass(0, parameters, input, slope, brief), loss, 0.01);
    for (int layer = 0; layer < network.layer_count; layer++) {
        double size = 0, error = 0;
        for (gsize i = cb_network_offset(&network, layer);
             i < cb_network_offset(&network, layer + 1); i++) {
            size += precise[i] * precise[i];
            error += (precise[i] - brief[i]) * (precise[i] - brief[i]);
        }
        g_assert_cmpfloat(sqrt(error / size), <, 0.2);
    }
}

static double squared_error(const float *output, const float *wanted, float *slope, int count)
{
    double loss = 0;
    for (int i = 0; i < count; i++) {
        slope[i] = output[i] - wanted[i];
        loss += (double)slope[i] * slope[i] / 2;
    }
    return loss;
}

static void test_muon_fits(void)
{
    g_autofree float *parameters = cb_network_random_parameters(&network, 8);
    g_autofree float *input = noise(cb_extent_count(input_extent), 9), *wanted = noise(OUTPUTS, 10);
    g_autofree float *gradients = g_new(float, cb_network_size(&network));
    g_autoptr(CbPass) pass = cb_pass_new(&network, input_extent, CB_PASS_LEARNS);
    g_autoptr(CbMuon) muon = cb_muon_new(&network);
    double losses[100];
    for (int step = 0; step < 100; step++) {
        float slope[OUTPUTS];
        cb_pass_load(pass, parameters);
        losses[step] = squared_error(cb_pass_forward(pass, input), wanted, slope, OUTPUTS);
        cb_pass_backward(pass, slope, gradients);
        cb_muon_step(muon, parameters, gradients, 0.005f * (100 - step) / 100, 0, 1);
    }
    g_assert_cmpfloat(losses[99], <, losses[0] / 100);
}

static void test_dense_network(void)
{
    enum { BATCH = 5, VALUES = 2 * BATCH };
    g_autoptr(CbMlp) mlp = cb_mlp_new((int[]){3, 7, 6, 2}, 3, 1, 11);
    g_autofree float *input = noise((gsize)3 * BATCH, 12), *wanted = noise(VALUES, 13);
    float slope[VALUES];
    double first = squared_error(cb_mlp_forward(mlp, input, BATCH), wanted, slope, VALUES);
    cb_mlp_backward(mlp, slope);
    for (gsize i = 0; i < mlp->count; i++) {
        float kept = mlp->parameters[i];
        mlp->parameters[i] = kept + 0.005f;
        double above = squared_error(cb_mlp_forward(mlp, input, BATCH), wanted, slope, VALUES);
        mlp->parameters[i] = kept - 0.005f;
        double below = squared_error(cb_mlp_forward(mlp, input, BATCH), wanted, slope, VALUES);
        mlp->parameters[i] = kept;
        g_assert_cmpfloat_with_epsilon(mlp->gradients[i], (above - below) / 0.01, 1e-3);
    }
    g_autoptr(CbAdam) adam = cb_adam_new(mlp->count);
    double loss = first;
    for (int step = 0; step < 300; step++) {
        loss = squared_error(cb_mlp_forward(mlp, input, BATCH), wanted, slope, VALUES);
        cb_mlp_backward(mlp, slope);
        cb_adam_step(adam, mlp->parameters, mlp->gradients, 0.01f);
    }
    g_assert_cmpfloat(loss, <, first / 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nn/finite-differences", test_finite_differences);
    g_test_add_func("/nn/bfloat16-agrees", test_bfloat16_agrees);
    g_test_add_func("/nn/muon-fits", test_muon_fits);
    g_test_add_func("/nn/dense-network", test_dense_network);
    return g_test_run();
}
