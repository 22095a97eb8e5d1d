#pragma once

#include "check/check.h"
#include "geometry/segment-index.h"

/* What the checks share, private to this folder. They run in the order declared below, and each
 * marks what its findings explain, so that the later ones do not report the same fault again. */

/* An end this near to a line rests on it. It allows for rounding both to whole pixels. */
#define CB_TOUCH_PX 1.5

typedef struct {
    /* With no repeated vertices. Positions refer to this line. */
    CbLine *line;
    /* The length of the line up to each vertex. */
    double *along;
    /* For each segment, whether it is part of a spike. */
    guint8 *in_spike;
    /* Indexed by CbEnd.is_start. */
    gboolean end_explained[2];
} CbTrack;

typedef struct {
    const CbLines *lines;
    CbSize frame;
    /* One for each line. */
    CbTrack *tracks;
    /* Filled by cb_check_contacts(). */
    CbSegmentIndex *segments;
    GArray *problems;
} CbSurvey;

void cb_survey_init(CbSurvey *survey, const CbLines *lines, CbSize frame);
void cb_survey_clear(CbSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbSurvey, cb_survey_clear)

/* Adds a problem with no fix. The result is valid until the next is added. */
CbProblem *cb_survey_report(CbSurvey *survey, CbProblemKind kind, guint line, double position,
                            const char *format, ...) G_GNUC_PRINTF(5, 6);

static inline void cb_problem_offer(CbProblem *problem, const char *name, CbRepair repair)
{
    problem->fix_name = name;
    problem->repair = repair;
}

static inline double cb_track_length(const CbTrack *track)
{
    return track->along[track->line->count - 1];
}

/* The length of the line up to a position. */
double cb_track_along(const CbTrack *track, double position);

double cb_survey_end_position(const CbSurvey *survey, CbEnd end);

/* The length of the line between a position and one of its ends. */
double cb_survey_tail(const CbSurvey *survey, CbEnd end, double position);

/* What is left of a line when the tail between a position and one of its ends is cut off. */
CbStretch cb_survey_without_tail(const CbSurvey *survey, CbEnd end, double position);

/* Whether the line has such an end, and no problem accounts for it yet. */
gboolean cb_survey_end_is_open(const CbSurvey *survey, CbEnd end);

/* The same, and away from the border. */
gboolean cb_survey_end_is_free(const CbSurvey *survey, CbEnd end);

void cb_survey_explain_end(CbSurvey *survey, CbEnd end);

/* Offers to cut two ends back to the positions and join them, and marks both as explained. */
void cb_survey_offer_join(CbSurvey *survey, CbProblem *problem, CbEnd end, double position,
                          CbEnd other, double other_position);

/* Misstated ends, repeated vertices, spikes and points outside the image. */
void cb_check_vertices(CbSurvey *survey, guint line);

/* Doubled lines and crossings. */
void cb_check_contacts(CbSurvey *survey);

/* Near misses, almost closed rings, stray lines and loose ends. */
void cb_check_ends(CbSurvey *survey);

void cb_check_seams(CbSurvey *survey, const CbNeighbours *neighbours);
