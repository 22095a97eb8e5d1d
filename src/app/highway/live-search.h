#pragma once

#include "app/highway/road-session.h"

/* A run of ppo or cuckoo that advances in a worker, one slice at a time, with a picture after each.
 * When it finishes, its curves become one step of the work. */
struct CbLiveSearch {
    CbFitter fitter;
    gboolean paused;
    /* These are NULL until the first slice is done. */
    CbSearchSnapshot *snapshot;
    CbGauging *gauging;
    /* Spent searching, and not paused or waiting for the next picture. */
    double seconds;

    /*< private >*/
    CbRoadSession *session;
    /* The search itself is the worker's while a slice runs. */
    CbSearch *search;
    CbCorridor *corridor;
    gboolean slicing, dropped;
    guint steps_owed, timer;
};

/* These start a search with the shown fitter if none is under way. */
void cb_live_search_run(CbRoadSession *session);
void cb_live_search_step(CbRoadSession *session);

void cb_live_search_pause(CbRoadSession *session);

/* Both end it. The first keeps the curves found so far. */
void cb_live_search_keep(CbRoadSession *session);
void cb_live_search_cancel(CbRoadSession *session);

void cb_live_search_free(CbLiveSearch *live);
