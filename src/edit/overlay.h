#pragma once

#include "geometry/lines.h"

typedef enum {
    CB_MARK_NONE,
    /* A vertex that a press would take. */
    CB_MARK_VERTEX,
    /* Where a vertex would be put. */
    CB_MARK_NEW,
    CB_MARK_SNAP,
    CB_MARK_JOIN,
    CB_MARK_DELETE,
} CbMark;

/* What a tool shows of its intent. None of it is part of the annotation. */
typedef struct {
    CbMark mark;
    CbPoint mark_at;
    /* The line that a click would make, or NULL. */
    CbLine *ghost;
    /* The line that the agent suggests, or NULL. */
    CbLine *offer;
    gboolean has_box;
    CbBox box;
} CbOverlay;
