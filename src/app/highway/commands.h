#pragma once

#include "app/handlers.h"

/* The Highway view's part of the action table. The lists end with a NULL name. */
extern const CbAction cb_highway_actions[], cb_fitting_actions[], cb_correcting_actions[];

/* What actions of the other groups do while the Highway view is shown. */
extern const CbAction cb_highway_meanings[];

CbHandler cb_do_open_scan, cb_do_open_highway_sample;
