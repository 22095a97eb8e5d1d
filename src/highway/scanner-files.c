#include "base/file.h"
#include "cloud/las-writer.h"
#include "cloud/points.h"
#include "highway/fit-json.h"
#include "highway/scanner.h"

#define SWEEPS_PER_BATCH 256

typedef struct {
    const CbScanner *scanner;
    const CbChain *design;
    guint first;
    CbScanPoint *points;
} Batch;

static void sweep_one(guint index, gpointer data)
{
    const Batch *batch = data;
    cb_scanner_sweep(batch->scanner, batch->design, batch->first + index,
                     batch->points + (gsize)index * batch->scanner->rays);
}

static gboolean write_cloud(const CbScanner *scanner, const CbChain *design, const char *path,
                            CbWork work, GError **error)
{
    g_autoptr(CbLasWriter) writer = cb_las_writer_new(path, cb_chain_pose(design, 0).at, error);
    g_autofree CbScanPoint *points = g_new(CbScanPoint, (gsize)SWEEPS_PER_BATCH * scanner->rays);
    guint total = cb_scanner_sweep_count(scanner, design);
    for (guint first = 0; writer && first < total; first += SWEEPS_PER_BATCH) {
        guint count = MIN(total - first, SWEEPS_PER_BATCH);
        if (!cb_parallel_for(count, sweep_one, &(Batch){scanner, design, first, points},
                             &(CbWork){work.jobs, work.cancellable}, error) ||
            !cb_las_writer_add(writer, points, count * scanner->rays, error))
            return FALSE;
        if (work.progress)
            work.progress(first + count, total, work.progress_data);
    }
    return writer && cb_las_writer_finish(writer, error);
}

static gboolean write_trajectory(const CbScanner *scanner, const CbChain *design, const char *path,
                                 GError **error)
{
    g_autoptr(GArray) positions = cb_scanner_trajectory(scanner, design);
    g_autoptr(GString) text = g_string_new("x,y,z\n");
    for (guint i = 0; i < positions->len; i++) {
        cb_append_xyz(text, g_array_index(positions, CbXyz, i));
        g_string_append_c(text, '\n');
    }
    return cb_file_write(path, text->str, text->len, error);
}

gboolean cb_scanner_write(const CbScanner *scanner, const CbChain *design, const char *folder,
                          const CbWork *work, GError **error)
{
    g_autofree char *cloud_path = g_build_filename(folder, CB_SAMPLE_CLOUD, NULL);
    g_autofree char *trajectory_path = g_build_filename(folder, CB_SAMPLE_TRAJECTORY, NULL);
    g_autofree char *truth_path = g_build_filename(folder, CB_SAMPLE_TRUTH, NULL);
    g_autoptr(CbFit) truth = cb_scanner_truth(scanner, design);
    return cb_fit_write(truth, truth_path, error) &&
           write_trajectory(scanner, design, trajectory_path, error) &&
           write_cloud(scanner, design, cloud_path, work ? *work : (CbWork){0}, error);
}

CbChain *cb_scanner_sample_design(void)
{
    const double bend = 1.0 / 220;
    CbElement plan[] = {
        {.h = 90, .x0 = 512000, .y0 = 5403000, .mu0 = -0.55},
        {.h = 80, .psi = bend / 80},
        {.h = 140, .kappa0 = bend},
        {.h = 80, .kappa0 = bend, .psi = -bend / 80},
        {.h = 90},
    };
    const CbElement profile[] = {
        {.h = 150, .z0 = 240, .xi0 = 0.025},
        {.h = 180, .z0 = 243.75, .xi0 = 0.025, .eta = -0.00025},
        {.h = 150, .z0 = 244.2, .xi0 = -0.02},
    };
    for (guint i = 1; i < G_N_ELEMENTS(plan); i++) {
        CbPose end = cb_element_pose(&plan[i - 1], plan[i - 1].h);
        plan[i].x0 = end.at.x;
        plan[i].y0 = end.at.y;
        plan[i].mu0 = end.heading;
    }
    return cb_chain_combine(plan, G_N_ELEMENTS(plan), profile, G_N_ELEMENTS(profile));
}

gboolean cb_scanner_write_sample(const char *folder, guint32 seed, const CbWork *work,
                                 GError **error)
{
    g_autoptr(CbChain) design = cb_scanner_sample_design();
    CbScanner scanner = cb_scanner_default(seed);
    return cb_scanner_write(&scanner, design, folder, work, error);
}
