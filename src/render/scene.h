#pragma once

#include "edit/selection.h"
#include "render/draw-context.h"
#include "render/draw-image.h"
#include "render/lens.h"

/* All that decides what a patch looks like. Every part is immutable, so tiles are drawn in parallel
 * and two scenes can be compared for what needs redrawing. Any pointer may be NULL. */
typedef struct {
    CbContent *content;
    CbTone tone;
    gboolean arrows;
    /* As in CbPen. */
    gboolean hurried;
    CbLines *truth;
    CbSelection *selection;
    double truth_opacity;
    /* A double for each run. Without it, all runs are opaque. */
    GBytes *run_opacities;
    /* From cb_number_pieces(), for the run `piece_run`. */
    GBytes *piece_numbers;
    guint piece_run;
    CbNeighbours *neighbours;
    /* The stretches by which the truth differs from the original labels. */
    CbLines *added, *removed;
    /* An array of CbPin. */
    GBytes *pins;
    CbLens lens;
    CbLabelLayer label;
    /* A prediction that is being edited. The selection then belongs to it, and not to the truth. */
    CbLines *draft;
    /* What an agent has traced so far. */
    CbLines *trail;
} CbScene;

/* The patch as it is on disk, with everything shown. Borrows from the content. */
CbScene cb_scene_of_content(const CbContent *content);

/* Makes `scene` own references to the parts of `source`, or to nothing if that is NULL. */
void cb_scene_set(CbScene *scene, const CbScene *source);

/* Numbers the pieces that belong to the selected instances, from 1 within each, or returns NULL if
 * there are none. A NULL selection numbers those of every instance, and always gives a result. */
GBytes *cb_number_pieces(const CbPatchScore *score, const CbSelection *selection);

/* Nothing is drawn further than CB_MARK_REACH outside this. */
CbBox cb_scene_bounds(const CbScene *scene);

void cb_scene_draw(const CbScene *scene, cairo_t *cr, CbView view);

/* Adds the CbKey of each kind of mark that is drawn. */
void cb_scene_add_keys(const CbScene *scene, const char *const *run_names, GArray *keys);

/* Appends the CbBox of each place where two scenes differ, not counting CB_MARK_REACH. Returns
 * FALSE if they may differ anywhere. */
gboolean cb_scene_compare(const CbScene *before, const CbScene *after, GArray *boxes);
