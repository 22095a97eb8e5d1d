#pragma once

#include "learn/explore.h"

/* Teaches the policy to imitate the expert, on the features that the model's encoder gives. */
typedef struct CbPolicySchool CbPolicySchool;

/* Borrows both, and changes the model. */
CbPolicySchool *cb_policy_school_new(CbModel *model, const CbExamples *examples,
                                     CbImitation imitation, Dice dice);
void cb_policy_school_free(CbPolicySchool *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbPolicySchool, cb_policy_school_free)

/* `pace` scales the learning rate, from 0 to 1. Returns the loss, or 0 while there is nothing to
 * learn from. */
double cb_policy_school_step(CbPolicySchool *self, double pace, guint jobs);
