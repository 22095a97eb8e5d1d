#pragma once

#include "render/scene.h"

#include <gtk/gtk.h>

/* A scene as screen tiles. Panning draws only new tiles and an edit only those it touches. */
typedef struct CbTiles CbTiles;

CbTiles *cb_tiles_new(void);
void cb_tiles_free(CbTiles *tiles);

/* Shows the scene in `widget`. The view's origin must be whole. Returns FALSE if time ran out and
 * some tiles are stand-ins, so that another frame is needed. */
gboolean cb_tiles_snapshot(CbTiles *tiles, const CbScene *scene, CbView view, GtkWidget *widget,
                           GtkSnapshot *snapshot);

/* Whether some of what was shown is blurred until more of a large image has been read. Reading goes
 * on only while snapshots are taken. */
gboolean cb_tiles_await_image(const CbTiles *tiles);
