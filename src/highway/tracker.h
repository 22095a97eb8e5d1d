#pragma once

#include "highway/affinity.h"

#include <gio/gio.h>

#define CB_NO_BEAD G_MAXUINT
#define CB_LONGEST_GAP 50.0
/* Beads further apart than this have a gap between them. */
#define CB_UNBROKEN 2.0
/* Less paint than this between gaps is a speck. */
#define CB_SPECK 1.2

/* A bead's place in a track. A bead alone is a track too, and both of its ends. */
typedef struct {
    /* The first is filled first. */
    guint neighbours[2];
    /* Kept up to date at the ends only. The evidence is the sum of the links' log odds. */
    guint far_end, size;
    double evidence;
    /* Ends per square metre around it, or 0 until that is needed. */
    double clutter;
} CbStrung;

/* Beads being strung into tracks, each of which may turn out to be a marking. */
typedef struct {
    guint count;
    const CbBead *beads;
    CbStrung *strung;
    CbXyz *centres;
    CbCells *cells;
    /* Whether faint beads take part yet. */
    gboolean with_faint;
    GCancellable *cancellable;
} CbTracker;

CbTracker cb_tracker_new(const GArray *beads, GCancellable *cancellable);
void cb_tracker_clear(CbTracker *tracker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbTracker, cb_tracker_clear)

/* Whether the bead takes part and ends a track. */
gboolean cb_tracker_is_end(const CbTracker *tracker, guint bead);

/* Whether both are ends, and of different tracks. */
gboolean cb_tracker_can_join(const CbTracker *tracker, guint a, guint b);
void cb_tracker_join(CbTracker *tracker, guint a, guint b, double evidence);

/* Parts two neighbours. It takes time for each bead on the side of the first. */
void cb_tracker_cut(CbTracker *tracker, guint a, guint b);

/* Moves on by one bead, to CB_NO_BEAD past the end. At an end, `previous` is CB_NO_BEAD. */
void cb_tracker_step(const CbTracker *tracker, guint *previous, guint *bead);

/* At most `most` beads from an end inward, ever further apart. */
CbRun cb_tracker_run(const CbTracker *tracker, guint end, guint most);

CbRun cb_tracker_run_from(const CbTracker *tracker, guint previous, guint bead, guint most);

/* The guint beads of a track, from this end. */
GArray *cb_tracker_walk(const CbTracker *tracker, guint end);

double cb_tracker_clutter(CbTracker *tracker, guint bead);

/* Joins ends that are at most `reach` apart, the likeliest first, down to `least` log odds. */
void cb_tracker_link(CbTracker *tracker, double reach, double least);

/* Cuts loose any speck at the end of a track. It may be a stray that was in line by chance, and
 * would then keep the track from its true continuation. */
void cb_tracker_fray(CbTracker *tracker);

/* Joins two ends by way of the tracks that lie in the gap between them, which would else grow into
 * a second, interleaved one. */
void cb_tracker_bridge(CbTracker *tracker, guint a, guint b, double evidence);

/* Where a line forks, gives its stem to the branch that carries it on the more smoothly. */
void cb_tracker_mend_forks(CbTracker *tracker);

/* Starts tracks along rows of lone beads, no two of which would be reason enough. */
void cb_tracker_sow(CbTracker *tracker);

/* Joins ends that run beside a longer track at the same offset, however it bends between them. */
void cb_tracker_follow_guides(CbTracker *tracker);
