#include "base/staging.h"

#include "base/file.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>

/* Everything is written here first, so that a run that is killed leaves no dataset. */
#define DRAFT_FOLDER "unfinished"
#define OPEN_FOLDERS 8

/* Making the draft folder fails if another run got there first. */
static gboolean claim_folder(const char *folder, const char *draft, GError **error)
{
    return cb_file_make_empty_folder(folder, error) &&
           (g_mkdir(draft, 0777) == 0 || cb_fail_errno(error, folder, errno));
}

static gboolean move_entry(const char *name, const char *from, const char *to, GError **error)
{
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *target = g_build_filename(to, name, NULL);
    return !g_file_test(source, G_FILE_TEST_EXISTS) || g_rename(source, target) == 0 ||
           cb_fail_errno(error, target, errno);
}

static gboolean publish(const char *draft, const char *folder, const char *const *entries,
                        GError **error)
{
    guint moved = 0;
    while (entries[moved] && move_entry(entries[moved], draft, folder, error))
        moved++;
    if (!entries[moved])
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

gboolean cb_staging_write(const char *folder, const char *const *entries, CbFillFolderFunc fill,
                          gpointer data, GError **error)
{
    g_autofree char *draft = g_build_filename(folder, DRAFT_FOLDER, NULL);
    if (!claim_folder(folder, draft, error))
        return FALSE;
    gboolean done = fill(draft, data, error) && publish(draft, folder, entries, error);
    nftw(draft, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return done;
}
