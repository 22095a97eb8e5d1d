#pragma once

#include "base/parallel.h"
#include "nn/network.h"

/* The Muon optimiser (Jordan and others, 2024): each layer moves along the orthogonal matrix
 * nearest to its momentum. Biases and the output layer use Adam. */
typedef struct CbMuon CbMuon;

CbMuon *cb_muon_new(const CbNetwork *network);
void cb_muon_free(CbMuon *muon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbMuon, cb_muon_free)

/* `rate` is about how far each weight moves, as in Adam. Weights shrink by rate × decay. */
void cb_muon_step(CbMuon *muon, float *parameters, const float *gradients, float rate, float decay,
                  guint jobs);
