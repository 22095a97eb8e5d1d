#pragma once

#include "learn/model.h"

#include <math.h>

/* One network learning from batches. A batch is always cut into the same parts, so the result does
 * not depend on how many threads there are. */
typedef struct CbLesson CbLesson;

#define CB_LESSON_PARTS 4

typedef struct {
    /* Writes the input of one part. */
    void (*prepare)(guint part, float *input, gpointer data);
    /* Writes the loss's gradient at that part's output, and returns its mean loss. */
    double (*grade)(guint part, const float *output, float *gradient, gpointer data);
    gpointer data;
} CbTeacher;

/* The parameters are borrowed, and changed. */
CbLesson *cb_lesson_new(const CbNetwork *network, float *parameters, CbExtent part,
                        CbTeacher teacher);
void cb_lesson_free(CbLesson *lesson);

/* Returns the batch's loss. */
double cb_lesson_step(CbLesson *lesson, float rate, float decay, guint jobs);

/* The cross-entropy of a logit against a probability, and its gradient. */
static inline float cb_cross_entropy(float logit, float wanted, float *gradient)
{
    float small = expf(-fabsf(logit));
    *gradient = (logit > 0 ? 1 : small) / (1 + small) - wanted;
    return MAX(logit, 0) - logit * wanted + logf(1 + small);
}
