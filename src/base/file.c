#include "base/file.h"

#include "base/draft.h"

#include <errno.h>
#include <glib/gstdio.h>

FILE *cb_file_open(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        cb_fail(error, path, _("not a regular file"));
        return NULL;
    }
    FILE *file = fopen(path, "rbe");
    if (!file)
        cb_fail_errno(error, path, errno);
    return file;
}

GBytes *cb_file_read(const char *path, gsize max_bytes, GError **error)
{
    g_autoptr(FILE) file = cb_file_open(path, error);
    if (!file)
        return NULL;
    GStatBuf status;
    if (fstat(fileno(file), &status) != 0) {
        cb_fail_errno(error, path, errno);
        return NULL;
    }
    if ((gsize)status.st_size > max_bytes) {
        g_autofree char *limit = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
        cb_fail(error, path, _("larger than the limit of %s"), limit);
        return NULL;
    }
    g_autofree char *data = g_malloc(status.st_size + 1);
    gsize size = fread(data, 1, status.st_size, file);
    if (ferror(file)) {
        cb_fail_errno(error, path, errno);
        return NULL;
    }
    data[size] = '\0';
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

gboolean cb_file_is_same(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

gboolean cb_file_check_empty_folder(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return errno == ENOENT || cb_fail_errno(error, folder, errno);
    return !g_dir_read_name(listing) ||
           cb_fail(error, folder, _("the folder is not empty; choose a new or empty one"));
}

gboolean cb_file_make_empty_folder(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return cb_fail_errno(error, folder, errno);
    return cb_file_check_empty_folder(folder, error);
}

gboolean cb_file_make_parents(const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    return g_mkdir_with_parents(parent, 0777) == 0 || cb_fail_errno(error, parent, errno);
}

/* g_file_set_contents() would drop the permissions of a shared file, replace a read-only one, and
 * blame its temporary file in errors. */
gboolean cb_file_write(const char *path, const void *data, gsize size, GError **error)
{
    g_autoptr(CbDraft) draft = cb_draft_new(path, error);
    return draft && cb_draft_write(draft, 0, data, size, error) && cb_draft_place(draft, error);
}
