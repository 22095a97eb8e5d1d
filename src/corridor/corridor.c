#include "corridor/corridor.h"

#include "corridor/work-file.h"
#include "highway/direct.h"
#include "highway/fit-json.h"

gboolean cb_corridor_can_open(const char *path)
{
    return (cb_work_has_suffix(path) || cb_cloud_has_suffix(path)) &&
           !g_file_test(path, G_FILE_TEST_IS_DIR);
}

CbDossier *cb_dossier_open(const char *path, char **digest, GError **error)
{
    return cb_work_has_suffix(path) ? cb_work_read(path, digest, error)
                                    : cb_dossier_new_for_scan(path);
}

CbFitInput cb_corridor_input(const CbCorridor *corridor)
{
    const GArray *points = corridor->site->points;
    return (CbFitInput){(const CbXyz *)points->data, points->len, corridor->excluded};
}

/* The first is kept, since the rest follow from it. */
static void note_trouble(CbCorridor *corridor, const char *cause, const char *advice)
{
    if (!corridor->trouble)
        corridor->trouble = g_strdup_printf("%s. %s", cause, advice);
}

static gboolean has_curves(const CbDossier *dossier)
{
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++)
        if (dossier->attempts[fitter].fit)
            return TRUE;
    return FALSE;
}

static const char *advice_for(const CbSite *site)
{
    if (cb_site_is_missing(site))
        return _("The saved curves are shown alone. Put the scan back and open the work again.");
    return cb_cloud_summary(site->cloud)->header.has_intensity
               ? _("Look through the stages and their settings on the Points tab.")
               : _("Export the scan again with its intensities, or open a list of marking points.");
}

static gboolean load_site(CbCorridor *corridor, const CbSite *earlier, const CbLabour *labour,
                          GError **error)
{
    const CbDossier *dossier = corridor->dossier;
    g_autoptr(GError) cause = NULL;
    corridor->site = cb_site_load(dossier, earlier, labour, &cause);
    if (!corridor->site) {
        if (!has_curves(dossier) || g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        corridor->site = cb_site_new_missing(dossier, cause);
    }
    if (corridor->site->trouble)
        note_trouble(corridor, corridor->site->trouble->message, advice_for(corridor->site));
    return TRUE;
}

static void exclude_points(CbCorridor *corridor)
{
    CbFitInput input = cb_corridor_input(corridor);
    corridor->excluded = cb_dossier_exclusions(corridor->dossier, input.points, input.count);
    for (guint i = 0; i < input.count; i++)
        corridor->excluded_count += corridor->excluded[i];
}

static void fit_directly(CbCorridor *corridor, const CbLabour *labour)
{
    CbDossier *dossier = corridor->dossier;
    g_autoptr(GError) error = NULL;
    gint64 start = g_get_monotonic_time();
    g_autoptr(CbFit) fit = cb_fit_direct(
        cb_corridor_input(corridor), (const CbConstraint *)dossier->constraints->data,
        dossier->constraints->len, cb_labour_begin(labour, _("Fitting the curves")), &error);
    double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (fit) {
        dossier->attempts[CB_FITTER_DIRECT].fit = cb_fit_copy(fit);
        dossier->attempts[CB_FITTER_DIRECT].seconds = seconds;
        dossier->scan_bytes = cb_file_size(dossier->scan);
        return;
    }
    g_autofree char *name = g_filename_display_name(dossier->scan);
    g_autofree char *cause = g_strdup_printf("%s: %s", name, error->message);
    note_trouble(corridor, cause,
                 corridor->excluded_count ? _("Undo, or take some excluded points back in.")
                                          : _("Check that the points lie along road markings."));
}

static void check_scan_is_the_same(CbCorridor *corridor)
{
    const CbDossier *dossier = corridor->dossier;
    if (dossier->scan_bytes == cb_file_size(dossier->scan))
        return;
    g_autoptr(GError) cause = NULL;
    cb_fail(&cause, dossier->scan, _("the file has changed since the curves were fitted"));
    note_trouble(corridor, cause->message, _("Open it anew, or choose Fit Again."));
}

static void measure_truth(CbCorridor *corridor)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CbFit) truth = cb_fit_read(corridor->dossier->truth, &error);
    if (truth)
        corridor->truth = cb_gauging_new(truth, cb_corridor_input(corridor), NULL);
    else
        note_trouble(corridor, error->message, _("Choose other true curves on the Fit tab."));
}

static gboolean has_same_yardsticks(const CbCorridor *a, const CbCorridor *b)
{
    return a->site == b->site && memcmp(a->excluded, b->excluded, a->site->points->len) == 0 &&
           g_strcmp0(a->dossier->truth, b->dossier->truth) == 0;
}

static void measure(CbCorridor *corridor, const CbCorridor *earlier)
{
    gboolean same = earlier && has_same_yardsticks(corridor, earlier);
    if (same && earlier->truth)
        corridor->truth = cb_gauging_ref(earlier->truth);
    else if (corridor->dossier->truth)
        measure_truth(corridor);
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++) {
        const CbFit *fit = corridor->dossier->attempts[fitter].fit;
        if (fit && same && fit == earlier->dossier->attempts[fitter].fit)
            corridor->gaugings[fitter] = cb_gauging_ref(earlier->gaugings[fitter]);
        else if (fit)
            corridor->gaugings[fitter] = cb_gauging_new(
                fit, cb_corridor_input(corridor), corridor->truth ? corridor->truth->fit : NULL);
    }
}

CbCorridor *cb_corridor_new(const CbDossier *dossier, const CbCorridor *earlier,
                            const CbLabour *labour, GError **error)
{
    g_autoptr(CbCorridor) corridor = g_atomic_rc_box_new0(CbCorridor);
    corridor->dossier = cb_dossier_copy(dossier);
    if (earlier && !g_str_equal(earlier->dossier->scan, dossier->scan))
        earlier = NULL;
    if (!load_site(corridor, earlier ? earlier->site : NULL, labour, error))
        return NULL;
    exclude_points(corridor);
    if (dossier->attempts[CB_FITTER_DIRECT].fit)
        check_scan_is_the_same(corridor);
    else if (corridor->site->points->len)
        fit_directly(corridor, labour);
    if (g_cancellable_set_error_if_cancelled(labour->work.cancellable, error))
        return NULL;
    cb_labour_begin(labour, _("Measuring the curves"));
    measure(corridor, earlier);
    return g_steal_pointer(&corridor);
}

CbCorridor *cb_corridor_ref(const CbCorridor *corridor)
{
    return g_atomic_rc_box_acquire((CbCorridor *)corridor);
}

static void corridor_clear(gpointer data)
{
    CbCorridor *corridor = data;
    cb_dossier_unref(corridor->dossier);
    g_clear_pointer(&corridor->site, cb_site_unref);
    g_free(corridor->excluded);
    for (CbFitter fitter = 0; fitter < CB_FITTER_COUNT; fitter++)
        g_clear_pointer(&corridor->gaugings[fitter], cb_gauging_unref);
    g_clear_pointer(&corridor->truth, cb_gauging_unref);
    g_free(corridor->trouble);
}

void cb_corridor_unref(CbCorridor *corridor)
{
    g_atomic_rc_box_release_full(corridor, corridor_clear);
}
