#include "corridor/site.h"

#include "cloud/points.h"

#define GROUND_PLACES 1500

const CbWork *cb_labour_begin(const CbLabour *labour, const char *phase)
{
    if (labour->phase)
        g_atomic_pointer_set(labour->phase, phase);
    if (labour->work.progress)
        labour->work.progress(0, 1, labour->work.progress_data);
    return &labour->work;
}

gboolean cb_hull_settings_equal(CbHullSettings a, CbHullSettings b)
{
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++)
        if (*cb_hull_setting(&a, &cb_hull_setting_table[i]) !=
            *cb_hull_setting(&b, &cb_hull_setting_table[i]))
            return FALSE;
    return !a.plain == !b.plain;
}

static CbSite *site_new(const CbDossier *dossier)
{
    CbSite *site = g_atomic_rc_box_new0(CbSite);
    site->trajectory_path = g_strdup(dossier->trajectory);
    site->settings = dossier->settings;
    site->points = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    site->ground = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    return site;
}

CbSite *cb_site_ref(const CbSite *site)
{
    return g_atomic_rc_box_acquire((CbSite *)site);
}

static void site_clear(gpointer data)
{
    CbSite *site = data;
    g_free(site->trajectory_path);
    g_clear_pointer(&site->cloud, cb_cloud_unref);
    cb_scenery_clear(&site->scenery);
    g_clear_pointer(&site->hull, cb_hull_free);
    g_array_unref(site->points);
    g_array_unref(site->ground);
    g_clear_pointer(&site->dots, cb_swarm_free);
    g_clear_error(&site->trouble);
}

void cb_site_unref(CbSite *site)
{
    g_atomic_rc_box_release_full(site, site_clear);
}

static void extract(CbSite *site, CbGathering *gathering, const CbWork *work)
{
    const char *path = site->trajectory_path;
    g_autoptr(GArray) trajectory = path ? cb_trajectory_read(path, &site->trouble) : NULL;
    CbHullRequest request = {trajectory, path, site->settings, cb_gathering_take, gathering};
    if (!site->trouble)
        site->hull = cb_hull_extract(site->cloud, &request, work, &site->trouble);
    if (site->hull)
        g_array_append_vals(site->points, site->hull->points, site->hull->count);
}

static gboolean study_scan(CbSite *site, const CbLabour *labour, GError **error)
{
    g_autoptr(CbGathering) gathering = cb_gathering_new(site->cloud);
    extract(site, gathering, cb_labour_begin(labour, _("Finding the markings")));
    const CbWork *work = cb_labour_begin(labour, _("Arranging the points"));
    if (cb_gathering_is_empty(gathering) &&
        !cb_cloud_visit(site->cloud, cb_gathering_take, gathering, work, error))
        return FALSE;
    site->scenery = cb_gathering_finish(gathering, site->hull, work);
    return TRUE;
}

static gboolean read_source(CbSite *site, const char *path, const CbLabour *labour, GError **error)
{
    CbCloudHeader header;
    const CbWork *work = cb_labour_begin(labour, _("Reading the points"));
    if (!cb_cloud_read_header(path, &header, error))
        return FALSE;
    if (cb_cloud_header_is_scan(&header))
        return (site->cloud = cb_cloud_load(path, work, error)) != NULL;
    g_autoptr(GArray) points = cb_points_read(path, error);
    if (points)
        g_array_append_vals(site->points, points->data, points->len);
    return points != NULL;
}

static void arrange_points(CbSite *site)
{
    const CbXyz *points = (const CbXyz *)site->points->data;
    guint count = site->points->len;
    CbXyz origin = count ? points[count / 2] : (CbXyz){0, 0, 0};
    GArray *dots = cb_dots_new(count);
    for (guint i = 0; i < count; i++)
        g_array_index(dots, CbDot, i) = cb_dot_at(points[i], origin, i);
    site->dots = cb_swarm_new(origin, dots, NULL);
    cb_swarm_sample(site->dots, GROUND_PLACES, site->ground);
    if (site->cloud)
        cb_swarm_sample(site->scenery.parts[CB_PART_ROAD], GROUND_PLACES, site->ground);
    if (site->cloud && !site->ground->len)
        cb_swarm_sample(site->scenery.parts[CB_PART_VERGE], GROUND_PLACES, site->ground);
}

static gboolean still_holds(const CbSite *site, const CbDossier *dossier)
{
    return !site->cloud || (cb_hull_settings_equal(site->settings, dossier->settings) &&
                            g_strcmp0(site->trajectory_path, dossier->trajectory) == 0);
}

CbSite *cb_site_load(const CbDossier *dossier, const CbSite *earlier, const CbLabour *labour,
                     GError **error)
{
    if (earlier && still_holds(earlier, dossier))
        return cb_site_ref(earlier);
    g_autoptr(CbSite) site = site_new(dossier);
    if (earlier)
        site->cloud = cb_cloud_ref(earlier->cloud);
    else if (!read_source(site, dossier->scan, labour, error))
        return NULL;
    if ((site->cloud && !study_scan(site, labour, error)) ||
        g_cancellable_set_error_if_cancelled(labour->work.cancellable, error))
        return NULL;
    arrange_points(site);
    return g_steal_pointer(&site);
}

CbSite *cb_site_new_missing(const CbDossier *dossier, const GError *cause)
{
    CbSite *site = site_new(dossier);
    site->trouble = g_error_copy(cause);
    arrange_points(site);
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++) {
        const CbFit *fit = dossier->attempts[fitter].fit;
        for (guint i = 0; fit && i < fit->count; i++) {
            const CbChain *chain = fit->curves[i].chain;
            g_autoptr(GArray) places = cb_chain_sample(chain, MAX(chain->length / 50, 1));
            g_array_append_vals(site->ground, places->data, places->len);
        }
    }
    return site;
}

gboolean cb_site_is_missing(const CbSite *site)
{
    return !site->cloud && !site->points->len;
}
