#include "app/agent/player.h"

#define FRAME_MS 16

void cb_player_halt(CbPlayer *player)
{
    g_clear_handle_id(&player->timer, g_source_remove);
    player->playing = FALSE;
    player->goal = CB_GOAL_NONE;
    player->notice = NULL;
}

static gboolean is_sought(const CbPlayer *player, guint step)
{
    CbAppraisal appraisal = g_array_index(player->appraisals, CbAppraisal, step);
    return player->goal == CB_GOAL_CORNER ? appraisal.corner : appraisal.mistake;
}

/* Of several such steps in a row, only the first counts. */
static void search(CbPlayer *player)
{
    const CbStep *steps = cb_player_steps(player);
    for (guint *step = &player->goal_step; *step < player->steps->len; ++*step) {
        if (is_sought(player, *step) &&
            (!is_sought(player, *step - 1) || steps[*step].line != steps[*step - 1].line)) {
            player->position = *step;
            player->goal = CB_GOAL_NONE;
            return;
        }
    }
    if (!player->over)
        return;
    player->notice = player->goal == CB_GOAL_CORNER ? _("There is no corner ahead")
                                                    : _("There is no mistake ahead");
    player->goal = CB_GOAL_NONE;
}

void cb_player_pursue(CbPlayer *player)
{
    if (player->goal == CB_GOAL_CORNER || player->goal == CB_GOAL_MISTAKE) {
        search(player);
    } else if (player->goal != CB_GOAL_NONE) {
        guint target = player->goal == CB_GOAL_END ? G_MAXUINT : player->goal_step;
        player->position = MIN(target, player->steps->len);
        if (player->over || player->position == target)
            player->goal = CB_GOAL_NONE;
    }
}

static void set_goal(CbPlayer *player, CbGoal goal, guint step)
{
    if (player->grip != CB_GRIP_NONE)
        return;
    cb_player_halt(player);
    player->goal = goal;
    player->goal_step = step;
    cb_player_pursue(player);
    cb_player_changed(player);
}

void cb_player_go_to(CbPlayer *player, guint position)
{
    set_goal(player, CB_GOAL_STEP, position);
}

void cb_player_seek(CbPlayer *player, CbGoal goal)
{
    set_goal(player, goal, player->position + 1);
}

/* It goes by the clock, so slow drawing drops frames and not speed. */
static gboolean tick(gpointer data)
{
    CbPlayer *player = data;
    gint64 now = g_get_monotonic_time();
    double seconds = fmin((double)(now - player->last_tick) / G_TIME_SPAN_SECOND, 1);
    player->last_tick = now;
    player->owed_steps += seconds * player->speed;
    guint steps = (guint)player->owed_steps;
    if (!steps)
        return G_SOURCE_CONTINUE;
    player->owed_steps -= steps;
    player->position = MIN(player->position + steps, player->steps->len);
    if (player->over && player->position == player->steps->len)
        cb_player_halt(player);
    cb_player_changed(player);
    return G_SOURCE_CONTINUE;
}

void cb_player_set_playing(CbPlayer *player, gboolean playing)
{
    cb_player_halt(player);
    if (playing && player->grip == CB_GRIP_NONE) {
        if (player->over && player->position == player->steps->len)
            player->position = 0;
        player->playing = TRUE;
        player->driving = FALSE;
        player->last_tick = g_get_monotonic_time();
        player->owed_steps = 1;
        /* Below the priority of drawing, which a fast speed would otherwise starve. */
        player->timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MS, tick, player, NULL);
    }
    cb_player_changed(player);
}
