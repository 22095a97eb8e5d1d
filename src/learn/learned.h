#pragma once

#include "agent/policy.h"
#include "learn/features.h"

/* The policy that sees only the image and its own trail. Making it does no work: the image is
 * encoded when first needed, on `jobs` threads, or with 0 on every core. */
CbPolicy *cb_learned_policy_new(const CbModel *model, const CbImage *image, guint jobs);

/* The same on features that other policies may share. */
CbPolicy *cb_learned_policy_new_for(const CbModel *model, CbFeatures *features);
