#pragma once

#include "app/saving.h"
#include "corridor/amendment.h"

/* Opening, saving and exporting highway work, with the questions that go with them. */

/* Opens a scan or a work file in the Highway view, after asking about unsaved work. */
void cb_road_open_path(CbWindow *window, const char *path);
void cb_road_choose_and_open(CbWindow *window);

/* Both ask for a name if they need one. */
void cb_road_save_work(CbWindow *window);
void cb_road_save_work_as(CbWindow *window);

/* `suffix` is that of the suggested name. */
void cb_road_choose_and_export(CbWindow *window, const char *title, const char *suffix);

/* Asks for the trajectory or the true curves. */
void cb_road_choose_companion(CbWindow *window, CbAmendmentKind kind);

/* Takes a file that is named as a trajectory or as true curves for the open scan, and says whether
 * it was one. */
gboolean cb_road_take_companion(CbWindow *window, const char *path);

/* Calls `then` once no highway work would be lost, asking the user if need be. */
void cb_road_settle(CbWindow *window, CbWindowFunc then);
