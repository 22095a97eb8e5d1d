#pragma once

#include "app/agent/errand.h"
#include "app/agent/runner.h"

/* The shown patch's trace as the Agent view plays it. The trace is worked out ahead, so playing and
 * scrubbing only move `position`. Widgets read the fields and change them through the functions
 * here. Changes are announced as CB_CHANGED_AGENT. */

typedef enum { CB_GRIP_NONE, CB_GRIP_AGENT, CB_GRIP_PREDICTION } CbGrip;
typedef enum { CB_GOAL_NONE, CB_GOAL_STEP, CB_GOAL_CORNER, CB_GOAL_MISTAKE, CB_GOAL_END } CbGoal;

struct CbPlayer {
    CbSession *session;
    /* Its model is the one the user chose, or NULL for the dataset's own. */
    CbRecipe recipe;
    /* The user has started the external program, and it has not failed. */
    gboolean external_on;
    CbGround ground;
    /* NULL if the patch has no lines. */
    CbLines *truth;
    /* NULL while there is nothing to trace with. */
    CbAgents *agents;

    /* CbStep and CbAppraisal, as far as they are known. */
    GArray *steps, *appraisals;
    gboolean over;
    GError *error;

    /* How many steps have been taken on screen, what they drew, and its scores, which may trail. */
    guint position;
    CbLines *trail;
    CbPatchScore *score;
    /* They may be those of an earlier position. */
    CbChannels *channels;

    gboolean playing, following, driving;
    gboolean enhanced_shown, icurb_shown, legend_shown;
    /* Steps a second. */
    double speed;
    CbGrip grip;
    CbErrand *errand;
    /* For the status bar, until the next move. May be NULL. */
    const char *notice;

    /*< private >*/
    CbRunner *runner;
    CbAnalyst *scorer;
    CbGoal goal;
    guint goal_step, timer;
    gint64 last_tick;
    double owed_steps;
    /* While the prediction is held, and until the runner has taken it. */
    gboolean prediction_moved;
    CbPoint prediction;
};

CbPlayer *cb_player_new(CbSession *session);
void cb_player_free(CbPlayer *player);

/* After any change to the session. Returns whether the player changed. */
gboolean cb_player_follow(CbPlayer *player);

/* After the caller has changed the recipe or a setting. The first begins the trace again, from the
 * same placed starts if `keep_placed`. */
void cb_player_restart(CbPlayer *player, gboolean keep_placed);
void cb_player_changed(CbPlayer *player);

static inline const CbStep *cb_player_steps(const CbPlayer *player)
{
    return (const CbStep *)player->steps->data;
}

/* The step about to be taken. Returns FALSE, and sets only the rest, if there is none. */
gboolean cb_player_moment(const CbPlayer *player, CbMoment *moment);

/* Where the agent is, or last was. Returns FALSE if it has been nowhere. */
gboolean cb_player_agent_at(const CbPlayer *player, CbPoint *point);

/* Whether the step on screen is still being worked out. */
gboolean cb_player_is_waiting(const CbPlayer *player);

/* player-motion.c. Each of the first two pauses, and waits for steps that are not yet known. */
void cb_player_go_to(CbPlayer *player, guint position);
void cb_player_seek(CbPlayer *player, CbGoal goal);
void cb_player_set_playing(CbPlayer *player, gboolean playing);

/* Stops the timer without announcing it. */
void cb_player_halt(CbPlayer *player);

/* Moves as far towards the goal as the known steps allow. */
void cb_player_pursue(CbPlayer *player);

/* player-hands.c. What is under the pointer, in a view of this scale. */
CbGrip cb_player_grip_at(const CbPlayer *player, CbPoint point, double scale);
void cb_player_take(CbPlayer *player, CbGrip grip);
void cb_player_drag(CbPlayer *player, CbPoint point);
void cb_player_release(CbPlayer *player);

/* Moves the agent there if the user has taken over, and else places a start. */
void cb_player_click(CbPlayer *player, CbPoint point);
void cb_player_set_driving(CbPlayer *player, gboolean driving);
void cb_player_end_line(CbPlayer *player);

/* The last step that a person changed, or -1. */
int cb_player_last_steered(const CbPlayer *player);
void cb_player_undo(CbPlayer *player);

const char *cb_player_hint(const CbPlayer *player);
