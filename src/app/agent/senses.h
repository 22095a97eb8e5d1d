#pragma once

#include "app/panel.h"

/* The magnified crop, in which the agent can be steered too, and the feature channels. */
#define CB_TYPE_AGENT_SENSES (cb_agent_senses_get_type())
G_DECLARE_FINAL_TYPE(CbAgentSenses, cb_agent_senses, CB, AGENT_SENSES, CbPanel)
