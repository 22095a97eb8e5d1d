/* The learned agent's speed on synthetic images that it was not trained on, beside the expert's. */
#include "agent/expert-policy.h"
#include "agent/tracer.h"
#include "demo/patch.h"
#include "learn/learned.h"
#include "raster/tiff-write.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>

#define SEED 9001
#define PATCHES 7
#define MOSAIC 3
#define STEP_GOAL_MS 2
#define PATCH_GOAL_MS 500

typedef struct {
    double whole, step, expert_step;
} Times;

static double run_ms(CbPolicy *policy, const CbExpert *expert, CbSize frame, guint *steps)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(CbTracer) tracer = cb_tracer_new(frame, expert);
    cb_tracer_run(tracer, policy, NULL, NULL, NULL);
    cb_tracer_steps(tracer, steps);
    return (g_get_monotonic_time() - start) / 1e3;
}

/* The second run finds the image encoded, so it is the steps and the search for starts. */
static Times time_image(const CbModel *model, const char *path, const CbLayout *layout,
                        const guint8 *pixels)
{
    cb_tiff_write(path, layout, pixels, NULL);
    g_autoptr(CbImage) image = cb_image_open(path, NULL);
    g_autoptr(CbPolicy) policy = cb_learned_policy_new(model, image, 0);
    guint steps;
    Times times = {run_ms(policy, NULL, layout->size, &steps)};
    times.step = run_ms(policy, NULL, layout->size, &steps);
    times.step /= steps;
    return times;
}

static double time_expert(const CbLines *truth)
{
    g_autoptr(CbExpert) expert = cb_expert_new(truth, CB_DEMO_LAYOUT.size);
    g_autoptr(CbPolicy) policy = cb_expert_policy_new(expert, CB_RULE_ENHANCED);
    guint steps;
    double ms = run_ms(policy, expert, CB_DEMO_LAYOUT.size, &steps);
    return ms / steps;
}

static Times time_mosaic(const CbModel *model, const char *path)
{
    CbLayout layout = {{MOSAIC * CB_DEMO_SIDE, MOSAIC * CB_DEMO_SIDE}, CB_DEMO_BANDS, CB_SAMPLE_U8};
    gsize row_bytes = (gsize)CB_DEMO_SIDE * CB_DEMO_BANDS;
    g_autofree guint8 *pixels = g_malloc(row_bytes * CB_DEMO_SIDE * MOSAIC * MOSAIC);
    for (gsize i = 0; i < (gsize)MOSAIC * MOSAIC; i++) {
        g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(SEED + 1, i);
        for (gsize row = 0; row < CB_DEMO_SIDE; row++)
            memcpy(pixels + ((i / MOSAIC * CB_DEMO_SIDE + row) * MOSAIC + i % MOSAIC) * row_bytes,
                   patch->pixels + row * row_bytes, row_bytes);
    }
    return time_image(model, path, &layout, pixels);
}

static int by_whole(const void *a, const void *b)
{
    return (((const Times *)a)->whole > ((const Times *)b)->whole) -
           (((const Times *)a)->whole < ((const Times *)b)->whole);
}

static double peak_mib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024.0;
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp("curbline-XXXXXX", NULL),
                    *path = g_build_filename(folder, "image.tiff", NULL);
    g_autoptr(CbModel) model = cb_model_load(NULL, NULL);
    Times times[PATCHES];
    for (guint i = 0; i < PATCHES; i++) {
        g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(SEED, i * CB_DEMO_TILE_PATCHES);
        times[i] = time_image(model, path, &CB_DEMO_LAYOUT, patch->pixels);
        times[i].expert_step = time_expert(patch->lines);
    }
    qsort(times, PATCHES, sizeof *times, by_whole);
    Times median = times[PATCHES / 2];
    printf("A patch, encoder included: %.0f ms (slowest %.0f, goal %d), peak %.0f MiB\n",
           median.whole, times[PATCHES - 1].whole, PATCH_GOAL_MS, peak_mib());
    printf("A step: %.3f ms (goal %d), %.0f times the expert's\n", median.step, STEP_GOAL_MS,
           median.step / median.expert_step);
    Times large = time_mosaic(model, path);
    printf("%d times the area: %.0f ms, %.1f times a patch; a step %.3f ms; peak %.0f MiB\n",
           MOSAIC * MOSAIC, large.whole, large.whole / median.whole, large.step, peak_mib());
    g_unlink(path);
    g_rmdir(folder);
    return 0;
}
