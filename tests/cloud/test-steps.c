/* The pieces of hull extraction, each against a slow and obvious way. */
#include "cloud/alpha.h"
#include "cloud/select.h"
#include "cloud/text.h"
#include "support/support.h"

#define SEEDS 30

/* A disc that touches a point can be rolled until it touches a second, if any is in reach. */
static gboolean has_empty_disc(const CbWorkPoint *points, guint count, guint index, double alpha)
{
    CbXyz at = {points[index].x, points[index].y};
    gboolean is_alone = TRUE;
    for (guint i = 0; i < 2 * count; i++) {
        CbXyz half = cb_xyz_scale(cb_xyz_sub((CbXyz){points[i / 2].x, points[i / 2].y}, at), 0.5);
        double rise = sqrt(alpha * alpha / cb_xyz_dot(half, half) - 1) * (i % 2 ? 1 : -1);
        if (!isfinite(rise))
            continue;
        CbXyz centre = {at.x + half.x - rise * half.y, at.y + half.y + rise * half.x};
        gboolean is_empty = TRUE;
        for (guint j = 0; is_empty && j < count; j++)
            is_empty = cb_xyz_distance(centre, (CbXyz){points[j].x, points[j].y}) > alpha - 1e-9;
        if (is_empty)
            return TRUE;
        is_alone = FALSE;
    }
    return is_alone;
}

static void test_alpha_shape(void)
{
    guint inside = 0, on = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        CbWorkPoint points[120] = {0};
        for (guint i = 0; i < G_N_ELEMENTS(points); i++)
            points[i] = i % 20 == 19 ? points[i - 1]
                                     : (CbWorkPoint){(float)g_rand_double(random),
                                                     (float)g_rand_double(random)};
        float alpha = (float)g_rand_double_range(random, 0.03, 0.4);
        g_autoptr(CbGrid) grid = cb_grid_new(points, G_N_ELEMENTS(points), (CbXyz){0}, 0.1);
        for (guint i = 0; i < grid->count; i++) {
            gboolean expected = has_empty_disc(grid->points, grid->count, i, alpha);
            g_assert_cmpint(cb_is_on_alpha_shape(grid, &grid->points[i], alpha), ==, expected);
            *(expected ? &on : &inside) += 1;
        }
    }
    g_assert_cmpuint(MIN(inside, on), >, 500);
}

static double variance_within(const float *values, guint count, double cut)
{
    double n[2] = {0}, sum[2] = {0}, squares = 0;
    for (guint i = 0; i < count; i++) {
        n[values[i] > cut]++;
        sum[values[i] > cut] += values[i];
        squares += values[i] * values[i];
    }
    return squares - sum[0] * sum[0] / MAX(n[0], 1) - sum[1] * sum[1] / MAX(n[1], 1);
}

static void test_otsu(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        float values[300];
        for (guint i = 0; i < G_N_ELEMENTS(values); i++)
            values[i] = (float)g_rand_int_range(random, 0, i % 5 ? 20 : 30 + (int)seed);
        double found = variance_within(values, 300, cb_otsu_threshold(values, 300));
        for (int cut = 0; cut < 60; cut++)
            g_assert_cmpfloat(found, <=, variance_within(values, 300, cut) * 1.002);
    }
    g_assert_true(isinf(cb_otsu_threshold((const float[]){4, 4, 4}, 3)));
}

static void test_quantile(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint count = 1; count < 200; count++) {
        float values[200];
        for (guint i = 0; i < count; i++)
            values[i] = (float)g_rand_int_range(random, -3, count % 2 ? 3 : 300);
        double share = g_rand_double(random);
        float found = cb_float_quantile(values, count, share);
        guint below = 0, not_above = 0;
        for (guint i = 0; i < count; i++) {
            below += values[i] < found;
            not_above += values[i] <= found;
        }
        g_assert_cmpuint(below, <=, (guint)(share * count));
        g_assert_cmpuint(not_above, >, (guint)(share * count));
    }
}

static void test_numbers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 5000; i++) {
        char text[64], mark;
        double value = g_rand_double_range(random, -1, 1) * pow(10, i % 9);
        g_snprintf(text, sizeof text, i % 7 ? "%.*f" : "%.*e", i % 17, value);
        g_assert_true(cb_text_number(text, &value, &mark));
        g_assert_cmpfloat(value, ==, g_ascii_strtod(text, NULL));
    }
    const char *const bad[] = {"", "-", ".", "1.2.3", "1,2.3", "0x10", "1 2", "1e", "12m"};
    for (guint i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(cb_text_number(bad[i], &(double){0}, &(char){0}));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/steps/alpha-shape", test_alpha_shape);
    g_test_add_func("/steps/otsu", test_otsu);
    g_test_add_func("/steps/quantile", test_quantile);
    g_test_add_func("/steps/numbers", test_numbers);
    return g_test_run();
}
