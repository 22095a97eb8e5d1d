#include "app/agent/player.h"

#include "agent/external.h"
#include "learn/corrections.h"
#include "render/agent-film.h"

/* All of a usual patch, and no more of a huge one than can soon be watched. */
#define STEPS_AHEAD 4000

static gpointer score_trail(const CbSubject *subject, GCancellable *cancellable)
{
    return cb_score_trail(subject->lines, subject->original, subject->content->frame,
                          &subject->options, cancellable);
}

static void on_scored(G_GNUC_UNUSED const CbSubject *subject, gpointer score, gpointer owner)
{
    CbPlayer *player = owner;
    g_clear_pointer(&player->score, cb_patch_score_unref);
    player->score = cb_patch_score_ref(score);
    cb_session_changed(player->session, CB_CHANGED_AGENT);
}

/* Lines that are as they were stay the same objects, so the canvas does not draw them again. */
static void draw_trail(CbPlayer *player)
{
    g_autoptr(CbLines) drawn = cb_steps_lines(cb_player_steps(player), player->position);
    if (cb_lines_equal(drawn, player->trail))
        return;
    GPtrArray *lines = cb_line_array_new();
    for (guint i = 0; i < drawn->count; i++) {
        const CbLine *line = drawn->items[i];
        const CbLine *old = i < player->trail->count ? player->trail->items[i] : NULL;
        gboolean same = old && old->count == line->count &&
                        memcmp(old->points, line->points, line->count * sizeof(CbPoint)) == 0;
        g_ptr_array_add(lines, cb_line_ref(same ? old : line));
    }
    cb_lines_unref(player->trail);
    player->trail = cb_lines_new_take(lines);
}

static guint steps_wanted(const CbPlayer *player)
{
    if (player->goal != CB_GOAL_NONE)
        return player->steps->len + STEPS_AHEAD;
    return player->position + (player->grip == CB_GRIP_AGENT ? 1 : STEPS_AHEAD);
}

static void catch_up(CbPlayer *player)
{
    CbSession *session = player->session;
    draw_trail(player);
    if (player->truth)
        cb_analyst_request(player->scorer,
                           (CbSubject){session->content, player->trail, .original = player->truth,
                                       .options = session->options});
    cb_runner_want(player->runner, steps_wanted(player), player->position);
}

void cb_player_changed(CbPlayer *player)
{
    catch_up(player);
    cb_session_changed(player->session, CB_CHANGED_AGENT);
}

static void fail(CbPlayer *player, const GError *error)
{
    player->error = g_error_copy(error);
    player->over = TRUE;
    /* A program that has failed starts again only when the user asks. */
    player->external_on = FALSE;
    if (player->recipe.policy == CB_POLICY_EXTERNAL)
        g_clear_pointer(&player->agents, cb_agents_unref);
}

static void on_news(const CbNews *news, gpointer owner)
{
    CbPlayer *player = owner;
    g_array_append_vals(g_array_set_size(player->steps, news->kept), news->steps->data,
                        news->steps->len);
    g_array_append_vals(g_array_set_size(player->appraisals, news->kept), news->appraisals->data,
                        news->appraisals->len);
    player->over = news->over;
    if (news->focus >= 0) {
        player->position = news->focus;
        player->prediction_moved &= player->grip == CB_GRIP_PREDICTION;
    }
    player->position = MIN(player->position, player->steps->len);
    if (news->channels) {
        g_clear_pointer(&player->channels, cb_channels_unref);
        player->channels = cb_channels_ref(news->channels);
    }
    if (news->error)
        fail(player, news->error);
    cb_player_pursue(player);
    cb_player_changed(player);
}

CbPlayer *cb_player_new(CbSession *session)
{
    static const CbAnalysis scoring = {score_trail, (GDestroyNotify)cb_patch_score_unref,
                                       on_scored};
    const CbContent *content = session->content;
    CbPolicyKind policy = content->pyramid ? CB_POLICY_LEARNED : CB_POLICY_EXPERT;
    CbPlayer *player = g_new0(CbPlayer, 1);
    player->session = session;
    player->recipe =
        (CbRecipe){policy, cb_policy_usual_starts(policy), .step_seconds = CB_DEFAULT_STEP_SECONDS};
    /* Predicting starts means encoding all of an image. */
    if (content->pyramid && !cb_frame_is_small(content->frame))
        player->recipe.starts = CB_STARTS_PLACED;
    player->steps = g_array_new(FALSE, FALSE, sizeof(CbStep));
    player->appraisals = g_array_new(FALSE, FALSE, sizeof(CbAppraisal));
    player->trail = cb_lines_new_empty();
    player->enhanced_shown = player->icurb_shown = player->legend_shown = TRUE;
    player->errand = cb_errand_new(session);
    player->runner = cb_runner_new(on_news, player);
    player->scorer = cb_analyst_new(&scoring, player);
    return player;
}

