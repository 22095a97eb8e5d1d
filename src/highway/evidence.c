#include "highway/evidence.h"

#include "highway/design.h"
#include "highway/shape.h"

#define TIGHT_RADIUS 100.0
/* A spiral beside the alignment's is cut in two only if one would miss by more than about this. */
#define SPIRAL_TOLERANCE 0.005

void cb_evidence_clear(CbEvidence *evidence)
{
    g_clear_pointer(&evidence->traces, g_array_unref);
    g_clear_pointer(&evidence->families, g_array_unref);
}

typedef struct {
    guint family;
    double offset;
} Seat;

typedef struct {
    const CbEvidence *evidence;
    GCancellable *cancellable;
    /* For each family, and for each trace. */
    CbShape *alignments;
    Seat *seats;
    CbFit *fit;
} Job;

/* Searches from a layout on the reference, or from none. The shape may be empty. */
static CbShape search_plan(const GArray *start, const CbChain *reference, GArray *samples,
                           double wander, GCancellable *cancellable)
{
    g_auto(CbUnrolled) unrolled = cb_unrolled_new(reference);
    g_autoptr(GArray) data = cb_series_new(samples, &unrolled, wander);
    double from = g_array_index(samples, CbSample, 0).station - 0.5;
    double to = g_array_index(samples, CbSample, samples->len - 1).station + 0.5;
    g_autoptr(GArray) layout = start ? g_array_copy((GArray *)start)
                                     : cb_layout_partition(cb_series_of(data), CB_PLAN, from, to);
    cb_layout_improve(layout, cb_series_of(data), CB_SEARCH_PLAN, cancellable);
    return cb_shape_plan(layout, reference, samples, wander);
}

static gboolean bends_tightly(const CbChain *chain)
{
    for (guint i = 0; i < chain->count; i++)
        if (cb_element_radius(&chain->elements[i]) < TIGHT_RADIUS)
            return TRUE;
    return FALSE;
}

/* Keeps the first shape if the second is empty. */
static void replace_shape(CbShape *shape, CbShape with)
{
    if (!with.chain)
        return;
    cb_shape_clear(shape);
    *shape = with;
}

static void fit_alignment(guint index, gpointer data)
{
    Job *job = data;
    const CbFamily *family = &g_array_index(job->evidence->families, CbFamily, index);
    g_autoptr(GArray) samples = g_array_copy(family->samples);
    g_auto(CbUnrolled) unrolled = cb_unrolled_new(family->spine);
    double wander = cb_series_wander(samples, &unrolled);
    CbShape *shape = &job->alignments[index];
    *shape = search_plan(NULL, family->spine, samples, wander, job->cancellable);
    /* The spine rounds off tight bends, which skews the series; the first fit does not. */
    if (shape->chain && bends_tightly(shape->chain))
        replace_shape(shape,
                      search_plan(shape->layout, shape->chain, samples, wander, job->cancellable));
}

/* The stations of a trace's ends on a chain that runs along it, either way. Each is found from the
 * sample beside it, so that the two ends of a ring are not taken for each other. */
static void find_extent(const CbTrace *trace, const CbChain *chain, double extent[2])
{
    for (guint side = 0; side < 2; side++) {
        guint inward = MIN(3, (trace->samples->len - 1) / 2);
        CbXyz inner = g_array_index(trace->samples, CbSample,
                                    side ? trace->samples->len - 1 - inward : inward)
                          .at;
        CbProjection seen =
            cb_chain_project_near(chain, trace->ends[side], cb_chain_project(chain, inner).station);
        extent[side] = seen.station + seen.beyond;
    }
    double low = MIN(extent[0], extent[1]), high = MAX(extent[0], extent[1]);
    extent[0] = low;
    extent[1] = MAX(high, low + CB_SHORTEST_PIECE);
}

/* No spiral is parallel to another, so a member's plan is fitted, not copied: with the alignment's
 * elements, to the whole family's samples moved across to it. */
