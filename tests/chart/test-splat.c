#include "chart/splat.h"
#include "render/palette.h"
#include "support/support.h"

#define WHITE 0xFFFFFF
#define RED 0xFF0000

static const CbSize SIZE = {200, 320};
static const CbXyz FAR_AWAY = {9500000, 4200000, 300};
static const guint32 colours[] = {CB_AS_DOT | WHITE, CB_AS_DOT | RED, CB_AS_CROSS | 0x00FF00, 0};

/* A slab of 60 by 40 m. */
static CbSwarm *slab_new(guint count, guint kinds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(count);
    GArray *dots = g_array_new(FALSE, FALSE, sizeof(CbDot));
    for (guint i = 0; i < count; i++) {
        CbDot dot = {g_rand_double_range(random, -30, 30), g_rand_double_range(random, -20, 20),
                     g_rand_double(random), i % kinds};
        g_array_append_val(dots, dot);
    }
    return cb_swarm_new(FAR_AWAY, dots, NULL);
}

static CbSplatScene scene_of(const CbSwarm *swarm, double size)
{
    return (CbSplatScene){{{swarm, colours, 0, 3, size}}, 1, 1};
}

static guint32 pixel_at(const CbSplat *splat, CbSpot spot)
{
    return splat->pixels[(int)spot.y * splat->width + (int)spot.x] & WHITE;
}

static void test_cells_hold_every_dot_once(void)
{
    g_autoptr(CbSwarm) swarm = slab_new(30000, 30000);
    g_autofree guint8 *seen = g_malloc0(30000);
    for (guint c = 0; c < swarm->cells->len; c++) {
        CbCell cell = g_array_index(swarm->cells, CbCell, c);
        for (guint i = cell.first; i < cell.first + cell.count; i++) {
            CbDot dot = g_array_index(swarm->dots, CbDot, i);
            g_assert_true(dot.x >= cell.low.x && dot.x <= cell.high.x);
            g_assert_true(dot.y >= cell.low.y && dot.y <= cell.high.y);
            seen[dot.tag]++;
        }
    }
    for (guint i = 0; i < 30000; i++)
        g_assert_cmpuint(seen[i], ==, 1);
    g_assert_cmpfloat_with_epsilon(swarm->spacing, sqrt(60 * 40 / 30000.0), 0.02);
}

static void test_dots_in_one_place(void)
{
    GArray *dots = g_array_new(FALSE, TRUE, sizeof(CbDot));
    g_autoptr(CbSwarm) swarm = cb_swarm_new(FAR_AWAY, g_array_set_size(dots, 5000), NULL);
    g_assert_cmpuint(swarm->cells->len, ==, 1);
}

static void test_north_is_up_and_the_nearer_dot_wins(void)
{
    const CbDot some[] = {{10, 5, 0, 0}, {10, 5, 2, 1}, {10, 5, 1, 0}, {-10, 0, 0, 3}};
    GArray *dots = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(CbDot)), some, 4);
    g_autoptr(CbSwarm) swarm = cb_swarm_new(FAR_AWAY, dots, NULL);
    CbSplatScene scene = scene_of(swarm, 3);
    CbSplat splat = {0};
    cb_splat_update(&splat, &scene, &(CbViewpoint){FAR_AWAY, {100, 100}, 4, 0, 0, 1}, SIZE, 1,
                    FALSE);
    g_assert_cmphex(pixel_at(&splat, (CbSpot){140, 80}), ==, RED);
    g_assert_cmphex(pixel_at(&splat, (CbSpot){60, 100}), ==, CB_COLOUR_BACKDROP);
    cb_splat_clear(&splat);
}

static void test_thinning_leaves_no_holes(void)
{
    g_autoptr(CbSwarm) swarm = slab_new(200000, 1);
    CbSplatScene scene = scene_of(swarm, 1);
    CbSplat splat = {0};
    cb_splat_update(&splat, &scene, &(CbViewpoint){FAR_AWAY, {60, 40}, 2, 0, 0, 1}, SIZE, 1, FALSE);
    guint covered = 0;
    for (int i = 0; i < 120 * 80; i++)
        covered += pixel_at(&splat, (CbSpot){i % 120, floor(i / 120.0)}) == WHITE;
    g_assert_cmpuint(covered, >, 0.97 * 120 * 80);
    cb_splat_clear(&splat);
}

static CbViewpoint random_camera(GRand *random)
{
    return (CbViewpoint){FAR_AWAY,
                         {160, 100},
                         g_rand_double_range(random, 1, 30),
                         g_rand_double_range(random, -G_PI, G_PI),
                         g_rand_double_range(random, 0, CB_MAX_TILT),
                         g_rand_double_range(random, 1, 5)};
}

static void test_a_scrolled_picture_equals_a_new_one(void)
{
    g_autoptr(CbSwarm) swarm = slab_new(40000, 4);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 12; round++) {
        CbSplatScene scene = scene_of(swarm, 1 + round % 3);
        CbViewpoint camera = random_camera(random);
        CbSplat kept = {0}, fresh = {0};
        int density = 1 + round % 2;
        for (int step = 0; step < 5; step++) {
            camera.spot.x += g_rand_double_range(random, -60, 60);
            camera.spot.y += g_rand_double_range(random, -60, 60);
            cb_splat_update(&kept, &scene, &camera, SIZE, density, FALSE);
        }
        cb_splat_update(&fresh, &scene, &camera, SIZE, density, FALSE);
        gsize bytes = sizeof(guint32) * kept.width * kept.height;
        g_assert_cmpmem(kept.pixels, bytes, fresh.pixels, bytes);
        cb_splat_clear(&kept);
        cb_splat_clear(&fresh);
    }
}

static void test_zoom_keeps_the_place_under_the_pointer(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 100; round++) {
        CbViewpoint camera = random_camera(random);
        CbSpot spot = {g_rand_double_range(random, 0, 300), g_rand_double_range(random, 0, 200)};
        CbXyz place = cb_camera_place(&camera, spot, FAR_AWAY.z + round);
        CbViewpoint closer = cb_camera_zoom(camera, 3, spot);
        CbMapping seen = cb_camera_mapping(&closer);
        g_assert_cmpfloat(cb_spot_distance(cb_mapping_spot(&seen, place), spot), <, 1e-4);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/swarm/cells", test_cells_hold_every_dot_once);
    g_test_add_func("/swarm/one-place", test_dots_in_one_place);
    g_test_add_func("/splat/orientation", test_north_is_up_and_the_nearer_dot_wins);
    g_test_add_func("/splat/no-holes", test_thinning_leaves_no_holes);
    g_test_add_func("/splat/scrolling", test_a_scrolled_picture_equals_a_new_one);
    g_test_add_func("/camera/zoom", test_zoom_keeps_the_place_under_the_pointer);
    return g_test_run();
}
