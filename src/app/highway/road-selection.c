#include "app/highway/road-jobs.h"

/* A break cannot be dragged nearer than this, in metres, to the next in its plane. */
#define LEAST_ELEMENT 0.5

static CbBreak break_at(const CbChain *chain, CbPlane plane, guint element)
{
    return (CbBreak){plane, element, chain->stations[element]};
}

void cb_road_choose_element(CbRoadSession *self, int element)
{
    const CbChain *chain = cb_chart_chain(&self->chart);
    self->chart.element = element;
    self->chart.held = (CbBreak){0};
    if (element <= 0 || !cb_road_can_correct(self))
        return;
    gboolean in_plan = cb_chain_span_of(chain, CB_PLAN, element).first == (guint)element;
    self->chart.held = break_at(chain, in_plan ? CB_PLAN : CB_PROFILE, element);
}

void cb_road_select(CbRoadSession *self, int curve, int element)
{
    gboolean other = curve != self->chart.curve;
    self->dragging = FALSE;
    self->chart.curve = curve;
    cb_road_choose_element(self, element);
    if (other) {
        self->chart.cursor = NAN;
        cb_road_link_stations(self);
    }
    cb_road_changed(self, CB_ROAD_SELECTION | CB_ROAD_CURSOR);
}

void cb_road_select_break(CbRoadSession *self, CbPlane plane, guint element)
{
    self->chart.element = (int)element;
    self->chart.held = break_at(cb_chart_chain(&self->chart), plane, element);
    cb_road_changed(self, CB_ROAD_SELECTION);
}

void cb_road_set_cursor(CbRoadSession *self, double station)
{
    const CbChain *chain = cb_chart_chain(&self->chart);
    station = chain && station >= 0 && station <= chain->length ? station : NAN;
    if (isnan(station) && isnan(self->chart.cursor))
        return;
    self->chart.cursor = station;
    cb_road_changed(self, CB_ROAD_CURSOR);
}

gboolean cb_road_can_correct(CbRoadSession *self)
{
    return self->chart.fitter == CB_FITTER_DIRECT && cb_chart_chain(&self->chart) &&
           !cb_site_is_missing(self->corridor->site);
}

static void constrain(CbRoadSession *self, CbConstraint constraint)
{
    cb_road_amend(self, &(CbAmendment){CB_AMEND_CONSTRAIN, .constraint = constraint});
}

void cb_road_drag_break(CbRoadSession *self, double station)
{
    const CbChain *chain = cb_chart_chain(&self->chart);
    CbBreak *held = &self->chart.held;
    CbSpan before = cb_chain_span_of(chain, held->plane, held->element - 1);
    CbSpan after = cb_chain_span_of(chain, held->plane, held->element);
    double low = MIN(before.station + LEAST_ELEMENT, after.station);
    double high = MAX(after.station + after.element.h - LEAST_ELEMENT, after.station);
    held->station = self->chart.cursor = CLAMP(station, low, high);
    self->dragging = TRUE;
    cb_road_changed(self, CB_ROAD_CURSOR);
}

void cb_road_drop_break(CbRoadSession *self)
{
    CbBreak held = self->chart.held;
    if (!self->dragging)
        return;
    cb_road_cancel_gesture(self);
    if (held.station != self->chart.held.station)
        constrain(self, cb_constraint_move_break(cb_chart_chain(&self->chart), held.plane,
                                                 self->chart.held.station, held.station));
}

void cb_road_remove_break(CbRoadSession *self)
{
    cb_road_cancel_gesture(self);
    CbBreak held = self->chart.held;
    constrain(self,
              cb_constraint_remove_break(cb_chart_chain(&self->chart), held.plane, held.station));
}

void cb_road_add_break(CbRoadSession *self, CbPlane plane, double station)
{
    constrain(self, cb_constraint_add_break(cb_chart_chain(&self->chart), plane, station));
}

static double middle_of_element(const CbChart *chart)
{
    const CbChain *chain = cb_chart_chain(chart);
    return chain->stations[chart->element] + chain->elements[chart->element].h / 2;
}

const CbConstraint *cb_road_lock(CbRoadSession *self)
{
    if (!cb_road_can_correct(self) || self->chart.element < 0)
        return NULL;
    return cb_dossier_find_lock(self->corridor->dossier, cb_chart_chain(&self->chart),
                                middle_of_element(&self->chart));
}

void cb_road_set_lock(CbRoadSession *self, double radius)
{
    const CbConstraint *lock = cb_road_lock(self);
    if (radius > 0)
        constrain(self, cb_constraint_lock_radius(cb_chart_chain(&self->chart),
                                                  middle_of_element(&self->chart), radius));
    else if (lock)
        cb_road_amend(self, &(CbAmendment){CB_AMEND_UNLOCK, .constraint = *lock});
}

gboolean cb_road_cancel_gesture(CbRoadSession *self)
{
    CbBreak *held = &self->chart.held;
    if (!self->loop && !self->dragging)
        return FALSE;
    if (self->dragging)
        *held = break_at(cb_chart_chain(&self->chart), held->plane, held->element);
    self->dragging = FALSE;
    g_clear_pointer(&self->loop, g_array_unref);
    cb_road_changed(self, CB_ROAD_CURSOR);
    return TRUE;
}
