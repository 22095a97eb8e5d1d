#include "highway/fit-json.h"
#include "roads.h"
#include "support/support.h"

static void test_random_roads(void)
{
    guint arcs = 0, found = 0;
    for (guint seed = 1; seed <= 6; seed++) {
        g_autoptr(CbChain) design = cb_design_random(seed, 700);
        CbRecipe recipe = cb_recipe_default(seed);
        g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
        CbAccuracy accuracy = assert_recovers(&road);
        arcs += accuracy.arcs;
        found += accuracy.arcs_found;
    }
    g_assert_cmpuint(arcs, >, 20);
    g_assert_cmpfloat(found, >=, 0.9 * arcs);
}

static void test_tight_designs(void)
{
    const char *names[] = {"aplitop_1", "aplitop_1", "aplitop_1", "esmini_curves", "finland_m3"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = g_strdup_printf("data/highway/designs/%s.json", names[i]);
        g_autofree char *path = test_shared_path(name);
        if (!path)
            return;
        g_autoptr(CbChain) design = cb_design_read(path, NULL);
        CbRecipe recipe = cb_recipe_default(i + 1);
        g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
        CbAccuracy accuracy = assert_recovers(&road);
        g_assert_cmpfloat(accuracy.arcs_found, >=, 0.9 * accuracy.arcs);
    }
}

static char *kinds_of(const CbChain *chain, CbPlane plane)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, plane);
    char *kinds = g_malloc0(spans->len + 1);
    for (guint i = 0; i < spans->len; i++) {
        const CbElement *element = &g_array_index(spans, CbSpan, i).element;
        kinds[i] = "LAS"[plane == CB_PLAN ? cb_element_kind(element) : element->eta != 0];
    }
    return kinds;
}

#define assert_kinds(chain, plane, expected)                                                       \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *kinds = kinds_of(chain, plane);                                           \
        g_assert_cmpstr(kinds, ==, expected);                                                      \
    }                                                                                              \
    G_STMT_END

static CbSpan span_of(const CbFit *fit, CbPlane plane, guint index)
{
    g_autoptr(GArray) spans = cb_chain_spans(fit->curves[0].chain, plane);
    return g_array_index(spans, CbSpan, index);
}

/* One marking on a right-hand bend of 300 m radius between spirals, over a crest. */
static CbSynthetic bend(guint32 seed)
{
    const double k = -1 / 300.0;
    const double rows[][3] = {{80, 0, 0}, {60, 0, k}, {100, k, k}, {60, k, 0}, {80, 0, 0}};
    g_autoptr(CbChain) plan = design_of((CbPose){{1000, 2000, 0}, 0.5}, rows, 5);
    const CbElement profile[] = {{110, .z0 = 10, .xi0 = 0.02},
                                 {100, .z0 = 12.2, .xi0 = 0.02, .eta = -4e-4},
                                 {170, .z0 = 12.2, .xi0 = -0.02}};
    g_autoptr(CbChain) design = cb_chain_combine(plan->elements, 5, profile, 3);
    CbRecipe recipe = one_line(seed, (CbMarking){0, 0.15});
    recipe.spacing = 0.25;
    return cb_synthetic_new(design, &recipe);
}

/* Each miss, divided by its reported standard error, should have a mean square near 1. */
static void test_elements_and_their_errors(void)
{
    enum { ROADS = 40, FIGURES = 5 };
    double squares[FIGURES] = {0};
    guint exact = 0;
    for (guint seed = 1; seed <= ROADS; seed++) {
        g_auto(CbSynthetic) road = bend(seed);
        g_autoptr(CbFit) fit = fit_road(&road);
        g_autofree char *plan = kinds_of(fit->curves->chain, CB_PLAN);
        g_autofree char *profile = kinds_of(fit->curves->chain, CB_PROFILE);
        if (!g_str_equal(plan, "LSASL") || !g_str_equal(profile, "LAL"))
            continue;
        exact++;
        const CbElement *got = fit->curves->chain->elements, *errors = fit->curves->errors;
        double misses[FIGURES] = {(got[0].mu0 - 0.5) / errors[0].mu0, (got[0].h - 80) / errors[0].h,
                                  (got[1].psi + 1 / 18000.0) / errors[1].psi,
                                  (got[3].kappa0 + 1 / 300.0) / errors[3].kappa0,
                                  (got[3].eta + 4e-4) / errors[3].eta};
        for (guint i = 0; i < FIGURES; i++)
            squares[i] += misses[i] * misses[i];
        g_assert_cmpfloat(errors[0].kappa0 + errors[3].psi, ==, 0);
    }
    g_assert_cmpuint(exact, >=, 0.9 * ROADS);
    for (guint i = 0; i < FIGURES; i++) {
        g_test_message("figure %u: %.2f", i, sqrt(squares[i] / exact));
        g_assert_cmpfloat_with_epsilon(sqrt(squares[i] / exact), 1, 0.45);
    }
}

