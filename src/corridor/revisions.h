#pragma once

#include "corridor/dossier.h"

/* The dossiers that undo and redo move through, each with the name of the step that made it. */
typedef struct CbRevisions CbRevisions;

/* It starts as saved. */
CbRevisions *cb_revisions_new(const CbDossier *first);
void cb_revisions_free(CbRevisions *revisions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbRevisions, cb_revisions_free)

/* `name` must last as long as the revisions. Drops what could have been redone. */
void cb_revisions_add(CbRevisions *revisions, const CbDossier *dossier, const char *name);

/* A direction is -1 to undo, 1 to redo, or 0. These give NULL if there is no such step. */
const CbDossier *cb_revisions_peek(const CbRevisions *revisions, int direction);
const char *cb_revisions_step_name(const CbRevisions *revisions, int direction);
void cb_revisions_move(CbRevisions *revisions, int direction);

void cb_revisions_mark_saved(CbRevisions *revisions);

/* Whether the dossier in that direction differs from what was saved. */
gboolean cb_revisions_is_modified(const CbRevisions *revisions, int direction);
