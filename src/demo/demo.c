/* Writes the patches as a dataset. */

#include "demo/demo.h"

#include "base/file.h"
#include "base/json.h"
#include "dataset/sequence.h"
#include "demo/faults.h"
#include "raster/mask.h"
#include "raster/tiff-write.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>

/* Everything is written here first, so that a run that is killed leaves no dataset. */
#define DRAFT_FOLDER "unfinished"
#define OPEN_FOLDERS 8

typedef struct {
    const char *draft;
    guint32 seed;
    /* The first failure, which also stops the other threads. */
    GError *error;
} Job;

/* In the order that they are moved into place. */
static const char *const entries[] = {"predictions", "labels", "cropped_tiff", "data_split.json",
                                      "synthetic.json"};

static gboolean write_lines(const Job *job, const char *folder, const char *name,
                            const CbLines *lines, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s/%s.json", job->draft, folder, name);
    return cb_sequence_write(path, lines, error);
}

static gboolean write_mask(const Job *job, const char *folder, const char *name,
                           const CbLines *lines, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s/%s.png", job->draft, folder, name);
    g_autoptr(CbPixelSet) pixels = cb_pixel_set_from_lines(lines, CB_DEMO_LAYOUT.size);
    return cb_mask_write(path, pixels, CB_DEMO_LAYOUT.size, error);
}

static gboolean write_patch(const Job *job, guint index, GError **error)
{
    g_autoptr(CbDemoPatch) patch = cb_demo_patch_new(job->seed, index);
    Dice dice = dice_at(~job->seed, index);
    g_autoptr(CbLines) dense = cb_sequence_densify(patch->lines);
    g_autoptr(CbLines) segmented = demo_imitate_segmentation(patch, dice_fork(&dice));
    g_autoptr(CbLines) traced = demo_imitate_tracer(patch, dice_fork(&dice));
    g_autofree char *name = cb_demo_patch_name(index);
    g_autofree char *image = g_strdup_printf("%s/cropped_tiff/%s.tiff", job->draft, name);
    return cb_tiff_write(image, &CB_DEMO_LAYOUT, patch->pixels, error) &&
           write_lines(job, "labels/annotation_seq", name, patch->lines, error) &&
           write_lines(job, "labels/dense_seq", name, dense, error) &&
           write_mask(job, "labels/binary_map", name, patch->lines, error) &&
           write_mask(job, "predictions/segmentation/skeleton", name, segmented, error) &&
           write_mask(job, "predictions/tracer/skeleton", name, traced, error) &&
           write_lines(job, "predictions/tracer/vertices_record", name, traced, error);
}

static void run_job(guint index, gpointer data)
{
    Job *job = data;
    GError *error = NULL;
    if (!g_atomic_pointer_get(&job->error) && !write_patch(job, index, &error) &&
        !g_atomic_pointer_compare_and_exchange(&job->error, NULL, error))
        g_error_free(error);
}

static gboolean write_json(const char *folder, const char *name, json_object *value, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = g_strconcat(cb_json_pretty_text(value), "\n", NULL);
    return cb_file_write(path, text, strlen(text), error);
}

/* The default sample is mostly for scoring. Patches beyond it are mostly for training, and are
 * split by whole tiles so that no street is in two splits. */
static const char *split_of(guint index)
{
    static const char *const later_tiles[] = {"train", "train", "train", "valid", "train",
                                              "train", "train", "train", "train", "test"};
    if (index >= CB_DEMO_DEFAULT_PATCHES)
        return later_tiles[(index - CB_DEMO_DEFAULT_PATCHES) / CB_DEMO_TILE_PATCHES %
                           G_N_ELEMENTS(later_tiles)];
    if (index == CB_DEMO_DEFAULT_PATCHES - 2)
        return "valid";
    return index % CB_DEMO_TILE_PATCHES == CB_DEMO_TILE_PATCHES - 1 ? "train" : "test";
}

static gboolean write_split(const char *folder, guint patches, GError **error)
{
    static const char *const keys[] = {"train", "valid", "test", "pretrain"};
    g_autoptr(json_object) splits = json_object_new_object();
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_object_add(splits, keys[i], json_object_new_array());
    for (guint i = 0; i < patches; i++) {
        g_autofree char *name = cb_demo_patch_name(i);
        json_object_array_add(json_object_object_get(splits, split_of(i)), cb_json_string(name));
    }
    return write_json(folder, "data_split.json", splits, error);
}

static gboolean write_marker(const char *folder, guint patches, guint32 seed, GError **error)
{
    g_autoptr(json_object) marker = json_object_new_object();
    json_object_object_add(marker, "synthetic", json_object_new_boolean(TRUE));
    json_object_object_add(marker, "generator", cb_json_string("curbline-cli demo"));
    json_object_object_add(marker, "seed", json_object_new_int64(seed));
    json_object_object_add(marker, "patches", json_object_new_int64(patches));
    return write_json(folder, "synthetic.json", marker, error);
}

static gboolean write_draft(const char *draft, guint patches, guint32 seed, const CbWork *work,
                            GError **error)
{
    Job job = {draft, seed};
    if (!cb_parallel_for(patches, run_job, &job, work, error)) {
        g_clear_error(&job.error);
        return FALSE;
    }
    if (job.error) {
        g_propagate_error(error, job.error);
        return FALSE;
    }
    return write_split(draft, patches, error) && write_marker(draft, patches, seed, error);
}

/* Making the draft folder fails if another run got there first. */
static gboolean claim_folder(const char *folder, const char *draft, GError **error)
{
    if (!cb_file_make_empty_folder(folder, error))
        return FALSE;
    return g_mkdir(draft, 0777) == 0 || cb_fail_errno(error, folder, errno);
}

static gboolean move_entry(const char *name, const char *from, const char *to, GError **error)
{
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *target = g_build_filename(to, name, NULL);
    return g_rename(source, target) == 0 || cb_fail_errno(error, target, errno);
}

/* Moves all of the draft into the folder, or none of it. */
static gboolean publish(const char *draft, const char *folder, GError **error)
{
    guint moved = 0;
    while (moved < G_N_ELEMENTS(entries) && move_entry(entries[moved], draft, folder, error))
        moved++;
    if (moved == G_N_ELEMENTS(entries))
        return TRUE;
    while (moved > 0)
        move_entry(entries[--moved], folder, draft, NULL);
    return FALSE;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return g_remove(path);
}

gboolean cb_demo_write(const char *folder, guint patches, guint32 seed, const CbWork *work,
                       GError **error)
{
    g_return_val_if_fail(patches > 0, FALSE);
    g_autofree char *draft = g_build_filename(folder, DRAFT_FOLDER, NULL);
    if (!claim_folder(folder, draft, error))
        return FALSE;
    gboolean done = write_draft(draft, patches, seed, work, error) && publish(draft, folder, error);
    nftw(draft, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return done;
}
