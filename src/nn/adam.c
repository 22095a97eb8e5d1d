#include "nn/adam.h"

#include <math.h>

#define MEAN_DECAY 0.9f
#define SQUARE_DECAY 0.99f

struct CbAdam {
    gsize count;
    guint steps;
    float *means, *squares;
};

CbAdam *cb_adam_new(gsize count)
{
    CbAdam *adam = g_new(CbAdam, 1);
    *adam = (CbAdam){count, 0, g_new0(float, count), g_new0(float, count)};
    return adam;
}

void cb_adam_free(CbAdam *adam)
{
    g_free(adam->means);
    g_free(adam->squares);
    g_free(adam);
}

void cb_adam_step(CbAdam *adam, float *parameters, const float *gradients, float rate)
{
    adam->steps++;
    float step =
        rate * sqrtf(1 - powf(SQUARE_DECAY, adam->steps)) / (1 - powf(MEAN_DECAY, adam->steps));
    for (gsize i = 0; i < adam->count; i++) {
        /* The tiny term keeps an idle parameter's averages from becoming slow subnormals. */
        float gradient = gradients[i] + 1e-15f;
        adam->means[i] += (1 - MEAN_DECAY) * (gradient - adam->means[i]);
        adam->squares[i] += (1 - SQUARE_DECAY) * (gradient * gradient - adam->squares[i]);
        parameters[i] -= step * adam->means[i] / (sqrtf(adam->squares[i]) + 1e-8f);
    }
}
