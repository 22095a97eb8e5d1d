#pragma once

#include "app/session.h"
#include "convert/export.h"

/* The lines that an export from the window takes, unsaved edits included. It is read in one worker
 * and written in another, and belongs to whichever is running. Counted. */
typedef struct {
    CbFormat format;
    CbCargo *cargo;
    /* From 0 to 1000. Atomic. */
    int progress;
    /*< private >*/
    CbDataset *dataset;
    GArray *patches;
    GHashTable *unsaved;
    char *path;
    gboolean overwrite;
} CbExportJob;

/* From the number of each patch with unsaved edits to its CbLines. */
GHashTable *cb_unsaved_lines(CbSession *session);

/* For the shown patch, or for all that the list shows. */
CbExportJob *cb_export_job_new(CbSession *session, gboolean all_listed, CbFormat format);
void cb_export_job_unref(CbExportJob *job);

/* Whether it writes a file for each patch. */
gboolean cb_export_job_needs_folder(const CbExportJob *job);
char *cb_export_job_suggest_name(const CbExportJob *job);

/* Each result is a GTask that gives a boolean. Reading fills the cargo and its losses. A NULL
 * `path` is the one that was tried last. */
void cb_export_job_read_async(CbExportJob *job, gpointer source, GCancellable *cancellable,
                              GAsyncReadyCallback callback);
void cb_export_job_write_async(CbExportJob *job, const char *path, gboolean overwrite,
                               gpointer source, GCancellable *cancellable,
                               GAsyncReadyCallback callback);
