#pragma once

#include "corridor/gauging.h"
#include "corridor/site.h"

/* A dossier with all that follows from it: what the Highway view shows. Immutable and counted. */
typedef struct {
    CbDossier *dossier;
    CbSite *site;
    /* A byte for each of the site's points. */
    guint8 *excluded;
    guint excluded_count;
    /* Any of these may be NULL. */
    CbGauging *gaugings[CB_FITTER_COUNT], *truth;
    /* What keeps it from being whole, as a message for the user, or NULL. */
    char *trouble;
} CbCorridor;

/* Reads and measures what the dossier names, and runs the direct fitter if it has no curves from
 * it. What still holds is taken from `earlier`, which may be NULL. Fails only if
 * cancelled, or if the scan cannot be read and the dossier has no curves to show without it. */
CbCorridor *cb_corridor_new(const CbDossier *dossier, const CbCorridor *earlier,
                            const CbLabour *labour, GError **error);

CbCorridor *cb_corridor_ref(const CbCorridor *corridor);
void cb_corridor_unref(CbCorridor *corridor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbCorridor, cb_corridor_unref)

CbFitInput cb_corridor_input(const CbCorridor *corridor);

/* Whether the name is that of a scan, a list of points or a work file. */
gboolean cb_corridor_can_open(const char *path);

/* The dossier in a work file, or a new one for a scan. `digest` is as for cb_work_read(). */
CbDossier *cb_dossier_open(const char *path, char **digest, GError **error);
