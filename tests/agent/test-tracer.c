#include "tracing.h"

static CbOutcome go(CbTracer *tracer, double row, double col)
{
    CbDecision decision = {{row, col}};
    return cb_tracer_move(tracer, decision, decision)->outcome;
}

static void stop(CbTracer *tracer)
{
    CbDecision decision = {.stop = 0.51};
    cb_tracer_move(tracer, decision, decision);
}

static CbTracer *tracer_at(CbStart start)
{
    CbTracer *tracer = cb_tracer_new(FRAME, NULL);
    g_assert_true(cb_tracer_begin(tracer, start));
    return tracer;
}

static void test_border(void)
{
    g_autoptr(CbTracer) tracer = tracer_at((CbStart){{0, 20}});
    g_assert_cmpint(go(tracer, -1, 30), ==, CB_STEP_MOVED);
    go(tracer, 5, 40);
    g_assert_cmpint(go(tracer, -5, 60), ==, CB_STEP_AT_BORDER);
    g_assert_null(cb_tracer_stance(tracer));
    assert_traced(tracer, "0,20 0,30 5,40 0,50");
}

static void test_ring(void)
{
    g_autoptr(CbTracer) tracer = tracer_at((CbStart){{20, 30}, {0, 1}, TRUE});
    go(tracer, 20, 40);
    go(tracer, 40, 40);
    go(tracer, 40, 20);
    go(tracer, 22, 20);
    g_assert_cmpint(go(tracer, 22, 36), ==, CB_STEP_CLOSED_RING);
    g_assert_null(cb_tracer_stance(tracer));
    assert_traced(tracer, "20,30 20,40 40,40 40,20 22,20 20,30");
}

static void test_hairpin_is_no_ring(void)
{
    g_autoptr(CbTracer) tracer = tracer_at((CbStart){{20, 30}});
    go(tracer, 20, 60);
    go(tracer, 25, 62);
    go(tracer, 25, 40);
    g_assert_cmpint(go(tracer, 25, 20), ==, CB_STEP_MOVED);
}

static void test_two_way(void)
{
    g_autoptr(CbTracer) tracer = tracer_at((CbStart){{20, 50}, {0, 1}, TRUE});
    go(tracer, 20, 65);
    stop(tracer);
    assert_point(cb_tracer_stance(tracer)->heading, 0, -1);
    g_assert_cmpint(go(tracer, 20, 48), ==, CB_STEP_MOVED);
    go(tracer, 21, 35);
    stop(tracer);
    assert_traced(tracer, "21,35 20,48 20,50 20,65");
}

static void test_meeting_and_stalling(void)
{
    g_autoptr(CbTracer) tracer = cb_tracer_new(FRAME, NULL);
    g_autoptr(CbLines) known = test_lines("50,50 50,100");
    cb_tracer_add_known(tracer, known);
    cb_tracer_begin(tracer, (CbStart){{50, 30}});
    go(tracer, 51, 44);
    g_assert_cmpint(go(tracer, 51, 60), ==, CB_STEP_MET_TRAIL);
    cb_tracer_begin(tracer, (CbStart){{40, 70}});
    g_assert_cmpint(go(tracer, 60, 70), ==, CB_STEP_MOVED);
    g_assert_cmpint(go(tracer, 45, 71), ==, CB_STEP_STUCK);
    const double nowhere[] = {90.2, NAN, INFINITY, 1e308};
    for (guint i = 0; i < G_N_ELEMENTS(nowhere); i++) {
        cb_tracer_begin(tracer, (CbStart){{90, 90}});
        g_assert_cmpint(go(tracer, 90, nowhere[i]), ==, CB_STEP_STUCK);
    }
    assert_traced(tracer, "50,30 51,44 50,50; 40,70 60,70");
}

static void test_predicted_starts_are_dropped(void)
{
    g_autoptr(CbTracer) tracer = tracer_at((CbStart){{20, 20}, .predicted = TRUE});
    go(tracer, 20, 45);
    stop(tracer);
    assert_traced(tracer, "");
    g_assert_true(cb_tracer_begin(tracer, (CbStart){{21, 20}, .predicted = TRUE}));
    go(tracer, 21, 55);
    stop(tracer);
    g_assert_false(cb_tracer_begin(tracer, (CbStart){{30, 40}, .predicted = TRUE}));
    g_assert_true(cb_tracer_begin(tracer, (CbStart){{32, 40}, .predicted = TRUE}));
    assert_traced(tracer, "21,20 21,55");
}

static void test_trail_window(void)
{
    g_autoptr(CbTracer) tracer = tracer_at((CbStart){{0, 0}});
    go(tracer, 200, 200);
    float values[3 * 4];
    cb_trail_fill(cb_tracer_trail(tracer), (CbRect){{99, 98}, {3, 4}}, values);
    const float expected[] = {0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    g_assert_cmpmem(values, sizeof values, expected, sizeof expected);
}

static void wander(CbTracer *tracer, GRand *random, guint count)
{
    for (guint i = 0; i < count; i++) {
        while (!cb_tracer_stance(tracer))
            cb_tracer_begin(tracer, (CbStart){{g_rand_double(random) * FRAME.rows,
                                               g_rand_double(random) * FRAME.cols},
                                              .two_way = g_rand_boolean(random),
                                              .predicted = g_rand_boolean(random)});
        const CbStance *stance = cb_tracer_stance(tracer);
        CbPoint next = cb_point_add(stance->at, cb_point_scale(stance->heading, 6));
        go(tracer, next.row + g_rand_double_range(random, -9, 9),
           next.col + g_rand_double_range(random, -9, 9));
    }
}

/* After going back, the same moves give the same trace, and the trail holds nothing more. */
static void test_rewind(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(CbTracer) tracer = cb_tracer_new(FRAME, NULL);
    for (int round = 0; round < 60; round++) {
        wander(tracer, random, 40);
        guint count;
        const CbStep *steps = cb_tracer_steps(tracer, &count);
        guint back = count - g_rand_int_range(random, 1, 30);
        g_autoptr(CbLines) before = cb_steps_lines(steps, back);
        CbStep forgotten = steps[back];
        cb_tracer_rewind(tracer, back);
        g_autoptr(CbLines) after = cb_tracer_lines(tracer);
        g_assert_true(cb_lines_equal(before, after));
        guint segments = 0;
        for (guint i = 0; i < after->count; i++)
            segments += after->items[i]->count - 1;
        g_assert_cmpuint(cb_trail_near(cb_tracer_trail(tracer), (CbPoint){0}, 500)->len, ==,
                         segments);
        const CbStep *again = cb_tracer_move(tracer, forgotten.prediction, forgotten.move);
        g_assert_true(again->outcome == forgotten.outcome &&
                      cb_point_equal(again->to, forgotten.to));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/tracer/border", test_border);
    g_test_add_func("/tracer/ring", test_ring);
    g_test_add_func("/tracer/hairpin-is-no-ring", test_hairpin_is_no_ring);
    g_test_add_func("/tracer/two-way", test_two_way);
    g_test_add_func("/tracer/meeting-and-stalling", test_meeting_and_stalling);
    g_test_add_func("/tracer/predicted-starts-are-dropped", test_predicted_starts_are_dropped);
    g_test_add_func("/tracer/trail-window", test_trail_window);
    g_test_add_func("/tracer/rewind", test_rewind);
    return g_test_run();
}
