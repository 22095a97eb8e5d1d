#include "dataset/dataset.h"

#include "dataset/folder.h"
#include "dataset/splits.h"
#include "exchange/drawing.h"
#include "raster/image.h"

#include <errno.h>
#include <glib/gstdio.h>

static const char *const json_extensions[] = {"json", NULL};
static const char *const png_extensions[] = {"png", NULL};

static const struct {
    const char *folder;
    const char *const *extensions;
} places[CB_FILE_KIND_COUNT] = {
    [CB_FILE_IMAGE] = {"cropped_tiff", cb_image_extensions},
    [CB_FILE_ANNOTATION] = {"labels/annotation_seq", json_extensions},
    [CB_FILE_DENSE] = {"labels/dense_seq", json_extensions},
    [CB_FILE_BINARY_MAP] = {"labels/binary_map", png_extensions},
};

struct CbDataset {
    char *root;
    char *folders[CB_FILE_KIND_COUNT];
    /* From a patch's name to its path. */
    GHashTable *files[CB_FILE_KIND_COUNT];
    /* Borrowed from `files` and `split_members`. */
    GPtrArray *names;
    GHashTable *numbers;
    GPtrArray *split_names, *split_members;
    GError *split_error;
    int opened_patch;
    gboolean synthetic;
};

static gboolean index_files(CbDataset *dataset, GError **error)
{
    for (int kind = 0; kind < CB_FILE_KIND_COUNT; kind++) {
        char *folder = cb_folder_locate(dataset->root, places[kind].folder);
        if (kind == CB_FILE_IMAGE && !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
            g_free(folder);
            folder = g_strdup(dataset->root);
        }
        dataset->folders[kind] = folder;
        dataset->files[kind] = cb_folder_index(folder, places[kind].extensions, error);
        if (!dataset->files[kind])
            return FALSE;
    }
    return TRUE;
}

static void add_name(CbDataset *dataset, const char *name)
{
    if (g_hash_table_insert(dataset->numbers, (char *)name, NULL))
        g_ptr_array_add(dataset->names, (char *)name);
}

static void add_named_files(CbDataset *dataset)
{
    for (int kind = 0; kind < CB_FILE_KIND_COUNT; kind++) {
        GHashTableIter files;
        g_hash_table_iter_init(&files, dataset->files[kind]);
        for (gpointer name; g_hash_table_iter_next(&files, &name, NULL);)
            add_name(dataset, name);
    }
}

/* People often list a split by file name or by path, and leave spaces around it. */
static void resolve_name(const CbDataset *dataset, char *name)
{
    if (g_hash_table_contains(dataset->numbers, name))
        return;
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    g_autofree char *stem = cb_name_from_path(trimmed);
    const char *meant = g_hash_table_contains(dataset->numbers, trimmed) ? trimmed : stem;
    if (g_hash_table_contains(dataset->numbers, meant))
        g_strlcpy(name, meant, strlen(name) + 1);
}

static void add_splits(CbDataset *dataset)
{
    g_autofree char *path = cb_folder_locate(dataset->root, "data_split.json");
    cb_splits_read(path, dataset->split_names, dataset->split_members, &dataset->split_error);
    for (guint split = 0; split < dataset->split_members->len; split++) {
        const GPtrArray *members = dataset->split_members->pdata[split];
        for (guint i = 0; i < members->len; i++) {
            resolve_name(dataset, members->pdata[i]);
            add_name(dataset, members->pdata[i]);
        }
    }
}

static int compare_name_pointers(const void *a, const void *b)
{
    return cb_compare_names(*(char *const *)a, *(char *const *)b);
}

static void number_patches(CbDataset *dataset)
{
    g_ptr_array_sort(dataset->names, compare_name_pointers);
    for (guint i = 0; i < dataset->names->len; i++)
        g_hash_table_insert(dataset->numbers, dataset->names->pdata[i], GUINT_TO_POINTER(i + 1));
}

static const char *name_of_image(const CbDataset *dataset, const char *path)
{
    GHashTableIter files;
    g_hash_table_iter_init(&files, dataset->files[CB_FILE_IMAGE]);
    for (gpointer name, file; g_hash_table_iter_next(&files, &name, &file);)
        if (g_str_equal(file, path))
            return name;
    return NULL;
}

static gboolean is_image_folder(const char *folder)
{
    g_autofree char *name = g_path_get_basename(folder);
    return g_ascii_strcasecmp(name, places[CB_FILE_IMAGE].folder) == 0;
}

static CbDataset *dataset_new(const char *folder)
{
    CbDataset *dataset = g_atomic_rc_box_new0(CbDataset);
    dataset->root = is_image_folder(folder) ? g_path_get_dirname(folder) : g_strdup(folder);
    dataset->names = g_ptr_array_new();
    dataset->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    dataset->split_names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    dataset->split_members = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    dataset->opened_patch = -1;
    g_autofree char *marker = g_build_filename(dataset->root, "synthetic.json", NULL);
    dataset->synthetic = g_file_test(marker, G_FILE_TEST_EXISTS);
    return dataset;
}

static CbDataset *open_folder(const char *folder, GError **error)
{
    g_autoptr(CbDataset) dataset = dataset_new(folder);
    if (!index_files(dataset, error))
        return NULL;
    add_named_files(dataset);
    if (!dataset->names->len) {
        cb_fail(error, folder,
                _("no TIFF, PNG or JPEG images here, and no cropped_tiff or labels folder"));
        return NULL;
    }
    add_splits(dataset);
    number_patches(dataset);
    return g_steal_pointer(&dataset);
}

