/* Writes the patches as a dataset. */

#include "demo/demo.h"

#include "base/file.h"
#include "base/json.h"
#include "base/staging.h"
#include "dataset/sequence.h"
#include "demo/faults.h"
#include "raster/mask.h"
#include "raster/tiff-write.h"

typedef struct {
    const char *draft;
    guint32 seed;
    guint patches;
    const CbWork *work;
} Job;

/* In the order that they are moved into place. */
static const char *const entries[] = {"predictions",     "labels",         "cropped_tiff",
                                      "data_split.json", "synthetic.json", NULL};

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

static gboolean write_patch(guint index, gpointer data, GError **error)
{
    const Job *job = data;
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

static gboolean write_draft(const char *draft, gpointer data, GError **error)
{
    Job *job = data;
    job->draft = draft;
    return cb_parallel_try(job->patches, write_patch, job, job->work, error) &&
           write_split(draft, job->patches, error) &&
           write_marker(draft, job->patches, job->seed, error);
}

gboolean cb_demo_write(const char *folder, guint patches, guint32 seed, const CbWork *work,
                       GError **error)
{
    g_return_val_if_fail(patches > 0, FALSE);
    return cb_staging_write(folder, entries, write_draft, &(Job){NULL, seed, patches, work}, error);
}
