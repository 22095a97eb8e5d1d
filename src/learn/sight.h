#pragma once

#include "agent/policy.h"
#include "learn/features.h"

#define CB_SIGHT_SIDE 32
#define CB_SIGHT_VALUES ((gsize)CB_SIGHT_SIDE * CB_SIGHT_SIDE * CB_INPUT_CHANNELS)

/* All that the policy sees: the attention region, turned so that the agent faces up it. Its
 * channels are the two features, the trail, and where the image is. Turning it makes one lesson
 * serve every direction. */
typedef struct {
    CbPoint at, heading;
    guint8 values[CB_SIGHT_VALUES];
} CbSight;

/* An agent with no heading faces along the curb. */
gboolean cb_sight_take(CbSight *sight, CbFeatures *features, const CbStance *stance,
                       const CbTrail *trail, GCancellable *cancellable, GError **error);

void cb_sight_input(const CbSight *sight, float *input);

/* Between the policy network's output and the image. */
CbDecision cb_sight_decision(const CbSight *sight, const float *output);
void cb_sight_move_to(const CbSight *sight, CbPoint next, float *output);
