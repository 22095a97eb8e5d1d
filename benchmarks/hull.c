/* Hull extraction on virtual scans: how well it finds paint under several kinds of scanner, then
 * the command's speed and memory. Arguments: curbline-cli, and optionally the first seed and the
 * largest scan in millions of points. */
#include "cloud/hull.h"
#include "highway/design.h"
#include "highway/scanner.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define ROADS 3
#define ROAD_LENGTH 240

static const struct {
    const char *name;
    double sweep_spacing;
    guint rays;
    double noise, intensity_noise, paint;
} conditions[] = {
    {"default", 0.1, 420, 0.005, 0.12, 3.5},    {"survey grade", 0.05, 800, 0.002, 0.06, 3.5},
    {"sparse", 0.25, 240, 0.005, 0.12, 3.5},    {"noisy", 0.1, 420, 0.025, 0.2, 3.5},
    {"worn paint", 0.1, 420, 0.005, 0.12, 2.2},
};

static void require(gboolean ok, GError *const *error)
{
    if (!ok) {
        fprintf(stderr, "%s\n", *error ? (*error)->message : "the command failed");
        exit(EXIT_FAILURE);
    }
}

static void add_score(CbHullScore *mean, const CbScanner *scanner, const CbChain *design,
                      const CbCloud *cloud, const CbHullRequest *request)
{
    g_autoptr(CbHull) hull = cb_hull_extract(cloud, request, NULL, NULL);
    CbHullScore score =
        hull ? cb_scanner_score(scanner, design, hull->points, hull->count) : (CbHullScore){0};
    *mean = (CbHullScore){mean->precision + score.precision / ROADS,
                          mean->recall + score.recall / ROADS, mean->bias + score.bias / ROADS};
}

static void measure_condition(guint condition, guint32 first_seed)
{
    CbHullScore scores[3] = {0};
    for (guint32 seed = first_seed; seed < first_seed + ROADS; seed++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CbChain) design = cb_design_random(seed, ROAD_LENGTH);
        CbScanner scanner = cb_scanner_default(seed);
        scanner.sweep_spacing = conditions[condition].sweep_spacing;
        scanner.rays = conditions[condition].rays;
        scanner.noise = conditions[condition].noise;
        scanner.intensity_noise = conditions[condition].intensity_noise;
        scanner.paint = conditions[condition].paint;
        require(cb_scanner_write(&scanner, design, ".", NULL, &error), &error);
        g_autoptr(CbCloud) cloud = cb_cloud_load(CB_SAMPLE_CLOUD, NULL, &error);
        require(cloud != NULL, &error);
        g_autoptr(GArray) trajectory = cb_scanner_trajectory(&scanner, design);
        add_score(&scores[0], &scanner, design, cloud, &(CbHullRequest){trajectory});
        add_score(&scores[1], &scanner, design, cloud, &(CbHullRequest){0});
        add_score(&scores[2], &scanner, design, cloud,
                  &(CbHullRequest){trajectory, NULL, cb_hull_settings_paper()});
    }
    printf("%-13s", conditions[condition].name);
    for (guint i = 0; i < G_N_ELEMENTS(scores); i++)
        printf(" | %5.1f%% %5.1f%% %4.1f mm", 100 * scores[i].precision, 100 * scores[i].recall,
               1000 * scores[i].bias);
    putchar('\n');
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void time_command(char *cli, double millions, gboolean with_trajectory)
{
    char *arguments[] = {cli,
                         "hull",
                         CB_SAMPLE_CLOUD,
                         "-o",
                         "hull.csv",
                         "--jobs",
                         "2",
                         with_trajectory ? "--trajectory" : "--no-trajectory",
                         with_trajectory ? CB_SAMPLE_TRAJECTORY : NULL,
                         NULL};
    g_autoptr(GError) error = NULL;
    GPid child;
    int status;
    struct rusage usage;
    gint64 start = g_get_monotonic_time();
    require(g_spawn_async(NULL, arguments, NULL,
                          G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                          &child, &error),
            &error);
    require(wait4(child, &status, 0, &usage) == child && status == 0, &error);
    double wall = (double)(g_get_monotonic_time() - start) / 1e6;
    printf("%4.0f M points, %-13s %6.2f s, %6.2f s of CPU, %5.1f M points/s, %4ld MiB\n", millions,
           with_trajectory ? "trajectory:" : "tiles:", wall,
           seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), millions / wall,
           usage.ru_maxrss / 1024);
}

static void measure_speed(char *cli, double millions, guint32 seed)
{
    g_autoptr(GError) error = NULL;
    CbScanner scanner = cb_scanner_default(seed);
    g_autoptr(CbChain) design =
        cb_design_random(seed, millions * 1e6 / scanner.rays * scanner.sweep_spacing);
    require(cb_scanner_write(&scanner, design, ".", NULL, &error), &error);
    time_command(cli, cb_scanner_sweep_count(&scanner, design) * (scanner.rays / 1e6), TRUE);
    time_command(cli, cb_scanner_sweep_count(&scanner, design) * (scanner.rays / 1e6), FALSE);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = argc > 1 ? g_dir_make_tmp("curbline-hull-XXXXXX", &error) : NULL;
    g_autofree char *cli = folder ? g_canonicalize_filename(argv[1], NULL) : NULL;
    require(folder && g_chdir(folder) == 0, &error);
    guint32 seed = argc > 2 ? (guint32)g_ascii_strtoull(argv[2], NULL, 10) : 9001;
    double millions = argc > 3 ? g_ascii_strtod(argv[3], NULL) : 50;

    /* First, as a child's peak memory starts from its parent's. */
    if (millions > 0) {
        measure_speed(cli, millions / 10, seed);
        measure_speed(cli, millions, seed);
    }
    printf("\nPrecision, and the worst marking's recall and bias; means of %d roads of %d m\n",
           ROADS, ROAD_LENGTH);
    printf("%-13s | %-21s | %-21s | %s\n", "scanner", "trajectory", "tiles", "paper preset");
    for (guint i = 0; i < G_N_ELEMENTS(conditions); i++)
        measure_condition(i, seed);

    const char *const files[] = {CB_SAMPLE_CLOUD, CB_SAMPLE_TRAJECTORY, CB_SAMPLE_TRUTH, "hull.csv",
                                 folder};
    for (guint i = 0; i < G_N_ELEMENTS(files); i++)
        g_remove(files[i]);
    return EXIT_SUCCESS;
}
