#pragma once

#include "app/workspace.h"

typedef struct _CbRoadSession CbRoadSession;

#define CB_TYPE_WINDOW (cb_window_get_type())
G_DECLARE_FINAL_TYPE(CbWindow, cb_window, CB, WINDOW, AdwApplicationWindow)

CbWindow *cb_window_new(GtkApplication *application);

void cb_window_show_start_page(CbWindow *self);
void cb_window_show_opening(CbWindow *self);

/* Opens a dataset, a scan or highway work, or the sample dataset if `path` is NULL, after asking
 * about unsaved edits. */
void cb_window_open(CbWindow *self, const char *path);

/* Shows what cb_open_async() gave, or its error. */
void cb_window_finish_opening(CbWindow *self, GAsyncResult *result);

/* Changes between the Highway view and the dataset's, or the start page. Both keep their state. */
void cb_window_show_highway(CbWindow *self, gboolean shown);
gboolean cb_window_shows_highway(CbWindow *self);
CbRoadSession *cb_window_road(CbWindow *self);

/* Gives the keys to the canvas or the map. */
void cb_window_focus_view(CbWindow *self);

/* These are NULL while no dataset is open. */
CbSession *cb_window_session(CbWindow *self);
CbWorkspace *cb_window_workspace(CbWindow *self);
CbCanvas *cb_window_canvas(CbWindow *self);

/* Announces what a command did to the session, and shows `message` unless it is NULL. */
void cb_window_finish_command(CbWindow *self, const char *message);

/* Returns TRUE, and says so, if leaving the patch now would drop clicks that are not yet an edit.
 */
gboolean cb_window_guard_sketch(CbWindow *self);

/* Shows a short plain text for a few seconds, in place of the one before. */
void cb_window_toast(CbWindow *self, const char *text);
