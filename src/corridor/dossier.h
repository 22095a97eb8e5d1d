#pragma once

#include "cloud/settings.h"
#include "search/search.h"

typedef enum { CB_FITTER_DIRECT, CB_FITTER_PPO, CB_FITTER_CUCKOO, CB_FITTER_COUNT } CbFitter;

/* "direct", "ppo" and "cuckoo", then NULL. */
extern const char *const cb_fitter_keys[];
const char *cb_fitter_title(CbFitter fitter);

/* What one fitter last returned. */
typedef struct {
    /* Without its points. NULL if the fitter has not run. */
    CbFit *fit;
    double seconds;
    /* For a search: its CbRewardSample, which may be NULL. */
    guint64 iterations;
    GArray *rewards;
} CbAttempt;

/* Takes new references, so `from` stays the caller's. */
void cb_attempt_set(CbAttempt *attempt, CbAttempt from);

/* A loop in plan whose points are left out, or taken back in. Where loops overlap the last wins. */
typedef struct {
    gboolean excludes;
    /* CbXyz. */
    GArray *corners;
} CbLasso;

/* All that is saved of the work on one scan: the user's choices and the fitted curves, and no
 * points. Once shared it is immutable, so undo is a swap. */
typedef struct {
    /* Absolute paths. The last two may be NULL. */
    char *scan, *trajectory, *truth;
    /* To notice that the scan was replaced. */
    guint64 scan_bytes;
    CbHullSettings settings;
    /* CbLasso and CbConstraint, oldest first. */
    GArray *lassos, *constraints;
    CbDesignLimits limits;
    CbAttempt attempts[CB_FITTER_COUNT];
} CbDossier;

CbDossier *cb_dossier_new(void);

/* For a scan with nothing decided, with the trajectory and the true curves that lie beside it. */
CbDossier *cb_dossier_new_for_scan(const char *path);

CbDossier *cb_dossier_copy(const CbDossier *dossier);
CbDossier *cb_dossier_ref(const CbDossier *dossier);
void cb_dossier_unref(CbDossier *dossier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbDossier, cb_dossier_unref)

/* For a dossier that is not yet shared. Takes a new reference to the corners. */
void cb_dossier_add_lasso(CbDossier *dossier, CbLasso lasso);

/* A byte for each point, which is 1 if the lassos leave it out. */
guint8 *cb_dossier_exclusions(const CbDossier *dossier, const CbXyz *points, guint count);

/* Fails if writing to `path` would replace a file that the dossier reads. */
gboolean cb_dossier_check_output(const CbDossier *dossier, const char *path, GError **error);

/* 0 if there is no such file. */
guint64 cb_file_size(const char *path);
