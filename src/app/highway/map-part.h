#pragma once

#include "app/highway/part.h"
#include "chart/map.h"

/* One of the maps that lie side by side when fitters are compared. Otherwise only the first is
 * shown, with the chosen fitter. */
typedef struct {
    CbRoadPart part;
    CbFitter fitter;
    CbMap map;
    guint refining;

    enum { CB_DRAG_NONE, CB_DRAG_PAN, CB_DRAG_ORBIT, CB_DRAG_BREAK, CB_DRAG_LOOP } drag;
    gboolean moved;
    CbSpot pressed, pointer;
    double pinch;
} CbMapPart;

CbFitter cb_map_part_fitter(const CbMapPart *self);

/* map-input.c */
void cb_map_part_take_input(CbMapPart *self);
