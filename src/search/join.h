#pragma once

#include "highway/chain.h"

/* Adds a chain to a list of CbChain. Where it carries on from one of them across a gap, a spiral
 * bridges the gap and the two become one. Otherwise it is turned to run the way of its neighbour.
 */
void cb_chains_add_joined(GPtrArray *chains, const CbChain *chain);

/* Removes short chains that lie across a far longer one: joints, gantries and stop lines. */
void cb_chains_remove_crossing(GPtrArray *chains);
