#pragma once

#include "base/parallel.h"

#include <gtk/gtk.h>

/* One job at a time for a dialog, on a worker, with a progress bar. Start zeroed, with `bar` set.
 */
typedef struct {
    GtkProgressBar *bar;
    /*< private >*/
    struct CbErrandRun *run;
    guint timer;
} CbErrand;

typedef struct {
    gboolean (*work)(gpointer job, const CbWork *work, GError **error);
    /* Not called after cb_errand_stop(). `error` is NULL on success. */
    void (*finish)(gpointer owner, gpointer job, const GError *error);
    /* May be called on any thread. */
    GDestroyNotify free;
} CbErrandKind;

/* Stops the one before, and takes the job. */
void cb_errand_start(CbErrand *errand, const CbErrandKind *kind, gpointer job, gpointer owner);

/* The owner must call this before it goes. */
void cb_errand_stop(CbErrand *errand);
