#pragma once

#include "agent/policy.h"

typedef enum { CB_RULE_ENHANCED, CB_RULE_ICURB } CbRule;

/* Goes where a label rule says, from the true starts. Its tracer needs the same expert. iCurb's
 * rule wants a prediction, and is given the point straight ahead. */
CbPolicy *cb_expert_policy_new(const CbExpert *expert, CbRule rule);
