#pragma once

#include "app/panel.h"

/* The Agent view's inspector: the policy, this step, and the scores. */
#define CB_TYPE_AGENT_SIDE (cb_agent_side_get_type())
G_DECLARE_FINAL_TYPE(CbAgentSide, cb_agent_side, CB, AGENT_SIDE, CbPanel)