static CbShape fit_beside(const CbShape *alignment, const CbFamily *family, double offset,
                          const double extent[2])
{
    const CbChain *chain = alignment->chain;
    guint first = cb_chain_element_at(chain, extent[0]),
          last = cb_chain_element_at(chain, extent[1]);
    double from = chain->stations[first], to = chain->stations[last + 1];
    g_autoptr(GArray) layout = g_array_new(FALSE, FALSE, sizeof(CbPiece));
    for (guint i = first; i <= last; i++) {
        CbPiece piece = cb_pieces(alignment->layout)[i];
        piece.start = cb_length_beside(chain, offset, from, piece.start);
        piece.end = MAX(cb_length_beside(chain, offset, from, piece.end), piece.start + 0.01);
        g_array_append_val(layout, piece);
    }
    g_autoptr(GArray) located = g_array_copy(family->samples);
    cb_samples_locate(located, chain);
    g_autoptr(GArray) samples = cb_samples_shift(located, chain, offset, from, to);
    g_autoptr(CbChain) reference = cb_chain_parallel(chain, offset, 0, from, to);
    cb_samples_locate(samples, reference);
    g_auto(CbUnrolled) unrolled = cb_unrolled_new(reference);
    g_autoptr(GArray) data =
        cb_series_new(samples, &unrolled, hypot(alignment->wander, SPIRAL_TOLERANCE));
    cb_layout_improve(layout, cb_series_of(data), CB_SEARCH_SPIRALS, NULL);
    return cb_shape_plan(layout, reference, samples, alignment->wander);
}

static CbShape fit_profile(const CbTrace *trace, const CbChain *plan, GCancellable *cancellable)
{
    g_autoptr(GArray) samples = g_array_copy(trace->samples);
    cb_samples_locate_afresh(samples, plan);
    double wander = cb_series_wander(samples, NULL);
    g_autoptr(GArray) series = cb_series_new(samples, NULL, wander);
    g_autoptr(GArray) layout =
        cb_layout_partition(cb_series_of(series), CB_PROFILE, 0, plan->length);
    cb_layout_improve(layout, cb_series_of(series), CB_SEARCH_PROFILE, cancellable);
    cb_layout_improve(layout, cb_series_of(series), CB_SEARCH_GRADES, cancellable);
    return cb_shape_profile(layout, samples, wander);
}

static void fit_curve(guint index, gpointer data)
{
    Job *job = data;
    const CbTrace *trace = &g_array_index(job->evidence->traces, CbTrace, index);
    Seat seat = job->seats[index];
    const CbFamily *family = &g_array_index(job->evidence->families, CbFamily, seat.family);
    const CbShape *plan = &job->alignments[seat.family];
    if (!plan->chain)
        return;
    double extent[2];
    find_extent(trace, plan->chain, extent);
    g_auto(CbShape) beside = {0};
    if (family->members->len > 1) {
        beside = fit_beside(plan, family, seat.offset, extent);
        if (!beside.chain)
            return;
        plan = &beside;
        find_extent(trace, plan->chain, extent);
    }
    g_autoptr(CbChain) cut = cb_shape_cut(plan, extent[0], extent[1]);
    g_auto(CbShape) profile = fit_profile(trace, cut, job->cancellable);
    cb_shape_compose(&job->fit->curves[index], plan, extent[0], &profile);
    job->fit->curves[index].alignment = seat.family;
}

CbFit *cb_evidence_fit(const CbEvidence *evidence, const CbWork *work, GError **error)
{
    guint count = evidence->traces->len, families = evidence->families->len;
    g_autofree CbShape *alignments = g_new0(CbShape, families);
    g_autofree Seat *seats = g_new0(Seat, count);
    g_autofree CbChain **spines = g_new0(CbChain *, count);
    for (guint i = 0; i < families; i++) {
        const GArray *members = g_array_index(evidence->families, CbFamily, i).members;
        for (guint j = 0; j < members->len; j++) {
            CbMember member = g_array_index(members, CbMember, j);
            seats[member.trace] = (Seat){i, member.offset};
            spines[member.trace] = g_array_index(evidence->traces, CbTrace, member.trace).spine;
        }
    }
    g_autoptr(CbFit) fit = cb_fit_new("direct", spines, count);
    Job job = {evidence, work->cancellable, alignments, seats, fit};
    CbWork quiet = {work->jobs, work->cancellable};
    gboolean done = cb_parallel_for(families, fit_alignment, &job, &quiet, error) &&
                    cb_parallel_for(count, fit_curve, &job, work, error);
    for (guint i = 0; i < families; i++)
        cb_shape_clear(&alignments[i]);
    return done ? g_steal_pointer(&fit) : NULL;
}
