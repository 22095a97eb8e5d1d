#include "learn/model.h"

/* A feature pyramid at 4, 8 and 16 px, whose dilated layers see about 180 px in each direction. */
static const CbConvLayer encoder_layers[] = {
    {0, 32, 3, 1, 1},
    {1, 32, 3, 1, 1, .skip = 1},
    {2, 64, 3, 2, 1},
    {3, 64, 3, 1, 1, .skip = 3},
    {4, 96, 3, 2, 1},
    {5, 96, 3, 1, 1, .skip = 5},
    {6, 96, 3, 1, 2, .skip = 6},
    {7, 96, 3, 1, 4, .skip = 7},
    {8, 96, 3, 1, 1, .skip = 8},
    {9, 64, 1, 1, 1, .linear = TRUE},
    {4, 64, 1, 1, 1, .skip = 10},
    {11, 64, 3, 1, 1, .skip = 11},
    {12, 32, 1, 1, 1, .linear = TRUE},
    {2, 32, 1, 1, 1, .skip = 13},
    {14, 32, 3, 1, 1, .skip = 14},
    {15, 4 * CB_FEATURE_COUNT, 1, 1, 1, .linear = TRUE},
};

static const CbConvLayer policy_layers[] = {
    {0, 32, 3, 2, 1},
    {1, 48, 3, 2, 1},
    {2, 96, 4, 1, 1},
    {3, 96, 1, 1, 1, .skip = 3},
    {4, CB_MOVE_COUNT, 1, 1, 1, .linear = TRUE},
};

const CbNetwork cb_encoder_network = {4 * CB_INPUT_CHANNELS, G_N_ELEMENTS(encoder_layers),
                                      encoder_layers};
const CbNetwork cb_policy_network = {4 * CB_INPUT_CHANNELS, G_N_ELEMENTS(policy_layers),
                                     policy_layers};

CbModel *cb_model_new_random(guint32 seed)
{
    CbModel *model = g_atomic_rc_box_new0(CbModel);
    model->encoder = cb_network_random_parameters(&cb_encoder_network, seed);
    model->policy = cb_network_random_parameters(&cb_policy_network, seed + 1);
    model->history = g_strdup("");
    /* The last input channel is infrared, which must count for nothing until it is learned. */
    int weights = cb_network_fan_in(&cb_encoder_network, 0) * encoder_layers[0].channels;
    for (int i = CB_INPUT_CHANNELS - 1; i < weights; i += CB_INPUT_CHANNELS)
        model->encoder[i] = 0;
    return model;
}

CbModel *cb_model_copy(const CbModel *model)
{
    CbModel *copy = g_atomic_rc_box_new0(CbModel);
    copy->encoder = g_memdup2(model->encoder, sizeof(float) * cb_network_size(&cb_encoder_network));
    copy->policy = g_memdup2(model->policy, sizeof(float) * cb_network_size(&cb_policy_network));
    copy->infrared = model->infrared;
    copy->history = g_strdup(model->history);
    return copy;
}

CbModel *cb_model_ref(const CbModel *model)
{
    return g_atomic_rc_box_acquire((CbModel *)model);
}

static void clear(gpointer data)
{
    CbModel *model = data;
    g_free(model->encoder);
    g_free(model->policy);
    g_free(model->history);
    g_free(model->unfinished);
}

void cb_model_unref(CbModel *model)
{
    g_atomic_rc_box_release_full(model, clear);
}

char *cb_model_digest(const CbModel *model)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)model->encoder,
                      sizeof(float) * cb_network_size(&cb_encoder_network));
    g_checksum_update(sum, (const guchar *)model->policy,
                      sizeof(float) * cb_network_size(&cb_policy_network));
    return g_strdup(g_checksum_get_string(sum));
}
