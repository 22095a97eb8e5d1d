/* Hull extraction on virtual scans. */
#include "cloud/blocks.h"
#include "cloud/hull.h"
#include "cloud/points.h"
#include "highway/design.h"
#include "highway/scanner.h"
#include "support/support.h"

#define LENGTH 70

static CbCloud *scan(const CbScanner *scanner, const CbChain *design)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = test_path(CB_SAMPLE_CLOUD), *folder = g_path_get_dirname(path);
    cb_scanner_write(scanner, design, folder, NULL, &error);
    g_assert_no_error(error);
    CbCloud *cloud = cb_cloud_load(path, NULL, &error);
    g_assert_no_error(error);
    return cloud;
}

static CbCloud *scan_plainly(void)
{
    g_autoptr(CbChain) design = cb_design_random(5, LENGTH);
    CbScanner scanner = cb_scanner_default(5);
    return scan(&scanner, design);
}

static void assert_finds_paint(CbScanner scanner, double recall)
{
    scanner.vehicle_period = 35;
    g_autoptr(CbChain) design = cb_design_random(scanner.seed, LENGTH);
    g_autoptr(CbCloud) cloud = scan(&scanner, design);
    g_autofree char *path = cb_trajectory_find(cb_cloud_path(cloud));
    g_autoptr(GArray) trajectory = cb_trajectory_read(path, NULL);
    g_assert_nonnull(trajectory);
    for (int tiled = 0; tiled < 2; tiled++) {
        g_autoptr(CbHull) hull =
            cb_hull_extract(cloud, &(CbHullRequest){tiled ? NULL : trajectory}, NULL, NULL);
        CbHullScore score = cb_scanner_score(&scanner, design, hull->points, hull->count);
        g_assert_cmpfloat(score.precision, >, 0.99);
        g_assert_cmpfloat(score.recall, >, recall);
        g_assert_cmpfloat(score.bias, <, 0.01);
    }
}

static void test_scanners(void)
{
    assert_finds_paint(cb_scanner_default(11), 0.98);
    CbScanner sparse = cb_scanner_default(12), noisy = cb_scanner_default(13);
    sparse.sweep_spacing = 0.25;
    sparse.rays = 240;
    assert_finds_paint(sparse, 0.85);
    noisy.noise = 0.025;
    noisy.intensity_noise = 0.2;
    assert_finds_paint(noisy, 0.8);
}

static void test_double_line(void)
{
    CbScanner scanner = cb_scanner_default(14);
    scanner.sweep_spacing = 0.05;
    scanner.rays = 800;
    scanner.marking_count = 2;
    scanner.markings[0] = (CbMarking){-0.12, 0.12};
    scanner.markings[1] = (CbMarking){0.12, 0.12};
    assert_finds_paint(scanner, 0.95);
}

static void test_roofs_repairs_and_verges_are_not_paint(void)
{
    for (guint32 seed = 20; seed < 26; seed++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CbChain) design = cb_design_random(seed, LENGTH);
        CbScanner scanner = cb_scanner_default(seed);
        scanner.marking_count = 0;
        scanner.vehicle_period = 20;
        scanner.sweep_spacing = seed % 2 ? 0.1 : 0.25;
        scanner.intensity_noise = seed % 3 * 0.1;
        g_autoptr(CbCloud) cloud = scan(&scanner, design);
        g_assert_null(cb_hull_extract(cloud, &(CbHullRequest){0}, NULL, &error));
        g_assert_nonnull(strstr(error->message, "no markings"));
    }
}

static void test_score_sees_faults(void)
{
    g_autoptr(CbChain) design = cb_design_spiral();
    CbScanner scanner = cb_scanner_default(1);
    scanner.marking_count = 1;
    scanner.crossfall = scanner.vehicle_period = 0;
    CbXyz points[240];
    for (guint i = 0; i < G_N_ELEMENTS(points); i++)
        points[i] = cb_pose_beside(cb_chain_pose(design, 0.5 * i + 0.25),
                                   scanner.markings[0].offset + (i % 4 ? 0.03 : 1));
    CbHullScore score = cb_scanner_score(&scanner, design, points, G_N_ELEMENTS(points));
    g_assert_cmpfloat_with_epsilon(score.precision, 0.75, 1e-6);
    g_assert_cmpfloat_with_epsilon(score.recall, 0.75, 1e-6);
    g_assert_cmpfloat_with_epsilon(score.bias, 0.03, 1e-4);
}

