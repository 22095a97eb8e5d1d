#include "trace/run-writer.h"

#include "base/file.h"
#include "dataset/folder.h"
#include "dataset/sequence.h"
#include "exchange/format.h"
#include "raster/mask.h"

#include <errno.h>
#include <glib/gstdio.h>

static const struct {
    const char *folder, *const *extensions;
} parts[] = {{CB_RUN_MASK_FOLDER, cb_mask_extensions}, {CB_RUN_LINE_FOLDER, cb_line_extensions}};

static char *record_path(const char *folder)
{
    return g_build_filename(folder, CB_RUN_RECORD_NAME ".json", NULL);
}

/* From the path of each prediction in the folder to its patch's name. */
static GHashTable *list_predictions(const char *folder)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *inner = cb_folder_locate(folder, parts[i].folder);
        g_autoptr(GHashTable) index = cb_folder_index(
            g_file_test(inner, G_FILE_TEST_IS_DIR) ? inner : folder, parts[i].extensions, NULL);
        if (!index)
            continue;
        GHashTableIter each;
        g_hash_table_iter_init(&each, index);
        for (gpointer name, path; g_hash_table_iter_next(&each, &name, &path);)
            if (!g_str_equal(name, CB_RUN_RECORD_NAME))
                g_hash_table_insert(files, g_strdup(path), g_strdup(name));
    }
    return files;
}

typedef enum { FITS, OTHER_RUN, NOT_OURS } Occupancy;

/* Shards start together, and each writes run.json first, so that is read after the listing. */
static Occupancy occupancy(const char *folder, json_object *record, GHashTable *files)
{
    g_autofree char *path = record_path(folder);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_hash_table_size(files) ? NOT_OURS : FITS;
    g_autoptr(json_object) present = cb_json_read(path, NULL);
    if (g_strcmp0(cb_json_string_at(present, "tracer"), cb_json_string_at(record, "tracer")) != 0)
        return NOT_OURS;
    return json_object_equal(present, record) ? FITS : OTHER_RUN;
}

gboolean cb_run_folder_fits(const char *folder, json_object *record)
{
    g_autoptr(GHashTable) files = list_predictions(folder);
    return occupancy(folder, record, files) == FITS;
}

static gboolean is_replaced(GHashTable *files, const CbDataset *dataset, const GArray *patches)
{
    g_autoptr(GHashTable) traced = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < patches->len; i++)
        g_hash_table_add(traced,
                         (gpointer)cb_dataset_name(dataset, g_array_index(patches, guint, i)));
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (gpointer name; g_hash_table_iter_next(&each, NULL, &name);)
        if (!g_hash_table_contains(traced, name))
            return FALSE;
    return TRUE;
}

static gboolean remove_files(GHashTable *files, GError **error)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (gpointer path; g_hash_table_iter_next(&each, &path, NULL);)
        if (g_unlink(path) != 0 && errno != ENOENT)
            return cb_fail_errno(error, path, errno);
    return TRUE;
}

static gboolean holds_input(const char *folder, const CbDataset *dataset)
{
    g_autofree char *masks = cb_folder_locate(folder, CB_RUN_MASK_FOLDER);
    return cb_file_is_same(folder, cb_dataset_root(dataset)) ||
           cb_file_is_same(masks, cb_dataset_root(dataset));
}

gboolean cb_run_folder_claim(const char *folder, json_object *record, const CbDataset *dataset,
                             const GArray *patches, GError **error)
{
    if (holds_input(folder, dataset))
        return cb_fail(error, folder, _("holds the images being traced; choose another folder"));
    g_autoptr(GHashTable) files = list_predictions(folder);
    Occupancy state = occupancy(folder, record, files);
    if (state == NOT_OURS)
        return cb_fail(error, folder,
                       _("holds predictions that Curbline did not trace; choose another folder"));
    if (state == OTHER_RUN && !is_replaced(files, dataset, patches))
        return cb_fail(error, folder,
                       _("holds other patches of a run with another policy, model or starts; "
                         "choose another folder"));
    g_autofree char *path = record_path(folder);
    g_autofree char *text = g_strconcat(cb_json_pretty_text(record), "\n", NULL);
    return (state == FITS || remove_files(files, error)) &&
           cb_file_write(path, text, strlen(text), error);
}

static CbLines *rounded(const CbLines *lines)
{
    GPtrArray *all = cb_line_array_new();
    for (guint i = 0; i < lines->count; i++) {
        g_auto(CbLineBuilder) builder = {0};
        for (guint j = 0; j < lines->items[i]->count; j++)
            cb_line_builder_add_distinct(&builder, cb_point_round(lines->items[i]->points[j]));
        if (cb_line_builder_count(&builder) > 1)
            g_ptr_array_add(all, cb_line_builder_end(&builder, NULL));
    }
    return cb_lines_new_take(all);
}

gboolean cb_run_folder_add(const char *folder, const char *patch_name, const CbLines *lines,
                           CbSize frame, GError **error)
{
    g_autoptr(CbLines) whole = rounded(lines);
    g_autoptr(CbPixelSet) pixels = cb_pixel_set_from_lines(whole, frame);
    g_autofree char *mask = g_strdup_printf("%s/" CB_RUN_MASK_FOLDER "/%s.png", folder, patch_name);
    g_autofree char *vertices =
        g_strdup_printf("%s/" CB_RUN_LINE_FOLDER "/%s.json", folder, patch_name);
    return cb_sequence_write(vertices, whole, error) && cb_mask_write(mask, pixels, frame, error);
}
