#pragma once

#include "app/highway/road-session.h"

#include <adwaita.h>

/* The Highway view: a page that invites a scan, one that waits for it, and one that shows it. */
#define CB_TYPE_ROAD_VIEW (cb_road_view_get_type())
G_DECLARE_FINAL_TYPE(CbRoadView, cb_road_view, CB, ROAD_VIEW, AdwBin)

CbRoadView *cb_road_view_new(CbRoadSession *road);

/* Gives the keys to the map, if there is one. */
void cb_road_view_focus(CbRoadView *self);
