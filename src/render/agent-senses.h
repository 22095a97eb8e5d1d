#pragma once

#include "render/draw-agent.h"
#include "render/scene.h"

/* A policy's feature channels in the attention region round one pixel. Immutable and counted. */
typedef struct {
    CbPixel centre;
    guint count;
    GStrv names;
    float *planes;
} CbChannels;

/* Has no channels if the policy has none. */
CbChannels *cb_channels_read(CbPolicy *policy, CbPoint v, GCancellable *cancellable,
                             GError **error);
CbChannels *cb_channels_ref(const CbChannels *channels);
void cb_channels_unref(CbChannels *channels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbChannels, cb_channels_unref)

/* What the agent sees: the magnified crop, and each feature channel with its trail as the last. */
typedef struct {
    const CbScene *scene;
    /* Either may be NULL. */
    const CbMoment *moment;
    const CbChannels *channels;
    /* Of the crop. */
    CbPoint centre;
    gboolean dark;
} CbSenses;

/* The crop's view, in an area of this size, and its side. It lies at the top left. */
CbView cb_senses_view(const CbSenses *senses, CbSpot size, double *side);

void cb_senses_draw(const CbSenses *senses, cairo_t *cr, CbSpot size);
