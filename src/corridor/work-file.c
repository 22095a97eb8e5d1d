#include "corridor/work-file.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/limits.h"
#include "highway/fit-json.h"

#define FORMAT "curbline-highway"
#define MAX_COUNT 1e18

static const struct {
    const char *key;
    gsize offset;
} limit_keys[] = {
    {"min_radius", offsetof(CbDesignLimits, min_radius)},
    {"max_radius", offsetof(CbDesignLimits, max_radius)},
    {"min_grade", offsetof(CbDesignLimits, min_grade)},
    {"max_grade", offsetof(CbDesignLimits, max_grade)},
};

gboolean cb_work_has_suffix(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, CB_WORK_SUFFIX) == 0;
}

char *cb_work_rescue_path(const char *path)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    g_autofree char *name = g_strconcat(digest, CB_WORK_SUFFIX, NULL);
    return g_build_filename(g_get_user_state_dir(), "curbline", "highway", name, NULL);
}

static json_object *add(json_object *object, const char *key, json_object *value)
{
    json_object_object_add(object, key, value);
    return value;
}

static void append_row(json_object *list, const double *values, guint count)
{
    json_object *row = json_object_new_array();
    for (guint i = 0; i < count; i++)
        json_object_array_add(row, cb_json_number(values[i]));
    json_object_array_add(list, row);
}

/* The way from one folder to a file, so that a folder of scans and work can be moved whole. */
static char *relative_path(const char *folder, const char *path)
{
    g_autoptr(GString) way = g_string_new(NULL);
    g_autoptr(GFile) from = g_file_new_for_path(folder), to = g_file_new_for_path(path);
    g_autofree char *rest = NULL;
    while (from && !(rest = g_file_get_relative_path(from, to))) {
        g_autoptr(GFile) child = from;
        from = g_file_get_parent(child);
        g_string_append(way, "../");
    }
    return g_strconcat(way->str, rest, NULL);
}

/* Escaped as in a URI, since JSON cannot hold a name that is not UTF-8. */
static void add_escaped(json_object *object, const char *key, const char *path)
{
    g_autofree char *text = g_uri_escape_string(path, "/ ", TRUE);
    add(object, key, json_object_new_string(text));
}

static void add_file(json_object *root, const char *key, const char *path, const char *folder)
{
    if (!path)
        return;
    json_object *file = add(root, key, json_object_new_object());
    g_autofree char *relative = relative_path(folder, path);
    add_escaped(file, "relative", relative);
    add_escaped(file, "absolute", path);
}

static json_object *lasso_to_json(CbLasso lasso)
{
    json_object *object = json_object_new_object();
    add(object, "excludes", json_object_new_boolean(lasso.excludes));
    json_object *corners = add(object, "corners", json_object_new_array());
    for (guint i = 0; i < lasso.corners->len; i++) {
        CbXyz corner = g_array_index(lasso.corners, CbXyz, i);
        append_row(corners, (double[]){corner.x, corner.y, corner.z}, 3);
    }
    return object;
}

static json_object *attempt_to_json(const CbAttempt *attempt)
{
    json_object *object = cb_fit_to_json(attempt->fit);
    add(object, "seconds", cb_json_number(attempt->seconds));
    add(object, "iterations", cb_json_number(attempt->iterations));
    json_object *rewards = add(object, "rewards", json_object_new_array());
    for (guint i = 0; attempt->rewards && i < attempt->rewards->len; i++) {
        CbRewardSample sample = g_array_index(attempt->rewards, CbRewardSample, i);
        if (isfinite(sample.best) && isfinite(sample.mean))
            append_row(rewards, (double[]){sample.iteration, sample.best, sample.mean}, 3);
    }
    return object;
}

static void add_numbers(json_object *root, const CbDossier *dossier)
{
    json_object *settings = add(root, "settings", json_object_new_object());
    CbHullSettings values = dossier->settings;
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++)
        add(settings, cb_hull_setting_table[i].key,
            cb_json_number(*cb_hull_setting(&values, &cb_hull_setting_table[i])));
    add(settings, "plain", json_object_new_boolean(values.plain));
    json_object *limits = add(root, "limits", json_object_new_object());
    for (guint i = 0; i < G_N_ELEMENTS(limit_keys); i++)
        add(limits, limit_keys[i].key,
            cb_json_number(G_STRUCT_MEMBER(double, &dossier->limits, limit_keys[i].offset)));
}

static json_object *dossier_to_json(const CbDossier *dossier, const char *folder)
{
    json_object *root = json_object_new_object();
    add(root, "format", json_object_new_string(FORMAT));
    add(root, "version", json_object_new_int(CB_WORK_VERSION));
    add_file(root, "scan", dossier->scan, folder);
    add(root, "scan_bytes", cb_json_number(dossier->scan_bytes));
    add_file(root, "trajectory", dossier->trajectory, folder);
    add_file(root, "truth", dossier->truth, folder);
    add_numbers(root, dossier);
    json_object *lassos = add(root, "lassos", json_object_new_array());
    for (guint i = 0; i < dossier->lassos->len; i++)
        json_object_array_add(lassos, lasso_to_json(g_array_index(dossier->lassos, CbLasso, i)));
    add(root, "constraints",
        cb_constraints_to_json((CbConstraint *)dossier->constraints->data,
                               dossier->constraints->len));
    json_object *fits = add(root, "fits", json_object_new_object());
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++)
        if (dossier->attempts[fitter].fit)
            add(fits, cb_fitter_keys[fitter], attempt_to_json(&dossier->attempts[fitter]));
    return root;
}

