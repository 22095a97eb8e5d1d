#pragma once

#include "app/panel.h"

/* The timeline, and the buttons that move along it. */
#define CB_TYPE_AGENT_TRANSPORT (cb_agent_transport_get_type())
G_DECLARE_FINAL_TYPE(CbAgentTransport, cb_agent_transport, CB, AGENT_TRANSPORT, CbPanel)
