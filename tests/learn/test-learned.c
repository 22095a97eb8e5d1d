#include "agent/tracer.h"
#include "dataset/truth.h"
#include "demo/demo.h"
#include "demo/patch.h"
#include "geometry/stretch.h"
#include "learn/learned.h"
#include "learn/starts.h"
#include "learn/train.h"
#include "metrics/score.h"
#include "raster/tiff-write.h"
#include "support/support.h"

/* The built-in model learned from seed 100, and its settings were chosen on seed 200. */
#define UNSEEN_SEED 7001

static CbImage *write_image(const char *name, CbLayout layout, const guint8 *pixels)
{
    g_autofree char *path = test_path(name);
    g_assert_true(cb_tiff_write(path, &layout, pixels, NULL));
    return cb_image_open(path, NULL);
}

static CbLines *trace(const CbModel *model, const CbImage *image, guint jobs)
{
    g_autoptr(CbPolicy) policy = cb_learned_policy_new(model, image, jobs);
    g_autoptr(CbTracer) tracer = cb_tracer_new(cb_image_layout(image)->size, NULL);
    g_assert_true(cb_tracer_run(tracer, policy, NULL, NULL, NULL));
    return cb_tracer_lines(tracer);
}

static CbScores score(const CbLines *truth, const CbLines *traced, CbSize frame)
{
    g_autoptr(CbPixelSet) pixels = cb_pixel_set_from_lines(traced, frame);
    g_autoptr(CbPieces) pieces = cb_pieces_new(pixels);
    g_autoptr(CbPatchScore) result = cb_score_patch(truth, frame, pieces, NULL, NULL);
    return result->exact;
}

static void test_unseen_synthetic(void)
{
    g_autoptr(CbModel) model = cb_model_load(NULL, NULL);
    double f1 = 0, ecm = 0;
    for (guint tile = 0; tile < 4; tile++) {
        g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(UNSEEN_SEED, tile * CB_DEMO_TILE_PATCHES);
        g_autoptr(CbImage) image = write_image("patch.tiff", CB_DEMO_LAYOUT, patch->pixels);
        g_autoptr(CbLines) traced = trace(model, image, 0);
        CbScores scores = score(patch->lines, traced, CB_DEMO_LAYOUT.size);
        f1 += scores.f1[1] / 4;
        ecm += scores.ecm / 4;
        g_autoptr(CbLines) alone = tile ? NULL : trace(model, image, 1);
        g_assert_true(tile || cb_lines_equal(traced, alone));
    }
    g_assert_cmpfloat(f1, >=, 0.95);
    g_assert_cmpfloat(ecm, >=, 0.90);
}

/* Two neighbouring patches as one image, whose tiles meet at column 1024. */
static void test_lines_cross_tiles(void)
{
    CbLayout layout = {{CB_DEMO_SIDE, 2 * CB_DEMO_SIDE}, CB_DEMO_BANDS, CB_SAMPLE_U8};
    gsize row_bytes = (gsize)CB_DEMO_SIDE * CB_DEMO_BANDS;
    g_autofree guint8 *pixels = g_malloc(2 * row_bytes * CB_DEMO_SIDE);
    GPtrArray *both = cb_line_array_new();
    for (guint half = 0; half < 2; half++) {
        g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(UNSEEN_SEED, half);
        for (gsize row = 0; row < CB_DEMO_SIDE; row++)
            memcpy(pixels + (2 * row + half) * row_bytes, patch->pixels + row * row_bytes,
                   row_bytes);
        for (guint i = 0; i < patch->lines->count; i++) {
            g_auto(CbLineBuilder) builder = {0};
            for (guint j = 0; j < patch->lines->items[i]->count; j++)
                cb_line_builder_add(&builder, cb_point_add(patch->lines->items[i]->points[j],
                                                           (CbPoint){0, half * CB_DEMO_SIDE}));
            g_ptr_array_add(both, cb_line_builder_end(&builder, NULL));
        }
    }
    g_autoptr(CbLines) truth = cb_lines_new_take(both);
    g_autoptr(CbImage) image = write_image("wide.tiff", layout, pixels);
    g_autoptr(CbModel) model = cb_model_load(NULL, NULL);
    g_autoptr(CbLines) traced = trace(model, image, 0);
    g_assert_cmpfloat(score(truth, traced, layout.size).f1[1], >=, 0.95);
    g_assert_cmpuint(traced->count, <, truth->count);
}