static char *folder_of(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_path_get_dirname(absolute);
}

static void set_digest(char **digest, GBytes *bytes)
{
    if (digest) {
        g_free(*digest);
        *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    }
}

static gboolean check_unchanged(const char *path, const char *digest, GError **error)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(GBytes) bytes = cb_file_read(path, CB_MAX_JSON_BYTES, &trouble);
    g_autofree char *found = NULL;
    if (bytes)
        set_digest(&found, bytes);
    if (cb_error_is_absent(trouble) || g_strcmp0(found, digest) == 0)
        return TRUE;
    cb_fail(error, path, _("someone else has changed it since it was opened"));
    if (error)
        (*error)->code = G_IO_ERROR_WRONG_ETAG;
    return FALSE;
}

gboolean cb_work_write(const CbDossier *dossier, const char *path, char **digest, GError **error)
{
    if (!cb_dossier_check_output(dossier, path, error))
        return FALSE;
    g_autofree char *folder = folder_of(path);
    g_autoptr(json_object) root = dossier_to_json(dossier, folder);
    char *text = g_strconcat(cb_json_text(root), "\n", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    if (g_bytes_get_size(bytes) > CB_MAX_JSON_BYTES)
        return cb_fail(error, path, _("the work is too large to be read again"));
    g_autoptr(CbDraft) draft = cb_draft_new(path, error);
    if (!draft || (digest && *digest && !check_unchanged(path, *digest, error)) ||
        !cb_draft_write_bytes(draft, bytes, error) || !cb_draft_place(draft, error))
        return FALSE;
    set_digest(digest, bytes);
    return TRUE;
}

typedef struct {
    const char *path;
    GError **error;
    CbDossier *dossier;
} Reader;

static gboolean fail_at(const Reader *reader, const char *key)
{
    return cb_fail(reader->error, reader->path, _("it has no valid “%s”"), key);
}

/* A key that is left out is 0. */
static gboolean read_amount(const Reader *reader, json_object *object, const char *key,
                            double *amount)
{
    json_object *value = json_object_object_get(object, key);
    *amount = json_object_get_double(value);
    return !value || (cb_json_is_number(value) && *amount >= 0 && *amount <= MAX_COUNT) ||
           fail_at(reader, key);
}

static gboolean read_typed(const Reader *reader, json_object *object, const char *key,
                           json_type type, json_object **value)
{
    *value = json_object_object_get(object, key);
    return json_object_is_type(*value, type) || fail_at(reader, key);
}

static gboolean read_triple(json_object *row, double most, double values[3])
{
    if (!cb_json_is_array(row) || json_object_array_length(row) != 3)
        return FALSE;
    for (guint i = 0; i < 3; i++) {
        json_object *value = json_object_array_get_idx(row, i);
        values[i] = json_object_get_double(value);
        if (!cb_json_is_number(value) || !(fabs(values[i]) <= most))
            return FALSE;
    }
    return TRUE;
}

/* The file is looked for beside the work first, and then where it was. */
static gboolean read_file(const Reader *reader, json_object *root, const char *key, char **path)
{
    json_object *file = json_object_object_get(root, key);
    if (!file)
        return TRUE;
    g_autofree char *relative = g_uri_unescape_string(cb_json_string_at(file, "relative"), NULL);
    g_autofree char *absolute = g_uri_unescape_string(cb_json_string_at(file, "absolute"), NULL);
    if (!relative || !absolute || !g_path_is_absolute(absolute))
        return fail_at(reader, key);
    g_autofree char *folder = folder_of(reader->path);
    g_autofree char *beside = g_canonicalize_filename(relative, folder);
    *path = g_strdup(g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : absolute);
    return TRUE;
}

static gboolean read_files(const Reader *reader, json_object *root)
{
    CbDossier *dossier = reader->dossier;
    double bytes;
    if (!read_amount(reader, root, "scan_bytes", &bytes))
        return FALSE;
    dossier->scan_bytes = (guint64)bytes;
    return read_file(reader, root, "scan", &dossier->scan) &&
           (dossier->scan || fail_at(reader, "scan")) &&
           read_file(reader, root, "trajectory", &dossier->trajectory) &&
           read_file(reader, root, "truth", &dossier->truth);
}

static gboolean read_numbers(const Reader *reader, json_object *root)
{
    CbDossier *dossier = reader->dossier;
    json_object *settings, *limits, *plain;
    if (!read_typed(reader, root, "settings", json_type_object, &settings) ||
        !read_typed(reader, settings, "plain", json_type_boolean, &plain) ||
        !read_typed(reader, root, "limits", json_type_object, &limits))
        return FALSE;
    dossier->settings.plain = json_object_get_boolean(plain);
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++)
        if (!read_amount(reader, settings, cb_hull_setting_table[i].key,
                         cb_hull_setting(&dossier->settings, &cb_hull_setting_table[i])))
            return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(limit_keys); i++)
        if (!read_amount(reader, limits, limit_keys[i].key,
                         G_STRUCT_MEMBER_P(&dossier->limits, limit_keys[i].offset)))
            return FALSE;
    g_autoptr(GError) wrong = NULL;
    return cb_hull_settings_check(&dossier->settings, &wrong) ||
           cb_fail(reader->error, reader->path, "%s", wrong->message);
}

