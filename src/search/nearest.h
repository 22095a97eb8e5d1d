#pragma once

#include "highway/fit.h"

/* CbXyz: the points that are finite and not excluded. */
GArray *cb_usable_points(CbFitInput input);

/* A k-d tree, for the distance to the nearest point however far that is. */
typedef struct CbPointTree CbPointTree;

/* NULL if no point is usable. */
CbPointTree *cb_point_tree_new(CbFitInput input);
void cb_point_tree_free(CbPointTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbPointTree, cb_point_tree_free)

double cb_point_tree_distance(const CbPointTree *tree, CbXyz place);
