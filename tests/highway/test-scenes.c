/* What real input holds besides plain parallel lines. */

#include "roads.h"
#include "support/support.h"

static const CbMarking solid = {0, 0.15};

static void assert_recipe_recovers(CbRecipe recipe)
{
    g_autoptr(CbChain) design = cb_design_random(recipe.seed, 400);
    g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
    assert_recovers(&road);
}

static void test_kinds_of_points(void)
{
    const struct {
        CbSection section;
        double spacing, noise, width, outliers;
    } kinds[] = {
        {CB_SECTION_CENTRE, 1, 0.015, 0.15, 0.05},  {CB_SECTION_CENTRE, 5, 0.015, 0.15, 0},
        {CB_SECTION_FILLED, 0.1, 0.015, 0.3, 0.05}, {CB_SECTION_EDGES, 0.02, 0.015, 0.15, 0.01},
        {CB_SECTION_EDGES, 0.5, 0.015, 0.1, 0.05},  {CB_SECTION_EDGES, 0.1, 0.015, 0.45, 0.05},
        {CB_SECTION_EDGES, 0.1, 0.04, 0.3, 0.05},   {CB_SECTION_EDGES, 0.1, 0, 0.15, 0},
        {CB_SECTION_EDGES, 0.1, 0.015, 0.15, 0.3},
    };
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_test_message("kind %u", i);
        CbRecipe recipe = cb_recipe_default(2);
        recipe.section = kinds[i].section;
        recipe.spacing = kinds[i].spacing;
        recipe.noise = kinds[i].noise;
        recipe.outliers = kinds[i].outliers;
        for (guint j = 0; j < 3; j++)
            recipe.markings[j].width = kinds[i].width;
        assert_recipe_recovers(recipe);
    }
}

static void test_dashes_alone(void)
{
    for (guint seed = 1; seed <= 8; seed++)
        assert_recipe_recovers(one_line(seed, (CbMarking){0, 0.15, 3, 9}));
}

static void test_double_lines(void)
{
    for (guint seed = 1; seed <= 4; seed++) {
        CbRecipe recipe = cb_recipe_default(seed);
        recipe.markings[1] = (CbMarking){-0.15, 0.15, 3, seed % 2 ? 9 : 0};
        recipe.markings[recipe.marking_count++] = (CbMarking){0.15, 0.15};
        assert_recipe_recovers(recipe);
    }
}

/* Over a long road, a few heaps of strays are bound to look like the second half of one. */
static void test_strays_are_no_double_line(void)
{
    g_autoptr(CbChain) design = cb_design_random(1, 3000);
    CbRecipe recipe = one_line(1, solid);
    recipe.outliers = 0.3;
    g_auto(CbSynthetic) road = cb_synthetic_new(design, &recipe);
    assert_recovers(&road);
}

static void add_road(CbSynthetic *road, const CbChain *design, CbRecipe recipe)
{
    g_auto(CbSynthetic) other = cb_synthetic_new(design, &recipe);
    g_array_append_vals(road->points, other.points->data, other.points->len);
    CbChain *chains[2 * CB_MAX_MARKINGS];
    guint count = 0;
    for (guint i = 0; i < road->truth->count; i++)
        chains[count++] = road->truth->curves[i].chain;
    for (guint i = 0; i < other.truth->count; i++)
        chains[count++] = other.truth->curves[i].chain;
    CbFit *both = cb_fit_new(NULL, chains, count);
    cb_fit_unref(road->truth);
    road->truth = both;
}

static CbSynthetic straight_road(guint32 seed)
{
    g_autoptr(CbChain) design = cb_chain_new(&(CbElement){.h = 400}, 1);
    CbRecipe recipe = cb_recipe_default(seed);
    recipe.crossfall = 0;
    return cb_synthetic_new(design, &recipe);
}

static guint alignment_at(const CbFit *fit, double x, double y)
{
    CbProjection seen;
    return fit->curves[cb_fit_nearest(fit, (CbXyz){x, y, 0}, &seen)].alignment;
}

static void test_ramp(void)
{
    for (guint seed = 1; seed <= 3; seed++) {
        g_auto(CbSynthetic) road = straight_road(seed);
        /* It leaves the edge line at a taper of 1 in 25. */
        const double rows[][3] = {{90, 0, 0}, {40, 0, 0.005}, {80, 0.005, 0.005}};
        g_autoptr(CbChain) ramp = design_of((CbPose){{120, 3.5, 0}, 0.04}, rows, 3);
        add_road(&road, ramp, one_line(seed, solid));
        g_autoptr(CbFit) fit = fit_road(&road);
        CbAccuracy accuracy = cb_accuracy(fit, road.truth);
        g_assert_cmpuint(fit->count, ==, 4);
        g_assert_cmpfloat(accuracy.least_coverage, >, 0.9);
        g_assert_cmpfloat(accuracy.rms, <, 0.015);
        g_assert_cmpuint(alignment_at(fit, 50, -3.5), ==, alignment_at(fit, 50, 0));
        g_assert_cmpuint(alignment_at(fit, 50, -3.5), ==, alignment_at(fit, 50, 3.5));
        g_assert_cmpuint(alignment_at(fit, 50, -3.5), !=, alignment_at(fit, 210, 7.1));
    }
}

static void test_slow_widening_is_not_parallel(void)
{
    g_auto(CbSynthetic) road = straight_road(1);
    g_autoptr(CbChain) beside = cb_chain_new(&(CbElement){400, 0, 7, 0, 2e-4}, 1);
    add_road(&road, beside, one_line(1, solid));
    g_assert_cmpfloat(assert_recovers(&road).rms, <, 0.003);
}

