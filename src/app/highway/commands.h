#pragma once

#include "app/handlers.h"

/* The Highway view's part of the action table. Both lists end with a NULL name. */
extern const CbAction cb_highway_actions[];

/* What actions of the other groups do while the Highway view is shown. */
extern const CbAction cb_highway_meanings[];
