#include "highway/constraint.h"

static const char *const kinds[] = {"move-break", "remove-break", "lock-radius", "add-break", NULL};
static const char *const planes[] = {"plan", "profile", NULL};

CbConstraint cb_constraint_move_break(const CbChain *chain, CbPlane plane, double from, double to)
{
    return (CbConstraint){CB_CONSTRAINT_MOVE_BREAK, plane, cb_chain_pose(chain, from).at,
                          cb_chain_pose(chain, to).at};
}

CbConstraint cb_constraint_remove_break(const CbChain *chain, CbPlane plane, double station)
{
    return (CbConstraint){CB_CONSTRAINT_REMOVE_BREAK, plane, cb_chain_pose(chain, station).at};
}

CbConstraint cb_constraint_add_break(const CbChain *chain, CbPlane plane, double station)
{
    return (CbConstraint){CB_CONSTRAINT_ADD_BREAK, plane, cb_chain_pose(chain, station).at};
}

gboolean cb_lock_holds(const CbConstraint *lock, const CbChain *chain)
{
    if (lock->kind != CB_CONSTRAINT_LOCK_RADIUS)
        return FALSE;
    const CbElement *element =
        &chain->elements[cb_chain_element_at(chain, cb_chain_project(chain, lock->at).station)];
    return cb_element_kind(element) == CB_ELEMENT_ARC &&
           fabs(fabs(element->kappa0) * lock->radius - 1) < 1e-9;
}

CbConstraint cb_constraint_lock_radius(const CbChain *chain, double station, double radius)
{
    return (CbConstraint){CB_CONSTRAINT_LOCK_RADIUS, CB_PLAN, cb_chain_pose(chain, station).at,
                          .radius = fabs(radius)};
}

static json_object *place_to_json(CbXyz place)
{
    json_object *list = json_object_new_array();
    json_object_array_add(list, cb_json_number(place.x));
    json_object_array_add(list, cb_json_number(place.y));
    json_object_array_add(list, cb_json_number(place.z));
    return list;
}

json_object *cb_constraints_to_json(const CbConstraint *constraints, guint count)
{
    json_object *list = json_object_new_array();
    for (guint i = 0; i < count; i++) {
        const CbConstraint *one = &constraints[i];
        json_object *object = json_object_new_object();
        json_object_object_add(object, "kind", json_object_new_string(kinds[one->kind]));
        json_object_object_add(object, "plane", json_object_new_string(planes[one->plane]));
        json_object_object_add(object, "at", place_to_json(one->at));
        if (one->kind == CB_CONSTRAINT_MOVE_BREAK)
            json_object_object_add(object, "to", place_to_json(one->to));
        if (one->kind == CB_CONSTRAINT_LOCK_RADIUS)
            json_object_object_add(object, "radius", cb_json_number(one->radius));
        json_object_array_add(list, object);
    }
    return list;
}

static gboolean read_number(json_object *value, double *number)
{
    *number = json_object_get_double(value);
    return cb_json_is_number(value) && isfinite(*number);
}

static gboolean read_place(json_object *object, const char *key, CbXyz *place)
{
    json_object *list = json_object_object_get(object, key);
    return cb_json_is_array(list) && json_object_array_length(list) == 3 &&
           read_number(json_object_array_get_idx(list, 0), &place->x) &&
           read_number(json_object_array_get_idx(list, 1), &place->y) &&
           read_number(json_object_array_get_idx(list, 2), &place->z);
}

static int read_choice(json_object *object, const char *key, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (g_strcmp0(cb_json_string_at(object, key), choices[i]) == 0)
            return i;
    return -1;
}

/* Returns the key that is wrong, or NULL. */
static const char *read_constraint(json_object *object, CbConstraint *one)
{
    int kind = read_choice(object, "kind", kinds), plane = read_choice(object, "plane", planes);
    if (kind < 0)
        return "kind";
    if (plane < 0 || (kind == CB_CONSTRAINT_LOCK_RADIUS && plane != CB_PLAN))
        return "plane";
    *one = (CbConstraint){kind, plane};
    if (!read_place(object, "at", &one->at))
        return "at";
    if (kind == CB_CONSTRAINT_MOVE_BREAK && !read_place(object, "to", &one->to))
        return "to";
    if (kind == CB_CONSTRAINT_LOCK_RADIUS &&
        !(read_number(json_object_object_get(object, "radius"), &one->radius) && one->radius > 0))
        return "radius";
    return NULL;
}

GArray *cb_constraints_from_json(json_object *list, const char *path, GError **error)
{
    if (list && !cb_json_is_array(list)) {
        cb_fail(error, path, _("“%s” is not a list"), "constraints");
        return NULL;
    }
    g_autoptr(GArray) constraints = g_array_new(FALSE, FALSE, sizeof(CbConstraint));
    for (guint i = 0; list && i < json_object_array_length(list); i++) {
        CbConstraint one;
        const char *wrong = read_constraint(json_object_array_get_idx(list, i), &one);
        if (wrong) {
            cb_fail(error, path, _("constraint %u has no valid “%s”"), i + 1, wrong);
            return NULL;
        }
        g_array_append_val(constraints, one);
    }
    return g_steal_pointer(&constraints);
}
