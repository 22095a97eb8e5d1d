#include "convert/export.h"

#include "convert/write-file.h"
#include "dataset/truth.h"
#include "store/save.h"

#include <glib/gstdio.h>

static const CbDrawing *drawing_at(const CbCargo *cargo, guint index)
{
    return &g_array_index(cargo->drawings, CbDrawing, index);
}

static char *file_for(const CbExport *target, const CbDrawing *drawing)
{
    if (!target->folder)
        return g_strdup(target->path);
    /* A name from a file must not lead out of the folder, nor hide in it. */
    g_autofree char *plain = g_strdelimit(g_strdup(*drawing->name ? drawing->name : "_"), "/", '_');
    if (*plain == '.')
        *plain = '_';
    return g_strdup_printf("%s/%s.%s", target->path, plain, cb_format_extension(target->format));
}

/* The same for every name of a file. NULL if there is none. */
static char *identity_of(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0
               ? g_strdup_printf("%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : NULL;
}

static GHashTable *identify_inputs(const CbCargo *cargo)
{
    GHashTable *identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cargo->inputs->len; i++) {
        char *identity = identity_of(cargo->inputs->pdata[i]);
        if (identity)
            g_hash_table_add(identities, identity);
    }
    return identities;
}

/* Whether a file exists and is an input, or lies in a folder that is one. */
static gboolean is_input(GHashTable *inputs, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    for (char *end = real ? real + strlen(real) : NULL; end > real; end = strrchr(real, '/')) {
        *end = '\0';
        g_autofree char *identity = identity_of(real);
        if (identity && g_hash_table_contains(inputs, identity))
            return TRUE;
    }
    return FALSE;
}

static gboolean refuse_to_replace(const char *path, guint count, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                g_dngettext(NULL, "%s: the lines of %u patch are there already",
                            "%s: the lines of %u patches are there already", count),
                name, count);
    return FALSE;
}

gboolean cb_export_check(const CbExport *target, const CbCargo *cargo, GError **error)
{
    guint count = cargo->drawings->len, existing = 0;
    if (!count)
        return cb_fail(error, target->path, _("not written, as there are no lines for any patch"));
    if (!target->folder && !cb_format_fits_path(target->format, target->path))
        return cb_fail(error, target->path, _("the name should end in .%s"),
                       cb_format_extension(target->format));
    if (count > 1 && !target->folder && !cb_format_holds_many(target->format))
        return cb_fail(error, target->path,
                       _("such a file holds one patch, and there are %u; choose a patch, or write "
                         "to a folder"),
                       count);
    g_autoptr(GHashTable) inputs = identify_inputs(cargo);
    for (guint i = 0; i < (target->folder ? count : 1); i++) {
        g_autofree char *path = file_for(target, drawing_at(cargo, i));
        if (is_input(inputs, path))
            return cb_fail(error, path, _("that is one of the inputs; choose another name"));
        existing += g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return !existing || !target->folder || target->overwrite ||
           refuse_to_replace(target->path, existing, error);
}

typedef struct {
    const CbCargo *cargo;
    gboolean (*write)(gconstpointer target, const CbDrawing *drawing, GError **error);
    gconstpointer target;
    GError **errors;
    /* After a failure to write, such as a full disk, the rest would only repeat it. */
    int stopped;
} Job;

static void write_one(guint index, gpointer data)
{
    Job *job = data;
    if (!g_atomic_int_get(&job->stopped) &&
        !job->write(job->target, drawing_at(job->cargo, index), &job->errors[index]) &&
        !g_error_matches(job->errors[index], G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
        g_atomic_int_set(&job->stopped, TRUE);
}

static gboolean write_each(Job job, const CbWork *work, GError **error)
{
    guint count = job.cargo->drawings->len;
    g_autofree GError **errors = g_new0(GError *, count);
    job.errors = errors;
    gboolean finished = cb_parallel_for(count, write_one, &job, work, error);
    guint failed = 0;
    for (guint i = 0; i < count; i++)
        if (errors[i])
            g_propagate_error(!failed++ && finished ? error : NULL, errors[i]);
    if (finished && failed > 1)
        g_prefix_error(error, _("%u patches were not written. The first: "), failed);
    return finished && !failed;
}

static gboolean write_in_folder(gconstpointer target, const CbDrawing *drawing, GError **error)
{
    g_autofree char *path = file_for(target, drawing);
    return cb_write_drawings(path, ((const CbExport *)target)->format, drawing, 1, error);
}

gboolean cb_export_write(const CbExport *target, const CbCargo *cargo, const CbWork *work,
                         GError **error)
{
    if (!cb_export_check(target, cargo, error))
        return FALSE;
    if (target->folder)
        return write_each((Job){cargo, write_in_folder, target}, work, error);
    return cb_write_drawings(target->path, target->format, drawing_at(cargo, 0),
                             cargo->drawings->len, error);
}

static gboolean save_labels(gconstpointer dataset, const CbDrawing *drawing, GError **error)
{
    guint patch = cb_dataset_find(dataset, drawing->name);
    g_auto(CbTruth) before = {0};
    if (!cb_truth_read(dataset, patch, &before, error))
        return FALSE;
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    CbSave save = {.dataset = dataset,
                   .patch = patch,
                   .frame = cb_drawing_frame(drawing),
                   .lines = drawing->lines,
                   .expected = before.text,
                   .base = before.lines,
                   .stale = stale};
    g_autoptr(GBytes) text = cb_save_truth(&save, error);
    return text != NULL;
}

gboolean cb_export_as_labels(const CbDataset *dataset, const CbCargo *cargo, gboolean overwrite,
                             const CbWork *work, GError **error)
{
    if (!cargo->drawings->len)
        return cb_fail(error, cb_dataset_root(dataset),
                       _("not written, as there are no lines for any patch"));
    guint labelled = 0;
    for (guint i = 0; i < cargo->drawings->len; i++) {
        CbFileKind source;
        g_autofree char *path =
            cb_truth_locate(dataset, cb_dataset_find(dataset, drawing_at(cargo, i)->name), &source);
        labelled += path != NULL;
    }
    if (labelled && !overwrite)
        return refuse_to_replace(cb_dataset_root(dataset), labelled, error);
    return write_each((Job){cargo, save_labels, dataset}, work, error);
}
