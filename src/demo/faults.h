#pragma once

#include "base/dice.h"
#include "demo/patch.h"

/* Made-up predictions: the true lines, spoilt as each kind of method tends to spoil them. */

/* Wobble, gaps under trees and shadows, spurs, crumbs along roofs and a missed island. */
CbLines *demo_imitate_segmentation(const CbDemoPatch *patch, Dice dice);

/* Long steps that cut corners, drift, a line that stops early and a bridge between two curbs. */
CbLines *demo_imitate_tracer(const CbDemoPatch *patch, Dice dice);
