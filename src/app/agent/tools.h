#pragma once

#include "app/panel.h"

/* The Agent view's buttons above the canvas. */
#define CB_TYPE_AGENT_TOOLS (cb_agent_tools_get_type())
G_DECLARE_FINAL_TYPE(CbAgentTools, cb_agent_tools, CB, AGENT_TOOLS, CbPanel)
