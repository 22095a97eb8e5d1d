#pragma once

#include "app/highway/road-session.h"
#include "app/panel.h"

/* A part of the Highway view: a widget that follows the session. Each kind's struct starts with
 * this, and lives as long as the widget. */
typedef struct CbRoadPart CbRoadPart;

typedef struct {
    gsize size;
    /* The resource of a GtkBuilder file with an object called "part", or NULL for a drawing area.
     */
    const char *layout;
    void (*build)(gpointer part, GtkBuilder *builder);
    /* Called only while a scan is open and the widget is on screen. Changes wait until then. */
    void (*update)(gpointer part, CbRoadChanges changes);
    /* Frees what the part holds, whenever it leaves the screen. May be NULL. */
    void (*release)(gpointer part);
} CbRoadPartKind;

struct CbRoadPart {
    const CbRoadPartKind *kind;
    CbRoadSession *road;
    GtkWidget *widget;
    /* While this is set, signals come from the part's own updating and not from the user. */
    gboolean updating;
    CbRoadChanges waiting;
};

/* Gives the part, after making its widget the child of `parent`, an AdwBin. */
gpointer cb_road_part_new(const CbRoadPartKind *kind, CbRoadSession *road, gpointer parent);

/* Whether a signal that reaches the part now is the user's doing. */
gboolean cb_road_part_listens(gconstpointer part);

#define CB_BUILT(name) ((gpointer)gtk_builder_get_object(builder, name))

/* Connects a handler that takes the part as its first argument. */
#define CB_ON(instance, signal, handler, part)                                                     \
    g_signal_connect_swapped(instance, signal, G_CALLBACK(handler), part)

/* Adds a controller to the part's widget, and returns it. */
gpointer cb_road_part_control(gpointer part, gpointer controller);

void cb_widget_set_name(gpointer widget, const char *name);
gboolean cb_is_dark(void);

/* With a narrow space between thousands. */
char *cb_count_text(guint64 count);

/* An image of the widget's size and density. Drawing there and painting the result is several times
 * quicker than drawing on a widget, whose every stroke is recorded and sent to the display. */
cairo_surface_t *cb_widget_image_new(GtkWidget *widget, cairo_format_t format);
CbSize cb_widget_size(GtkWidget *widget);

/* How much a turn of the wheel, or a stroke on a touchpad, zooms by. */
double cb_scroll_zoom(GtkEventControllerScroll *controller, double dy);

extern const CbRoadPartKind cb_map_part, cb_legend_part, cb_diagrams_part, cb_elements_part,
    cb_comparison_part, cb_points_part, cb_fit_part, cb_curves_part, cb_limits_part, cb_work_part,
    cb_status_part;
