#include "corridor/gauging.h"

#include "search/similarity.h"

static int by_curve_and_station(gconstpointer a, gconstpointer b, gpointer points)
{
    const CbPointFit *first = (CbPointFit *)points + *(const guint *)a;
    const CbPointFit *second = (CbPointFit *)points + *(const guint *)b;
    return first->curve - second->curve
               ?: (first->station > second->station) - (first->station < second->station);
}

static void order_points(CbGauging *gauging)
{
    const CbFit *fit = gauging->fit;
    gauging->order = g_new(guint, fit->point_count + 1);
    gauging->starts = g_new0(guint, fit->count + 1);
    guint count = 0;
    for (guint i = 0; i < fit->point_count; i++) {
        if (fit->points[i].curve != CB_NO_CURVE) {
            gauging->order[count++] = i;
            gauging->starts[fit->points[i].curve + 1]++;
        }
    }
    for (guint i = 0; i < fit->count; i++)
        gauging->starts[i + 1] += gauging->starts[i];
    g_qsort_with_data(gauging->order, count, sizeof(guint), by_curve_and_station, fit->points);
}

static void add_up(CbGauging *gauging)
{
    const CbFit *fit = gauging->fit;
    double squares = 0;
    guint supporting = 0, offered = 0;
    for (const CbCurve *curve = fit->curves; curve < fit->curves + fit->count; curve++) {
        gauging->element_count += curve->chain->count;
        gauging->length += curve->chain->length;
        supporting += curve->support.points;
        if (curve->support.points)
            squares += curve->support.points * curve->support.rms * curve->support.rms;
    }
    for (guint i = 0; i < fit->point_count; i++)
        offered += !fit->points[i].excluded;
    gauging->rms = supporting ? sqrt(squares / supporting) : NAN;
    gauging->explained = offered ? (double)supporting / offered : NAN;
}

CbGauging *cb_gauging_new_sketch(const CbFit *fit, CbFitInput input)
{
    CbGauging *gauging = g_atomic_rc_box_new0(CbGauging);
    gauging->fit = input.count ? cb_fit_measure(fit, input) : cb_fit_copy(fit);
    gauging->similarity = NAN;
    order_points(gauging);
    add_up(gauging);
    return gauging;
}

CbGauging *cb_gauging_new(const CbFit *fit, CbFitInput input, const CbFit *truth)
{
    CbGauging *gauging = cb_gauging_new_sketch(fit, input);
    if (input.count)
        gauging->similarity = cb_similarity_value(cb_similarity_measure(fit, input));
    gauging->has_accuracy = truth != NULL;
    if (truth)
        gauging->accuracy = cb_accuracy(fit, truth);
    return gauging;
}

CbGauging *cb_gauging_ref(const CbGauging *gauging)
{
    return g_atomic_rc_box_acquire((CbGauging *)gauging);
}

static void gauging_clear(gpointer data)
{
    CbGauging *gauging = data;
    cb_fit_unref(gauging->fit);
    g_free(gauging->order);
    g_free(gauging->starts);
}

void cb_gauging_unref(CbGauging *gauging)
{
    g_atomic_rc_box_release_full(gauging, gauging_clear);
}

guint cb_gauging_find(const CbGauging *gauging, guint curve, double station)
{
    guint low = gauging->starts[curve], high = gauging->starts[curve + 1];
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (gauging->fit->points[gauging->order[middle]].station < station)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