static void test_any_size_and_blank(void)
{
    const CbSize sizes[] = {{1, 1}, {2, 3}, {17, 300}, {1025, 9}, {200, 200}};
    g_autoptr(CbModel) model = cb_model_load(NULL, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
        gsize bytes = (gsize)sizes[i].rows * sizes[i].cols;
        g_autofree guint8 *grey = memset(g_malloc(bytes), 60 * (int)i, bytes);
        g_autoptr(CbImage) image =
            write_image("blank.tiff", (CbLayout){sizes[i], 1, CB_SAMPLE_U8}, grey);
        g_autoptr(CbLines) traced = trace(model, image, 0);
        g_assert_cmpuint(traced->count, ==, 0);
    }
}

/* How far a point lies inside the blank part: a margin, a slanted corner, or a hole. */
static double depth_in_blank(int kind, CbPoint point)
{
    const double depths[] = {point.col - 611, (point.row + point.col - 1100) / G_SQRT2,
                             200 - cb_point_distance(point, (CbPoint){480, 520})};
    return depths[kind];
}

static void test_blank_parts(void)
{
    g_autoptr(CbModel) model = cb_model_load(NULL, NULL);
    for (int kind = 0; kind < 3; kind++) {
        g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(UNSEEN_SEED, 0);
        guint8 *pixel = patch->pixels;
        for (int row = 0; row < CB_DEMO_SIDE; row++)
            for (int col = 0; col < CB_DEMO_SIDE; col++, pixel += CB_DEMO_BANDS)
                if (depth_in_blank(kind, (CbPoint){row, col}) > 0)
                    memset(pixel, 0, CB_DEMO_BANDS);
        g_autoptr(CbImage) image = write_image("mosaic.tiff", CB_DEMO_LAYOUT, patch->pixels);
        g_autoptr(CbLines) traced = trace(model, image, 0);
        g_assert_cmpuint(traced->count, >, 3);
        for (guint i = 0; i < traced->count; i++)
            for (guint j = 0; j < traced->items[i]->count; j++)
                g_assert_cmpfloat(depth_in_blank(kind, traced->items[i]->points[j]), <, 3);
        g_assert_cmpfloat(score(patch->lines, traced, CB_DEMO_LAYOUT.size).precision[1], >, 0.93);
    }
}

static void test_clicks_beside_a_curb(void)
{
    g_autoptr(CbModel) model = cb_model_load(NULL, NULL);
    g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(UNSEEN_SEED, 0);
    g_autoptr(CbImage) image = write_image("patch.tiff", CB_DEMO_LAYOUT, patch->pixels);
    g_autoptr(CbFeatures) features = cb_features_new(model, image, 0);
    Dice dice = {4};
    for (int i = 0; i < 300; i++) {
        CbPoint click = {dice_range(&dice, 60, 940), dice_range(&dice, 60, 940)};
        CbStart start;
        CbHit hit;
        g_assert_true(cb_find_start_near(features, click, &start, NULL, NULL));
        if (cb_lines_nearest(patch->lines, click, 18, &hit))
            g_assert_true(cb_lines_nearest(patch->lines, start.at, 5, &hit));
        else if (!cb_lines_nearest(patch->lines, click, 32, &hit))
            g_assert_cmpfloat(cb_point_length(start.heading), ==, 0);
    }
}

