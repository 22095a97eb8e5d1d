#pragma once

#include "base/json.h"
#include "highway/chain.h"

typedef enum {
    CB_CONSTRAINT_MOVE_BREAK,
    CB_CONSTRAINT_REMOVE_BREAK,
    CB_CONSTRAINT_LOCK_RADIUS,
    CB_CONSTRAINT_ADD_BREAK,
} CbConstraintKind;

/* One correction to a curve. It names places, not numbers of curves or elements, so it still holds
 * after the points are fitted again. */
typedef struct {
    CbConstraintKind kind;
    /* Whose break it is. A radius is always the plan's. */
    CbPlane plane;
    /* The break, or a place on the element to lock. */
    CbXyz at;
    /* Where a moved break goes. */
    CbXyz to;
    /* Never negative: the element keeps its hand. */
    double radius;
} CbConstraint;

/* These take stations on the curve's chain. A break is the station of a CbSpan after the first. */
CbConstraint cb_constraint_move_break(const CbChain *chain, CbPlane plane, double from, double to);
CbConstraint cb_constraint_remove_break(const CbChain *chain, CbPlane plane, double station);
CbConstraint cb_constraint_add_break(const CbChain *chain, CbPlane plane, double station);
CbConstraint cb_constraint_lock_radius(const CbChain *chain, double station, double radius);

/* Whether it is a lock, and the chain is an arc of its radius abreast of its place. */
gboolean cb_lock_holds(const CbConstraint *lock, const CbChain *chain);

json_object *cb_constraints_to_json(const CbConstraint *constraints, guint count);

/* CbConstraint. A NULL list is an empty one. `path` names the source in errors. */
GArray *cb_constraints_from_json(json_object *list, const char *path, GError **error);
