#pragma once

#include "search/arena.h"

/* One marking in hand. Its first element grows both ways from a seed, stage by stage. Further
 * elements are then pinned to one end until none fits, and then to the other. */
typedef struct {
    /* CbElement, accepted. */
    GArray *elements;
    /* The best so far of the element that is being searched for. */
    CbElement candidate;
    CbSimilarity similarity;

    /*< private >*/
    /* What was cut off the last element, for the next to start with. */
    double tail;
    guint idle_stages;
    gboolean turned;
} CbTrack;

CbTrack *cb_track_new(const CbElement *seed);
void cb_track_free(CbTrack *track);

/* The action space for the next stage. */
CbActionSpace cb_track_space(const CbTrack *track);

/* Takes the best of a stage. Returns TRUE if the candidate has stopped improving. */
gboolean cb_track_improve(CbTrack *track, const CbJudge *judge, const CbSlot *slot);

/* Accepts the slot's best as the next element, if it is worth having, and prepares for another.
 * Returns FALSE if the track is complete. */
gboolean cb_track_settle(CbTrack *track, CbJudge *judge, const CbTry *best);

/* The accepted elements, with `best` if that is not NULL and is worth having. NULL for none. */
CbChain *cb_track_chain(const CbTrack *track, const CbTry *best);
