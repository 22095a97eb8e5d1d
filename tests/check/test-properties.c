#include "check/check.h"
#include "geometry/segment-index.h"
#include "support/support.h"

#define ROUNDS 300
#define MAX_FIXES 500

static CbPoint random_point(GRand *random, double low, double high)
{
    double row = g_rand_double_range(random, low, high);
    return (CbPoint){row, g_rand_double_range(random, low, high)};
}

static gboolean segments_cross(CbSegment s, CbSegment t)
{
    CbPoint along = cb_point_sub(s.b, s.a), other = cb_point_sub(t.b, t.a);
    CbPoint between = cb_point_sub(t.a, s.a);
    double share = cb_point_cross(between, other) / cb_point_cross(along, other);
    double other_share = cb_point_cross(between, along) / cb_point_cross(along, other);
    return share > 0 && share < 1 && other_share > 0 && other_share < 1;
}

static double segments_distance(CbSegment s, CbSegment t)
{
    return segments_cross(s, t)
               ? 0
               : fmin(fmin(cb_segment_distance(s.a, s.b, t.a), cb_segment_distance(s.a, s.b, t.b)),
                      fmin(cb_segment_distance(t.a, t.b, s.a), cb_segment_distance(t.a, t.b, s.b)));
}

static void test_index_misses_nothing(void)
{
    enum { REACH = 3 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(CbSegmentIndex) index = cb_segment_index_new(8, ROUNDS);
    CbSegment all[ROUNDS];
    for (guint i = 0; i < ROUNDS; i++) {
        CbPoint a = cb_point_round(random_point(random, -60, 60));
        CbPoint step = cb_point_round(random_point(random, i % 2 ? -2 : -50, i % 2 ? 2 : 50));
        all[i] = (CbSegment){a, cb_point_add(a, step), i};
        const GArray *nearby = cb_segment_index_near(index, all[i].a, all[i].b, REACH);
        int times[ROUNDS] = {0};
        for (guint j = 0; j < nearby->len; j++)
            times[g_array_index(nearby, CbSegment, j).line]++;
        for (guint j = 0; j < i; j++)
            if (segments_distance(all[i], all[j]) <= REACH)
                g_assert_cmpint(times[j], ==, 1);
        cb_segment_index_add(index, all[i]);
    }
}

static guint count_kind(const GArray *problems, CbProblemKind kind)
{
    guint count = 0;
    for (guint i = 0; i < problems->len; i++)
        count += g_array_index(problems, CbProblem, i).kind == kind;
    return count;
}

/* Goes from the left border to the right one, so that crossings are its only likely fault. */
static CbLine *random_graph(GRand *random, CbSize frame, guint segments, double row)
{
    g_auto(CbLineBuilder) builder = {0};
    for (guint i = 0; i <= segments; i++) {
        gboolean end = i == 0 || i == segments;
        cb_line_builder_add(&builder, (CbPoint){end ? row : g_rand_double_range(random, 20, 180),
                                                (frame.cols - 1.0) * i / segments});
    }
    return cb_line_builder_end(&builder, NULL);
}

static guint count_crossings(const CbLine *a, const CbLine *b)
{
    guint count = 0;
    for (guint i = 1; i < a->count; i++)
        for (guint j = 1; j < b->count; j++)
            count += segments_cross((CbSegment){a->points[i - 1], a->points[i]},
                                    (CbSegment){b->points[j - 1], b->points[j]});
    return count;
}

static void test_crossings_match_brute_force(void)
{
    const CbSize frame = {200, 1000};
    guint compared = 0;
    for (guint seed = 0; seed < ROUNDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        GPtrArray *array = cb_line_array_new();
        guint expected = 0;
        for (guint i = 0; i < 3; i++) {
            g_ptr_array_add(array, random_graph(random, frame, 7 + 2 * i, 50 + 50 * i));
            for (guint j = 0; j < i; j++)
                expected += count_crossings(array->pdata[i], array->pdata[j]);
        }
        g_autoptr(CbLines) lines = cb_lines_new_take(array);
        g_autoptr(GArray) problems = cb_check_lines(lines, frame, NULL);
        if (count_kind(problems, CB_PROBLEM_DOUBLED_LINE))
            continue;
        g_assert_cmpuint(count_kind(problems, CB_PROBLEM_CROSSING), ==, expected);
        compared++;
    }
    g_assert_cmpuint(compared, >, ROUNDS / 2);
}

static CbLine *random_faulty_line(GRand *random, CbSize frame, const GPtrArray *earlier)
{
    g_auto(CbLineBuilder) builder = {0};
    gboolean copies = earlier->len && g_rand_int_range(random, 0, 4) == 0;
    g_autoptr(CbLine) source =
        copies ? cb_line_ref(earlier->pdata[earlier->len - 1])
               : test_random_line(random, frame, g_rand_int_range(random, 1, 9));
    for (guint i = g_rand_int_range(random, 0, 2) % source->count; i < source->count; i++) {
        CbPoint point = cb_point_add(source->points[i], random_point(random, -2, 2));
        if (g_rand_int_range(random, 0, 30) == 0)
            point = random_point(random, -40, frame.rows + 40);
        do
            cb_line_builder_add(&builder, cb_point_round(point));
        while (g_rand_int_range(random, 0, 20) == 0);
    }
    if (builder.points && g_rand_int_range(random, 0, 5) == 0)
        cb_line_builder_add(&builder, g_array_index(builder.points, CbPoint, 0));
    return cb_line_builder_end(&builder, NULL);
}

/* One of those that have a fix, or NULL. */
static const CbProblem *pick_fixable(GRand *random, const GArray *problems)
{
    guint first = g_rand_int(random) % MAX(problems->len, 1);
    for (guint i = 0; i < problems->len; i++) {
        const CbProblem *problem = &g_array_index(problems, CbProblem, (first + i) % problems->len);
        if (problem->fix_name)
            return problem;
    }
    return NULL;
}

static guint count_alike(const CbLines *lines, CbSize frame, const CbProblem *problem)
{
    g_autoptr(GArray) problems = cb_check_lines(lines, frame, NULL);
    guint count = 0;
    for (guint i = 0; i < problems->len; i++) {
        const CbProblem *other = &g_array_index(problems, CbProblem, i);
        count += other->line == problem->line && other->position == problem->position &&
                 cb_point_equal(other->at, problem->at) &&
                 g_str_equal(other->message, problem->message);
    }
    return count;
}

/* Returns FALSE when nothing is left to fix. */
static gboolean fix_one(GRand *random, CbLines **lines, CbSize frame)
{
    g_autoptr(GArray) problems = cb_check_lines(*lines, frame, NULL);
    const CbProblem *problem = pick_fixable(random, problems);
    if (!problem)
        return FALSE;
    g_autoptr(CbLines) fixed = cb_problem_fix(problem, *lines, frame);
    g_assert_nonnull(fixed);
    g_assert_false(cb_lines_equal(fixed, *lines));
    /* A line that passes a vertex twice can have a second spike hidden under the first. */
    if (problem->repair.kind == CB_REPAIR_CUT_OUT && problem->kind != CB_PROBLEM_CROSSING)
        g_assert_cmpuint(cb_lines_vertex_count(fixed), <, cb_lines_vertex_count(*lines));
    else if (fixed->count == (*lines)->count &&
             count_alike(fixed, frame, problem) >= count_alike(*lines, frame, problem))
        g_test_fail_printf("“%s” leaves its problem at %g,%g in %s", problem->fix_name,
                           problem->at.row, problem->at.col, test_lines_text(*lines));
    cb_lines_set(lines, fixed);
    return TRUE;
}

static void test_fixing_ends(void)
{
    const CbSize frame = {120, 150};
    for (guint seed = 0; seed < (g_test_slow() ? 100 : 3) * ROUNDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        GPtrArray *array = cb_line_array_new();
        while (array->len <= seed % 6)
            g_ptr_array_add(array, random_faulty_line(random, frame, array));
        g_autoptr(CbLines) lines = cb_lines_new_take(array);
        guint fixes = 0;
        while (fixes < MAX_FIXES && fix_one(random, &lines, frame))
            fixes++;
        if (fixes == MAX_FIXES)
            g_test_fail_printf("fixing goes on for ever in %s", test_lines_text(lines));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/check/index-misses-nothing", test_index_misses_nothing);
    g_test_add_func("/check/crossings-match-brute-force", test_crossings_match_brute_force);
    g_test_add_func("/check/fixing-ends", test_fixing_ends);
    return g_test_run();
}
