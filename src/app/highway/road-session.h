#pragma once

#include "chart/chart.h"
#include "corridor/amendment.h"
#include "corridor/revisions.h"

/* The Highway view's state: the open scan with its history, and how it is being looked at. Widgets
 * read the fields, change them through the functions here, and follow the "changed" signal, which
 * carries CbRoadChanges. "said" carries a line of text for the user. */
#define CB_TYPE_ROAD_SESSION (cb_road_session_get_type())
G_DECLARE_FINAL_TYPE(CbRoadSession, cb_road_session, CB, ROAD_SESSION, GObject)

typedef enum {
    /* The corridor, its history or its file. */
    CB_ROAD_WORK = 1 << 0,
    /* The curves on show. */
    CB_ROAD_CURVES = 1 << 1,
    CB_ROAD_SELECTION = 1 << 2,
    /* The camera, and the stations in view. */
    CB_ROAD_CAMERA = 1 << 3,
    /* The cursor, or a break that is being dragged. */
    CB_ROAD_CURSOR = 1 << 4,
    /* The colours, the layout or the tool. */
    CB_ROAD_LOOK = 1 << 5,
    CB_ROAD_BUSY = 1 << 6,
    CB_ROAD_SEARCH = 1 << 7,
    CB_ROAD_ALL = (1 << 8) - 1,
} CbRoadChanges;

typedef enum { CB_LAYOUT_PLAN, CB_LAYOUT_3D, CB_LAYOUT_COMPARE } CbRoadLayout;
typedef enum { CB_ROAD_SELECT, CB_ROAD_EXCLUDE, CB_ROAD_INCLUDE } CbRoadTool;
typedef enum { CB_PACE_SLOW, CB_PACE_STEADY, CB_PACE_FULL } CbPace;

typedef struct CbRoadJob CbRoadJob;
typedef struct CbLiveSearch CbLiveSearch;

struct _CbRoadSession {
    GObject parent;
    /* These are NULL while nothing is open. The path is the work file's, or else the scan's. */
    CbCorridor *corridor;
    CbRevisions *revisions;
    char *path, *digest;

    CbChart chart;
    CbViewpoint camera;
    CbSpot map_size;
    /* The camera shows everything, and will go on doing so if the map changes size. */
    gboolean framed;
    gboolean north_up;
    CbRoadLayout layout;
    CbRoadTool tool;
    /* A loop of CbXyz that is being drawn, or NULL; and whether a break is being dragged. */
    GArray *loop;
    gboolean dragging;

    CbLiveSearch *search;
    CbPace pace;
    double seed, search_seconds;

    /*< private >*/
    CbGauging *shown;
    /* A search's last picture, which stays until the job that keeps its curves is done. */
    CbGauging *parting;
    CbFitter parting_fitter;
    /* The first is running. */
    GQueue jobs;
    gpointer owner;
};

/* `owner` is passed to the callbacks of jobs, none of which is called after g_object_run_dispose().
 */
CbRoadSession *cb_road_session_new(gpointer owner);

void cb_road_changed(CbRoadSession *self, CbRoadChanges changes);
void cb_road_say(CbRoadSession *self, const char *text);

/* Takes a reference. The caller announces it. */
void cb_road_set_corridor(CbRoadSession *self, const CbCorridor *corridor);
void cb_road_close(CbRoadSession *self);
gboolean cb_road_is_modified(CbRoadSession *self);

/* Points the chart at the chosen fitter's curves, or at its search, and keeps the selection on the
 * same piece of road. The caller announces it. */
void cb_road_refresh_chart(CbRoadSession *self);

void cb_road_show_fitter(CbRoadSession *self, CbFitter fitter);
void cb_road_set_tool(CbRoadSession *self, CbRoadTool tool);

/* Each of these changes the other if the two would not go together. */
void cb_road_show_stage(CbRoadSession *self, CbHullStage stage);
void cb_road_set_tint(CbRoadSession *self, CbTint tint);

/* road-selection.c */

/* `element` may be -1. The break at its start is chosen with it. */
void cb_road_select(CbRoadSession *self, int curve, int element);
/* The same on the chosen curve, and the caller announces it. */
void cb_road_choose_element(CbRoadSession *self, int element);

void cb_road_select_break(CbRoadSession *self, CbPlane plane, guint element);
void cb_road_set_cursor(CbRoadSession *self, double station);

/* Only the direct fitter's curves can be corrected. */
gboolean cb_road_can_correct(CbRoadSession *self);

/* These act on the chosen break, or at a station of the chosen curve. */
void cb_road_drag_break(CbRoadSession *self, double station);
void cb_road_drop_break(CbRoadSession *self);
void cb_road_remove_break(CbRoadSession *self);
void cb_road_add_break(CbRoadSession *self, CbPlane plane, double station);

/* The lock on the chosen element, or NULL. A radius of 0 takes it off. */
const CbConstraint *cb_road_lock(CbRoadSession *self);
void cb_road_set_lock(CbRoadSession *self, double radius);

/* Drops a loop or a drag that is under way. Returns whether there was one. */
gboolean cb_road_cancel_gesture(CbRoadSession *self);

/* road-camera.c: the diagrams span the stations that the map shows, and the reverse. */

void cb_road_set_layout(CbRoadSession *self, CbRoadLayout layout);
void cb_road_set_north_up(CbRoadSession *self, gboolean north_up);
void cb_road_resize_map(CbRoadSession *self, CbSpot size);
void cb_road_frame(CbRoadSession *self);
void cb_road_pan(CbRoadSession *self, CbSpot by);

/* A NULL anchor is the middle. */
void cb_road_zoom(CbRoadSession *self, double factor, const CbSpot *anchor);
void cb_road_orbit(CbRoadSession *self, double turn, double tilt);
void cb_road_set_lift(CbRoadSession *self, double lift);
void cb_road_show_stations(CbRoadSession *self, CbRange stations);

/* For a picture of another size, which shows the same stretch of road. */
CbViewpoint cb_road_camera_for(CbRoadSession *self, CbSpot size);

/* Brings the chosen element, or else the chosen curve, into view if it is not. */
void cb_road_reveal(CbRoadSession *self);

/* The caller announces it. */
void cb_road_link_stations(CbRoadSession *self);
