#pragma once

#include "agent/step.h"
#include "render/key.h"

/* A step about to be taken, as the paper's figures 1 and 2 show it. */
typedef struct {
    CbStep step;
    /* Borrowed. With NULL, only the policy's side is drawn. */
    const CbExpert *expert;
    /* Which rules' labels are drawn. */
    gboolean enhanced, icurb;
} CbMoment;

/* The marks that can be taken hold of are this large, in screen units. */
#define CB_HANDLE_RADIUS 9

/* Where the prediction's mark is: on v if it is stop. */
static inline CbPoint cb_moment_prediction(const CbMoment *moment)
{
    return cb_decision_stops(moment->step.move) ? moment->step.stance.at : moment->step.move.next;
}

/* All that is drawn at this scale lies inside. */
CbBox cb_moment_bounds(const CbMoment *moment, double scale);

/* Seen close up, the marks are named. */
void cb_draw_moment(const CbPen *pen, const CbMoment *moment);
void cb_draw_trail(const CbPen *pen, const CbLines *lines);

/* These add a CbKey for each kind of mark. */
void cb_moment_add_keys(const CbMoment *moment, GArray *keys);
void cb_trail_add_key(GArray *keys);
