#include "app/highway/commands.h"

#include "app/highway/live-search.h"
#include "app/highway/road-files.h"
#include "app/highway/road-jobs.h"

#define ROAD (cb_window_road(window))
#define AMOUNT ((int)action->amount.row)
#define TEST(name) static gboolean name(CbWindow *window, G_GNUC_UNUSED const CbAction *action)

CB_HANDLER(cb_do_open_scan)
{
    cb_road_choose_and_open(window);
}

CB_HANDLER(cb_do_open_highway_sample)
{
    g_autofree char *path = cb_road_sample_path();
    cb_road_open_path(window, path);
}

static CB_HANDLER(show_view)
{
    if (!cb_window_session(window) || !cb_window_guard_sketch(window))
        cb_window_show_highway(window, TRUE);
}

TEST(is_shown)
{
    return cb_window_shows_highway(window);
}

TEST(is_open)
{
    return ROAD->corridor && !cb_road_is_opening(ROAD);
}

TEST(is_scan)
{
    return is_open(window, action) && ROAD->corridor->site->cloud;
}

TEST(has_points)
{
    return is_open(window, action) && ROAD->corridor->site->points->len;
}

TEST(has_curves)
{
    return is_open(window, action) && cb_chart_chain(&ROAD->chart) && !ROAD->chart.search;
}

static CB_HANDLER(set_layout)
{
    cb_road_set_layout(ROAD, AMOUNT);
}

TEST(is_layout)
{
    return (int)ROAD->layout == AMOUNT;
}

static CB_HANDLER(set_tool)
{
    cb_road_set_tool(ROAD, AMOUNT);
}

TEST(is_tool)
{
    return (int)ROAD->tool == AMOUNT;
}

static CB_HANDLER(next_tint)
{
    cb_road_set_tint(ROAD, (ROAD->chart.look.tint + 1) % (CB_TINT_RESIDUAL + 1));
}

static CB_HANDLER(step_stage)
{
    int stage = (int)ROAD->chart.look.stage + AMOUNT;
    cb_road_show_stage(ROAD, CLAMP(stage, 0, CB_STAGE_HULL));
}

static CB_HANDLER(toggle_look)
{
    G_STRUCT_MEMBER(gboolean, &ROAD->chart.look, AMOUNT) ^= TRUE;
    cb_road_changed(ROAD, CB_ROAD_LOOK);
}

TEST(is_in_look)
{
    return G_STRUCT_MEMBER(gboolean, &ROAD->chart.look, AMOUNT);
}

static CB_HANDLER(toggle_north)
{
    cb_road_set_north_up(ROAD, !ROAD->north_up);
}

TEST(is_north_up)
{
    return ROAD->north_up;
}

static CB_HANDLER(zoom)
{
    if (action->amount.row > 0)
        cb_road_zoom(ROAD, action->amount.row, NULL);
    else
        cb_road_frame(ROAD);
}

static CB_HANDLER(step_element)
{
    int last = (int)cb_chart_chain(&ROAD->chart)->count - 1, element = ROAD->chart.element + AMOUNT;
    cb_road_select(ROAD, ROAD->chart.curve, CLAMP(element, 0, last));
    cb_road_reveal(ROAD);
}

static CB_HANDLER(step_curve)
{
    int count = (int)ROAD->chart.gauging->fit->count;
    cb_road_select(ROAD, (ROAD->chart.curve + count + AMOUNT) % count, -1);
    cb_road_reveal(ROAD);
}

static CB_HANDLER(show_fitter)
{
    cb_road_show_fitter(ROAD, AMOUNT);
}

TEST(is_fitter)
{
    return (int)ROAD->chart.fitter == AMOUNT;
}

static CB_HANDLER(run_or_pause)
{
    if (ROAD->search && !ROAD->search->paused)
        cb_live_search_pause(ROAD);
    else
        cb_live_search_run(ROAD);
}

static CB_HANDLER(step_search)
{
    cb_live_search_step(ROAD);
}

static CB_HANDLER(keep_search)
{
    cb_live_search_keep(ROAD);
}

static CB_HANDLER(cancel_search)
{
    cb_live_search_cancel(ROAD);
}

TEST(is_searching)
{
    return ROAD->search != NULL;
}

static CB_HANDLER(amend)
{
    cb_road_amend(ROAD, &(CbAmendment){AMOUNT});
}

static CB_HANDLER(choose_companion)
{
    cb_road_choose_companion(window, AMOUNT);
}

TEST(has_exclusions)
{
    return is_open(window, action) && ROAD->corridor->dossier->lassos->len;
}

TEST(has_corrections)
{
    return is_open(window, action) && ROAD->corridor->dossier->constraints->len;
}

TEST(has_element)
{
    return is_open(window, action) && cb_road_can_correct(ROAD) && ROAD->chart.element >= 0;
}

