#include "highway/fit-json.h"
#include "support/support.h"

#include <gsl/gsl_integration.h>

static void test_reference_clothoids(void)
{
    g_autofree char *path = test_shared_path("data/highway/designs/clothoid_reference.csv");
    if (!path)
        return;
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(g_strstrip(text), "\n", -1);
    g_assert_cmpuint(g_strv_length(rows), ==, 809);
    for (guint i = 1; rows[i]; i++) {
        g_auto(GStrv) cells = g_strsplit(rows[i], ",", -1);
        double v[6];
        for (guint j = 0; j < 6; j++)
            v[j] = g_ascii_strtod(cells[j], NULL);
        double start = v[1] != 0 ? 1 / v[1] : 0, end = v[2] != 0 ? 1 / v[2] : 0;
        CbElement element = {v[0], .kappa0 = start, .psi = (end - start) / v[0]};
        CbXyz expected = {v[4], v[5], 0};
        g_assert_cmpfloat(cb_xyz_distance(cb_element_pose(&element, v[3]).at, expected), <, 1e-12);
    }
}

static CbElement random_element(GRand *random)
{
    double h = g_rand_double_range(random, 1, 150);
    int kind = g_rand_int_range(random, 0, 3);
    return (CbElement){h,
                       .mu0 = g_rand_double_range(random, -4, 4),
                       .xi0 = g_rand_double_range(random, -0.05, 0.05),
                       .eta = g_rand_double_range(random, -1e-4, 1e-4),
                       .kappa0 = kind ? g_rand_double_range(random, -0.01, 0.01) : 0,
                       .psi = kind == 2 ? g_rand_double_range(random, -0.01, 0.01) / h : 0};
}

static double northward(double u, void *data)
{
    const CbElement *element = data;
    return sin(element->mu0 + element->kappa0 * u + element->psi * u * u / 2);
}

static void test_against_adaptive_quadrature(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    gsl_integration_workspace *workspace = gsl_integration_workspace_alloc(200);
    for (guint i = 0; i < 300; i++) {
        CbElement element = random_element(random);
        element.psi *= i % 30 + 1;
        double expected, error;
        gsl_integration_qag(&(gsl_function){northward, &element}, 0, element.h, 1e-10, 0, 200,
                            GSL_INTEG_GAUSS61, workspace, &expected, &error);
        CbXyz samples[40];
        cb_element_sample(&element, 40, samples);
        g_assert_cmpfloat_with_epsilon(cb_element_pose(&element, element.h).at.y, expected, 1e-9);
        g_assert_cmpfloat_with_epsilon(samples[39].y, expected, 1e-9);
    }
    gsl_integration_workspace_free(workspace);
}

static CbChain *random_chain(GRand *random)
{
    CbElement elements[6];
    CbPose end = {{2e7, 7e6, 100}};
    for (guint i = 0; i < G_N_ELEMENTS(elements); i++) {
        CbElement next = random_element(random);
        elements[i] = (CbElement){next.h,    end.at.x, end.at.y,    end.at.z, end.heading,
                                  end.grade, next.eta, next.kappa0, next.psi};
        end = cb_element_pose(&elements[i], next.h);
    }
    return cb_chain_new(elements, G_N_ELEMENTS(elements));
}

static void test_projection(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (guint i = 0; i < 500; i++) {
        g_autoptr(CbChain) chain = random_chain(random);
        double station = g_rand_double_range(random, 0, chain->length);
        double offset = g_rand_double_range(random, -2, 2);
        CbXyz point = cb_pose_beside(cb_chain_pose(chain, station), offset);
        point.z += 0.25;
        CbProjection seen = cb_chain_project(chain, point);
        g_assert_cmpfloat_with_epsilon(seen.station, station, 1e-5);
        g_assert_cmpfloat_with_epsilon(seen.offset, offset, 1e-6);
        g_assert_cmpfloat_with_epsilon(seen.height, 0.25, 1e-6);
        seen = cb_chain_project(chain, cb_chain_pose(chain, -0.5).at);
        g_assert_cmpfloat_with_epsilon(seen.beyond, -0.5, 1e-3);
    }
}

