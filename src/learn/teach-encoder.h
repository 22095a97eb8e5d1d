#pragma once

#include "learn/examples.h"

/* Teaches the encoder where the road and its curbs are, from random crops. */
typedef struct CbEncoderSchool CbEncoderSchool;

/* Borrows both, and changes the model. */
CbEncoderSchool *cb_encoder_school_new(CbModel *model, const CbExamples *examples, Dice dice);
void cb_encoder_school_free(CbEncoderSchool *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbEncoderSchool, cb_encoder_school_free)

/* `pace` scales the learning rate, from 0 to 1. Returns the loss. */
double cb_encoder_school_step(CbEncoderSchool *self, double pace, guint jobs);
