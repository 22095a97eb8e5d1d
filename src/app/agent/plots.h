#pragma once

#include "app/agent/player.h"
#include "render/agent-plot.h"

#include <adwaita.h>

static inline CbStepPlot cb_player_plot(const CbPlayer *player)
{
    return (CbStepPlot){cb_player_steps(player), (const CbAppraisal *)player->appraisals->data,
                        player->steps->len, player->position,
                        adw_style_manager_get_dark(adw_style_manager_get_default())};
}

/* Draws the area with `draw`, and again when the style changes. */
static inline void cb_area_draw_with(GtkWidget *area, GtkDrawingAreaDrawFunc draw, gpointer data)
{
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, data, NULL);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
}
