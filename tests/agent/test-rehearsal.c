#include "agent/child.h"
#include "agent/replay.h"
#include "trace/rehearsal.h"
#include "tracing.h"

#define TRUTH "10,10 10,70; 100,10 100,40"
#define UNSTEERED "10,10 10,25 10,40 10,55 10,70; 100,10 100,25 100,40"

static CbRehearsal *rehearse(void)
{
    g_free(test_write("set/labels/annotation_seq/a.json", "[]"));
    g_autofree char *root = test_path("set");
    g_auto(CbGround) ground = {cb_dataset_open(root, NULL), 0, FRAME, expert_of(TRUTH)};
    g_autoptr(CbAgents) agents = cb_agents_new(&(CbRecipe){CB_POLICY_EXPERT});
    return cb_rehearsal_new(agents, &ground, CB_STARTS_TRUTH, NULL, NULL, NULL);
}

static void assert_ends_as(CbRehearsal *rehearsal, const char *expected)
{
    while (!cb_rehearsal_is_over(rehearsal))
        g_assert_true(cb_rehearsal_advance(rehearsal, NULL, NULL));
    guint count;
    const CbStep *steps = cb_rehearsal_steps(rehearsal, &count);
    g_autoptr(CbLines) lines = cb_steps_lines(steps, count);
    assert_lines(lines, expected);
}

static void test_steering(void)
{
    static const struct {
        CbSteer steer;
        guint focus;
        const char *lines;
    } cases[] = {
        {{CB_STEER_DISPLACE, 2, {{22, 38}}},
         2,
         "10,10 10,25 22,38 10,53 10,68 10,70; 100,10 100,25 100,40"},
        {{CB_STEER_DISPLACE, 2, {{50, 38}}}, 2, "10,10 10,25 50,38; 100,10 100,25 100,40"},
        {{CB_STEER_DISPLACE, 5, {{95, 20}}},
         5,
         "10,10 10,25 10,40 10,55 10,70; 95,20 100,35 100,40"},
        {{CB_STEER_MOVE, 1, {{12, 50}, .hand = CB_HAND_PREDICTION}},
         1,
         "10,10 10,25 12,50 10,65 10,70; 100,10 100,25 100,40"},
        {{CB_STEER_MOVE, 1, {.stop = 1, .hand = CB_HAND_AGENT}},
         2,
         "10,10 10,25; 100,10 100,25 100,40"},
        {{CB_STEER_PLACE, 2, {{100, 30}}},
         5,
         "10,10 10,25 10,40 10,55 10,70; 100,40 100,30 100,15 100,10"},
        {{CB_STEER_MOVE, 99, {{0, 0}}}, 8, UNSTEERED},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CbRehearsal) rehearsal = rehearse();
        assert_ends_as(rehearsal, UNSTEERED);
        CbSteered steered = cb_rehearsal_steer(rehearsal, cases[i].steer);
        g_assert_cmpuint(steered.focus, ==, cases[i].focus);
        assert_ends_as(rehearsal, cases[i].lines);
        if (steered.kept < 5) {
            cb_rehearsal_steer(rehearsal, (CbSteer){CB_STEER_RESUME, steered.kept});
            assert_ends_as(rehearsal, UNSTEERED);
        }
    }
}

static void test_appraisal(void)
{
    static const struct {
        CbDecision move;
        float error;
        gboolean mistake;
        const char *words;
    } cases[] = {
        {{{13, 54}}, 3, FALSE, "lands 3.0"},
        {{{18, 54}}, 8, TRUE, "lands 8.0"},
        {{{60, 40}}, CB_ATTENTION_REACH, TRUE, "no true curb in sight"},
        {{.stop = 0.9}, 0, TRUE, "probability 0.90, though 30"},
    };
    g_autoptr(CbExpert) expert = expert_of(TRUTH);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CbTracer) tracer = cb_tracer_new(FRAME, expert);
        cb_tracer_begin(tracer, (CbStart){{10, 40}, {0, 1}});
        const CbStep *step = cb_tracer_move(tracer, cases[i].move, cases[i].move);
        CbAppraisal appraisal = cb_step_appraise(step, expert);
        g_assert_cmpfloat_with_epsilon(appraisal.error, cases[i].error, 1e-6);
        g_assert_cmpint(appraisal.mistake, ==, cases[i].mistake);
        g_autofree char *sentence = cb_step_explain(step, expert, CB_VOICE_MODEL);
        g_assert_nonnull(strstr(sentence, cases[i].words));
    }
}

/* However a record crosses, doubles back or touches itself, the loop leaves it as it is. */
static void test_replay_is_exact(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 100; round++) {
        GPtrArray *array = cb_line_array_new();
        for (int i = 0; i < 4; i++)
            g_ptr_array_add(array, test_random_line(random, (CbSize){12, 12}, 20));
        g_autoptr(CbLines) record = cb_lines_new_take(array);
        g_autoptr(CbPolicy) policy = cb_replay_policy_new(record);
        g_autoptr(CbTracer) tracer = cb_tracer_new(FRAME, NULL);
        g_assert_true(cb_tracer_run(tracer, policy, NULL, NULL, NULL));
        g_autoptr(CbLines) lines = cb_tracer_lines(tracer);
        g_assert_true(cb_lines_equal(lines, record));
    }
}

static void test_replay_from_a_click(void)
{
    g_autoptr(CbLines) record = test_lines(UNSTEERED);
    g_autoptr(CbPolicy) policy = cb_replay_policy_new(record);
    g_autoptr(CbTracer) tracer = cb_tracer_new(FRAME, NULL);
    cb_tracer_begin(tracer, cb_start_placed((CbPoint){12, 41}));
    g_assert_true(cb_tracer_finish_line(tracer, policy, NULL, NULL));
    assert_traced(tracer, "10,10 10,25 12,41 10,55 10,70");
}

/* cat answers each question with itself. */
static void test_late_answer_is_skipped(void)
{
    g_autoptr(CbChild) child = cb_child_new("cat", NULL);
    g_autoptr(GCancellable) cancelled = g_cancellable_new();
    g_cancellable_cancel(cancelled);
    g_autoptr(json_object) first = json_tokener_parse("{\"type\": \"first\"}");
    g_autoptr(json_object) second = json_tokener_parse("{\"type\": \"second\"}");
    g_assert_null(cb_child_ask(child, first, 600, cancelled, NULL));
    g_autoptr(json_object) answer = cb_child_ask(child, second, 600, NULL, NULL);
    g_assert_cmpstr(cb_json_string_at(answer, "type"), ==, "second");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/rehearsal/steering", test_steering);
    g_test_add_func("/rehearsal/appraisal", test_appraisal);
    g_test_add_func("/replay/is-exact", test_replay_is_exact);
    g_test_add_func("/replay/from-a-click", test_replay_from_a_click);
    g_test_add_func("/child/late-answer-is-skipped", test_late_answer_is_skipped);
    return g_test_run();
}
