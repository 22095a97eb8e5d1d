#pragma once

#include "agent/appraisal.h"
#include "base/parallel.h"
#include "render/agent-senses.h"

/* The most frames that one export writes. */
#define CB_MAX_FRAMES 20000

/* A trace as pictures: each shows one step on the patch, beside what the agent sees and why it
 * moves. The last, number `count`, shows the finished trace. Everything is borrowed. */
typedef struct {
    const CbScene *scene;
    const CbStep *steps;
    guint count;
    /* Its step is not used. */
    CbMoment marks;
    CbVoice voice;
    const char *title;
    /* Follows the agent at this scale; with 0, shows `area`. */
    double follow_scale;
    CbBox area;
} CbFilm;

/* One frame, as PNG, SVG or PDF by the path's extension. `channels` may be NULL. */
gboolean cb_film_write_frame(const CbFilm *film, guint position, const CbChannels *channels,
                             const char *path, GError **error);

/* Every frame, as 00000.png and so on, into a new or empty folder. */
gboolean cb_film_write(const CbFilm *film, CbPolicy *policy, const char *folder, const CbWork *work,
                       GError **error);

/* The scores of a trace, or NULL if cancelled. */
CbPatchScore *cb_score_trail(const CbLines *trail, const CbLines *truth, CbSize frame,
                             const CbScoreOptions *options, GCancellable *cancellable);
