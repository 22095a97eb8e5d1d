#pragma once

#include "highway/samples.h"

typedef struct {
    guint trace;
    /* To the left of the family's spine. */
    double offset;
} CbMember;

/* Markings that are parallel, within their noise, wherever they run side by side. */
typedef struct {
    /* CbMember. */
    GArray *members;
    /* Midway between the outermost, which is where a road's alignment usually is. */
    CbChain *spine;
    /* The CbSample of them all, moved across onto the spine and located on it. */
    GArray *samples;
} CbFamily;

/* The CbFamily that each CbTrace belongs to; many have one member. */
GArray *cb_families_find(const GArray *traces, GCancellable *cancellable);

/* The samples located on `chain` from one station to another, moved `offset` to its left. Their
 * stations become those of cb_chain_parallel() from there. */
GArray *cb_samples_shift(const GArray *samples, const CbChain *chain, double offset, double from,
                         double to);

/* How far it is between two stations of a chain, for one who walks `offset` to its left. */
double cb_length_beside(const CbChain *chain, double offset, double from, double to);
