#pragma once

#include "app/panel.h"

/* Which policy traces, with what, and from which starts. */
#define CB_TYPE_AGENT_CHOICE (cb_agent_choice_get_type())
G_DECLARE_FINAL_TYPE(CbAgentChoice, cb_agent_choice, CB, AGENT_CHOICE, CbPanel)
