#pragma once

#include "cloud/blocks.h"
#include "cloud/hull.h"

#define CB_MAX_TRAJECTORY_KM 2000

/* For each block, how far along the trajectory its nearest place is, or -1 if it is out of reach.
 * Fails if the trajectory does not pass over the cloud. */
float *cb_block_stations(const CbCloud *cloud, const CbHullRequest *request, GError **error);