static void forget_trace(CbPlayer *player)
{
    cb_player_halt(player);
    cb_analyst_cancel(player->scorer);
    g_array_set_size(player->steps, 0);
    g_array_set_size(player->appraisals, 0);
    g_clear_pointer(&player->score, cb_patch_score_unref);
    g_clear_pointer(&player->channels, cb_channels_unref);
    g_clear_error(&player->error);
    player->position = 0;
    player->grip = CB_GRIP_NONE;
    player->prediction_moved = player->driving = FALSE;
}

void cb_player_free(CbPlayer *player)
{
    forget_trace(player);
    /* The runner's reference is then the last, and is dropped in a worker. */
    g_clear_pointer(&player->agents, cb_agents_unref);
    cb_runner_close(player->runner);
    cb_errand_free(player->errand);
    cb_analyst_free(player->scorer);
    g_array_unref(player->steps);
    g_array_unref(player->appraisals);
    cb_lines_unref(player->trail);
    cb_lines_set(&player->truth, NULL);
    cb_ground_clear(&player->ground);
    cb_recipe_clear(&player->recipe);
    g_free(player);
}

static gboolean can_trace(const CbPlayer *player)
{
    const CbRecipe *recipe = &player->recipe;
    return player->ground.frame.rows && (player->truth || !cb_recipe_needs_truth(recipe)) &&
           (recipe->policy != CB_POLICY_EXTERNAL || player->external_on) &&
           (recipe->policy != CB_POLICY_REPLAY || recipe->run);
}

/* A running program is kept. A model is read again, since training may have replaced it. */
static void choose_agents(CbPlayer *player)
{
    const CbRecipe *old = player->agents ? cb_agents_recipe(player->agents) : NULL;
    player->external_on &= player->recipe.policy == CB_POLICY_EXTERNAL;
    if (old && old->policy == CB_POLICY_EXTERNAL && player->external_on)
        return;
    g_clear_pointer(&player->agents, cb_agents_unref);
    if (!can_trace(player))
        return;
    CbRecipe recipe = player->recipe;
    g_autofree char *taught = cb_corrections_model_path(player->session->dataset);
    if (!recipe.model && g_file_test(taught, G_FILE_TEST_EXISTS))
        recipe.model = taught;
    player->agents = cb_agents_new(&recipe);
}

static GArray *placed_starts(const CbPlayer *player)
{
    GArray *starts = cb_start_array_new();
    const CbStep *steps = cb_player_steps(player);
    for (guint i = 0; i < player->steps->len; i++)
        if ((!i || steps[i].line != steps[i - 1].line) && cb_start_is_placed(steps[i].stance.start))
            g_array_append_val(starts, steps[i].stance.start);
    return starts;
}

static void begin(CbPlayer *player, gboolean keep_placed)
{
    g_autoptr(GArray) placed = keep_placed ? placed_starts(player) : NULL;
    forget_trace(player);
    choose_agents(player);
    player->over = !can_trace(player);
    cb_runner_start(player->runner, player->over ? NULL : player->agents, &player->ground,
                    player->recipe.starts, placed);
}

void cb_player_restart(CbPlayer *player, gboolean keep_placed)
{
    begin(player, keep_placed);
    cb_player_changed(player);
}

gboolean cb_player_follow(CbPlayer *player)
{
    const CbSession *session = player->session;
    const CbContent *content = session->content;
    const CbLines *truth = session->editor->document ? cb_editor_lines(session->editor) : NULL;
    truth = truth && truth->count ? truth : NULL;
    gboolean same_patch = player->ground.dataset && player->ground.patch == content->patch &&
                          cb_size_equal(player->ground.frame, content->frame);
    if (same_patch && truth == player->truth)
        return FALSE;
    cb_lines_set(&player->truth, truth);
    cb_ground_clear(&player->ground);
    player->ground = (CbGround){cb_dataset_ref(session->dataset), content->patch, content->frame,
                                truth ? cb_expert_new(truth, content->frame) : NULL};
    begin(player, same_patch);
    catch_up(player);
    return TRUE;
}

gboolean cb_player_moment(const CbPlayer *player, CbMoment *moment)
{
    *moment =
        (CbMoment){.expert = player->ground.expert, player->enhanced_shown, player->icurb_shown};
    if (player->position >= player->steps->len)
        return FALSE;
    CbStep *step = &moment->step;
    *step = cb_player_steps(player)[player->position];
    if (player->prediction_moved) {
        step->move = (CbDecision){player->prediction, .hand = CB_HAND_PREDICTION};
        step->to = player->prediction;
        step->outcome = CB_STEP_MOVED;
        step->erased = FALSE;
    }
    return TRUE;
}

gboolean cb_player_agent_at(const CbPlayer *player, CbPoint *point)
{
    *point = cb_steps_agent_at(cb_player_steps(player), player->steps->len, player->position);
    return player->steps->len > 0;
}

gboolean cb_player_is_waiting(const CbPlayer *player)
{
    return !player->over &&
           (player->position >= player->steps->len || player->goal != CB_GOAL_NONE);
}
