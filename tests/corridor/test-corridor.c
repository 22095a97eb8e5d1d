#include "corridor/revisions.h"
#include "corridor/road.h"
#include "highway/design.h"
#include "highway/scanner.h"

static void test_a_list_of_points_is_fitted(void)
{
    g_autofree char *path = road_write("road.csv");
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    const CbGauging *direct = corridor->gaugings[CB_FITTER_DIRECT];
    g_assert_null(corridor->trouble);
    g_assert_cmpuint(direct->fit->count, ==, 2);
    g_assert_cmpfloat_with_epsilon(radius_at(corridor, 100), RADIUS, 0.5);
    g_assert_cmpfloat(direct->explained, >, 0.98);
    for (guint curve = 0; curve < 2; curve++) {
        guint first = cb_gauging_find(direct, curve, 30), end = cb_gauging_find(direct, curve, 40);
        g_assert_cmpfloat_with_epsilon(end - first, 100, 3);
        for (guint i = first; i < end; i++) {
            CbPointFit point = direct->fit->points[direct->order[i]];
            g_assert_true(point.curve == (int)curve && point.station >= 30 && point.station < 40);
        }
    }
}

static void test_the_last_lasso_wins(void)
{
    g_autofree char *path = road_write("road.csv");
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    double whole = corridor->gaugings[CB_FITTER_DIRECT]->length;
    lasso(&corridor, TRUE, -1, 29.99);
    g_assert_cmpuint(corridor->excluded_count, ==, 600);
    g_assert_cmpfloat_with_epsilon(corridor->gaugings[CB_FITTER_DIRECT]->length, whole - 60, 1);
    lasso(&corridor, FALSE, 19.99, 50);
    g_assert_cmpuint(corridor->excluded_count, ==, 400);
    amend(&corridor, (CbAmendment){CB_AMEND_CLEAR_LASSOS});
    g_assert_cmpfloat(corridor->gaugings[CB_FITTER_DIRECT]->length, ==, whole);
}

/* A circle drawn either way round, and more than once round, against distances from its centre. */
static void test_any_stroke_around_points_holds_them(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    CbXyz points[500], centre = {EAST, NORTH};
    for (guint i = 0; i < G_N_ELEMENTS(points); i++)
        points[i] = (CbXyz){EAST + g_rand_double_range(random, -2, 2),
                            NORTH + g_rand_double_range(random, -2, 2)};
    const double laps[] = {1, -1, 2, -1.5};
    for (guint lap = 0; lap < G_N_ELEMENTS(laps); lap++) {
        g_autoptr(CbDossier) dossier = cb_dossier_new();
        g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(CbXyz));
        for (int i = 0; i < 400; i++) {
            double angle = 2 * G_PI * laps[lap] * i / 400;
            g_array_append_vals(corners, &(CbXyz){EAST + cos(angle), NORTH + sin(angle)}, 1);
        }
        cb_dossier_add_lasso(dossier, (CbLasso){TRUE, corners});
        g_autofree guint8 *excluded = cb_dossier_exclusions(dossier, points, G_N_ELEMENTS(points));
        for (guint i = 0; i < G_N_ELEMENTS(points); i++)
            if (fabs(cb_xyz_plan_distance(points[i], centre) - 1) > 0.001)
                g_assert_cmpint(excluded[i], ==, cb_xyz_plan_distance(points[i], centre) < 1);
    }
}

