#include "store/sidecar.h"

#include "labels/files.h"

char *cb_sidecar_path(const CbDataset *dataset, guint patch, const char *folder)
{
    g_autofree char *parent = cb_labels_folder(dataset, folder);
    return cb_patch_file(dataset, patch, parent, "json");
}

static gboolean check_version(json_object *root, int version, const char *path, GError **error)
{
    json_object *found = json_object_object_get(root, "version");
    if (!cb_json_is_number(found) || !(json_object_get_double(found) >= 1))
        return cb_fail(error, path, _("not a Curbline file: it has no “version” number"));
    if (json_object_get_double(found) > version)
        return cb_fail(error, path,
                       _("written by a later Curbline in format version %d, and this one reads up "
                         "to version %d; update Curbline to use it"),
                       json_object_get_int(found), version);
    return TRUE;
}

json_object *cb_sidecar_read(const char *path, int version, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(json_object) root = cb_json_read(path, &cause);
    if (cb_error_is_absent(cause)) {
        root = json_object_new_object();
        json_object_object_add(root, "version", json_object_new_int(version));
    } else if (!root) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    return check_version(root, version, path, error) ? g_steal_pointer(&root) : NULL;
}

GBytes *cb_sidecar_format(json_object *root)
{
    char *text = g_strconcat(cb_json_pretty_text(root), "\n", NULL);
    return g_bytes_new_take(text, strlen(text));
}
