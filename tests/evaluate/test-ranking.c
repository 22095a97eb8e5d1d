#include "evaluate/evaluation.h"
#include "evaluate/ranking.h"
#include "support/support.h"

#define PATCHES 100
#define MAX_RUNS 9

static void test_few_values(void)
{
    CbEstimate none = cb_estimate_mean((const double[]){NAN}, 1);
    g_assert_true(none.count == 0 && isnan(none.mean) && isnan(none.low) && isnan(none.high));
    g_assert_cmpuint(cb_estimate_mean(NULL, 0).count, ==, 0);
    CbEstimate one = cb_estimate_mean((const double[]){NAN, 0.3}, 2);
    g_assert_true(one.count == 1 && one.mean == 0.3 && one.low == 0.3 && one.high == 0.3);
    CbEstimate two = cb_estimate_mean((const double[]){0, 1}, 2);
    g_assert_true(two.mean == 0.5 && two.low == 0 && two.high == 1);
}

static void test_differences_are_paired(void)
{
    const double a[] = {0.25, 1, NAN, 0.5, 0.75}, b[] = {0, 0.75, 1, NAN, 0.5};
    CbEstimate gain = cb_estimate_difference(a, b, G_N_ELEMENTS(a));
    g_assert_true(gain.count == 3 && gain.low == 0.25 && gain.high == 0.25);
}

/* A run that covers the patches from `first` up to `end`, and has one value on all of them. */
typedef struct {
    guint first, end;
    double value;
} Span;

/* Such as "1 0 on 40; 2 on 3": each group's runs by rank, and the patches that they share. */
static char *describe(const CbContest *contest)
{
    g_autoptr(GArray) standings = cb_rank_runs(contest);
    GString *text = g_string_new(NULL);
    for (guint i = 0, group = 0, rank = 0; i < standings->len; i++) {
        const CbStanding *standing = &g_array_index(standings, CbStanding, i);
        g_assert_true(standing->group == group && standing->rank == rank++);
        g_string_append_printf(text, "%u ", standing->run);
        gboolean last = i + 1 == standings->len;
        if (last || standing[1].group != group) {
            g_string_append_printf(text, "on %u%s", standing->shared, last ? "" : "; ");
            group++, rank = 0;
        }
    }
    return g_string_free(text, FALSE);
}

static void assert_ranked(const Span *spans, guint count, gboolean lower, const char *expected)
{
    guint8 flags[MAX_RUNS][PATCHES];
    double numbers[MAX_RUNS][PATCHES];
    const guint8 *covered[MAX_RUNS];
    const double *values[MAX_RUNS];
    for (guint run = 0; run < count; run++) {
        for (guint i = 0; i < PATCHES; i++) {
            flags[run][i] = spans[run].first <= i && i < spans[run].end;
            numbers[run][i] = flags[run][i] ? spans[run].value : 1000;
        }
        covered[run] = flags[run], values[run] = numbers[run];
    }
    g_autofree char *actual = describe(&(CbContest){count, PATCHES, covered, values, lower});
    g_assert_cmpstr(actual, ==, expected);
}

static void test_order(void)
{
    const Span spans[] = {{0, 9, NAN}, {0, 9, 1}, {0, 9, 2}, {0, 9, 1}};
    assert_ranked(spans, 4, FALSE, "2 1 3 0 on 9");
    assert_ranked(spans, 4, TRUE, "1 3 2 0 on 9");
    assert_ranked(spans, 0, TRUE, "");
}

static void test_partial_overlap(void)
{
    assert_ranked((Span[]){{0, 100, 1}, {0, 70, 2}, {30, 100, 3}}, 3, FALSE, "2 1 0 on 40");
    assert_ranked((Span[]){{0, 55, 1}, {50, 100, 2}}, 2, FALSE, "1 0 on 5");
}

static void test_small_run_stands_apart(void)
{
    assert_ranked((Span[]){{0, 3, 9}, {0, 100, 1}, {0, 98, 2}, {0, 0, 5}}, 4, FALSE,
                  "2 1 on 98; 0 on 3; 3 on 0");
}

static void test_one_common_patch_joins_no_groups(void)
{
    assert_ranked((Span[]){{0, 51, 1}, {50, 100, 2}, {0, 51, 3}, {50, 100, 4}}, 4, FALSE,
                  "2 0 on 51; 3 1 on 50");
}

static void test_published_methods(void)
{
    g_autofree char *root = test_shared_path("data/topo-nyc");
    if (!root)
        return;
    g_autoptr(CbDataset) dataset = cb_dataset_open(root, NULL);
    g_autoptr(GPtrArray) runs = cb_run_discover(dataset);
    g_assert_cmpuint(runs->len, ==, MAX_RUNS);
    guint8 flags[MAX_RUNS][PATCHES];
    double numbers[MAX_RUNS][PATCHES];
    const guint8 *covered[MAX_RUNS];
    const double *values[MAX_RUNS];
    for (guint run = 0; run < MAX_RUNS; run++) {
        for (guint i = 0; i < cb_dataset_count(dataset); i++) {
            g_auto(CbPatchResult) result = {0};
            cb_evaluate_patch(&(CbEvaluation){dataset, runs->pdata[run], TRUE}, i, NULL, &result);
            flags[run][i] = result.outcome == CB_PATCH_SCORED;
            numbers[run][i] = result.exact.ecm;
        }
        covered[run] = flags[run], values[run] = numbers[run];
    }
    g_autofree char *actual =
        describe(&(CbContest){MAX_RUNS, cb_dataset_count(dataset), covered, values});
    g_assert_true(g_regex_match_simple("^([01367] ){5}on 4; ([2458] ){4}on 4$", actual, 0, 0));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/ranking/few-values", test_few_values);
    g_test_add_func("/ranking/differences-are-paired", test_differences_are_paired);
    g_test_add_func("/ranking/order", test_order);
    g_test_add_func("/ranking/partial-overlap", test_partial_overlap);
    g_test_add_func("/ranking/small-run-stands-apart", test_small_run_stands_apart);
    g_test_add_func("/ranking/one-common-patch", test_one_common_patch_joins_no_groups);
    g_test_add_func("/ranking/published-methods", test_published_methods);
    return g_test_run();
}