static void test_an_empty_lasso_is_no_step(void)
{
    g_autofree char *path = road_write("road.csv");
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    g_autoptr(GArray) corners = box_new(-50, -40);
    g_autoptr(GError) error = NULL;
    g_assert_null(cb_corridor_amend(corridor,
                                    &(CbAmendment){CB_AMEND_LASSO, .lasso = {TRUE, corners}},
                                    &(CbLabour){0}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
}

static void test_a_lock_outlasts_refits_until_it_is_taken_off(void)
{
    g_autofree char *path = road_write("road.csv");
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    amend(&corridor, lock_at(90, 152));
    amend(&corridor, lock_at(120, 151));
    lasso(&corridor, TRUE, -1, 999);
    g_assert_null(corridor->gaugings[CB_FITTER_DIRECT]);
    g_assert_nonnull(strstr(corridor->trouble, "Undo"));
    lasso(&corridor, FALSE, 10, 999);
    g_assert_cmpfloat_with_epsilon(radius_at(corridor, 100), 151, 1e-6);
    amend(&corridor, (CbAmendment){CB_AMEND_UNLOCK, .constraint.at = road_place(100, 0)});
    g_assert_cmpuint(corridor->dossier->constraints->len, ==, 0);
    g_assert_cmpfloat_with_epsilon(radius_at(corridor, 100), RADIUS, 0.5);
}

static char *scan_write(guint *count)
{
    g_autofree char *folder = test_path("scan");
    g_autoptr(CbChain) design = cb_chain_new(&(CbElement){30, EAST, NORTH, 10, 0.3}, 1);
    CbScanner scanner = cb_scanner_default(5);
    scanner.vehicle_period = 0;
    g_assert_true(cb_scanner_write(&scanner, design, folder, NULL, NULL));
    *count = cb_scanner_sweep_count(&scanner, design) * scanner.rays;
    return g_build_filename(folder, CB_SAMPLE_CLOUD, NULL);
}

static guint dots_in(const CbCorridor *corridor, CbPart part)
{
    return corridor->site->scenery.parts[part]->dots->len;
}

static void test_a_scan_keeps_every_stage(void)
{
    guint count;
    g_autofree char *path = scan_write(&count);
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    const CbHull *hull = corridor->site->hull;
    g_assert_nonnull(corridor->dossier->trajectory);
    g_assert_cmpuint(dots_in(corridor, CB_PART_PAINT), ==, hull->reached[CB_STAGE_CANDIDATE]);
    g_assert_cmpuint(dots_in(corridor, CB_PART_VERGE) + dots_in(corridor, CB_PART_ROAD) +
                         dots_in(corridor, CB_PART_PAINT),
                     ==, count);
    g_assert_cmpfloat(corridor->gaugings[CB_FITTER_DIRECT]->accuracy.least_coverage, >, 0.9);

    g_autoptr(CbCorridor) before = cb_corridor_ref(corridor);
    amend(&corridor, (CbAmendment){CB_AMEND_LIMIT, offsetof(CbDesignLimits, min_radius), 100});
    g_assert_true(corridor->site == before->site && corridor->gaugings[0] == before->gaugings[0]);
    amend(&corridor, (CbAmendment){CB_AMEND_SETTING, offsetof(CbHullSettings, alpha), 0.5});
    g_assert_cmpfloat(corridor->site->hull->settings.alpha, ==, 0.5);
    g_assert_cmpuint(corridor->site->points->len, <, before->site->points->len);
    g_autoptr(CbCorridor) undone = cb_corridor_new(before->dossier, corridor, &(CbLabour){0}, NULL);
    g_assert_cmpuint(undone->site->points->len, ==, before->site->points->len);
}

static void test_a_scan_is_shown_though_its_trajectory_lies_elsewhere(void)
{
    guint count;
    g_autofree char *path = scan_write(&count);
    g_free(test_write("scan/" CB_SAMPLE_TRAJECTORY, "x,y,z\n0,0,0\n9,0,0\n20,0,0\n"));
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    g_assert_nonnull(strstr(corridor->trouble, CB_SAMPLE_TRAJECTORY));
    g_assert_cmpuint(dots_in(corridor, CB_PART_VERGE), ==, count);
    amend(&corridor, (CbAmendment){CB_AMEND_TRAJECTORY});
    g_assert_null(corridor->trouble);
    g_assert_cmpuint(corridor->gaugings[CB_FITTER_DIRECT]->fit->count, ==, 3);
}

static void test_revisions_know_what_is_saved(void)
{
    g_autoptr(CbDossier) first = cb_dossier_new(), second = cb_dossier_new(),
                         third = cb_dossier_new();
    g_autoptr(CbRevisions) revisions = cb_revisions_new(first);
    cb_revisions_add(revisions, second, "second");
    g_assert_true(cb_revisions_is_modified(revisions, 0) &&
                  !cb_revisions_is_modified(revisions, -1));
    cb_revisions_mark_saved(revisions);
    cb_revisions_move(revisions, -1);
    g_assert_true(cb_revisions_peek(revisions, 0) == first && !cb_revisions_peek(revisions, -1));
    g_assert_cmpstr(cb_revisions_step_name(revisions, 1), ==, "second");
    cb_revisions_add(revisions, third, "third");
    g_assert_true(cb_revisions_is_modified(revisions, 0) && !cb_revisions_peek(revisions, 1));
    g_assert_cmpstr(cb_revisions_step_name(revisions, -1), ==, "third");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/corridor/list", test_a_list_of_points_is_fitted);
    g_test_add_func("/corridor/lassos", test_the_last_lasso_wins);
    g_test_add_func("/corridor/strokes", test_any_stroke_around_points_holds_them);
    g_test_add_func("/corridor/empty-lasso", test_an_empty_lasso_is_no_step);
    g_test_add_func("/corridor/lock", test_a_lock_outlasts_refits_until_it_is_taken_off);
    g_test_add_func("/corridor/stages", test_a_scan_keeps_every_stage);
    g_test_add_func("/corridor/trajectory",
                    test_a_scan_is_shown_though_its_trajectory_lies_elsewhere);
    g_test_add_func("/corridor/revisions", test_revisions_know_what_is_saved);
    return g_test_run();
}