static gboolean read_lasso(const Reader *reader, json_object *object)
{
    json_object *excludes, *list;
    if (!json_object_is_type(object, json_type_object))
        return fail_at(reader, "lassos");
    if (!read_typed(reader, object, "excludes", json_type_boolean, &excludes) ||
        !read_typed(reader, object, "corners", json_type_array, &list))
        return FALSE;
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    for (guint i = 0; i < MAX(json_object_array_length(list), 3); i++) {
        double values[3];
        if (!read_triple(json_object_array_get_idx(list, i), MAX_COUNT, values))
            return fail_at(reader, "corners");
        g_array_append_vals(corners, &(CbXyz){values[0], values[1], values[2]}, 1);
    }
    cb_dossier_add_lasso(reader->dossier, (CbLasso){json_object_get_boolean(excludes), corners});
    return TRUE;
}

static gboolean read_corrections(const Reader *reader, json_object *root)
{
    json_object *lassos;
    if (!read_typed(reader, root, "lassos", json_type_array, &lassos))
        return FALSE;
    for (guint i = 0; i < json_object_array_length(lassos); i++)
        if (!read_lasso(reader, json_object_array_get_idx(lassos, i)))
            return FALSE;
    g_autoptr(GArray) constraints = cb_constraints_from_json(
        json_object_object_get(root, "constraints"), reader->path, reader->error);
    if (constraints)
        g_array_append_vals(reader->dossier->constraints, constraints->data, constraints->len);
    return constraints != NULL;
}

static gboolean read_attempt(const Reader *reader, json_object *object, CbAttempt *attempt)
{
    json_object *list;
    double iterations;
    attempt->fit = cb_fit_from_json(object, reader->path, reader->error);
    if (!attempt->fit || !read_amount(reader, object, "seconds", &attempt->seconds) ||
        !read_amount(reader, object, "iterations", &iterations) ||
        !read_typed(reader, object, "rewards", json_type_array, &list))
        return FALSE;
    attempt->iterations = (guint64)iterations;
    attempt->rewards = g_array_new(FALSE, FALSE, sizeof(CbRewardSample));
    for (guint i = 0; i < json_object_array_length(list); i++) {
        double values[3];
        if (!read_triple(json_object_array_get_idx(list, i), MAX_COUNT, values) || values[0] < 0)
            return fail_at(reader, "rewards");
        g_array_append_vals(attempt->rewards,
                            &(CbRewardSample){(guint64)values[0], values[1], values[2]}, 1);
    }
    return TRUE;
}

static gboolean read_attempts(const Reader *reader, json_object *root)
{
    json_object *fits, *object;
    if (!read_typed(reader, root, "fits", json_type_object, &fits))
        return FALSE;
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++)
        if (json_object_object_get(fits, cb_fitter_keys[fitter]) &&
            !(read_typed(reader, fits, cb_fitter_keys[fitter], json_type_object, &object) &&
              read_attempt(reader, object, &reader->dossier->attempts[fitter])))
            return FALSE;
    return TRUE;
}

static gboolean check_version(const Reader *reader, json_object *root)
{
    if (g_strcmp0(cb_json_string_at(root, "format"), FORMAT) != 0)
        return cb_fail(reader->error, reader->path, _("not a file of highway work"));
    json_object *version = json_object_object_get(root, "version");
    return (cb_json_is_number(version) && json_object_get_double(version) == CB_WORK_VERSION) ||
           cb_fail(reader->error, reader->path,
                   _("not version %d of the work format; a newer Curbline may read it"),
                   CB_WORK_VERSION);
}

CbDossier *cb_work_read(const char *path, char **digest, GError **error)
{
    g_autoptr(GBytes) bytes = cb_file_read(path, CB_MAX_JSON_BYTES, error);
    g_autoptr(json_object) root =
        bytes ? cb_json_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), path, error)
              : NULL;
    g_autoptr(CbDossier) dossier = cb_dossier_new();
    Reader reader = {path, error, dossier};
    if (!root || !check_version(&reader, root) || !read_files(&reader, root) ||
        !read_numbers(&reader, root) || !read_corrections(&reader, root) ||
        !read_attempts(&reader, root))
        return NULL;
    set_digest(digest, bytes);
    return g_steal_pointer(&dossier);
}
