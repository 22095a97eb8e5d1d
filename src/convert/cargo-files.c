#include "convert/cargo.h"

#include "dataset/line-file.h"
#include "dataset/run.h"
#include "dataset/sequence.h"

typedef struct {
    GArray *drawings;
    GPtrArray *failures;
    guint unknown_images, other_shapes;
    gboolean thinned;
} Reading;

typedef struct {
    const GPtrArray *paths;
    /* NULL unless the files are a folder's. */
    const CbRun *run;
    const CbDataset *dataset;
    const GArray *patches;
    GCancellable *cancellable;
    Reading *readings;
} Job;

typedef gboolean Match(const CbLineFile *file, CbDrawing *patch, GError **error);

/* Takes `patch`. */
static void match(Match *how, const CbLineFile *file, CbDrawing patch, Reading *reading)
{
    GError *error = NULL;
    if (!how(file, &patch, &error))
        g_ptr_array_add(reading->failures, error);
    if (patch.lines)
        g_array_append_val(reading->drawings, patch);
    else
        cb_drawing_clear(&patch);
}

/* The image that an annotation tool's file names, if it is there. */
static char *locate_image(const CbLineFile *file, const char *stated)
{
    g_autofree char *absolute = g_canonicalize_filename(file->path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *relative = g_strdelimit(g_strdup(stated ?: ""), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(relative, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static void match_own_images(const CbLineFile *file, Reading *reading)
{
    if (file->layer && !file->drawings->len) {
        match(cb_line_file_apply, file, (CbDrawing){cb_name_from_path(file->path)}, reading);
        return;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < file->drawings->len; i++) {
        const CbDrawing *own = &g_array_index(file->drawings, CbDrawing, i);
        if (g_hash_table_add(seen, own->name))
            match(cb_line_file_find, file,
                  (CbDrawing){g_strdup(own->name), locate_image(file, own->stated_image),
                              .stated_image = g_strdup(own->stated_image)},
                  reading);
    }
}

static void match_each_patch(const Job *job, const CbLineFile *file, Reading *reading)
{
    for (guint i = 0; i < job->patches->len && !g_cancellable_is_cancelled(job->cancellable); i++) {
        CbDrawing patch = cb_dataset_drawing(job->dataset, g_array_index(job->patches, guint, i));
        if (patch.image || file->drawings->len)
            match(cb_line_file_find, file, patch, reading);
        else
            cb_drawing_clear(&patch);
    }
    for (guint i = 0; i < file->drawings->len; i++)
        reading->unknown_images +=
            cb_dataset_find(job->dataset, g_array_index(file->drawings, CbDrawing, i).name) < 0;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static void match_dataset(const Job *job, const CbLineFile *file, Reading *reading)
{
    g_autofree char *name = cb_name_from_path(file->path);
    int patch = cb_dataset_find(job->dataset, name);
    if (job->patches->len == 1 && !job->run)
        patch = (int)g_array_index(job->patches, guint, 0);
    if (patch >= 0) {
        if (bsearch(&patch, job->patches->data, job->patches->len, sizeof(guint), compare_numbers))
            match(cb_line_file_apply, file, cb_dataset_drawing(job->dataset, patch), reading);
    } else if (cb_format_holds_many(file->format)) {
        match_each_patch(job, file, reading);
    } else {
        reading->unknown_images++;
    }
}

/* A flat list of points is replaced by the mask beside it. */
static CbLineFile *read_lines(const Job *job, const char *path, GError **error)
{
    g_autoptr(CbLineFile) file = cb_line_file_read(path, error);
    if (!file || !file->flat)
        return g_steal_pointer(&file);
    gboolean is_mask = FALSE;
    g_autofree char *name = cb_name_from_path(path);
    const char *mask = job->run ? cb_run_scored_file(job->run, name, &is_mask) : NULL;
    if (is_mask)
        return cb_line_file_read(mask, error);
    cb_sequence_refuse_flat(path, error);
    return NULL;
}

static void read_file(guint index, gpointer data)
{
    const Job *job = data;
    Reading *reading = &job->readings[index];
    *reading = (Reading){cb_drawing_array_new(), g_ptr_array_new()};
    GError *error = NULL;
    g_autoptr(CbLineFile) file = read_lines(job, job->paths->pdata[index], &error);
    if (!file)
        g_ptr_array_add(reading->failures, error);
    else if (job->dataset)
        match_dataset(job, file, reading);
    else
        match_own_images(file, reading);
    reading->other_shapes = file && file->layer ? cb_line_layer_other_shapes(file->layer) : 0;
    reading->thinned = file && file->thinned;
}

static void unload(CbCargo *cargo, const char *path, const Reading *reading)
{
    g_autoptr(GArray) drawings = reading->drawings;
    if (!drawings)
        return;
    g_ptr_array_add(cargo->inputs, g_strdup(path));
    g_ptr_array_extend_and_steal(cargo->failures, reading->failures);
    cargo->losses.counts[CB_LOSS_UNKNOWN_IMAGES] += reading->unknown_images;
    cargo->losses.counts[CB_LOSS_OTHER_SHAPES] += reading->other_shapes;
    cargo->losses.counts[CB_LOSS_THINNED] += reading->thinned;
    for (guint i = 0; i < drawings->len; i++)
        cb_cargo_add_drawing(cargo, path, &g_array_index(drawings, CbDrawing, i));
}

gboolean cb_cargo_add_files(CbCargo *cargo, const char *path, const CbDataset *dataset,
                            const GArray *patches, const CbWork *work, GError **error)
{
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(CbRun) run = is_folder ? cb_run_open(path, error) : NULL;
    if (is_folder && !run)
        return FALSE;
    g_autoptr(GPtrArray) paths = run ? cb_run_list_files(run) : g_ptr_array_new();
    if (!run)
        g_ptr_array_add(paths, (char *)path);
    g_autofree Reading *readings = g_new0(Reading, paths->len);
    Job job = {paths, run, dataset, patches, work ? work->cancellable : NULL, readings};
    gboolean finished = cb_parallel_for(paths->len, read_file, &job, work, error);
    g_ptr_array_add(cargo->inputs, g_strdup(path));
    if (dataset)
        cb_cargo_protect_dataset(cargo, dataset);
    for (guint i = 0; i < paths->len; i++)
        unload(cargo, paths->pdata[i], &readings[i]);
    return finished;
}