static void test_combine_and_spans(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (guint i = 0; i < 50; i++) {
        g_autoptr(CbChain) plan = random_chain(random), profile = random_chain(random);
        g_autoptr(CbChain) both =
            cb_chain_combine(plan->elements, plan->count, profile->elements, profile->count);
        double station = g_rand_double_range(random, 0, plan->length);
        CbXyz expected = cb_chain_pose(plan, station).at;
        expected.z = cb_chain_pose(profile, station).at.z;
        g_assert_cmpfloat(cb_xyz_distance(cb_chain_pose(both, station).at, expected), <, 1e-6);
        g_autoptr(GArray) before = cb_chain_spans(plan, CB_PLAN);
        g_autoptr(GArray) after = cb_chain_spans(both, CB_PLAN);
        g_assert_cmpuint(after->len, ==, before->len);
    }
}

static void test_file_round_trip(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(CbChain) chain = random_chain(random);
    g_autoptr(CbFit) fit = cb_fit_new("direct", &chain, 1);
    CbConstraint constraints[] = {cb_constraint_move_break(chain, CB_PROFILE, 3, 4),
                                  cb_constraint_lock_radius(chain, 5, 250)};
    fit->constraints = g_memdup2(constraints, sizeof constraints);
    fit->constraint_count = 2;
    g_autofree char *path = test_path("curves.json");
    g_assert_true(cb_fit_write(fit, path, NULL));
    g_autoptr(CbFit) read = cb_fit_read(path, NULL);
    gsize size = chain->count * sizeof(CbElement);
    g_assert_cmpmem(read->curves[0].chain->elements, size, chain->elements, size);
    g_assert_cmpmem(read->constraints, sizeof constraints, constraints, sizeof constraints);
    g_assert_cmpstr(read->method, ==, "direct");
}

#define EIGHT "\"x0\":0,\"y0\":0,\"z0\":0,\"mu0\":0,\"xi0\":0,\"eta\":0,\"kappa0\":0,\"psi\":0}]}]"

static void test_bad_files(void)
{
    const char *cases[][2] = {
        {"[]", "not a curves file"},
        {"{\"version\":2,\"curves\":[]}", "newer"},
        {"{\"curves\":[3]}", "curve 1 has no elements"},
        {"{\"curves\":[{\"elements\":[{" EIGHT "}", "“h”"},
        {"{\"curves\":[{\"elements\":[{\"h\":-1," EIGHT "}", "“h”"},
        {"{\"curves\":[{\"elements\":[{\"h\":NaN," EIGHT "}", "“h”"},
        {"{\"curves\":[{\"elements\":[{\"h\":1e8," EIGHT "}", "limit"},
        {"{\"curves\":[],\"constraints\":[{\"kind\":\"bend\"}]}", "“kind”"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = test_write("bad.json", cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_assert_null(cb_fit_read(path, &error));
        g_assert_nonnull(strstr(error->message, "bad.json"));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static void test_flags(void)
{
    CbDesignLimits limits = {.min_radius = 490, .max_radius = 5000, 0.005, 0.06};
    CbElement at_limit = {10, .xi0 = 0.01, .kappa0 = -1 / 490.0};
    CbElement spiral = {100, .xi0 = 0.05, .eta = 2e-4, .psi = 3e-5};
    CbElement wide = {10, .kappa0 = 1e-4};
    g_assert_cmpint(cb_element_flags(&at_limit, limits), ==, 0);
    g_assert_cmpint(cb_element_flags(&spiral, limits), ==, CB_FLAG_TOO_TIGHT | CB_FLAG_TOO_STEEP);
    g_assert_cmpint(cb_element_flags(&wide, limits), ==, CB_FLAG_TOO_WIDE | CB_FLAG_TOO_FLAT);
    g_assert_cmpint(cb_element_flags(&spiral, (CbDesignLimits){0}), ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/model/reference-clothoids", test_reference_clothoids);
    g_test_add_func("/model/adaptive-quadrature", test_against_adaptive_quadrature);
    g_test_add_func("/model/projection", test_projection);
    g_test_add_func("/model/combine-and-spans", test_combine_and_spans);
    g_test_add_func("/model/file-round-trip", test_file_round_trip);
    g_test_add_func("/model/bad-files", test_bad_files);
    g_test_add_func("/model/flags", test_flags);
    return g_test_run();
}
