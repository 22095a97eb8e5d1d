#pragma once

#include "base/error.h"
#include "highway/chain.h"

/* Known alignments, from which roads with a known truth are made. */

/* Tangents and bends of 60 to 1,500 m radius, most with transition spirals, over grades joined by
 * parabolas, at map coordinates. */
CbChain *cb_design_random(guint32 seed, double length);

/* The paper's virtual road: one level spiral of 120 m with psi = 3.5e-5. */
CbChain *cb_design_spiral(void);

/* JSON with a "horizontal" list of length, x, y, heading, k0 and k1, and a "vertical" list, which
 * may be empty, of length, z, slope and curvature. */
CbChain *cb_design_read(const char *path, GError **error);

/* The curve `offset` to the left and `rise` above, between two stations. Lines and arcs are exact.
 * No spiral is parallel to another, so each is cut into as many as keep it within 0.2 mm. */
CbChain *cb_chain_parallel(const CbChain *chain, double offset, double rise, double from,
                           double to);
