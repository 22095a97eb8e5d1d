#include "app/agent/commands.h"

#include "app/agent/exports.h"
#include "app/agent/player.h"

#define TEST(name) static gboolean name(CbWindow *window, G_GNUC_UNUSED const CbAction *action)

/* NULL unless the Agent view is the dataset's view. */
static CbPlayer *player_of(CbWindow *window)
{
    CbSession *session = cb_window_session(window);
    return session && session->watching ? session->player : NULL;
}

static CB_HANDLER(show_view)
{
    if (cb_window_guard_sketch(window))
        return;
    cb_session_watch_agent(cb_window_session(window));
    gtk_widget_grab_focus(GTK_WIDGET(cb_window_canvas(window)));
}

static CB_HANDLER(play)
{
    cb_player_set_playing(player_of(window), !player_of(window)->playing);
}

static CB_HANDLER(step)
{
    CbPlayer *player = player_of(window);
    cb_player_go_to(player, (guint)MAX(player->position + action->amount.row, 0));
}

static CB_HANDLER(rewind_trace)
{
    cb_player_go_to(player_of(window), 0);
}

static CB_HANDLER(seek)
{
    cb_player_seek(player_of(window), (CbGoal)action->amount.row);
}

static CB_HANDLER(restart)
{
    cb_player_restart(player_of(window), FALSE);
}

static CB_HANDLER(drive)
{
    cb_player_set_driving(player_of(window), !player_of(window)->driving);
}

static CB_HANDLER(end_line)
{
    cb_player_end_line(player_of(window));
}

static CB_HANDLER(undo)
{
    cb_player_undo(player_of(window));
}

static CB_HANDLER(escape)
{
    player_of(window)->driving = FALSE;
    cb_player_set_playing(player_of(window), FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(cb_window_canvas(window)));
}

static CB_HANDLER(cancel_errand)
{
    cb_errand_cancel(player_of(window)->errand);
}

/* The action's amount is the offset of a gboolean in CbPlayer. */
static gboolean *flag_of(CbPlayer *player, const CbAction *action)
{
    return G_STRUCT_MEMBER_P(player, (glong)action->amount.row);
}

static CB_HANDLER(flip)
{
    *flag_of(player_of(window), action) ^= TRUE;
    cb_session_changed(cb_window_session(window), CB_CHANGED_AGENT | CB_CHANGED_LOOK);
}

static CB_HANDLER(flip_truth)
{
    CbSession *session = cb_window_session(window);
    g_array_index(session->layers, CbLayer, 0).visible ^= TRUE;
    cb_session_changed(session, CB_CHANGED_LOOK);
}

TEST(is_set)
{
    return player_of(window) && *flag_of(player_of(window), action);
}

TEST(shows_truth)
{
    return player_of(window) &&
           g_array_index(cb_window_session(window)->layers, CbLayer, 0).visible;
}

static gboolean is_watching(CbSession *session)
{
    return session->watching;
}

TEST(has_past)
{
    return player_of(window) && player_of(window)->position > 0;
}

TEST(has_future)
{
    const CbPlayer *player = player_of(window);
    return player && (player->position < player->steps->len || !player->over);
}

TEST(can_play)
{
    return has_past(window, action) || has_future(window, action);
}

TEST(can_judge)
{
    return has_future(window, action) && player_of(window)->truth;
}

TEST(is_driving)
{
    return has_future(window, action) && player_of(window)->driving;
}

TEST(is_steered)
{
    return player_of(window) && !player_of(window)->error &&
           cb_player_last_steered(player_of(window)) >= 0;
}

TEST(can_run_errand)
{
    const CbPlayer *player = player_of(window);
    return player && player->agents && !cb_errand_title(player->errand);
}

TEST(can_export)
{
    return can_run_errand(window, action) && player_of(window)->steps->len &&
           player_of(window)->over;
}

TEST(can_keep)
{
    return can_export(window, action) && !player_of(window)->error;
}

TEST(has_errand)
{
    return player_of(window) && cb_errand_title(player_of(window)->errand);
}

#define WHEN(test, handler) CB_NEEDS_AGENT, handler, .is_possible = (test)
#define FLAG(handler, field)                                                                       \
    CB_NEEDS_AGENT, handler, .amount = {offsetof(CbPlayer, field)}, .is_chosen = is_set

const CbAction cb_agent_actions[] = {
    {"agent", N_("Agent View"), "<Alt>3", CB_NEEDS_DATASET_VIEW, show_view, .is_on = is_watching},
    {"agent-play", N_("Play or Pause"), "space", WHEN(can_play, play)},
    {"agent-step", N_("Step"), "period", WHEN(has_future, step), .amount = {1}},
    {"agent-back", N_("Step Back"), "comma", WHEN(has_past, step), .amount = {-1}},
    {"agent-corner", N_("Run to the Next Corner"), "c", WHEN(has_future, seek),
     .amount = {CB_GOAL_CORNER}},
    {"agent-mistake", N_("Run to the Next Mistake"), "m", WHEN(can_judge, seek),
     .amount = {CB_GOAL_MISTAKE}},
    {"agent-first", N_("Go to the First Step"), "Home", WHEN(has_past, rewind_trace)},
    {"agent-last", N_("Run to the End"), "End", WHEN(has_future, seek), .amount = {CB_GOAL_END}},
    {"agent-restart", N_("Trace Afresh"), "r", CB_NEEDS_AGENT, restart},
    {"agent-drive", N_("Take Over or Hand Back"), "t", FLAG(drive, driving)},
    {"agent-end-line", N_("End the Line Here"), NULL, WHEN(is_driving, end_line)},
    {"agent-follow", N_("Follow the Agent"), "l", FLAG(flip, following)},
    {"agent-truth", N_("Show Ground Truth"), "g", CB_NEEDS_AGENT, flip_truth,
     .is_chosen = shows_truth},
    {"agent-enhanced", N_("Show Enhanced-iCurb’s Label"), "e", FLAG(flip, enhanced_shown)},
    {"agent-icurb", N_("Show iCurb’s Label"), "i", FLAG(flip, icurb_shown)},
    {"agent-legend", N_("Show the Legend"), NULL, FLAG(flip, legend_shown)},
    {"agent-keep", N_("Keep the Trace as a Run"), "<Ctrl>k", WHEN(can_keep, cb_do_keep_trace)},
    {"agent-trace-listed", N_("Trace the Listed Patches…"), NULL,
     WHEN(can_run_errand, cb_do_trace_listed)},
    {"agent-frames", N_("Export Frames…"), "<Ctrl><Shift>f", WHEN(can_export, cb_do_export_frames)},
    {"agent-cancel", N_("Cancel Tracing or Exporting"), NULL, WHEN(has_errand, cancel_errand)},
    {0},
};

const CbAction cb_agent_meanings[] = {
    {"nudge-left", .need = CB_NEEDS_AGENT, step, .amount = {-1}},
    {"nudge-right", .need = CB_NEEDS_AGENT, step, .amount = {1}},
    {"finish", .need = WHEN(is_driving, end_line)},
    {"cancel", .need = CB_NEEDS_AGENT, escape},
    {"undo", .need = WHEN(is_steered, undo)},
    {0},
};
