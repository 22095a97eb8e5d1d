#pragma once

#include "raster/layout.h"

/* A store of pictures by key, which fills itself on request and drops those least lately used.
 * Safe to use from several threads. */
typedef struct CbCellStore CbCellStore;

typedef struct {
    /* Called with no lock held. Never fails. */
    GBytes *(*make)(gpointer owner, guint64 key);
    /* Keep the owner, and so the store, alive while a cell waits to be made. */
    gpointer (*hold)(gpointer owner);
    GDestroyNotify release;
} CbCellMaker;

CbCellStore *cb_cell_store_new(const CbCellMaker *maker, gpointer owner, gsize max_bytes);
void cb_cell_store_free(CbCellStore *cells);

/* NULL if it has not been made. */
GBytes *cb_cell_store_peek(CbCellStore *cells, guint64 key);

/* Makes it now if need be. A `lasting` cell is never dropped, nor counted. */
GBytes *cb_cell_store_get(CbCellStore *cells, guint64 key, gboolean lasting);

/* Returns whether it is there. If not, it is made in the background, provided that it goes on being
 * asked for: so what has left the screen is not read. */
gboolean cb_cell_store_request(CbCellStore *cells, guint64 key, gboolean lasting);
