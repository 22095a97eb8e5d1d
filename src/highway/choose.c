#include "highway/solver.h"

/* A change is judged on its pieces with this many on each side, the outermost cut to a length. */
#define CONTEXT 2
#define CONTEXT_METRES 200.0
#define MOST_REPLACED 3
#define WINDOW (2 * CONTEXT + MOST_REPLACED + 3)
#define PASSES 10
#define LEAST_GAIN 0.5
/* In metres. Dense points bear out slighter bows than this, but no road is designed with them. */
#define LEAST_BOW 0.01

/* Replaces so many pieces with lines, arcs and spirals. Those that simplify come first. */
static const struct {
    guint replaced;
    const char *kinds;
} changes[] = {
    {3, "L"},  {3, "A"},   {3, "S"},   {2, "L"},   {2, "A"},   {2, "S"},  {1, ""},
    {1, "L"},  {1, "A"},   {1, "S"},   {3, "SAS"}, {2, "SAS"}, {2, "SA"}, {2, "AS"},
    {2, "LS"}, {2, "SL"},  {2, "LA"},  {2, "AL"},  {0, "S"},   {0, "A"},  {0, "L"},
    {1, "LA"}, {1, "AL"},  {1, "AA"},  {1, "LS"},  {1, "SL"},  {1, "AS"}, {1, "SA"},
    {1, "SS"}, {1, "SAS"}, {1, "SLS"}, {1, "LAL"}, {1, "ALA"},
};

typedef struct {
    CbPiece pieces[WINDOW];
    guint count;
    /* The misfit and the price together. */
    double cost;
} Window;

/* Two lines that meet without a kink are one, and so is a spiral between lines. */
static void append(CbPiece *pieces, guint *count, CbPiece piece)
{
    if (piece.kind == CB_ELEMENT_LINE && *count >= 2 &&
        pieces[*count - 1].kind == CB_ELEMENT_SPIRAL && pieces[*count - 2].kind == CB_ELEMENT_LINE)
        --*count;
    if (*count && piece.kind == CB_ELEMENT_LINE && pieces[*count - 1].kind == CB_ELEMENT_LINE) {
        pieces[*count - 1].end = piece.end;
        return;
    }
    if (*count)
        pieces[*count - 1].end = piece.start;
    pieces[(*count)++] = piece;
}

static CbElementKind kind_of(char letter)
{
    return letter == 'L' ? CB_ELEMENT_LINE : letter == 'A' ? CB_ELEMENT_ARC : CB_ELEMENT_SPIRAL;
}

static double share_of(const CbPiece *piece)
{
    return MIN(0.3 * (piece->end - piece->start), 20);
}

/* Fails if the change makes no sense here. */
static gboolean make_change(const Window *window, guint at, guint change, Window *changed)
{
    const CbPiece *old = window->pieces;
    guint replaced = changes[change].replaced, added = strlen(changes[change].kinds);
    if (at + replaced > window->count || (!replaced && !at) || window->count + added == replaced)
        return FALSE;
    double from = old[at].start - (replaced ? 0 : share_of(&old[at - 1]));
    double to = replaced ? old[at + replaced - 1].end : old[at].start + share_of(&old[at]);
    if (to - from < added * CB_SHORTEST_PIECE)
        return FALSE;
    changed->count = 0;
    for (guint i = 0; i < at; i++)
        append(changed->pieces, &changed->count, old[i]);
    for (guint i = 0; i < added; i++) {
        double start = added == replaced ? old[at + i].start : from + (to - from) * i / added;
        append(changed->pieces, &changed->count,
               (CbPiece){kind_of(changes[change].kinds[i]), start, to});
    }
    for (guint i = at + replaced; i < window->count; i++) {
        CbPiece piece = old[i];
        if (i == at + replaced)
            piece.start = added ? to : (from + to) / 2;
        append(changed->pieces, &changed->count, piece);
    }
    changed->pieces[0].start = old[0].start;
    changed->pieces[changed->count - 1].end = old[window->count - 1].end;
    return TRUE;
}

static gboolean same_kinds(const Window *a, const Window *b)
{
    for (guint i = 0; i < MIN(a->count, b->count); i++)
        if (a->pieces[i].kind != b->pieces[i].kind)
            return FALSE;
    return a->count == b->count;
}

/* About the most that further pieces could gain: what the residuals have in common over stretches
 * of any one length, beyond what noise would give them. */
static double room_to_gain(const Window *window, CbSeries series)
{
    enum { SCALES = 6 };
    double sums[SCALES] = {0}, weights[SCALES] = {0}, excess[SCALES] = {0}, most = 0;
    const CbPiece *piece = window->pieces;
    for (guint i = 0; i < series.count; i++) {
        CbDatum datum = series.data[i];
        while (piece + 1 < window->pieces + window->count && datum.station >= piece->end)
            piece++;
        double miss = datum.value - cb_piece_value(piece, datum.station);
        for (guint scale = 0; scale < SCALES; scale++) {
            sums[scale] += datum.weight * miss;
            weights[scale] += datum.weight;
            if ((i + 1) % (1U << scale) && i + 1 < series.count)
                continue;
            excess[scale] += fmax(
                sums[scale] * sums[scale] / weights[scale] - (scale < 3 ? 7 - 2 * scale : 1), 0);
            most = MAX(most, excess[scale]);
            sums[scale] = weights[scale] = 0;
        }
    }
    return 2 * most + 4;
}

