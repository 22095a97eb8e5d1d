#pragma once

#include "app/highway/map-part.h"

/* The page of an open scan, which holds all the other parts. */
typedef struct {
    CbRoadPart part;
    CbMapPart *maps[CB_FITTER_COUNT];
    GtkWidget *panes[CB_FITTER_COUNT], *starters[CB_FITTER_COUNT];
    GtkWidget *trouble, *elements, *comparison;
    GtkLabel *trouble_text;
    GtkDropDown *tint, *lift;
    GtkStack *tabs;
    /* The tab that matters comes forward when a search starts, or a list of points is opened. */
    gboolean was_searching, was_listed;
} CbWorkPart;
