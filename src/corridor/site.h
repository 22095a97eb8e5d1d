#pragma once

#include "corridor/dossier.h"
#include "corridor/scenery.h"

/* A long job's CbWork, and where it names what it is doing. `phase` may be NULL, and is set
 * atomically to text that lasts. */
typedef struct {
    CbWork work;
    const char **phase;
} CbLabour;

/* Names the next phase, and returns the work to do it with. */
const CbWork *cb_labour_begin(const CbLabour *labour, const char *phase);

/* The points that a dossier's files and settings give. Immutable and counted. */
typedef struct {
    char *trajectory_path;
    CbHullSettings settings;
    /* NULL for a list of hull points, and then the scenery has no parts. */
    CbCloud *cloud;
    CbScenery scenery;
    /* NULL too if the extraction failed. */
    CbHull *hull;
    /* CbXyz: the points to fit, and a few places that outline the road. */
    GArray *points, *ground;
    /* The points to fit, each tagged with its index. */
    CbSwarm *dots;
    /* Why there are no points to fit. */
    GError *trouble;
} CbSite;

/* Fails if the scan cannot be read. One with no markings gives a site with a `trouble`. What still
 * holds is taken from `earlier`, a site of the same scan or NULL. */
CbSite *cb_site_load(const CbDossier *dossier, const CbSite *earlier, const CbLabour *labour,
                     GError **error);

/* Stands in for a scan that cannot be read, so that its saved curves can still be seen. */
CbSite *cb_site_new_missing(const CbDossier *dossier, const GError *cause);
gboolean cb_site_is_missing(const CbSite *site);

CbSite *cb_site_ref(const CbSite *site);
void cb_site_unref(CbSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSite, cb_site_unref)

gboolean cb_hull_settings_equal(CbHullSettings a, CbHullSettings b);