TEST(has_break)
{
    return has_element(window, action) && ROAD->chart.held.element;
}

static CB_HANDLER(remove_break)
{
    cb_road_remove_break(ROAD);
}

/* With no pointer on the curve, the chosen element is halved. */
static CB_HANDLER(add_break)
{
    const CbChart *chart = &ROAD->chart;
    const double *ends = cb_chart_chain(chart)->stations + MAX(chart->element, 0);
    if (isnan(chart->cursor) && chart->element < 0)
        cb_window_toast(window, _("Point at a curve or choose an element first"));
    else
        cb_road_add_break(ROAD, AMOUNT,
                          isnan(chart->cursor) ? (ends[0] + ends[1]) / 2 : chart->cursor);
}

TEST(can_correct)
{
    return is_open(window, action) && cb_road_can_correct(ROAD);
}

TEST(is_locked)
{
    return cb_road_lock(ROAD) != NULL;
}

static CB_HANDLER(toggle_lock)
{
    const CbElement *element = &cb_chart_chain(&ROAD->chart)->elements[ROAD->chart.element];
    if (is_locked(window, action))
        cb_road_set_lock(ROAD, 0);
    else if (cb_element_kind(element) == CB_ELEMENT_ARC)
        cb_road_set_lock(ROAD, cb_element_radius(element));
    else
        cb_window_toast(window,
                        _("This is no arc. Type a radius on the Curves tab to make it one."));
}

static CB_HANDLER(export)
{
    static const char *const suffixes[] = {"-curves.json", "-stations.csv", ".xml", ".xodr",
                                           ".png"};
    const char *title = AMOUNT + 1 == G_N_ELEMENTS(suffixes) ? _("Export as PNG, SVG or PDF")
                                                             : _("Export the Curves");
    cb_road_choose_and_export(window, title, suffixes[AMOUNT]);
}

static CB_HANDLER(travel)
{
    if (!cb_road_cancel_gesture(ROAD))
        cb_road_travel(ROAD, AMOUNT);
}

/* A step that is still being taken can be undone already. */
TEST(can_travel)
{
    return is_open(window, action) &&
           (cb_revisions_peek(ROAD->revisions, AMOUNT) || cb_road_is_busy(ROAD));
}

static CB_HANDLER(save)
{
    (AMOUNT ? cb_road_save_work_as : cb_road_save_work)(window);
}

static void close_now(CbWindow *window)
{
    cb_road_close(ROAD);
}

static CB_HANDLER(close_work)
{
    cb_road_settle(window, close_now);
}

static CB_HANDLER(cancel_jobs)
{
    cb_road_cancel_jobs(ROAD);
}

TEST(is_busy)
{
    return cb_road_is_busy(ROAD);
}

static CB_HANDLER(escape)
{
    if (cb_road_is_opening(ROAD))
        cb_road_cancel_jobs(ROAD);
    else if (!ROAD->corridor || cb_road_cancel_gesture(ROAD))
        return;
    else if (ROAD->tool != CB_ROAD_SELECT)
        cb_road_set_tool(ROAD, CB_ROAD_SELECT);
    else
        cb_road_select(ROAD, ROAD->chart.curve, -1);
    cb_window_focus_view(window);
}

#define DO(handler, number, test)                                                                  \
    CB_NEEDS_HIGHWAY, handler, .amount = {number}, .is_possible = (test)
#define CHOICE(handler, number, test, chosen) DO(handler, number, test), .is_chosen = (chosen)
#define LOOK(field) CHOICE(toggle_look, offsetof(CbChartLook, field), is_open, is_in_look)
#define LAYOUT(layout) CHOICE(set_layout, layout, is_open, is_layout)
#define FITTER(fitter) CHOICE(show_fitter, fitter, is_open, is_fitter)
#define TOOL(tool) CHOICE(set_tool, tool, has_points, is_tool)

const CbAction cb_highway_actions[] = {
    {"highway", N_("Highway View"), "<Alt>4", CB_NEEDS_NOTHING, show_view, .is_chosen = is_shown},
    {"road-plan", N_("Plan"), "1", LAYOUT(CB_LAYOUT_PLAN)},
    {"road-3d", N_("3D"), "2", LAYOUT(CB_LAYOUT_3D)},
    {"road-compare", N_("Compare the Fitters"), "3", LAYOUT(CB_LAYOUT_COMPARE)},
    {"road-tint", N_("Next Colouring"), "c", DO(next_tint, 0, is_open)},
    {"road-earlier", N_("Earlier Stage"), "bracketleft", DO(step_stage, -1, is_scan)},
    {"road-later", N_("Later Stage"), "bracketright", DO(step_stage, 1, is_scan)},
    {"road-curves", N_("Show Curves"), "h", LOOK(curves)},
    {"road-outliers", N_("Mark Outliers"), "o", LOOK(outliers)},
    {"road-dropped", N_("Show Dropped Points"), "x", LOOK(dropped)},
    {"road-truth", N_("Show the Truth"), "t", LOOK(truth)},
    {"road-north", N_("North Up"), "n", CHOICE(toggle_north, 0, is_open, is_north_up)},
    {"road-next", N_("Next Element"), "d", DO(step_element, 1, has_curves)},
    {"road-previous", N_("Previous Element"), "a", DO(step_element, -1, has_curves)},
    {"road-next-curve", N_("Next Curve"), "<Shift>d", DO(step_curve, 1, has_curves)},
    {"road-previous-curve", N_("Previous Curve"), "<Shift>a", DO(step_curve, -1, has_curves)},
    {0},
};

