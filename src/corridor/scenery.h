#pragma once

#include "cloud/hull.h"
#include "corridor/swarm.h"

/* A scan with more points than this is thinned for the screen, and for the screen only. */
#define CB_MAX_SHOWN_POINTS 16000000

/* The parts of a scenery, by the stage that their points reached. */
typedef enum { CB_PART_VERGE, CB_PART_ROAD, CB_PART_PAINT, CB_PART_COUNT } CbPart;

/* A dot's tag holds, from the lowest bit: its tone, from dark to bright; then for the verge its
 * height above the road, and for paint its stage and its cluster's hue. */
#define CB_TONE_BITS 6
#define CB_TONES (1 << CB_TONE_BITS)
#define CB_HEIGHT_STEPS 32
#define CB_STAGE_BITS 3
#define CB_HUES 16

/* Every point of a scan, ready to draw. */
typedef struct {
    CbSwarm *parts[CB_PART_COUNT];
    /* One point in this many is kept. */
    guint stride;
    /* The intensities of the darkest tone and the brightest. */
    float dark, bright;
} CbScenery;

void cb_scenery_clear(CbScenery *scenery);
guint cb_scenery_tone(const CbScenery *scenery, float intensity);

/* Collects the points that hull extraction shows to its watcher. */
typedef struct CbGathering CbGathering;

CbGathering *cb_gathering_new(const CbCloud *cloud);
void cb_gathering_free(CbGathering *gathering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbGathering, cb_gathering_free)

/* A CbPartitionFunc, whose data is the gathering. */
void cb_gathering_take(guint partition, const CbStagePoint *points, guint count, gpointer data);
gboolean cb_gathering_is_empty(const CbGathering *gathering);

/* Empties the gathering. `hull` may be NULL. */
CbScenery cb_gathering_finish(CbGathering *gathering, const CbHull *hull, const CbWork *work);
