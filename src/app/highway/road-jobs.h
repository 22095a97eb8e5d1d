#pragma once

#include "app/highway/road-session.h"

/* Whatever changes or writes the work runs in a worker, one job at a time and in the order asked,
 * so the user never has to wait before taking the next step. */

/* `error` is NULL after success. It is not called for a job that was cancelled. */
typedef void (*CbRoadDone)(gpointer owner, const GError *error, gpointer data);

/* The scan of the built-in sample, which opening makes if need be. */
char *cb_road_sample_path(void);

/* Replaces what is open, if it succeeds, and takes up work that a crash left unsaved. */
void cb_road_open(CbRoadSession *self, const char *path, CbRoadDone done);

/* These say so if they fail. A direction is -1 to undo and 1 to redo. */
void cb_road_amend(CbRoadSession *self, const CbAmendment *amendment);
void cb_road_travel(CbRoadSession *self, int direction);

/* Unless `overwrite`, fails with G_IO_ERROR_WRONG_ETAG if someone has changed the open file. */
void cb_road_save(CbRoadSession *self, const char *path, gboolean overwrite, CbRoadDone done,
                  gpointer data);

/* The shown fitter's curves, or what is on screen as a figure. The extension chooses. */
void cb_road_export(CbRoadSession *self, const char *path, CbRoadDone done);

/* Calls `done` when all that was asked before is finished. */
void cb_road_after_jobs(CbRoadSession *self, CbRoadDone done, gpointer data);

void cb_road_cancel_jobs(CbRoadSession *self);

/* Removes what is kept against a crash, once the user has chosen to drop their changes. */
void cb_road_drop_rescue(CbRoadSession *self);

gboolean cb_road_is_busy(CbRoadSession *self);
gboolean cb_road_is_opening(CbRoadSession *self);

/* What the running job is doing, and how much of that is done. NULL if there is none. */
const char *cb_road_progress(CbRoadSession *self, double *share);
