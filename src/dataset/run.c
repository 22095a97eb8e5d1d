#include "dataset/run-private.h"

#include "dataset/folder.h"

#include <errno.h>
#include <unistd.h>

static GHashTable *index_part(const char *folder, const char *part, const char *const *extensions,
                              GError **error)
{
    g_autofree char *inner = cb_folder_locate(folder, part);
    return cb_folder_index(g_file_test(inner, G_FILE_TEST_IS_DIR) ? inner : folder, extensions,
                           error);
}

/* A skeleton folder that is opened directly has its name and its run.json from its parent. */
static char *home_of(const char *folder)
{
    g_autofree char *name = g_path_get_basename(folder);
    gboolean is_part = g_ascii_strcasecmp(name, CB_RUN_MASK_FOLDER) == 0 ||
                       g_ascii_strcasecmp(name, CB_RUN_LINE_FOLDER) == 0;
    return is_part ? g_path_get_dirname(folder) : g_strdup(folder);
}

static const char *read_starts(const char *home, GError **error)
{
    static const char *const choices[] = {"truth", "predicted"};
    g_autofree char *path = cb_folder_locate(home, CB_RUN_RECORD_NAME ".json");
    g_autoptr(json_object) record = cb_json_read(path, error);
    if (cb_error_is_absent(*error))
        g_clear_error(error);
    const char *starts = cb_json_string_at(record, "starts") ?: "";
    for (guint i = 0; i < G_N_ELEMENTS(choices); i++)
        if (g_ascii_strcasecmp(starts, choices[i]) == 0)
            return choices[i];
    return NULL;
}

/* The run's own record, and the XML that GIS programs leave beside files. */
static gboolean is_metadata(gpointer name, gpointer path, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_ascii_strcasecmp(name, CB_RUN_RECORD_NAME) == 0 ||
           g_str_has_suffix(lower, ".aux.xml") || g_str_has_suffix(lower, ".shp.xml");
}

/* labelme and GIS users keep their lines beside the picture, which is then no mask. */
static gboolean is_picture(gpointer name, gpointer path, gpointer run)
{
    const char *lines = g_hash_table_lookup(((CbRun *)run)->lines, name);
    if (!lines)
        return FALSE;
    g_autofree char *own_folder = g_path_get_dirname(path), *folder = g_path_get_dirname(lines);
    return g_str_equal(own_folder, folder) && !cb_file_is_sequence(lines);
}

static gboolean index_folder(CbRun *run, GError **error)
{
    g_autofree char *home = home_of(run->folder);
    run->name = g_filename_display_basename(home);
    run->starts = read_starts(home, &run->record_error);
    run->masks = index_part(run->folder, CB_RUN_MASK_FOLDER, cb_mask_extensions, error);
    run->lines =
        run->masks ? index_part(run->folder, CB_RUN_LINE_FOLDER, cb_line_extensions, error) : NULL;
    if (!run->lines)
        return FALSE;
    g_hash_table_foreach_remove(run->lines, is_metadata, NULL);
    g_hash_table_foreach_remove(run->masks, is_picture, run);
    if (g_hash_table_size(run->masks) || g_hash_table_size(run->lines))
        return TRUE;
    return cb_fail(error, run->folder,
                   _("not a run: no masks or files of lines, here or in %s or %s"),
                   CB_RUN_MASK_FOLDER, CB_RUN_LINE_FOLDER);
}

static gboolean index_file(CbRun *run, GError **error)
{
    CbFormat format;
    if (!cb_format_from_path(run->folder, &format))
        return cb_fail(error, run->folder,
                       _("not a run: neither a folder, a mask nor a .json, .geojson, .gpkg, .shp "
                         "or .xml file"));
    char *name = cb_name_from_path(run->folder);
    run->name = g_filename_display_name(name);
    run->masks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    run->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(format == CB_FORMAT_MASK ? run->masks : run->lines, name,
                        g_strdup(run->folder));
    return TRUE;
}

static gboolean names_a_patch(const CbRun *run)
{
    for (guint patch = 0; patch < cb_dataset_count(run->dataset); patch++)
        if (cb_run_has(run, cb_dataset_name(run->dataset, patch)))
            return TRUE;
    return FALSE;
}

CbRun *cb_run_open_for(const char *path, const CbDataset *dataset, GError **error)
{
    if (access(path, F_OK) != 0) {
        cb_fail_errno(error, path, errno);
        return NULL;
    }
    g_autoptr(CbRun) run = g_atomic_rc_box_new0(CbRun);
    run->folder = g_canonicalize_filename(path, NULL);
    run->dataset = dataset ? cb_dataset_ref(dataset) : NULL;
    run->shares =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)cb_share_free);
    if (!(g_file_test(path, G_FILE_TEST_IS_DIR) ? index_folder : index_file)(run, error))
        return NULL;
    if (dataset && !names_a_patch(run) && !cb_run_share_out(run, error))
        return NULL;
    return g_steal_pointer(&run);
}

