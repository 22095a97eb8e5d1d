#pragma once

#include "app/highway/part.h"

/* A row that names the trajectory or the true curves, with buttons to choose and to remove it. */
typedef struct {
    CbRoadPart *part;
    CbAmendmentKind kind;
    GtkLabel *name;
    GtkWidget *remove;
} CbCompanionRow;

/* Appends its widgets to a GtkBox. */
void cb_companion_row_init(CbCompanionRow *row, gpointer part, gpointer box, CbAmendmentKind kind);
void cb_companion_row_update(CbCompanionRow *row);
