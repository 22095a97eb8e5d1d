#pragma once

#include "cloud/reader.h"
#include "highway/synthetic.h"

/* A virtual profile scanner, driven along a design. It sees asphalt with repairs, worn paint, grass
 * verges that are brighter than the road, and vehicles that hide what is behind them. */
typedef struct {
    guint marking_count;
    CbMarking markings[CB_MAX_MARKINGS];
    /* The rise for each metre to the left. */
    double crossfall;
    /* Where the scanner drives, to the left of the design. */
    double lane;
    /* Metres between sweeps, and rays in each. */
    double sweep_spacing;
    guint rays;
    /* Standard deviations: of each coordinate in metres, and of intensity as a share of itself. */
    double noise, intensity_noise;
    /* Intensity falls as range to this power. */
    double fade;
    /* How many times brighter than asphalt the newest paint is. */
    double paint;
    /* The other lane has one vehicle in each stretch of this length. 0 for none. */
    double vehicle_period;
    guint32 seed;
} CbScanner;

/* The markings of cb_recipe_default(), scanned from the right lane with 4,200 points a metre. */
CbScanner cb_scanner_default(guint32 seed);

/* The points of one sweep, which are `rays` in number. They depend on nothing but the arguments. */
guint cb_scanner_sweep_count(const CbScanner *scanner, const CbChain *design);
void cb_scanner_sweep(const CbScanner *scanner, const CbChain *design, guint sweep,
                      CbScanPoint *points);

/* The scanner's positions, as CbXyz a metre apart. */
GArray *cb_scanner_trajectory(const CbScanner *scanner, const CbChain *design);

/* Each marking's centre line, from its first paint to its last. */
CbFit *cb_scanner_truth(const CbScanner *scanner, const CbChain *design);

/* Whether a marking has paint at a station, and no vehicle in front of it. */
gboolean cb_scanner_sees(const CbScanner *scanner, guint marking, double station);

/* Hull points against the paint that was scanned. */
typedef struct {
    /* The share of points that are on paint, or within 10 cm of it. */
    double precision;
    /* The share of the half-metres of visible paint that have a point, on the worst marking. */
    double recall;
    /* How far the mean of a marking's points is from its centre line, at worst, in metres. */
    double bias;
} CbHullScore;

CbHullScore cb_scanner_score(const CbScanner *scanner, const CbChain *design, const CbXyz *points,
                             guint count);

#define CB_SAMPLE_CLOUD "highway.las"
#define CB_SAMPLE_TRAJECTORY "highway.trajectory.csv"
#define CB_SAMPLE_TRUTH "highway.truth.json"

/* Writes those three files into a folder, replacing any that are there. The cloud comes last. */
gboolean cb_scanner_write(const CbScanner *scanner, const CbChain *design, const char *folder,
                          const CbWork *work, GError **error);

/* The built-in sample's 480 m: a bend of 220 m radius between spirals and tangents, over a crest.
 */
CbChain *cb_scanner_sample_design(void);
gboolean cb_scanner_write_sample(const char *folder, guint32 seed, const CbWork *work,
                                 GError **error);