static void test_overpass(void)
{
    g_auto(CbSynthetic) road = straight_road(1);
    g_autoptr(CbChain) bridge = cb_chain_new(&(CbElement){300, 100, -100, 6, 0.8}, 1);
    add_road(&road, bridge, cb_recipe_default(2));
    assert_recovers(&road);
}

static void test_loops(void)
{
    /* A climbing loop that passes over itself, a hairpin, and a roundabout. */
    const double loop[][3] = {
        {80, 0, 0}, {30, 0, 0.025}, {190, 0.025, 0.025}, {30, 0.025, 0}, {100, 0, 0}};
    const double hairpin[][3] = {{100, 0, 0}, {37, -1 / 12.0, -1 / 12.0}, {100, 0, 0}};
    const double ring[][3] = {{2 * G_PI * 20, 0.05, 0.05}};
    CbChain *designs[] = {design_of((CbPose){{2e7, 7e6, 0}, 1, .grade = 0.025}, loop, 5),
                          design_of((CbPose){{0}, 3, 0, 0.06}, hairpin, 3),
                          design_of((CbPose){{0, 0, 0}, 0}, ring, 1)};
    for (guint i = 0; i < G_N_ELEMENTS(designs); i++) {
        g_test_message("design %u", i);
        CbRecipe recipe = i < 2 ? cb_recipe_default(i) : cb_recipe_two_lines(i);
        g_auto(CbSynthetic) road = cb_synthetic_new(designs[i], &recipe);
        CbAccuracy accuracy = assert_recovers(&road);
        g_assert_cmpuint(accuracy.arcs_found, ==, accuracy.arcs);
        cb_chain_unref(designs[i]);
    }
}

static void outline(GArray *points, const double corners[][2], guint count, double x, double y,
                    double z)
{
    for (guint i = 0; i < count; i++) {
        CbXyz from = {x + corners[i][0], y + corners[i][1], z};
        CbXyz to = {x + corners[(i + 1) % count][0], y + corners[(i + 1) % count][1], z};
        guint steps = 1 + (guint)(cb_xyz_distance(from, to) / 0.1);
        for (guint j = 0; j < steps; j++) {
            CbXyz point = cb_xyz_add(from, cb_xyz_scale(cb_xyz_sub(to, from), (double)j / steps));
            g_array_append_val(points, point);
        }
    }
}

static void test_arrows_text_and_bars(void)
{
    const double arrow[][2] = {{0, -0.08},  {3.5, -0.08}, {3.5, -0.38}, {5, 0},
                               {3.5, 0.38}, {3.5, 0.08},  {0, 0.08}};
    const double letter[][2] = {{0, 0}, {2.8, 0}, {2.8, 0.5}, {2.4, 0.5}, {2.4, 0.12}, {0, 0.12}};
    const double stripe[][2] = {{0, 0}, {3, 0}, {3, 0.5}, {0, 0.5}};
    const double bar[][2] = {{0, -3.4}, {0.3, -3.4}, {0.3, 3.4}, {0, 3.4}};
    const double gantry[][2] = {{0, -12}, {0.2, -12}, {0.2, 12}, {0, 12}};
    for (guint seed = 1; seed <= 3; seed++) {
        g_auto(CbSynthetic) road = straight_road(seed);
        for (guint i = 0; i < 6; i++) {
            outline(road.points, arrow, 7, 20 + 25 * i, 1.75, 0);
            outline(road.points, stripe, 4, 300, i - 2.9, 0);
            for (guint j = 0; j < 3; j++)
                outline(road.points, letter, 6, 100 + 8 * i, -2.7 + 0.7 * j, 0);
        }
        outline(road.points, bar, 4, 295, 0, 0);
        outline(road.points, gantry, 4, 200, 0, 6);
        assert_recovers(&road);
    }
}

static void assert_refused(const CbXyz *points, guint count, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(cb_fit_direct((CbFitInput){points, count}, NULL, 0, NULL, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
    g_assert_nonnull(strstr(error->message, cause));
}

static void test_no_markings(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree CbXyz *points = g_new0(CbXyz, 40000);
    assert_refused(NULL, 0, "no road marking");
    assert_refused(points, 1000, "no road marking");
    for (guint count = 1; count <= 40000; count += 1 + 3 * count / 2) {
        g_test_message("%u points", count);
        for (guint i = 0; i < count; i++)
            points[i] =
                (CbXyz){g_rand_double_range(random, 0, 200), g_rand_double_range(random, 0, 15)};
        assert_refused(points, count, count > 20000 ? "cover the ground" : "marking");
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/scenes/kinds-of-points", test_kinds_of_points);
    g_test_add_func("/scenes/dashes-alone", test_dashes_alone);
    g_test_add_func("/scenes/double-lines", test_double_lines);
    g_test_add_func("/scenes/strays-are-no-double-line", test_strays_are_no_double_line);
    g_test_add_func("/scenes/ramp", test_ramp);
    g_test_add_func("/scenes/slow-widening", test_slow_widening_is_not_parallel);
    g_test_add_func("/scenes/overpass", test_overpass);
    g_test_add_func("/scenes/loops", test_loops);
    g_test_add_func("/scenes/arrows-text-and-bars", test_arrows_text_and_bars);
    g_test_add_func("/scenes/no-markings", test_no_markings);
    return g_test_run();
}
