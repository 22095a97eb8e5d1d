#pragma once

#include "agent/policy.h"
#include "dataset/run.h"

/* Goes through recorded lines vertex by vertex. From a start that is not its own, it joins the
 * record at the nearest vertex. */
CbPolicy *cb_replay_policy_new(const CbLines *record);

/* A patch's vertices_record. A flat list of points is broken wherever the mask does not join two of
 * them. */
CbLines *cb_replay_read(const CbRun *run, const char *patch_name, CbSize frame, GError **error);
