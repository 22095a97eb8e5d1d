#include "highway/layout.h"

/* Breaks are tried at every so many data, and pieces are at most so many of those long. The search
 * that follows moves the breaks and joins the pieces. */
#define STRIDE 2
#define LONGEST 200
/* In squared standard errors. A piece here pays less than for all its parameters, as it will later
 * share two of them with its neighbour. */
#define PIECE_PRICE 14.0
#define DEGREE_PRICE 9.0

/* Weighted sums of data about the first of them and its slope, which keeps the sums small. */
typedef struct {
    CbDatum origin;
    double slope, powers[7], values[4], squares;
} Sums;

static void add(Sums *sums, CbDatum datum)
{
    double u = datum.station - sums->origin.station, term = datum.weight;
    double value = datum.value - sums->origin.value - sums->slope * u;
    sums->squares += term * value * value;
    for (guint i = 0; i < 7; i++) {
        sums->powers[i] += term;
        if (i < 4)
            sums->values[i] += term * value;
        term *= u;
    }
}

/* The misfit of the best polynomial of each degree, by one elimination. */
static void find_misfits(const Sums *sums, double misfits[4])
{
    double rows[4][5], left = sums->squares;
    for (guint i = 0; i < 4; i++) {
        memcpy(rows[i], &sums->powers[i], 4 * sizeof(double));
        rows[i][4] = sums->values[i];
    }
    for (guint i = 0; i < 4; i++) {
        if (rows[i][i] > 1e-11 * sums->powers[2 * (gsize)i]) {
            double inverse = 1 / rows[i][i];
            left -= rows[i][4] * rows[i][4] * inverse;
            for (guint j = i + 1; j < 4; j++)
                for (guint k = j; k < 5; k++)
                    rows[j][k] -= rows[i][j] * inverse * rows[i][k];
        }
        misfits[i] = MAX(left, 0);
    }
}

/* The cheapest way to cover the data before a node. */
typedef struct {
    double cost;
    guint from;
    CbElementKind kind;
} Route;

static void extend_routes(Route *routes, guint nodes, guint from, CbSeries series, CbPlane plane)
{
    guint first = from * STRIDE;
    Sums sums = {series.data[first]};
    if (first + 1 < series.count)
        sums.slope = (series.data[first + 1].value - sums.origin.value) /
                     MAX(series.data[first + 1].station - sums.origin.station, 0.1);
    for (guint to = from + 1; to <= MIN(nodes, from + LONGEST); to++) {
        for (guint i = (to - 1) * STRIDE; i < MIN(to * STRIDE, series.count); i++)
            add(&sums, series.data[i]);
        double misfits[4];
        find_misfits(&sums, misfits);
        guint most = plane == CB_PLAN ? CB_ELEMENT_SPIRAL : CB_ELEMENT_ARC;
        for (guint kind = 0; kind <= most; kind++) {
            double cost = routes[from].cost + misfits[kind + 1] + PIECE_PRICE + kind * DEGREE_PRICE;
            if (cost < routes[to].cost)
                routes[to] = (Route){cost, from, kind};
        }
        if (misfits[most + 1] > 200 + 20.0 * STRIDE * (to - from))
            break;
    }
}

GArray *cb_layout_partition(CbSeries series, CbPlane plane, double from, double to)
{
    guint nodes = (series.count + STRIDE - 1) / STRIDE;
    g_autofree Route *routes = g_new0(Route, nodes + 1);
    for (guint i = 1; i <= nodes; i++)
        routes[i] = (Route){INFINITY, i - 1};
    for (guint i = 0; i < nodes; i++)
        extend_routes(routes, nodes, i, series, plane);
    guint count = 0;
    for (guint node = nodes; node > 0; node = routes[node].from)
        count++;
    GArray *layout = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(CbPiece)), MAX(count, 1));
    double end = to;
    for (guint node = nodes; node > 0; node = routes[node].from) {
        const CbDatum *first = &series.data[(gsize)routes[node].from * STRIDE];
        double start = routes[node].from ? (first[-1].station + first->station) / 2 : from;
        cb_pieces(layout)[--count] = (CbPiece){routes[node].kind, start, end};
        end = start;
    }
    cb_layout_span(layout, from, to);
    return layout;
}
