#pragma once

#include "app/handlers.h"

/* The Agent view's part of the action table. Both lists end with a NULL name. */
extern const CbAction cb_agent_actions[];

/* What actions of the other groups do while the Agent view is shown. */
extern const CbAction cb_agent_meanings[];