CbRun *cb_run_open(const char *path, GError **error)
{
    return cb_run_open_for(path, NULL, error);
}

CbRun *cb_run_ref(const CbRun *run)
{
    return g_atomic_rc_box_acquire((CbRun *)run);
}

static void run_clear(gpointer data)
{
    CbRun *run = data;
    g_clear_pointer(&run->masks, g_hash_table_unref);
    g_clear_pointer(&run->lines, g_hash_table_unref);
    g_hash_table_unref(run->shares);
    g_clear_pointer(&run->dataset, cb_dataset_unref);
    g_clear_error(&run->record_error);
    g_free(run->folder);
    g_free(run->name);
}

void cb_run_unref(CbRun *run)
{
    g_atomic_rc_box_release_full(run, run_clear);
}

GPtrArray *cb_runs_open(char *const *folders, const CbDataset *dataset, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)cb_run_unref);
    for (; folders && *folders; folders++) {
        CbRun *run = cb_run_open_for(*folders, dataset, error);
        if (!run)
            return NULL;
        g_ptr_array_add(runs, run);
    }
    return g_steal_pointer(&runs);
}

GPtrArray *cb_runs_copy(const GPtrArray *runs)
{
    GPtrArray *copy = cb_runs_open(NULL, NULL, NULL);
    for (guint i = 0; i < runs->len; i++)
        g_ptr_array_add(copy, cb_run_ref(runs->pdata[i]));
    return copy;
}

static int compare_runs(const void *a, const void *b)
{
    return cb_compare_names((*(CbRun *const *)a)->name, (*(CbRun *const *)b)->name);
}

GPtrArray *cb_run_discover(const CbDataset *dataset)
{
    GPtrArray *runs = cb_runs_open(NULL, NULL, NULL);
    g_autofree char *parent = cb_folder_locate(cb_dataset_root(dataset), "predictions");
    g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *folder = g_build_filename(parent, name, NULL);
        CbFormat format;
        gboolean may_be_run = g_file_test(folder, G_FILE_TEST_IS_DIR) ||
                              (cb_format_from_path(name, &format) && cb_format_holds_many(format));
        CbRun *run = *name != '.' && may_be_run ? cb_run_open_for(folder, dataset, NULL) : NULL;
        if (run)
            g_ptr_array_add(runs, run);
    }
    g_ptr_array_sort(runs, compare_runs);
    return runs;
}

const char *cb_run_name(const CbRun *run)
{
    return run->name;
}

const char *cb_run_folder(const CbRun *run)
{
    return run->folder;
}

const char *cb_run_starts(const CbRun *run)
{
    return run->starts;
}

const GError *cb_run_record_error(const CbRun *run)
{
    return run->record_error;
}

const char *cb_run_scored_file(const CbRun *run, const char *patch_name, gboolean *is_mask)
{
    const char *mask = g_hash_table_lookup(run->masks, patch_name);
    *is_mask = mask != NULL;
    return mask ?: g_hash_table_lookup(run->lines, patch_name);
}

gboolean cb_run_file_suffices(const CbRun *run, const char *patch_name)
{
    gboolean is_mask;
    const char *path = cb_run_scored_file(run, patch_name, &is_mask);
    return !path || is_mask ||
           (!g_hash_table_contains(run->shares, patch_name) && cb_file_is_sequence(path));
}

gboolean cb_run_has(const CbRun *run, const char *patch_name)
{
    return g_hash_table_contains(run->masks, patch_name) ||
           g_hash_table_contains(run->lines, patch_name);
}

gboolean cb_run_is_for(const CbRun *run, const CbDataset *dataset)
{
    for (guint patch = 0; patch < cb_dataset_count(dataset); patch++)
        if (cb_run_has(run, cb_dataset_name(dataset, patch)))
            return !g_str_equal(run->folder, cb_dataset_root(dataset));
    return FALSE;
}

static int compare_paths(const void *a, const void *b)
{
    return cb_compare_names(*(char *const *)a, *(char *const *)b);
}

GPtrArray *cb_run_list_files(const CbRun *run)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter files;
    gpointer name, path;
    for (g_hash_table_iter_init(&files, run->lines); g_hash_table_iter_next(&files, NULL, &path);)
        g_ptr_array_add(paths, g_strdup(path));
    for (g_hash_table_iter_init(&files, run->masks); g_hash_table_iter_next(&files, &name, &path);)
        if (!g_hash_table_contains(run->lines, name))
            g_ptr_array_add(paths, g_strdup(path));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}
