#include "dataset/run-private.h"

#include "base/parallel.h"

void cb_share_free(CbShare *share)
{
    cb_drawing_clear(&share->drawing);
    g_clear_error(&share->error);
    g_free(share);
}

typedef struct {
    const CbLineFile *file;
    const CbDataset *dataset;
    GPtrArray *shares;
} Job;

static void find_share(guint patch, gpointer data)
{
    const Job *job = data;
    CbShare *share = job->shares->pdata[patch];
    share->drawing = cb_dataset_drawing(job->dataset, patch);
    cb_line_file_find(job->file, &share->drawing, &share->error);
}

static gboolean keep_share(CbRun *run, const char *path, CbShare *share, GError **error)
{
    char *name = share->drawing.name;
    if (g_hash_table_contains(run->shares, name))
        return cb_fail(error, path, _("“%s” is also in %s; choose one of the two files"), name,
                       (const char *)g_hash_table_lookup(run->lines, name));
    g_hash_table_insert(run->lines, g_strdup(name), g_strdup(path));
    g_hash_table_insert(run->shares, name, g_memdup2(share, sizeof *share));
    *share = (CbShare){0};
    return TRUE;
}

static gboolean share_out_file(CbRun *run, const char *path, GError **error)
{
    g_autoptr(CbLineFile) file = cb_line_file_read(path, error);
    if (!file)
        return FALSE;
    g_autoptr(GPtrArray) shares = g_ptr_array_new_with_free_func((GDestroyNotify)cb_share_free);
    while (shares->len < cb_dataset_count(run->dataset))
        g_ptr_array_add(shares, g_new0(CbShare, 1));
    cb_parallel_for(shares->len, find_share, &(Job){file, run->dataset, shares}, NULL, NULL);
    /* A patch that the file names but does not fit is unreadable. One that has no place on the
     * map is only missing, unless no patch has. */
    const GError *unplaced = NULL;
    for (guint i = 0; i < shares->len; i++) {
        CbShare *share = shares->pdata[i];
        if (!share->drawing.lines && !(share->error && file->drawings->len))
            unplaced = unplaced ?: share->error;
        else if (!keep_share(run, path, share, error))
            return FALSE;
    }
    if (!unplaced || g_hash_table_size(run->shares))
        return TRUE;
    g_propagate_error(error, g_error_copy(unplaced));
    return FALSE;
}

gboolean cb_run_share_out(CbRun *run, GError **error)
{
    g_autoptr(GPtrArray) paths = cb_run_list_files(run);
    for (guint i = 0; i < paths->len; i++) {
        CbFormat format;
        const char *path = paths->pdata[i];
        cb_format_from_path(path, &format);
        gboolean may_be_layer =
            paths->len == 1 && format == CB_FORMAT_SEQUENCE && !cb_file_is_sequence(path);
        if ((may_be_layer || cb_format_holds_many(format)) && !share_out_file(run, path, error))
            return FALSE;
    }
    return TRUE;
}