static char *text_of(const CbFit *fit)
{
    g_autoptr(json_object) root = cb_fit_to_json(fit);
    return g_strdup(cb_json_text(root));
}

static void test_order_and_jobs_change_nothing(void)
{
    g_autoptr(CbChain) design = cb_design_random(3, 400);
    CbRecipe recipe = cb_recipe_default(3);
    g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
    g_autoptr(CbFit) first = cb_fit_direct(cb_synthetic_input(&road), NULL, 0, &(CbWork){1}, NULL);
    g_autofree CbXyz *reversed = g_new(CbXyz, road.points->len);
    for (guint i = 0; i < road.points->len; i++)
        reversed[i] = g_array_index(road.points, CbXyz, road.points->len - 1 - i);
    g_autoptr(CbFit) second =
        cb_fit_direct((CbFitInput){reversed, road.points->len}, NULL, 0, &(CbWork){4}, NULL);
    g_autofree char *a = text_of(first), *b = text_of(second);
    g_assert_cmpstr(a, ==, b);
}

static void test_excluded_and_unusable_points(void)
{
    g_auto(CbSynthetic) road = bend(1);
    CbXyz unusable[] = {{NAN, 0, 0}, {0, INFINITY, 0}, {1e300, -1e300, 0}};
    g_array_append_vals(road.points, unusable, 3);
    CbFitInput input = cb_synthetic_input(&road);
    g_autofree guint8 *excluded = g_new0(guint8, input.count);
    for (guint i = 0; i + 3 < input.count; i++)
        excluded[i] = cb_chain_project(road.truth->curves->chain, input.points[i]).station > 200;
    input.excluded = excluded;
    g_autoptr(CbFit) fit = cb_fit_direct(input, NULL, 0, NULL, NULL);
    g_assert_cmpfloat_with_epsilon(fit->curves->chain->length, 200, 0.5);
    for (guint i = 0; i < input.count; i++) {
        g_assert_cmpint(fit->points[i].excluded, ==, excluded[i]);
        g_assert_true(fit->points[i].outlier || (!excluded[i] && i + 3 < input.count));
    }
}

typedef struct {
    guint last, cancel_at;
    GCancellable *cancellable;
} Watch;

static void watch_progress(guint done, guint total, gpointer data)
{
    Watch *watch = data;
    g_assert_cmpuint(done, >=, watch->last);
    g_assert_cmpuint(total, ==, 100);
    watch->last = done;
    if (done >= watch->cancel_at)
        g_cancellable_cancel(watch->cancellable);
}

static void test_progress_and_cancel(void)
{
    g_auto(CbSynthetic) road = bend(1);
    for (guint cancel_at = 0; cancel_at <= 120; cancel_at += 15) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        Watch watch = {0, cancel_at, cancellable};
        g_autoptr(GError) error = NULL;
        g_autoptr(CbFit) fit =
            cb_fit_direct(cb_synthetic_input(&road), NULL, 0,
                          &(CbWork){0, cancellable, watch_progress, &watch}, &error);
        if (cancel_at < 100)
            g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        else
            g_assert_cmpuint(watch.last, ==, 100);
        g_assert_true(!fit != !error);
    }
}

static CbFit *constrain(const CbFit *fit, const CbSynthetic *road, CbConstraint constraint)
{
    g_autoptr(GError) error = NULL;
    CbFit *changed = cb_fit_constrain(fit, cb_synthetic_input(road), constraint, NULL, &error);
    g_assert_no_error(error);
    assert_continuous(changed);
    return changed;
}