static gboolean is_allowed(CbLayoutSearch search, guint change, const CbPiece *piece)
{
    if (search == CB_SEARCH_SPIRALS)
        return piece->kind == CB_ELEMENT_SPIRAL && changes[change].replaced == 1 &&
               g_str_equal(changes[change].kinds, "SS");
    return search == CB_SEARCH_PLAN || !strchr(changes[change].kinds, 'S');
}

static Window best_change(const Window *window, guint at, CbSeries series, CbLayoutSearch search)
{
    Window best = *window;
    double price = cb_layout_price(window->pieces, window->count);
    double floor = window->cost - price - room_to_gain(window, series);
    for (guint change = 0; change < G_N_ELEMENTS(changes); change++) {
        Window changed;
        if (!is_allowed(search, change, &window->pieces[at]) ||
            !make_change(window, at, change, &changed) || same_kinds(window, &changed))
            continue;
        changed.cost = cb_layout_price(changed.pieces, changed.count);
        double hope = best.cost - LEAST_GAIN - changed.cost;
        if (hope < floor)
            continue;
        changed.cost += cb_solve(changed.pieces, changed.count, series, hope);
        if (changed.cost < best.cost - LEAST_GAIN)
            best = changed;
    }
    return best;
}

static double value_at(const Window *window, double station)
{
    const CbPiece *piece = window->pieces;
    while (piece + 1 < window->pieces + window->count && station >= piece->end)
        piece++;
    return cb_piece_value(piece, station);
}

/* With a grade for the parabola, at a cost that always wins, if the profile hardly moves. */
static Window straighten(const Window *window, guint at, CbSeries series)
{
    const CbPiece *old = &window->pieces[at];
    double length = old->end - old->start;
    if (old->kind != CB_ELEMENT_ARC || fabs(old->curvature) * length * length / 8 >= LEAST_BOW)
        return *window;
    Window changed = {.cost = -INFINITY};
    for (guint i = 0; i < window->count; i++)
        append(changed.pieces, &changed.count,
               i == at ? (CbPiece){CB_ELEMENT_LINE, old->start, old->end} : window->pieces[i]);
    cb_solve(changed.pieces, changed.count, series, INFINITY);
    for (guint i = 0; i < series.count; i++) {
        double station = series.data[i].station;
        if (!(fabs(value_at(&changed, station) - value_at(window, station)) < LEAST_BOW))
            return *window;
    }
    return changed;
}

/* Makes the best change that starts at a piece, if any is for the better. */
static gboolean improve_at(GArray *layout, guint index, CbSeries series, CbLayoutSearch search)
{
    guint first = index - MIN(index, CONTEXT), at = index - first;
    Window window = {.count = MIN(layout->len, index + 2 + CONTEXT) - first};
    memcpy(window.pieces, cb_pieces(layout) + first, window.count * sizeof(CbPiece));
    CbPiece *head = window.pieces, *tail = &window.pieces[window.count - 1];
    double from = head->start, to = tail->end;
    if (at == CONTEXT)
        head->start = MAX(from, head->end - CONTEXT_METRES);
    if (window.count > at + MOST_REPLACED)
        tail->end = MIN(to, tail->start + CONTEXT_METRES);
    series = cb_series_between(series, head->start, tail->end);
    window.cost = cb_solve(window.pieces, window.count, series, INFINITY) +
                  cb_layout_price(window.pieces, window.count);
    Window best = search == CB_SEARCH_GRADES ? straighten(&window, at, series)
                                             : best_change(&window, at, series, search);
    if (!(best.cost < window.cost))
        return FALSE;
    best.pieces[0].start = from;
    best.pieces[best.count - 1].end = to;
    g_array_remove_range(layout, first, window.count);
    g_array_insert_vals(layout, first, best.pieces, best.count);
    return TRUE;
}

static void tidy(GArray *layout)
{
    guint count = 0;
    for (guint i = 0; i < layout->len; i++)
        append(cb_pieces(layout), &count, cb_pieces(layout)[i]);
    g_array_set_size(layout, count);
}

/* Whether a piece's window holds one of the rising stations, from `*next` on. */
static gboolean is_stirred(const GArray *layout, guint index, const GArray *stations, guint *next)
{
    double from = cb_pieces(layout)[index - MIN(index, CONTEXT + 1)].start;
    double to = cb_pieces(layout)[MIN(layout->len - 1, index + CONTEXT + 1)].end;
    while (*next < stations->len && g_array_index(stations, double, *next) < from)
        ++*next;
    return *next < stations->len && g_array_index(stations, double, *next) <= to;
}

/* Looks near the stations where the last pass made changes, or everywhere. Returns this one's. */
static GArray *improve(GArray *layout, CbSeries series, CbLayoutSearch search,
                       const GArray *stirred, GCancellable *cancellable)
{
    GArray *changed = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0, next = 0; i < layout->len && !g_cancellable_is_cancelled(cancellable); i++) {
        if (stirred && !is_stirred(layout, i, stirred, &next))
            continue;
        double station = (cb_pieces(layout)[i].start + cb_pieces(layout)[i].end) / 2;
        guint made = 0;
        while (made < 3 && i < layout->len && improve_at(layout, i, series, search))
            made++;
        if (made)
            g_array_append_val(changed, station);
    }
    return changed;
}

void cb_layout_improve(GArray *layout, CbSeries series, CbLayoutSearch search,
                       GCancellable *cancellable)
{
    g_autoptr(GArray) stirred = NULL;
    for (guint pass = 0; pass < PASSES && (!stirred || stirred->len); pass++) {
        tidy(layout);
        g_autoptr(GArray) before = g_steal_pointer(&stirred);
        stirred = improve(layout, series, search, before, cancellable);
        tidy(layout);
        cb_solve(cb_pieces(layout), layout->len, series, INFINITY);
    }
}
