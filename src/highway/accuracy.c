#include "highway/accuracy.h"

#define STEP 0.5
#define STRAY_METRES 0.5
#define SHORTEST_ARC 20.0
#define RADIUS_TOLERANCE 0.01

int cb_fit_nearest(const CbFit *fit, CbXyz point, CbProjection *projection)
{
    int nearest = CB_NO_CURVE;
    *projection = (CbProjection){.distance = INFINITY};
    for (guint i = 0; i < fit->count; i++) {
        CbProjection seen = cb_chain_project(fit->curves[i].chain, point);
        if (seen.distance < projection->distance) {
            *projection = seen;
            nearest = (int)i;
        }
    }
    return nearest;
}

/* The length of a chain that lies within `reach` of a fit. Adds the integral of the squared
 * distance over it. */
static double length_near(const CbChain *chain, const CbFit *fit, double reach, double *squares)
{
    guint steps = 1 + (guint)(chain->length / STEP), near = 0;
    for (guint i = 0; i < steps; i++) {
        CbProjection seen;
        cb_fit_nearest(fit, cb_chain_pose(chain, (i + 0.5) * chain->length / steps).at, &seen);
        if (seen.distance <= reach) {
            near++;
            *squares += seen.distance * seen.distance * chain->length / steps;
        }
    }
    return chain->length * ((double)near / steps);
}

static gboolean arc_is_found(const CbElement *arc, const CbChain *chain, double station,
                             const CbFit *fit)
{
    const guint samples = 41;
    guint matched = 0;
    for (guint i = 0; i < samples; i++) {
        CbProjection seen;
        CbXyz point = cb_chain_pose(chain, station + (i + 0.5) * arc->h / samples).at;
        int curve = cb_fit_nearest(fit, point, &seen);
        if (curve == CB_NO_CURVE || seen.distance > CB_COVER_METRES)
            continue;
        const CbChain *fitted = fit->curves[curve].chain;
        const CbElement *element = &fitted->elements[cb_chain_element_at(fitted, seen.station)];
        matched +=
            cb_element_kind(element) == CB_ELEMENT_ARC &&
            fabs(cb_element_radius(element) / cb_element_radius(arc) - 1) <= RADIUS_TOLERANCE;
    }
    return 2 * matched > samples;
}

static void count_arcs(const CbChain *chain, const CbFit *fit, CbAccuracy *accuracy)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, CB_PLAN);
    for (guint i = 0; i < spans->len; i++) {
        const CbSpan *span = &g_array_index(spans, CbSpan, i);
        if (cb_element_kind(&span->element) == CB_ELEMENT_ARC && span->element.h > SHORTEST_ARC) {
            accuracy->arcs++;
            accuracy->arcs_found += arc_is_found(&span->element, chain, span->station, fit);
        }
    }
}

CbAccuracy cb_accuracy(const CbFit *fit, const CbFit *truth)
{
    CbAccuracy accuracy = {.least_coverage = 1};
    double length = 0, covered = 0, squares = 0, unused = 0;
    for (guint i = 0; i < truth->count; i++) {
        const CbChain *chain = truth->curves[i].chain;
        double near = length_near(chain, fit, CB_COVER_METRES, &squares);
        accuracy.least_coverage = fmin(accuracy.least_coverage, near / chain->length);
        covered += near;
        length += chain->length;
        count_arcs(chain, fit, &accuracy);
    }
    accuracy.coverage = length > 0 ? covered / length : 0;
    accuracy.rms = covered > 0 ? sqrt(squares / covered) : NAN;
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain;
        accuracy.stray_length += chain->length - length_near(chain, truth, STRAY_METRES, &unused);
    }
    return accuracy;
}