static void test_constraints_hold_and_replay(void)
{
    g_auto(CbSynthetic) road = bend(1);
    g_autoptr(CbFit) fit = fit_road(&road);
    g_autoptr(CbFit) locked =
        constrain(fit, &road, cb_constraint_lock_radius(fit->curves->chain, 190, 302));
    g_assert_cmpfloat(span_of(locked, CB_PLAN, 2).element.kappa0, ==, -1 / 302.0);
    g_assert_cmpfloat(cb_accuracy(locked, road.truth).coverage, >, 0.99);

    double from = span_of(locked, CB_PLAN, 1).station;
    g_autoptr(CbFit) moved = constrain(
        locked, &road, cb_constraint_move_break(locked->curves->chain, CB_PLAN, from, 76));
    g_autoptr(CbFit) raised = constrain(
        moved, &road, cb_constraint_move_break(moved->curves->chain, CB_PROFILE, 110, 105));
    g_autoptr(CbFit) removed =
        constrain(raised, &road,
                  cb_constraint_remove_break(raised->curves->chain, CB_PLAN,
                                             span_of(raised, CB_PLAN, 3).station));
    assert_kinds(removed->curves->chain, CB_PLAN, "LSAL");
    g_assert_cmpfloat(span_of(removed, CB_PLAN, 2).element.kappa0, ==, -1 / 302.0);
    g_assert_cmpfloat_with_epsilon(span_of(removed, CB_PLAN, 1).station, 76, 0.05);
    g_assert_cmpfloat_with_epsilon(span_of(removed, CB_PROFILE, 1).station, 105, 0.05);
    assert_kinds(fit->curves->chain, CB_PLAN, "LSASL");

    g_autoptr(CbFit) again = cb_fit_direct(cb_synthetic_input(&road), removed->constraints,
                                           removed->constraint_count, NULL, NULL);
    g_autofree char *a = text_of(removed), *b = text_of(again);
    g_assert_cmpuint(again->constraint_count, ==, 4);
    g_assert_cmpstr(a, ==, b);
}

/* Whatever is asked, the answer is a continuous curve with the change made, or a refusal. */
static void test_random_constraints(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint met = 0;
    for (guint seed = 1; seed <= 12; seed++) {
        g_auto(CbSynthetic) road = bend(seed);
        g_autoptr(CbFit) fit = fit_road(&road);
        for (guint i = 0; i < 8; i++) {
            const CbChain *chain = fit->curves->chain;
            double at = chain->stations[g_rand_int_range(random, 0, (int)chain->count)];
            double to = at + g_rand_double_range(random, -30, 30);
            CbPlane plane = g_rand_boolean(random);
            CbConstraint choices[] = {
                cb_constraint_move_break(chain, plane, at, to),
                cb_constraint_remove_break(chain, plane, at),
                cb_constraint_add_break(chain, plane, to),
                cb_constraint_lock_radius(chain, to, pow(10, g_rand_double_range(random, -1, 5)))};
            g_autoptr(GError) error = NULL;
            CbFit *next = cb_fit_constrain(fit, cb_synthetic_input(&road),
                                           choices[g_rand_int_range(random, 0, 4)], NULL, &error);
            if (!next) {
                g_assert_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
                continue;
            }
            assert_continuous(next);
            g_assert_cmpfloat_with_epsilon(next->curves->chain->length, 380, 3);
            cb_fit_unref(fit);
            fit = next;
            met++;
        }
    }
    g_assert_cmpuint(met, >, 30);
}