const CbAction cb_fitting_actions[] = {
    {"road-direct", N_("Direct"), "4", FITTER(CB_FITTER_DIRECT)},
    {"road-ppo", N_("PPO"), "5", FITTER(CB_FITTER_PPO)},
    {"road-cuckoo", N_("Cuckoo"), "6", FITTER(CB_FITTER_CUCKOO)},
    {"road-refit", N_("Fit Again"), "r", DO(amend, CB_AMEND_REFIT, has_points)},
    {"road-run", N_("Run or Pause the Search"), "p", DO(run_or_pause, 0, has_points)},
    {"road-step", N_("Step the Search"), "period", DO(step_search, 0, has_points)},
    {"road-keep", N_("Stop the Search and Keep Its Curves"), "<Shift>p",
     DO(keep_search, 0, is_searching)},
    {"road-drop", N_("Cancel the Search"), "<Shift>Escape", DO(cancel_search, 0, is_searching)},
    {"road-stop", N_("Stop Working"), NULL, DO(cancel_jobs, 0, is_busy)},
    {"road-choose-trajectory", N_("Choose the Trajectory…"), NULL,
     DO(choose_companion, CB_AMEND_TRAJECTORY, is_scan)},
    {"road-choose-truth", N_("Choose the True Curves…"), NULL,
     DO(choose_companion, CB_AMEND_TRUTH, is_open)},
    {"road-json", N_("Export JSON…"), NULL, DO(export, 0, has_curves)},
    {"road-csv", N_("Export CSV by Station…"), NULL, DO(export, 1, has_curves)},
    {"road-landxml", N_("Export LandXML…"), NULL, DO(export, 2, has_curves)},
    {"road-opendrive", N_("Export OpenDRIVE…"), NULL, DO(export, 3, has_curves)},
    {0},
};

const CbAction cb_correcting_actions[] = {
    {"road-select", N_("Select and Move"), "s", TOOL(CB_ROAD_SELECT)},
    {"road-exclude", N_("Exclude Points by Lasso"), "l", TOOL(CB_ROAD_EXCLUDE)},
    {"road-include", N_("Include Points by Lasso"), "<Shift>l", TOOL(CB_ROAD_INCLUDE)},
    {"road-include-all", N_("Include All Points"), NULL,
     DO(amend, CB_AMEND_CLEAR_LASSOS, has_exclusions)},
    {"road-break", N_("Add a Break in Plan"), "b", DO(add_break, CB_PLAN, can_correct)},
    {"road-break-profile", N_("Add a Break in Profile"), "<Shift>b",
     DO(add_break, CB_PROFILE, can_correct)},
    {"road-unbreak", N_("Remove the Break"), "Delete BackSpace", DO(remove_break, 0, has_break)},
    {"road-lock", N_("Lock the Radius"), "k", CHOICE(toggle_lock, 0, has_element, is_locked)},
    {"road-uncorrect", N_("Drop All Corrections"), NULL,
     DO(amend, CB_AMEND_CLEAR_CONSTRAINTS, has_corrections)},
    {0},
};

const CbAction cb_highway_meanings[] = {
    {"close", N_("Close Scan"), NULL, DO(close_work, 0, is_open)},
    {"cancel", N_("Cancel or Deselect"), NULL, DO(escape, 0, NULL)},
    {"undo", N_("Undo"), NULL, DO(travel, -1, can_travel)},
    {"redo", N_("Redo"), NULL, DO(travel, 1, can_travel)},
    {"export-figure", N_("Export Figure…"), NULL, DO(export, 4, is_open)},
    {"zoom-in", N_("Zoom In"), NULL, DO(zoom, 1.5, is_open)},
    {"zoom-out", N_("Zoom Out"), NULL, DO(zoom, 1 / 1.5, is_open)},
    {"zoom-fit", N_("Fit the Road"), NULL, DO(zoom, 0, is_open)},
    {"save", N_("Save"), NULL, DO(save, FALSE, is_open)},
    {"save-all", N_("Save As…"), NULL, DO(save, TRUE, is_open)},
    {0},
};