/* An image in cropped_tiff brings its whole dataset; any other comes alone. */
static CbDataset *open_image(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(CbDataset) dataset = dataset_new(folder);
    if (!index_files(dataset, error))
        return NULL;
    const char *name = name_of_image(dataset, path);
    if (!name) {
        cb_fail(error, path, _("not a dataset folder, nor a .tiff, .png or .jpg image in one"));
        return NULL;
    }
    add_name(dataset, name);
    if (is_image_folder(folder)) {
        add_named_files(dataset);
        add_splits(dataset);
    }
    number_patches(dataset);
    dataset->opened_patch = cb_dataset_find(dataset, name);
    return g_steal_pointer(&dataset);
}

CbDataset *cb_dataset_open(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        cb_fail_errno(error, path, errno);
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return S_ISDIR(status.st_mode) ? open_folder(absolute, error) : open_image(absolute, error);
}

CbDataset *cb_dataset_ref(const CbDataset *dataset)
{
    return g_atomic_rc_box_acquire((CbDataset *)dataset);
}

static void dataset_clear(gpointer data)
{
    CbDataset *dataset = data;
    for (int kind = 0; kind < CB_FILE_KIND_COUNT; kind++) {
        g_free(dataset->folders[kind]);
        g_clear_pointer(&dataset->files[kind], g_hash_table_unref);
    }
    g_ptr_array_unref(dataset->names);
    g_hash_table_unref(dataset->numbers);
    g_ptr_array_unref(dataset->split_names);
    g_ptr_array_unref(dataset->split_members);
    g_clear_error(&dataset->split_error);
    g_free(dataset->root);
}

void cb_dataset_unref(CbDataset *dataset)
{
    g_atomic_rc_box_release_full(dataset, dataset_clear);
}

const char *cb_dataset_root(const CbDataset *dataset)
{
    return dataset->root;
}

gboolean cb_dataset_is_synthetic(const CbDataset *dataset)
{
    return dataset->synthetic;
}

guint cb_dataset_count(const CbDataset *dataset)
{
    return dataset->names->len;
}

const char *cb_dataset_name(const CbDataset *dataset, guint patch)
{
    return dataset->names->pdata[patch];
}

int cb_dataset_find(const CbDataset *dataset, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(dataset->numbers, name)) - 1;
}

int cb_dataset_require(const CbDataset *dataset, const char *name, GError **error)
{
    int patch = cb_dataset_find(dataset, name);
    if (patch < 0)
        cb_fail(error, dataset->root, _("no patch is called “%s”"), name);
    return patch;
}

int cb_dataset_opened_patch(const CbDataset *dataset)
{
    return dataset->opened_patch;
}

gboolean cb_dataset_has(const CbDataset *dataset, guint patch, CbFileKind kind)
{
    return g_hash_table_contains(dataset->files[kind], cb_dataset_name(dataset, patch));
}

gboolean cb_dataset_has_any(const CbDataset *dataset, guint patch)
{
    for (int kind = 0; kind < CB_FILE_KIND_COUNT; kind++)
        if (cb_dataset_has(dataset, patch, kind))
            return TRUE;
    return FALSE;
}

char *cb_dataset_path(const CbDataset *dataset, guint patch, CbFileKind kind)
{
    const char *name = cb_dataset_name(dataset, patch);
    const char *found = g_hash_table_lookup(dataset->files[kind], name);
    if (found)
        return g_strdup(found);
    /* A name from the split file must not lead out of the folder. */
    g_autofree char *plain = g_strdelimit(g_strdup(name), "/", '_');
    return g_strdup_printf("%s/%s.%s", dataset->folders[kind], plain, places[kind].extensions[0]);
}

const char *const *cb_dataset_splits(const CbDataset *dataset)
{
    return (const char *const *)dataset->split_names->pdata;
}

const GError *cb_dataset_split_error(const CbDataset *dataset)
{
    return dataset->split_error;
}

static const GPtrArray *find_split(const CbDataset *dataset, const char *split)
{
    const GPtrArray *other_case = NULL;
    for (guint i = 0; i < dataset->split_names->len; i++) {
        if (g_str_equal(dataset->split_names->pdata[i], split))
            return dataset->split_members->pdata[i];
        if (g_ascii_strcasecmp(dataset->split_names->pdata[i], split) == 0)
            other_case = dataset->split_members->pdata[i];
    }
    return other_case;
}

const char *cb_dataset_default_split(const CbDataset *dataset)
{
    const GPtrArray *test = find_split(dataset, "test");
    return test && test->len ? "test" : CB_SPLIT_ALL;
}

static void fail_to_select(const CbDataset *dataset, const char *split, GError **error)
{
    if (dataset->split_error) {
        g_propagate_error(error, g_error_copy(dataset->split_error));
        return;
    }
    g_autofree char *names = g_strjoinv(", ", (char **)cb_dataset_splits(dataset));
    cb_fail(error, dataset->root, _("no split is called “%s”; choose from: %s%s%s"), split, names,
            *names ? ", " : "", CB_SPLIT_ALL);
}

GArray *cb_dataset_select(const CbDataset *dataset, const char *split, GError **error)
{
    if (!split)
        split = dataset->split_error ? "test" : cb_dataset_default_split(dataset);
    gboolean all = g_str_equal(split, CB_SPLIT_ALL);
    const GPtrArray *members = all ? dataset->names : find_split(dataset, split);
    if (!members) {
        fail_to_select(dataset, split, error);
        return NULL;
    }
    g_autofree guint8 *chosen = g_malloc0(dataset->names->len);
    for (guint i = 0; i < members->len; i++)
        chosen[all ? (int)i : cb_dataset_find(dataset, members->pdata[i])] = TRUE;
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint patch = 0; patch < dataset->names->len; patch++)
        if (chosen[patch])
            g_array_append_val(patches, patch);
    return patches;
}