static void test_scratch_file(void)
{
    g_autoptr(CbCloud) held = scan_plainly();
    g_autoptr(CbCloud) spilled = cb_cloud_load_within(cb_cloud_path(held), 100000, NULL, NULL);
    g_assert_null(held->scratch);
    g_assert_cmpuint(spilled->scratch_size, >,
                     held->summary.count * sizeof(CbStoredPoint) - 100000);
    g_autoptr(CbHull) expected = cb_hull_extract(held, &(CbHullRequest){0}, &(CbWork){1}, NULL);
    g_autoptr(CbHull) hull = cb_hull_extract(spilled, &(CbHullRequest){0}, &(CbWork){4}, NULL);
    g_assert_cmpmem(hull->points, hull->count * sizeof(CbXyz), expected->points,
                    expected->count * sizeof(CbXyz));
}

typedef struct {
    guint partition;
    CbStagePoint point;
} Seen;

static void watch(guint partition, const CbStagePoint *points, guint count, gpointer seen)
{
    for (guint i = 0; i < count; i++)
        g_array_append_vals(seen, &(Seen){partition, points[i]}, 1);
}

static void assert_in_hull(const CbHull *hull, CbXyz origin, Seen seen)
{
    CbXyz at = cb_xyz_add(origin, (CbXyz){seen.point.x, seen.point.y, seen.point.z});
    guint i = 0;
    while (i < hull->count && cb_xyz_distance(hull->points[i], at) > 1e-4)
        i++;
    g_assert_cmpuint(i, <, hull->count);
    g_assert_cmpuint(hull->clusters[i], ==,
                     cb_hull_cluster(hull, seen.partition, seen.point.cluster));
}

static void test_watching(void)
{
    g_autoptr(CbCloud) cloud = scan_plainly();
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(Seen));
    CbHullRequest request = {.watch = watch, .watch_data = seen};
    g_autoptr(CbHull) hull = cb_hull_extract(cloud, &request, &(CbWork){1}, NULL);
    guint64 reached[CB_STAGE_COUNT] = {0};
    for (guint i = 0; i < seen->len; i++) {
        Seen one = g_array_index(seen, Seen, i);
        for (guint stage = 0; stage <= one.point.stage; stage++)
            reached[stage]++;
        if (one.point.stage == CB_STAGE_HULL)
            assert_in_hull(hull, cb_cloud_origin(cloud), one);
    }
    g_assert_cmpmem(reached, sizeof reached, hull->reached, sizeof reached);
    g_assert_cmpuint(reached[CB_STAGE_HULL], ==, hull->count);
    g_assert_cmpuint(seen->len, ==, cloud->summary.count);
    g_assert_true(cb_cloud_visit(cloud, watch, seen, &(CbWork){1}, NULL));
    g_assert_cmpuint(seen->len, ==, 2 * cloud->summary.count);
}

static void cancel(G_GNUC_UNUSED guint done, G_GNUC_UNUSED guint total, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void test_cancelling(void)
{
    g_autoptr(CbCloud) cloud = scan_plainly();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    CbWork work = {2, cancellable, cancel, cancellable};
    g_autoptr(GError) loading = NULL, extracting = NULL;
    g_assert_null(cb_cloud_load(cb_cloud_path(cloud), &work, &loading));
    g_assert_error(loading, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_cancellable_reset(cancellable);
    g_assert_null(cb_hull_extract(cloud, &(CbHullRequest){0}, &work, &extracting));
    g_assert_error(extracting, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/extraction/scanners", test_scanners);
    g_test_add_func("/extraction/double-line", test_double_line);
    g_test_add_func("/extraction/not-paint", test_roofs_repairs_and_verges_are_not_paint);
    g_test_add_func("/extraction/score", test_score_sees_faults);
    g_test_add_func("/extraction/scratch-file", test_scratch_file);
    g_test_add_func("/extraction/watching", test_watching);
    g_test_add_func("/extraction/cancelling", test_cancelling);
    return g_test_run();
}
