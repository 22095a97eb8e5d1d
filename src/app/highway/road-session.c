#include "app/highway/road-session.h"

#include "app/highway/live-search.h"
#include "app/highway/road-jobs.h"

/* A new curve this near to the old one, in metres, is the same marking. */
#define SAME_MARKING 1.0
#define SEARCH_SECONDS 60

G_DEFINE_FINAL_TYPE(CbRoadSession, cb_road_session, G_TYPE_OBJECT)

static guint changed_signal, said_signal;

void cb_road_changed(CbRoadSession *self, CbRoadChanges changes)
{
    g_signal_emit(self, changed_signal, 0, changes);
}

void cb_road_say(CbRoadSession *self, const char *text)
{
    g_signal_emit(self, said_signal, 0, text);
}

gboolean cb_road_is_modified(CbRoadSession *self)
{
    return self->revisions && cb_revisions_is_modified(self->revisions, 0);
}

static void carry_selection(CbRoadSession *self, const CbChain *old)
{
    CbChart *chart = &self->chart;
    const CbFit *fit = chart->gauging ? chart->gauging->fit : NULL;
    CbProjection seen = {.distance = INFINITY};
    int element = chart->element, nearest = CB_NO_CURVE;
    if (old && fit) {
        double middle =
            element < 0 ? old->length / 2 : old->stations[element] + old->elements[element].h / 2;
        nearest = cb_fit_nearest(fit, cb_chain_pose(old, middle).at, &seen);
    }
    gboolean kept = seen.distance < SAME_MARKING;
    chart->curve = kept ? nearest : fit ? cb_fit_longest(fit) : -1;
    chart->cursor = NAN;
    self->dragging = FALSE;
    cb_road_choose_element(self, kept && element >= 0
                                     ? (int)cb_chain_element_at(cb_chart_chain(chart), seen.station)
                                     : -1);
}

void cb_road_refresh_chart(CbRoadSession *self)
{
    CbChart *chart = &self->chart;
    const CbLiveSearch *live =
        self->search && self->search->fitter == chart->fitter ? self->search : NULL;
    const CbGauging *gauging = live             ? live->gauging
                               : self->corridor ? self->corridor->gaugings[chart->fitter]
                                                : NULL;
    if (!live && self->parting && self->parting_fitter == chart->fitter)
        gauging = self->parting;
    chart->corridor = self->corridor;
    chart->search = live ? live->snapshot : NULL;
    chart->paused = live && live->paused;
    if (gauging == self->shown)
        return;
    g_autoptr(CbChain) old = cb_chart_chain(chart) ? cb_chain_ref(cb_chart_chain(chart)) : NULL;
    g_clear_pointer(&self->shown, cb_gauging_unref);
    chart->gauging = self->shown = gauging ? cb_gauging_ref(gauging) : NULL;
    carry_selection(self, old);
    cb_road_link_stations(self);
}

void cb_road_set_corridor(CbRoadSession *self, const CbCorridor *corridor)
{
    g_autoptr(CbCorridor) before = self->corridor;
    self->corridor = cb_corridor_ref(corridor);
    /* What a search has measured would no longer match the points. */
    if (self->search && before->site != corridor->site)
        cb_live_search_keep(self);
    cb_road_refresh_chart(self);
}

static void forget(CbRoadSession *self)
{
    g_clear_pointer(&self->search, cb_live_search_free);
    g_clear_pointer(&self->corridor, cb_corridor_unref);
    g_clear_pointer(&self->shown, cb_gauging_unref);
    g_clear_pointer(&self->parting, cb_gauging_unref);
    g_clear_pointer(&self->revisions, cb_revisions_free);
    g_clear_pointer(&self->path, g_free);
    g_clear_pointer(&self->digest, g_free);
    g_clear_pointer(&self->loop, g_array_unref);
    self->chart =
        (CbChart){.look = CB_CHART_LOOK_DEFAULT, .curve = -1, .element = -1, .cursor = NAN};
    self->camera = (CbViewpoint){.scale = 1, .lift = 1};
    self->layout = CB_LAYOUT_PLAN;
    self->tool = CB_ROAD_SELECT;
    self->framed = TRUE;
    self->dragging = FALSE;
}

void cb_road_close(CbRoadSession *self)
{
    forget(self);
    cb_road_changed(self, CB_ROAD_ALL);
}

void cb_road_show_fitter(CbRoadSession *self, CbFitter fitter)
{
    self->chart.fitter = fitter;
    cb_road_refresh_chart(self);
    cb_road_changed(self, CB_ROAD_CURVES | CB_ROAD_SELECTION | CB_ROAD_SEARCH);
}

void cb_road_set_tool(CbRoadSession *self, CbRoadTool tool)
{
    cb_road_cancel_gesture(self);
    if (tool != CB_ROAD_SELECT) {
        self->chart.look.stage = CB_STAGE_HULL;
        if (self->layout == CB_LAYOUT_3D)
            cb_road_set_layout(self, CB_LAYOUT_PLAN);
    }
    self->tool = tool;
    cb_road_changed(self, CB_ROAD_LOOK);
}

void cb_road_show_stage(CbRoadSession *self, CbHullStage stage)
{
    CbChartLook *look = &self->chart.look;
    cb_road_cancel_gesture(self);
    look->stage = stage;
    if (stage != CB_STAGE_HULL) {
        look->tint = stage == CB_STAGE_CLUSTER ? CB_TINT_CLUSTER : CB_TINT_INTENSITY;
        self->tool = CB_ROAD_SELECT;
    }
    cb_road_changed(self, CB_ROAD_LOOK);
}

void cb_road_set_tint(CbRoadSession *self, CbTint tint)
{
    static const CbHullStage earliest[] = {CB_STAGE_SCANNED, CB_STAGE_CLUSTER, CB_STAGE_HULL};
    self->chart.look.tint = tint;
    self->chart.look.stage = MAX(self->chart.look.stage, earliest[tint]);
    cb_road_changed(self, CB_ROAD_LOOK);
}

static void dispose(GObject *object)
{
    CbRoadSession *self = CB_ROAD_SESSION(object);
    self->owner = NULL;
    cb_road_cancel_jobs(self);
    forget(self);
    G_OBJECT_CLASS(cb_road_session_parent_class)->dispose(object);
}

static void cb_road_session_class_init(CbRoadSessionClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    changed_signal = g_signal_new("changed", CB_TYPE_ROAD_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
    said_signal = g_signal_new("said", CB_TYPE_ROAD_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void cb_road_session_init(CbRoadSession *self)
{
    forget(self);
    self->map_size = (CbSpot){800, 400};
    self->pace = CB_PACE_STEADY;
    self->seed = CB_SEARCH_DEFAULT_SEED;
    self->search_seconds = SEARCH_SECONDS;
}

CbRoadSession *cb_road_session_new(gpointer owner)
{
    CbRoadSession *self = g_object_new(CB_TYPE_ROAD_SESSION, NULL);
    self->owner = owner;
    return self;
}
