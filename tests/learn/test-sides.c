#include "base/dice.h"
#include "demo/patch.h"
#include "geometry/stretch.h"
#include "learn/sides.h"
#include "support/support.h"

static CbPicture picture_of(const CbDemoPatch *patch)
{
    gsize area = (gsize)CB_DEMO_SIDE * CB_DEMO_SIDE;
    CbPicture picture = {CB_DEMO_LAYOUT.size, g_new(guint32, area)};
    for (gsize i = 0; i < area; i++) {
        const guint8 *bands = patch->pixels + i * CB_DEMO_BANDS;
        picture.pixels[i] = bands[0] << 16 | bands[1] << 8 | bands[2];
    }
    return picture;
}

/* The synthetic lines have the road on their right. */
static double share_of_road_on_right(const CbLines *lines, const gint8 *distances)
{
    CbSize cells = cb_size_in_cells(CB_DEMO_LAYOUT.size);
    double right = 0, all = 0;
    for (guint i = 0; i < lines->count; i++)
        for (guint vertex = 1; vertex < lines->items[i]->count; vertex++) {
            CbPoint way = cb_line_direction_at(lines->items[i], vertex - 0.5);
            CbPoint beside = cb_point_add(cb_line_point_at(lines->items[i], vertex - 0.5),
                                          (CbPoint){4 * way.col, -4 * way.row});
            CbPixel cell = cb_pixel_from_point(cb_point_scale(beside, 1.0 / CB_CELL));
            all += cb_size_contains(cells, cell);
            right +=
                cb_size_contains(cells, cell) && distances[cell.row * cells.cols + cell.col] > 0;
        }
    return right / all;
}

static void test_any_directions(void)
{
    Dice dice = {1};
    for (guint tile = 0; tile < 4; tile++) {
        g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(31, tile * CB_DEMO_TILE_PATCHES);
        g_auto(CbPicture) picture = picture_of(patch);
        GPtrArray *mixed = cb_line_array_new();
        for (guint i = 0; i < patch->lines->count; i++)
            g_ptr_array_add(mixed, (dice_chance(&dice, 0.5) ? cb_line_reversed
                                                            : cb_line_ref)(patch->lines->items[i]));
        g_autoptr(CbLines) lines = cb_lines_new_take(mixed);
        g_autofree gint8 *distances = cb_road_distances(&picture, lines, NULL);
        g_assert_cmpfloat(share_of_road_on_right(patch->lines, distances), >, 0.98);
    }
}

static void test_distances(void)
{
    g_auto(CbPicture) picture = {{200, 200}, g_new0(guint32, (gsize)200 * 200)};
    g_autoptr(CbLines) street = test_lines("80,0 80,199; 110,0 110,199"),
                       none = cb_lines_new_empty();
    g_autofree gint8 *distances = cb_road_distances(&picture, street, NULL),
                     *empty = cb_road_distances(&picture, none, NULL);
    for (int row = 60; row < 130; row += CB_CELL) {
        int expected = CB_DISTANCE_STEPS * MIN(row - 80, 110 - row);
        g_assert_cmpint(distances[row / CB_CELL * 100 + 50], ==, expected);
        g_assert_cmpint(empty[row / CB_CELL * 100 + 50], ==, -G_MAXINT8);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sides/any-directions", test_any_directions);
    g_test_add_func("/sides/distances", test_distances);
    return g_test_run();
}