static CbModel *new_policy(const GArray *courses, CbImitation imitation)
{
    g_autoptr(CbModel) shipped = cb_model_load(NULL, NULL);
    return cb_train(
        &(CbTraining){courses, shipped, .steps = 200, .policy_only = TRUE, .imitation = imitation},
        NULL);
}

/* Whether the agent is on the curb, and still going, five steps after a start beside it. */
static gboolean recovers(CbPolicy *policy, const CbLine *line, CbStart start)
{
    g_autoptr(CbTracer) tracer = cb_tracer_new(CB_DEMO_LAYOUT.size, NULL);
    cb_tracer_begin(tracer, start);
    for (int step = 0; step < 5 && cb_tracer_stance(tracer); step++) {
        CbDecision decision;
        policy->class->decide(policy, cb_tracer_stance(tracer), cb_tracer_trail(tracer), &decision,
                              NULL, NULL);
        cb_tracer_move(tracer, decision, decision);
    }
    CbHit hit;
    return cb_tracer_stance(tracer) &&
           cb_line_nearest(line, cb_tracer_stance(tracer)->at, 2.5, &hit);
}

static double recovery_rate(const CbModel *model, CbFeatures *features, const CbLines *truth)
{
    g_autoptr(CbPolicy) policy = cb_learned_policy_new_for(model, features);
    Dice dice = {3};
    double tried = 0, recovered = 0;
    while (tried < 150) {
        const CbLine *line = truth->items[dice_below(&dice, truth->count)];
        if (cb_line_length(line) < 300)
            continue;
        double position =
            cb_line_advance(line, 0, dice_range(&dice, 30, cb_line_length(line) - 150));
        CbPoint way = cb_line_direction_at(line, position), right = {way.col, -way.row};
        double aside = dice_spread(&dice, 8), turn = dice_spread(&dice, 0.8);
        recovered += recovers(
            policy, line,
            (CbStart){cb_point_add(cb_line_point_at(line, position), cb_point_scale(right, aside)),
                      cb_point_unit(cb_point_add(way, cb_point_scale(right, turn)))});
        tried++;
    }
    return recovered / tried;
}

static void test_dagger_beats_cloning(void)
{
    g_autofree char *folder = test_path("school");
    g_assert_true(cb_demo_write(folder, 3, 5, NULL, NULL));
    g_autoptr(CbDataset) dataset = cb_dataset_open(folder, NULL);
    g_autoptr(GArray) patches = cb_dataset_select(dataset, CB_SPLIT_ALL, NULL),
                      courses = cb_courses_new();
    g_assert_true(cb_courses_add(courses, dataset, patches, NULL));
    g_autoptr(CbModel) dagger = new_policy(courses, CB_IMITATION_DAGGER),
                       cloned = new_policy(courses, CB_IMITATION_CLONING);

    g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(UNSEEN_SEED, 1);
    g_autoptr(CbImage) image = write_image("patch.tiff", CB_DEMO_LAYOUT, patch->pixels);
    g_autoptr(CbFeatures) features = cb_features_new(dagger, image, 0);
    double explored = recovery_rate(dagger, features, patch->lines),
           watched = recovery_rate(cloned, features, patch->lines);
    g_test_message("back on the curb: DAgger %.2f, cloning %.2f", explored, watched);
    g_assert_cmpfloat(explored, >, 0.7);
    g_assert_cmpfloat(explored, >, watched + 0.1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/learned/unseen-synthetic", test_unseen_synthetic);
    g_test_add_func("/learned/lines-cross-tiles", test_lines_cross_tiles);
    g_test_add_func("/learned/any-size-and-blank", test_any_size_and_blank);
    g_test_add_func("/learned/blank-parts", test_blank_parts);
    g_test_add_func("/learned/clicks-beside-a-curb", test_clicks_beside_a_curb);
    g_test_add_func("/learned/dagger-beats-cloning", test_dagger_beats_cloning);
    return g_test_run();
}
