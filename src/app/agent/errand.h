#pragma once

#include "app/session.h"
#include "base/parallel.h"

/* A long job of the Agent view, such as an export. One runs at a time, in a worker. Its progress is
 * announced as CB_CHANGED_AGENT. */
typedef struct CbErrand CbErrand;

typedef struct {
    const char *title;
    /* Runs in the worker. */
    gboolean (*run)(gpointer data, const CbWork *work, GError **error);
    /* Comes on the main thread while the session lives. `error` is NULL on success. */
    void (*finish)(gpointer data, const GError *error);
    GDestroyNotify free_data;
} CbErrandKind;

CbErrand *cb_errand_new(CbSession *session);

/* Cancels the job. */
void cb_errand_free(CbErrand *errand);

void cb_errand_begin(CbErrand *errand, const CbErrandKind *kind, gpointer data);
void cb_errand_cancel(CbErrand *errand);

/* The running job's title, or NULL. */
const char *cb_errand_title(const CbErrand *errand);
double cb_errand_progress(const CbErrand *errand);
