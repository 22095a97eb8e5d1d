#include "app/opening.h"

#include "base/file.h"
#include "demo/demo.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    char *path, *patch;
    GStrv run_folders;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    g_free(request->path);
    g_free(request->patch);
    g_strfreev(request->run_folders);
    g_free(request);
}

void cb_opening_free(CbOpening *opening)
{
    g_free(opening->path);
    g_clear_pointer(&opening->dataset, cb_dataset_unref);
    g_clear_pointer(&opening->runs, g_ptr_array_unref);
    g_clear_pointer(&opening->first, cb_content_unref);
    g_clear_pointer(&opening->recovered, g_ptr_array_unref);
    g_free(opening->statuses);
    g_clear_error(&opening->warning);
    g_free(opening);
}

/* It is kept with the user's data and not in the cache, since they may edit it. */
static char *ensure_sample(GCancellable *cancellable, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "curbline", "sample", NULL);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&folder);
    /* Made under another name, so that a kill cannot leave half a sample in its place. */
    g_autofree char *draft = g_strconcat(folder, "-XXXXXX", NULL);
    if (!cb_file_make_parents(draft, error) ||
        (!g_mkdtemp(draft) && !cb_fail_errno(error, draft, errno)))
        return NULL;
    gboolean made = cb_demo_write(draft, CB_DEMO_DEFAULT_PATCHES, CB_DEMO_DEFAULT_SEED,
                                  &(CbWork){.cancellable = cancellable}, error);
    if (made && g_rename(draft, folder) != 0)
        return g_steal_pointer(&draft);
    g_rmdir(draft);
    return made ? g_steal_pointer(&folder) : NULL;
}

static void open_runs(CbOpening *opening, char *const *folders)
{
    opening->runs_discovered = !folders;
    opening->runs = folders ? cb_runs_open(NULL, NULL, NULL) : cb_run_discover(opening->dataset);
    for (; folders && *folders; folders++) {
        CbRun *run = cb_run_open_for(*folders, opening->dataset,
                                     opening->warning ? NULL : &opening->warning);
        if (run)
            g_ptr_array_add(opening->runs, run);
        if (run && cb_run_record_error(run) && !opening->warning)
            opening->warning = g_error_copy(cb_run_record_error(run));
    }
}

/* Unless told, starts at unsaved work, or else where the run asked for has something to show. */
static guint choose_patch(CbOpening *opening, const char *name)
{
    const CbDataset *dataset = opening->dataset;
    int chosen =
        name ? cb_dataset_require(dataset, name, opening->warning ? NULL : &opening->warning)
             : cb_dataset_opened_patch(dataset);
    if (chosen >= 0)
        return chosen;
    if (opening->recovered->len)
        return cb_document_patch(opening->recovered->pdata[0]);
    const CbRun *run =
        opening->runs->len && !opening->runs_discovered ? opening->runs->pdata[0] : NULL;
    for (guint patch = 0; patch < cb_dataset_count(dataset); patch++) {
        if (!cb_dataset_has_any(dataset, patch))
            continue;
        if (!run || cb_run_has(run, cb_dataset_name(dataset, patch)))
            return patch;
        chosen = chosen < 0 ? (int)patch : chosen;
    }
    return chosen;
}

static void open_in_worker(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           GCancellable *cancellable)
{
    const Request *request = data;
    GError *error = NULL;
    g_autoptr(CbOpening) opening = g_new0(CbOpening, 1);
    opening->path = request->path ? g_canonicalize_filename(request->path, NULL)
                                  : ensure_sample(cancellable, &error);
    opening->dataset = opening->path ? cb_dataset_open(opening->path, &error) : NULL;
    if (!opening->dataset) {
        g_task_return_error(task, error);
        return;
    }
    open_runs(opening, request->run_folders);
    opening->recovered = cb_documents_recover(opening->dataset);
    opening->first =
        cb_content_load(&(CbContentSource){opening->dataset, opening->runs, CB_BANDS_NATURAL, TRUE},
                        choose_patch(opening, request->patch), cancellable);
    opening->statuses = cb_review_read_statuses(opening->dataset);
    g_task_return_pointer(task, g_steal_pointer(&opening), (GDestroyNotify)cb_opening_free);
}

void cb_open_async(const char *path, char *const *run_folders, const char *patch,
                   GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    Request request = {g_strdup(path), g_strdup(patch), g_strdupv((char **)run_folders)};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_memdup2(&request, sizeof request), request_free);
    g_task_run_in_thread(task, open_in_worker);
}

CbOpening *cb_open_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
