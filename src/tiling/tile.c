#include "tiling/tile.h"

#include "base/staging.h"
#include "geo/clip.h"
#include "labels/write.h"
#include "tiling/cut.h"
#include "tiling/grid.h"
#include "tiling/split.h"

#include <errno.h>
#include <glib/gstdio.h>

#define WHOLE 1000
/* Labels take most of the time, where there are any. */
#define CUTTING_SHARE 200

typedef struct {
    const CbOrthophoto *photo;
    CbPixel cell;
} Patch;

typedef struct {
    const CbSources *sources;
    const CbTileOptions *options;
    const CbWork *work;
    CbTileSummary *summary;
    /* The part of the progress that the current stage fills. */
    guint from, to;
    const CbDataset *dataset;
    const Patch *patches;
} Job;

gsize cb_tile_patch_count(const CbSources *sources, int side)
{
    gsize count = 0;
    for (guint i = 0; i < sources->count; i++)
        count += cb_rect_area((CbRect){.size = cb_grid_size(&sources->photos[i], side)});
    return count;
}

static void report_stage(guint done, guint total, gpointer data)
{
    const Job *job = data;
    if (job->work->progress)
        job->work->progress(job->from + (guint64)(job->to - job->from) * done / total, WHOLE,
                            job->work->progress_data);
}

static CbWork next_stage(Job *job, guint to)
{
    job->from = job->to;
    job->to = to;
    return (CbWork){job->work->jobs, job->work->cancellable, report_stage, job};
}

static gboolean label_patch(guint index, gpointer data, GError **error)
{
    const Job *job = data;
    const Patch *patch = &job->patches[index];
    CbRect window = cb_grid_window(patch->photo, job->options->side, patch->cell);
    CbPoint origin = cb_point_sub(cb_point_from_pixel(window.origin),
                                  cb_georef_offset(patch->photo->georef, job->options->shift));
    g_auto(CbTruth) truth = {cb_lines_clip_at(patch->photo->lines, origin, window.size),
                             CB_FILE_ANNOTATION};
    g_atomic_int_add(&job->summary->lines, truth.lines->count);
    g_atomic_int_add(&job->summary->patches_with_lines, truth.lines->count > 0);
    g_autofree char *name = cb_grid_patch_name(patch->photo, job->options->side, patch->cell);
    int number = cb_dataset_require(job->dataset, name, error);
    return number >= 0 &&
           cb_labels_write_all(job->dataset, number, &truth, cb_dataset_root(job->dataset), error);
}

static gboolean write_labels(Job *job, const char *folder, GError **error)
{
    g_autoptr(CbDataset) dataset = cb_dataset_open(folder, error);
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    for (guint i = 0; i < job->sources->count; i++) {
        const CbOrthophoto *photo = &job->sources->photos[i];
        CbSize grid = cb_grid_size(photo, job->options->side);
        for (int j = 0; j < grid.rows * grid.cols; j++)
            g_array_append_vals(patches, &(Patch){photo, {j / grid.cols, j % grid.cols}}, 1);
    }
    job->dataset = dataset;
    job->patches = (void *)patches->data;
    CbWork work = next_stage(job, WHOLE);
    return dataset && cb_parallel_try(patches->len, label_patch, job, &work, error) &&
           (job->summary->lines || cb_fail(error, job->sources->vectors,
                                           _("its lines pass beside the images, not on them")));
}

static gboolean fill_dataset(const char *folder, gpointer data, GError **error)
{
    Job *job = data;
    g_autofree char *images = g_build_filename(folder, "cropped_tiff", NULL);
    if (g_mkdir(images, 0777) != 0)
        return cb_fail_errno(error, images, errno);
    CbWork work = next_stage(job, job->sources->vectors ? CUTTING_SHARE : WHOLE);
    return cb_cut_images(job->sources, job->options->side, images, &work, error) &&
           (!job->sources->vectors || write_labels(job, folder, error)) &&
           cb_split_write(job->sources, job->options, folder, job->summary, error);
}

gboolean cb_tile(const CbSources *sources, const CbTileOptions *options, const char *folder,
                 const CbWork *work, CbTileSummary *summary, GError **error)
{
    static const char *const entries[] = {"labels", "cropped_tiff", "data_split.json", NULL};
    static const CbWork unwatched;
    gsize count = cb_tile_patch_count(sources, options->side);
    if (count > CB_MAX_PATCHES)
        return cb_fail(error, folder, _("that would be over the limit of %d patches"),
                       CB_MAX_PATCHES);
    *summary = (CbTileSummary){count};
    Job job = {sources, options, work ?: &unwatched, summary};
    return cb_staging_write(folder, entries, fill_dataset, &job, error);
}

char *cb_tile_summary_text(const CbTileSummary *summary)
{
    g_autofree char *patches =
        g_strdup_printf(g_dngettext(NULL, "%u patch (%u train, %u valid, %u test)",
                                    "%u patches (%u train, %u valid, %u test)", summary->patches),
                        summary->patches, summary->splits[CB_SPLIT_TRAIN],
                        summary->splits[CB_SPLIT_VALID], summary->splits[CB_SPLIT_TEST]);
    if (!summary->lines)
        return g_strdup_printf(_("Made %s without labels"), patches);
    return g_strdup_printf(
        g_dngettext(NULL, "Made %s with %u line", "Made %s with %u lines", summary->lines), patches,
        summary->lines);
}
