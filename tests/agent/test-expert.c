#include "dataset/truth.h"
#include "demo/patch.h"
#include "metrics/score.h"
#include "tracing.h"

static CbExpertLabel label_at(const CbExpert *expert, CbPoint from, CbPoint v)
{
    return cb_expert_label(expert, cb_expert_follow(expert, (CbStart){from}), v);
}

static void test_steps_shorten_at_corners(void)
{
    g_autoptr(CbExpert) expert = expert_of("10,10 10,43 50,43");
    g_autoptr(CbTracer) enhanced = trace_by_rule(expert, FRAME, CB_RULE_ENHANCED, NULL);
    assert_traced(enhanced, "10,10 10,25 10,40 15,43 30,43 45,43 50,43");
    g_autoptr(CbTracer) older = trace_by_rule(expert, FRAME, CB_RULE_ICURB, NULL);
    assert_traced(older, "10,10 10,30 18,43 34,43 50,43");
}

static void test_geometry(void)
{
    g_autoptr(CbExpert) expert = expert_of("10,10 10,43 90,43");
    CbExpertLabel label = label_at(expert, (CbPoint){10, 10}, (CbPoint){4, 37.2});
    g_assert_cmpint(label.reason, ==, CB_REASON_CORNER);
    assert_point(label.projection, 10, 37);
    assert_point(label.corner, 10, 43);
    assert_point(label.next, 15, 43);
    assert_point(label.attention.min, -27, 6);
    assert_point(label.region.max, 25, 52);
    g_assert_cmpint(label.turn, ==, 16);
    g_assert_cmpint(label.available, ==, 33 + 25);

    label = label_at(expert, (CbPoint){10, 10}, (CbPoint){10, 80});
    g_assert_true(label.stop && label.reason == CB_REASON_LOST);
    label = label_at(expert, (CbPoint){10, 10}, (CbPoint){93, 44});
    g_assert_true(label.stop && label.reason == CB_REASON_FINISHED);
}

/* Straight down is class 1, and a little to the left of it class 64. */
static void test_classes_wrap(void)
{
    g_autoptr(CbExpert) expert = expert_of("10,50 18,50 118,45");
    g_assert_cmpint(label_at(expert, (CbPoint){10, 50}, (CbPoint){10, 50}).reason, ==,
                    CB_REASON_STRAIGHT);
}

static void test_label_ignores_prediction(void)
{
    g_autoptr(CbExpert) expert = expert_of("50,10 50,200");
    for (int col = 42; col <= 56; col += 7) {
        g_autoptr(CbTracer) tracer = cb_tracer_new(FRAME, expert);
        cb_tracer_begin(tracer, (CbStart){{50, 10}});
        const CbStance *stance = cb_tracer_stance(tracer);
        cb_tracer_move(tracer, (CbDecision){{70, col - 16}}, (CbDecision){{50, 25}});
        CbExpertLabel label = cb_expert_label(expert, stance->cursor, stance->at);
        assert_point(label.next, 50, 40);
        CbICurbLabel older =
            cb_expert_icurb_label(expert, stance->cursor, &label, (CbPoint){44, col});
        assert_point(older.centre, 50, col - 16);
        assert_point(older.next, 50, col);
    }
}

static void test_rings_and_two_ways(void)
{
    g_autoptr(CbExpert) expert = expert_of("20,20 20,50 50,50 50,20 20,20; 100,10 100,70");
    g_autoptr(CbTracer) beside =
        trace_by_rule(expert, FRAME, CB_RULE_ENHANCED, &(CbStart){{12, 33}, .two_way = TRUE});
    g_autoptr(CbLines) ring = cb_tracer_lines(beside);
    g_assert_true(ring->count == 1 && cb_line_is_ring(ring->items[0]));
    g_autoptr(CbTracer) middle =
        trace_by_rule(expert, FRAME, CB_RULE_ENHANCED, &(CbStart){{100, 30}, {0, -1}, TRUE});
    assert_traced(middle, "100,70 100,60 100,45 100,30 100,15 100,10");
}

static void test_follows_the_way_the_policy_sets_out(void)
{
    g_autoptr(CbExpert) expert = expert_of("50,10 50,200");
    for (int way = -1; way <= 1; way += 2) {
        g_autoptr(CbTracer) tracer = cb_tracer_new(FRAME, expert);
        cb_tracer_begin(tracer, cb_start_placed((CbPoint){55, 60}));
        CbDecision guess = {{53, 60 + 9 * way}};
        const CbStance *taken = &cb_tracer_move(tracer, guess, guess)->stance;
        assert_point(cb_expert_label(expert, taken->cursor, taken->at).next, 50, 60 + 15 * way);
        const CbStance *next = cb_tracer_stance(tracer);
        assert_point(cb_expert_label(expert, next->cursor, next->at).next, 50, 60 + 24 * way);
    }
}

