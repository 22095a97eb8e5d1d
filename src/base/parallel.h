#pragma once

#include <gio/gio.h>

typedef void (*CbIndexFunc)(guint index, gpointer data);

/* How a long job is run and watched. Zeroed, it uses every core and reports nothing. */
typedef struct {
    guint jobs;
    GCancellable *cancellable;
    /* Called from any thread, one call at a time. */
    void (*progress)(guint done, guint total, gpointer data);
    gpointer progress_data;
} CbWork;

/* Calls func for each index below count, in no fixed order, and waits for all the calls. The
 * calling thread takes part. `work` may be NULL. Fails only when cancelled. */
gboolean cb_parallel_for(guint count, CbIndexFunc func, gpointer data, const CbWork *work,
                         GError **error);

typedef gboolean (*CbTryFunc)(guint index, gpointer data, GError **error);

/* The same for calls that can fail. None starts after a failure, and the error is that of the
 * lowest index. */
gboolean cb_parallel_try(guint count, CbTryFunc func, gpointer data, const CbWork *work,
                         GError **error);
