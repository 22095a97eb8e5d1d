#include "highway/design.h"

#include "base/json.h"
#include "base/limits.h"

/* A list of elements that grows at its end, up to a length. */
typedef struct {
    GArray *elements;
    CbPose end;
    double room;
} Drawing;

static void draw(Drawing *drawing, double h, double kappa0, double kappa1, double eta)
{
    if (drawing->room <= 0 || h <= 0)
        return;
    CbPose at = drawing->end;
    CbElement element = {
        MIN(h, drawing->room), at.at.x, at.at.y, at.at.z, at.heading, at.grade, eta, kappa0,
        (kappa1 - kappa0) / h};
    g_array_append_val(drawing->elements, element);
    drawing->end = cb_element_pose(&element, element.h);
    drawing->room -= element.h;
}

static void draw_bend(Drawing *plan, GRand *random, double bearing)
{
    double radius = 60 * pow(25, g_rand_double(random));
    double spiral = g_rand_double(random) < 0.7 ? g_rand_double_range(random, 2.5, 5) : 0;
    double arc = MIN(g_rand_double_range(random, 60, 300), 1.2 * radius);
    /* A road that keeps near one bearing never runs into itself. */
    double strayed = plan->end.heading - bearing;
    gboolean left = fabs(strayed) > 0.3 ? strayed < 0 : g_rand_boolean(random);
    double curvature = (left ? 1 : -1) / radius;
    draw(plan, spiral * sqrt(radius), 0, curvature, 0);
    draw(plan, arc, curvature, curvature, 0);
    draw(plan, spiral * sqrt(radius), curvature, 0, 0);
}

static CbChain *combine(const GArray *plan, const GArray *profile)
{
    return cb_chain_combine((CbElement *)plan->data, plan->len, (CbElement *)profile->data,
                            profile->len);
}

CbChain *cb_design_random(guint32 seed, double length)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) bends = g_array_new(FALSE, FALSE, sizeof(CbElement));
    g_autoptr(GArray) grades = g_array_new(FALSE, FALSE, sizeof(CbElement));
    double bearing = g_rand_double_range(random, -G_PI, G_PI);
    Drawing plan = {bends, {{500000, 5400000, 0}, bearing}, length};
    while (plan.room > 0) {
        draw(&plan, g_rand_double_range(random, 40, 200), 0, 0, 0);
        draw_bend(&plan, random, bearing);
    }
    Drawing profile = {
        grades, {{0, 0, 120}, .grade = g_rand_double_range(random, -0.04, 0.04)}, length};
    while (profile.room > 0) {
        draw(&profile, g_rand_double_range(random, 60, 300), 0, 0, 0);
        double h = g_rand_double_range(random, 60, 250);
        double grade = g_rand_double_range(random, -0.05, 0.05);
        draw(&profile, h, 0, 0, (grade - profile.end.grade) / h);
    }
    return combine(bends, grades);
}

CbChain *cb_design_spiral(void)
{
    return cb_chain_new(&(CbElement){.h = 120, .psi = 3.5e-5}, 1);
}

static double number_at(json_object *object, const char *key)
{
    json_object *value = json_object_object_get(object, key);
    double number = json_object_get_double(value);
    return cb_json_is_number(value) && fabs(number) <= CB_MAX_CURVE_PARAMETER ? number : NAN;
}

static CbElement read_element(json_object *object, CbPlane plane)
{
    double h = number_at(object, "length"), kappa0 = number_at(object, "k0");
    if (plane == CB_PROFILE)
        return (CbElement){h, .z0 = number_at(object, "z"), .xi0 = number_at(object, "slope"),
                           .eta = number_at(object, "curvature")};
    return (CbElement){h,
                       number_at(object, "x"),
                       number_at(object, "y"),
                       .mu0 = number_at(object, "heading"),
                       .kappa0 = kappa0,
                       .psi = (number_at(object, "k1") - kappa0) / h};
}

static gboolean read_elements(json_object *list, CbPlane plane, GArray *elements)
{
    double length = 0;
    for (guint i = 0; cb_json_is_array(list) && i < json_object_array_length(list); i++) {
        CbElement element = read_element(json_object_array_get_idx(list, i), plane);
        for (guint j = 0; j < CB_ELEMENT_PARAMETERS; j++)
            if (!isfinite(cb_element_get(&element, j)))
                return FALSE;
        length += element.h;
        if (element.h <= 0 || length > CB_MAX_CURVE_METRES)
            return FALSE;
        g_array_append_val(elements, element);
    }
    return plane == CB_PROFILE || elements->len > 0;
}

CbChain *cb_design_read(const char *path, GError **error)
{
    g_autoptr(json_object) root = cb_json_read(path, error);
    if (!root)
        return NULL;
    g_autoptr(GArray) plan = g_array_new(FALSE, FALSE, sizeof(CbElement));
    g_autoptr(GArray) profile = g_array_new(FALSE, FALSE, sizeof(CbElement));
    if (!read_elements(json_object_object_get(root, "horizontal"), CB_PLAN, plan))
        cb_fail(error, path, _("horizontal element %u is missing or not valid"), plan->len + 1);
    else if (!read_elements(json_object_object_get(root, "vertical"), CB_PROFILE, profile))
        cb_fail(error, path, _("vertical element %u is not valid"), profile->len + 1);
    else
        return combine(plan, profile);
    return NULL;
}

static void add_parallel(GArray *elements, CbElement element, double offset)
{
    CbPose start = cb_element_pose(&element, 0), end = cb_element_pose(&element, element.h);
    double h = element.h - offset * (end.heading - start.heading);
    double first = 1 - offset * start.curvature, last = 1 - offset * end.curvature;
    CbXyz at = cb_pose_beside(start, offset), goal = cb_pose_beside(end, offset);
    CbElement beside = {h, at.x, at.y, at.z, start.heading, start.grade / first};
    beside.eta = (end.grade / last - beside.xi0) / h;
    beside.kappa0 = start.curvature / first;
    beside.psi = (end.curvature / last - beside.kappa0) / h;
    if (element.h < 0.1 || cb_xyz_distance(cb_element_pose(&beside, h).at, goal) < 2e-4) {
        g_array_append_val(elements, beside);
        return;
    }
    CbElement rest = cb_element_from(&element, element.h / 2);
    element.h /= 2;
    add_parallel(elements, element, offset);
    add_parallel(elements, rest, offset);
}

CbChain *cb_chain_parallel(const CbChain *chain, double offset, double rise, double from, double to)
{
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(CbElement));
    for (guint i = 0; i < chain->count; i++) {
        double low = MAX(from, chain->stations[i]), high = MIN(to, chain->stations[i + 1]);
        if (high <= low)
            continue;
        CbElement part = cb_element_from(&chain->elements[i], low - chain->stations[i]);
        part.h = high - low;
        part.z0 += rise;
        add_parallel(elements, part, offset);
    }
    return cb_chain_new((CbElement *)elements->data, elements->len);
}
