#include "corridor/revisions.h"

typedef struct {
    CbDossier *dossier;
    const char *name;
} Step;

struct CbRevisions {
    GArray *steps;
    int current;
    /* -1 once that step has been dropped. */
    int saved;
};

static void step_clear(gpointer step)
{
    cb_dossier_unref(((Step *)step)->dossier);
}

CbRevisions *cb_revisions_new(const CbDossier *first)
{
    CbRevisions *revisions = g_new0(CbRevisions, 1);
    revisions->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_array_set_clear_func(revisions->steps, step_clear);
    g_array_append_vals(revisions->steps, &(Step){cb_dossier_ref(first)}, 1);
    return revisions;
}

void cb_revisions_free(CbRevisions *revisions)
{
    g_array_unref(revisions->steps);
    g_free(revisions);
}

void cb_revisions_add(CbRevisions *revisions, const CbDossier *dossier, const char *name)
{
    if (revisions->saved > revisions->current)
        revisions->saved = -1;
    Step step = {cb_dossier_ref(dossier), name};
    g_array_set_size(revisions->steps, ++revisions->current);
    g_array_append_val(revisions->steps, step);
}

const CbDossier *cb_revisions_peek(const CbRevisions *revisions, int direction)
{
    int index = revisions->current + direction;
    return index >= 0 && index < (int)revisions->steps->len
               ? g_array_index(revisions->steps, Step, index).dossier
               : NULL;
}

const char *cb_revisions_step_name(const CbRevisions *revisions, int direction)
{
    return cb_revisions_peek(revisions, direction)
               ? g_array_index(revisions->steps, Step, revisions->current + MAX(direction, 0)).name
               : NULL;
}

void cb_revisions_move(CbRevisions *revisions, int direction)
{
    if (cb_revisions_peek(revisions, direction))
        revisions->current += direction;
}

void cb_revisions_mark_saved(CbRevisions *revisions)
{
    revisions->saved = revisions->current;
}

gboolean cb_revisions_is_modified(const CbRevisions *revisions, int direction)
{
    return revisions->current + direction != revisions->saved;
}
