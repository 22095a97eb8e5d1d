#include "highway/element.h"

static const struct {
    const char *name;
    gsize offset;
} parameters[CB_ELEMENT_PARAMETERS] = {
    {"h", offsetof(CbElement, h)},     {"x0", offsetof(CbElement, x0)},
    {"y0", offsetof(CbElement, y0)},   {"z0", offsetof(CbElement, z0)},
    {"mu0", offsetof(CbElement, mu0)}, {"xi0", offsetof(CbElement, xi0)},
    {"eta", offsetof(CbElement, eta)}, {"kappa0", offsetof(CbElement, kappa0)},
    {"psi", offsetof(CbElement, psi)},
};

const char *cb_element_parameter_name(guint index)
{
    return parameters[index].name;
}

double cb_element_get(const CbElement *element, guint index)
{
    return G_STRUCT_MEMBER(const double, element, parameters[index].offset);
}

void cb_element_set(CbElement *element, guint index, double value)
{
    G_STRUCT_MEMBER(double, element, parameters[index].offset) = value;
}

CbElementKind cb_element_kind(const CbElement *element)
{
    if (element->psi != 0)
        return CB_ELEMENT_SPIRAL;
    return element->kappa0 != 0 ? CB_ELEMENT_ARC : CB_ELEMENT_LINE;
}

const char *cb_element_kind_name(CbElementKind kind)
{
    static const char *const names[] = {"line", "arc", "spiral"};
    return names[kind];
}

static double sharpest(const CbElement *element, double u)
{
    return MAX(fabs(element->kappa0), fabs(element->kappa0 + element->psi * u));
}

double cb_element_radius(const CbElement *element)
{
    double curvature = sharpest(element, element->h);
    return curvature > 0 ? 1 / curvature : INFINITY;
}

double cb_element_steepest(const CbElement *element)
{
    return MAX(fabs(element->xi0), fabs(element->xi0 + element->eta * element->h));
}

static double heading_at(const CbElement *element, double u)
{
    return element->mu0 + u * (element->kappa0 + 0.5 * element->psi * u);
}

/* Half of a symmetric Gauss-Legendre rule on −1 to 1. */
typedef struct {
    guint count;
    double nodes[4], weights[4];
} Rule;

static const Rule two_points = {1, {0.5773502691896257645}, {1}};
static const Rule four_points = {2,
                                 {0.3399810435848562648, 0.8611363115940525752},
                                 {0.6521451548625461426, 0.3478548451374538574}};
static const Rule eight_points = {
    4,
    {0.1834346424956498049, 0.5255324099163289858, 0.7966664774136267396, 0.9602898564975362317},
    {0.3626837833783619830, 0.3137066458778872873, 0.2223810344533744705, 0.1012285362903762592}};

/* Bounds the work on an element that winds thousands of times, at the cost of its accuracy. */
#define MAX_PANELS 4096
#define PANEL_TURN 0.5

static CbXyz plan_step(const CbElement *element, double u)
{
    if (element->psi == 0) {
        double half = 0.5 * element->kappa0 * u, chord = half != 0 ? u * sin(half) / half : u;
        return (CbXyz){chord * cos(element->mu0 + half), chord * sin(element->mu0 + half), 0};
    }
    double turn = sharpest(element, u) * fabs(u);
    const Rule *rule = turn < 1e-6 ? &two_points : turn < 3e-3 ? &four_points : &eight_points;
    guint panels = 1 + (guint)fmin(turn / PANEL_TURN, MAX_PANELS);
    double half = 0.5 * u / panels;
    CbXyz sum = {0};
    for (guint panel = 0; panel < panels; panel++)
        for (guint i = 0; i < rule->count; i++) {
            double before = heading_at(element, half * (2 * panel + 1 - rule->nodes[i]));
            double after = heading_at(element, half * (2 * panel + 1 + rule->nodes[i]));
            sum.x += rule->weights[i] * (cos(before) + cos(after));
            sum.y += rule->weights[i] * (sin(before) + sin(after));
        }
    return cb_xyz_scale(sum, half);
}

CbPose cb_element_pose(const CbElement *element, double u)
{
    CbXyz step = plan_step(element, u);
    step.z = u * (element->xi0 + 0.5 * element->eta * u);
    return (CbPose){cb_xyz_add((CbXyz){element->x0, element->y0, element->z0}, step),
                    heading_at(element, u), element->kappa0 + element->psi * u,
                    element->xi0 + element->eta * u};
}

CbElement cb_element_from(const CbElement *element, double u)
{
    CbPose pose = cb_element_pose(element, u);
    return (CbElement){element->h - u, pose.at.x,    pose.at.y,      pose.at.z,   pose.heading,
                       pose.grade,     element->eta, pose.curvature, element->psi};
}

void cb_element_sample(const CbElement *element, guint count, CbXyz *points)
{
    /* Steps are summed about zero, where rounding is far finer than at map coordinates. */
    CbXyz start = {element->x0, element->y0, element->z0};
    CbElement rest = *element;
    rest.x0 = rest.y0 = rest.z0 = 0;
    for (guint i = 0; i < count; i++) {
        if (i)
            rest = cb_element_from(&rest, element->h / (count - 1));
        points[i] = cb_xyz_add(start, (CbXyz){rest.x0, rest.y0, rest.z0});
    }
}

CbXyz cb_pose_beside(CbPose pose, double offset)
{
    return (CbXyz){pose.at.x - offset * sin(pose.heading), pose.at.y + offset * cos(pose.heading),
                   pose.at.z};
}