/* Lines that cross, touch and double back are each followed to their end. */
static void test_any_line_ends(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 400; round++) {
        CbSize frame = {g_rand_int_range(random, 3, 200), g_rand_int_range(random, 3, 200)};
        g_autoptr(CbLines) none = cb_lines_new_empty();
        g_autoptr(CbLines) truth = cb_lines_replace(none, 0, test_random_line(random, frame, 12));
        g_autoptr(CbExpert) expert = cb_expert_new(truth, frame);
        g_autoptr(CbTracer) tracer = trace_by_rule(expert, frame, round % 2, NULL);
        guint count;
        const CbStep *steps = cb_tracer_steps(tracer, &count);
        for (guint i = 0; i < count; i++)
            g_assert_cmpfloat(cb_expert_distance(expert, steps[i].to, 2), <, 0.75);
        g_assert_true(cb_point_equal(steps[count - 1].to, cb_line_last(truth->items[0])));
    }
}

typedef struct {
    double f1, ecm, patches;
} Total;

static void add_patch(Total *total, const CbLines *truth, CbSize frame)
{
    g_autoptr(CbExpert) expert = cb_expert_new(truth, frame);
    g_autoptr(CbTracer) tracer = trace_by_rule(expert, frame, CB_RULE_ENHANCED, NULL);
    g_autoptr(CbLines) lines = cb_tracer_lines(tracer);
    g_assert_cmpuint(lines->count, ==, truth->count);
    for (guint i = 0; i < lines->count; i++)
        g_assert_cmpint(cb_line_is_ring(lines->items[i]), ==, cb_line_is_ring(truth->items[i]));
    g_autoptr(CbPixelSet) pixels = cb_pixel_set_from_lines(lines, frame);
    g_autoptr(CbPieces) pieces = cb_pieces_new(pixels);
    g_autoptr(CbPatchScore) score = cb_score_patch(truth, frame, pieces, NULL, NULL);
    if (truth->count)
        *total = (Total){total->f1 + score->exact.f1[0], total->ecm + score->exact.ecm,
                         total->patches + 1};
}

static void assert_good(Total total)
{
    g_test_message("F1 at 2 px %.4f, ECM %.4f", total.f1 / total.patches,
                   total.ecm / total.patches);
    g_assert_cmpfloat(total.f1 / total.patches, >=, 0.98);
    g_assert_cmpfloat(total.ecm / total.patches, >=, 0.99);
}

static void test_synthetic(void)
{
    Total total = {0};
    for (guint seed = 1; seed <= 4; seed++) {
        g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(seed, seed);
        add_patch(&total, patch->lines, CB_DEMO_LAYOUT.size);
    }
    assert_good(total);
}

static void test_real(gconstpointer name)
{
    g_autofree char *path = test_shared_path(name);
    if (!path)
        return;
    g_autoptr(CbDataset) dataset = cb_dataset_open(path, NULL);
    Total total = {0};
    for (guint patch = 0; patch < cb_dataset_count(dataset); patch++) {
        g_auto(CbTruth) truth = {0};
        g_assert_true(cb_truth_read(dataset, patch, &truth, NULL));
        add_patch(&total, truth.lines, cb_dataset_frame(dataset, patch));
    }
    assert_good(total);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/expert/steps-shorten-at-corners", test_steps_shorten_at_corners);
    g_test_add_func("/expert/geometry", test_geometry);
    g_test_add_func("/expert/classes-wrap", test_classes_wrap);
    g_test_add_func("/expert/label-ignores-prediction", test_label_ignores_prediction);
    g_test_add_func("/expert/rings-and-two-ways", test_rings_and_two_ways);
    g_test_add_func("/expert/follows-the-way-the-policy-sets-out",
                    test_follows_the_way_the_policy_sets_out);
    g_test_add_func("/expert/any-line-ends", test_any_line_ends);
    g_test_add_func("/expert/synthetic", test_synthetic);
    g_test_add_data_func("/expert/topo-nyc", "data/topo-nyc", test_real);
    g_test_add_data_func("/expert/cambridge", "data/cambridge", test_real);
    return g_test_run();
}
