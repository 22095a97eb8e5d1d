#include "corridor/dossier.h"

#include "base/file.h"
#include "cloud/points.h"

#include <glib/gstdio.h>

const char *const cb_fitter_keys[] = {"direct", "ppo", "cuckoo", NULL};

const char *cb_fitter_title(CbFitter fitter)
{
    static const char *const titles[] = {N_("Direct"), N_("PPO"), N_("Cuckoo")};
    return _(titles[fitter]);
}

void cb_attempt_set(CbAttempt *attempt, CbAttempt from)
{
    from.fit = from.fit ? cb_fit_ref(from.fit) : NULL;
    from.rewards = from.rewards ? g_array_ref(from.rewards) : NULL;
    g_clear_pointer(&attempt->fit, cb_fit_unref);
    g_clear_pointer(&attempt->rewards, g_array_unref);
    *attempt = from;
}

static void lasso_clear(gpointer lasso)
{
    g_array_unref(((CbLasso *)lasso)->corners);
}

CbDossier *cb_dossier_new(void)
{
    CbDossier *dossier = g_atomic_rc_box_new0(CbDossier);
    dossier->lassos = g_array_new(FALSE, FALSE, sizeof(CbLasso));
    g_array_set_clear_func(dossier->lassos, lasso_clear);
    dossier->constraints = g_array_new(FALSE, FALSE, sizeof(CbConstraint));
    return dossier;
}

guint64 cb_file_size(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? status.st_size : 0;
}

static char *find_truth(const char *scan)
{
    const char *dot = strrchr(strrchr(scan, G_DIR_SEPARATOR), '.');
    g_autofree char *stem = dot ? g_strndup(scan, dot - scan) : g_strdup(scan);
    g_autofree char *path = g_strconcat(stem, ".truth.json", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

CbDossier *cb_dossier_new_for_scan(const char *path)
{
    CbDossier *dossier = cb_dossier_new();
    dossier->scan = g_canonicalize_filename(path, NULL);
    dossier->scan_bytes = cb_file_size(path);
    dossier->trajectory = cb_trajectory_find(dossier->scan);
    dossier->truth = find_truth(dossier->scan);
    return dossier;
}

void cb_dossier_add_lasso(CbDossier *dossier, CbLasso lasso)
{
    g_array_ref(lasso.corners);
    g_array_append_val(dossier->lassos, lasso);
}

CbDossier *cb_dossier_copy(const CbDossier *dossier)
{
    CbDossier *copy = cb_dossier_new();
    copy->scan = g_strdup(dossier->scan);
    copy->trajectory = g_strdup(dossier->trajectory);
    copy->truth = g_strdup(dossier->truth);
    copy->scan_bytes = dossier->scan_bytes;
    copy->settings = dossier->settings;
    copy->limits = dossier->limits;
    for (guint i = 0; i < dossier->lassos->len; i++)
        cb_dossier_add_lasso(copy, g_array_index(dossier->lassos, CbLasso, i));
    g_array_append_vals(copy->constraints, dossier->constraints->data, dossier->constraints->len);
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++)
        cb_attempt_set(&copy->attempts[fitter], dossier->attempts[fitter]);
    return copy;
}

CbDossier *cb_dossier_ref(const CbDossier *dossier)
{
    return g_atomic_rc_box_acquire((CbDossier *)dossier);
}

static void dossier_clear(gpointer data)
{
    CbDossier *dossier = data;
    g_free(dossier->scan);
    g_free(dossier->trajectory);
    g_free(dossier->truth);
    g_array_unref(dossier->lassos);
    g_array_unref(dossier->constraints);
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++)
        cb_attempt_set(&dossier->attempts[fitter], (CbAttempt){0});
}

void cb_dossier_unref(CbDossier *dossier)
{
    g_atomic_rc_box_release_full(dossier, dossier_clear);
}

/* By winding number, so a stroke that laps itself still holds what it went round twice. */
static gboolean encloses(const CbXyz *corners, guint count, CbXyz point)
{
    int turns = 0;
    for (guint i = 0, before = count - 1; i < count; before = i++) {
        CbXyz a = cb_xyz_sub(corners[before], point), b = cb_xyz_sub(corners[i], point);
        if ((a.y <= 0) != (b.y <= 0) && (a.x * b.y > a.y * b.x) == (a.y <= 0))
            turns += a.y <= 0 ? 1 : -1;
    }
    return turns != 0;
}

static void apply_lasso(CbLasso lasso, const CbXyz *points, guint count, guint8 *excluded)
{
    const CbXyz *corners = (const CbXyz *)lasso.corners->data;
    CbXyz low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (guint i = 0; i < lasso.corners->len; i++) {
        low = (CbXyz){MIN(low.x, corners[i].x), MIN(low.y, corners[i].y)};
        high = (CbXyz){MAX(high.x, corners[i].x), MAX(high.y, corners[i].y)};
    }
    for (guint i = 0; i < count; i++) {
        CbXyz point = points[i];
        if (point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y &&
            encloses(corners, lasso.corners->len, point))
            excluded[i] = lasso.excludes;
    }
}

guint8 *cb_dossier_exclusions(const CbDossier *dossier, const CbXyz *points, guint count)
{
    guint8 *excluded = g_malloc0(count + 1);
    for (guint i = 0; i < dossier->lassos->len; i++)
        apply_lasso(g_array_index(dossier->lassos, CbLasso, i), points, count, excluded);
    return excluded;
}

gboolean cb_dossier_check_output(const CbDossier *dossier, const char *path, GError **error)
{
    const char *inputs[] = {dossier->scan, dossier->trajectory, dossier->truth};
    for (guint i = 0; i < G_N_ELEMENTS(inputs); i++)
        if (inputs[i] && cb_file_is_same(inputs[i], path))
            return cb_fail(error, path, _("this work reads that file; choose another name"));
    return TRUE;
}
