#pragma once

#include "agent/step.h"

/* What the rules that end a line look at. */
typedef struct {
    CbSize frame;
    const CbTrail *trail;
    /* Each of the trail's segments names its step as its `vertex`. */
    const CbStep *steps;
    /* The line's other end, its direction into the line, and its length so far. */
    CbPoint tail, tail_heading;
    double length;
} CbReferee;

/* Sets `to` and `outcome` for a step whose other fields are set. */
void cb_referee_judge(const CbReferee *referee, CbStep *step);