/* Whatever follows a lock, the arc keeps its radius or the change is refused. */
static void test_a_lock_outlasts_other_changes(void)
{
    g_auto(CbSynthetic) road = bend(1);
    g_autoptr(CbFit) fit = fit_road(&road);
    CbConstraint lock = cb_constraint_lock_radius(fit->curves->chain, 190, 302);
    g_autoptr(CbFit) locked = constrain(fit, &road, lock);
    const CbChain *chain = locked->curves->chain;
    double start = span_of(locked, CB_PLAN, 2).station;
    const struct {
        CbConstraint change;
        gboolean possible;
    } cases[] = {{cb_constraint_add_break(chain, CB_PLAN, 160), TRUE},
                 {cb_constraint_add_break(chain, CB_PLAN, 220), TRUE},
                 {cb_constraint_add_break(chain, CB_PROFILE, 180), TRUE},
                 {cb_constraint_move_break(chain, CB_PLAN, start, 125), TRUE},
                 {cb_constraint_remove_break(chain, CB_PLAN, start), TRUE},
                 {cb_constraint_move_break(chain, CB_PLAN, start, 195), FALSE}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CbFit) next =
            cb_fit_constrain(locked, cb_synthetic_input(&road), cases[i].change, NULL, NULL);
        g_assert_cmpint(next != NULL, ==, cases[i].possible);
        const CbChain *after = (next ?: locked)->curves->chain;
        const CbElement *arc = &after->elements[cb_chain_element_at(after, 190)];
        g_assert_cmpfloat(arc->kappa0, ==, -1 / 302.0);
        g_assert_cmpfloat(arc->psi, ==, 0);
    }
    CbConstraint other = cb_constraint_lock_radius(chain, 170, 299);
    g_autoptr(CbFit) relocked = constrain(locked, &road, other);
    g_assert_true(cb_lock_holds(&other, relocked->curves->chain));
    g_assert_false(cb_lock_holds(&lock, relocked->curves->chain));
}

/* Exact heights would bear out any bow, however slight. */
static void test_a_slight_bow_is_a_grade(void)
{
    const double sagittas[] = {0.004, -0.008, 0.05, -0.05}, length = 300;
    for (guint i = 0; i < G_N_ELEMENTS(sagittas); i++) {
        CbElement bow = {length, .xi0 = 0.02, .eta = 8 * sagittas[i] / (length * length)};
        g_autoptr(CbChain) design = cb_chain_new(&bow, 1);
        CbRecipe recipe = one_line(i + 1, (CbMarking){0, 0.15});
        g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
        for (guint j = 0; j < road.points->len; j++) {
            CbXyz *point = &g_array_index(road.points, CbXyz, j);
            point->z = point->x * (bow.xi0 + point->x * bow.eta / 2);
        }
        g_autoptr(CbFit) fit = fit_road(&road);
        assert_kinds(fit->curves->chain, CB_PROFILE, fabs(sagittas[i]) < 0.01 ? "L" : "A");
    }
}

static void test_only_one_curve_changes(void)
{
    g_autoptr(CbChain) design = cb_chain_new(&(CbElement){200, .kappa0 = 0.002}, 1);
    CbRecipe recipe = cb_recipe_default(1);
    g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
    g_autoptr(CbFit) fit = fit_road(&road);
    g_autoptr(CbFit) split =
        constrain(fit, &road, cb_constraint_add_break(fit->curves->chain, CB_PLAN, 90));
    assert_kinds(fit->curves->chain, CB_PLAN, "A");
    g_assert_cmpfloat_with_epsilon(span_of(split, CB_PLAN, 1).station, 90, 0.01);
    g_assert_true(split->curves[1].chain == fit->curves[1].chain);
    g_assert_cmpuint(fit->curves[0].alignment, ==, fit->curves[1].alignment);
    g_assert_cmpuint(split->curves[0].alignment, !=, split->curves[1].alignment);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/direct/random-roads", test_random_roads);
    g_test_add_func("/direct/tight-designs", test_tight_designs);
    g_test_add_func("/direct/elements-and-their-errors", test_elements_and_their_errors);
    g_test_add_func("/direct/order-and-jobs", test_order_and_jobs_change_nothing);
    g_test_add_func("/direct/excluded-and-unusable-points", test_excluded_and_unusable_points);
    g_test_add_func("/direct/progress-and-cancel", test_progress_and_cancel);
    g_test_add_func("/direct/constraints-hold-and-replay", test_constraints_hold_and_replay);
    g_test_add_func("/direct/random-constraints", test_random_constraints);
    g_test_add_func("/direct/only-one-curve-changes", test_only_one_curve_changes);
    g_test_add_func("/direct/a-lock-outlasts-other-changes", test_a_lock_outlasts_other_changes);
    g_test_add_func("/direct/a-slight-bow-is-a-grade", test_a_slight_bow_is_a_grade);
    return g_test_run();
}
