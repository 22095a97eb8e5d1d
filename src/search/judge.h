#pragma once

#include "search/action-space.h"
#include "search/centres.h"
#include "search/similarity.h"

/* Scores curves against the centres, and knows which centres already belong to a curve so that
 * overlap counts once. Only painted stretches are part of the model: the gaps between dashes
 * would otherwise outweigh any error in the curve. */
typedef struct {
    CbCentres *centres;
    /* Of the accepted elements, and each centre's part of that. */
    CbSimilarity accepted, *claims;
    guint claimed;

    /*< private >*/
    struct CbMark *marks;
    guint64 batch;
    GArray *hits;
} CbJudge;

/* Episodes in a batch, each with its own earlier curves. */
#define CB_MAX_EPISODES 32

/* A proposal, cut to the stretch that the points support. */
typedef struct {
    CbProposal stretch;
    CbSimilarity similarity;
} CbTry;

CbJudge *cb_judge_new(CbFitInput input);
void cb_judge_free(CbJudge *judge);

/* Forgets the curves of all episodes. */
void cb_judge_begin_batch(CbJudge *judge);

/* The try stops at an accepted curve or at an earlier one of this episode, and becomes one. */
CbTry cb_judge_try(CbJudge *judge, guint episode, CbProposal proposal, gboolean pinned);

/* Sets the flag of each centre that the latest try ran through. */
void cb_judge_mark_last_try(const CbJudge *judge, guint8 *flags);

void cb_judge_claim(CbJudge *judge, const CbElement *element);
void cb_judge_release(CbJudge *judge, const CbElement *element);

/* What a model that overlaps no accepted element adds to the estimator. */
double cb_judge_gain(const CbJudge *judge, CbSimilarity similarity);
