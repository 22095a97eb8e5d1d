#include "app/agent/player.h"

/* In screen units. Where both marks coincide, the middle is the agent and the ring the prediction.
 */
#define GRIP_REACH (CB_HANDLE_RADIUS + 3)
#define AGENT_CORE 5

CbGrip cb_player_grip_at(const CbPlayer *player, CbPoint point, double scale)
{
    CbMoment moment;
    if (!cb_player_moment(player, &moment) || player->session->lines_hidden || player->error)
        return CB_GRIP_NONE;
    double agent = cb_point_distance(point, moment.step.stance.at) * scale;
    double prediction = cb_point_distance(point, cb_moment_prediction(&moment)) * scale;
    if (MIN(agent, prediction) > GRIP_REACH)
        return CB_GRIP_NONE;
    return agent < prediction || (agent == prediction && agent < AGENT_CORE) ? CB_GRIP_AGENT
                                                                             : CB_GRIP_PREDICTION;
}

void cb_player_take(CbPlayer *player, CbGrip grip)
{
    cb_player_halt(player);
    player->grip = grip;
    cb_player_changed(player);
}

static void steer(CbPlayer *player, CbSteerKind kind, guint step, CbDecision move)
{
    cb_runner_steer(player->runner, (CbSteer){kind, step, move});
}

void cb_player_drag(CbPlayer *player, CbPoint point)
{
    point = cb_point_clamp(point, player->ground.frame);
    if (player->grip == CB_GRIP_AGENT) {
        steer(player, CB_STEER_DISPLACE, player->position, (CbDecision){point});
    } else if (player->grip == CB_GRIP_PREDICTION) {
        player->prediction = point;
        player->prediction_moved = TRUE;
        cb_player_changed(player);
    }
}

void cb_player_release(CbPlayer *player)
{
    if (player->grip == CB_GRIP_PREDICTION && player->prediction_moved)
        steer(player, CB_STEER_MOVE, player->position,
              (CbDecision){player->prediction, .hand = CB_HAND_PREDICTION});
    player->grip = CB_GRIP_NONE;
    cb_player_changed(player);
}

/* Among placed starts a new one goes last. Otherwise it takes the place of those to come. */
static void place_start(CbPlayer *player, CbPoint point)
{
    gboolean among_placed = player->recipe.starts == CB_STARTS_PLACED;
    gboolean driving = player->driving;
    player->recipe.starts = CB_STARTS_PLACED;
    if (!among_placed && !player->position)
        cb_player_restart(player, FALSE);
    player->driving = driving;
    player->goal = CB_GOAL_NONE;
    player->over = FALSE;
    steer(player, CB_STEER_PLACE, among_placed ? G_MAXUINT : player->position, (CbDecision){point});
}

static gboolean takes_clicks(const CbPlayer *player)
{
    return player->agents && !player->error;
}

void cb_player_click(CbPlayer *player, CbPoint point)
{
    if (!cb_box_contains(cb_frame_box(player->ground.frame), point) || !takes_clicks(player))
        return;
    point = cb_point_clamp(point, player->ground.frame);
    player->notice = NULL;
    if (player->driving && player->position < player->steps->len)
        steer(player, CB_STEER_MOVE, player->position, (CbDecision){point, .hand = CB_HAND_AGENT});
    else
        place_start(player, point);
    cb_player_changed(player);
}

void cb_player_set_driving(CbPlayer *player, gboolean driving)
{
    cb_player_halt(player);
    player->driving = driving;
    if (!driving && player->position < player->steps->len)
        cb_player_set_playing(player, TRUE);
    else
        cb_player_changed(player);
}

void cb_player_end_line(CbPlayer *player)
{
    CbMoment moment;
    if (cb_player_moment(player, &moment))
        steer(player, CB_STEER_MOVE, player->position,
              (CbDecision){moment.step.stance.at, 1, .hand = CB_HAND_AGENT});
}

int cb_player_last_steered(const CbPlayer *player)
{
    int step = (int)player->steps->len - 1;
    while (step >= 0 && !cb_player_steps(player)[step].move.hand)
        step--;
    return step;
}

void cb_player_undo(CbPlayer *player)
{
    int step = cb_player_last_steered(player);
    if (step < 0 || player->grip != CB_GRIP_NONE)
        return;
    cb_player_halt(player);
    steer(player, CB_STEER_RESUME, step, (CbDecision){0});
}

const char *cb_player_hint(const CbPlayer *player)
{
    gboolean on_line = player->position < player->steps->len;
    if (player->notice)
        return player->notice;
    if (!takes_clicks(player))
        return "";
    if (player->grip == CB_GRIP_PREDICTION)
        return _("iCurb’s label follows the prediction; enhanced-iCurb’s stays where it is");
    if (player->grip == CB_GRIP_AGENT)
        return _("Let go, then step or play to see whether the agent recovers");
    if (player->driving && on_line)
        return _("Click where the agent goes next · Enter: end the line · T: hand back");
    return on_line ? _("Space: play · ← →: step · Drag the agent or its prediction · Click to "
                       "place a start")
                   : _("Click a curb to place a start");
}
