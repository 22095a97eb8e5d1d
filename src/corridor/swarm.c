#include "corridor/swarm.h"

#define CELL_DOTS 1024
/* Sparse dots are split further, or a long cell would be drawn for the sake of one corner. */
#define CELL_METRES 25
#define FEW_DOTS 32
/* Beyond this, dots are as good as in one place. */
#define MAX_DEPTH 64

static CbCell cell_around(const CbDot *dots, guint first, guint count)
{
    CbDot low = dots[first], high = low;
    for (const CbDot *dot = dots + first; dot < dots + first + count; dot++) {
        low = (CbDot){MIN(low.x, dot->x), MIN(low.y, dot->y), MIN(low.z, dot->z)};
        high = (CbDot){MAX(high.x, dot->x), MAX(high.y, dot->y), MAX(high.z, dot->z)};
    }
    return (CbCell){low, high, first, count};
}

static void shuffle(CbDot *dots, guint count)
{
    guint64 state = count;
    for (guint i = count; i > 1; i--) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        guint other = (state >> 32) * i >> 32;
        CbDot dot = dots[i - 1];
        dots[i - 1] = dots[other];
        dots[other] = dot;
    }
}

/* Has no branch, which the processor could not predict. Returns how many are below. */
static guint partition(CbDot *dots, guint count, gboolean by_x, float middle)
{
    guint below = 0;
    for (guint i = 0; i < count; i++) {
        CbDot dot = dots[i];
        dots[i] = dots[below];
        dots[below] = dot;
        below += (by_x ? dot.x : dot.y) < middle;
    }
    return below;
}

/* The box is only a bound until the cell is small enough to keep. */
static void divide(CbSwarm *swarm, CbCell cell, int depth, GCancellable *cancellable)
{
    CbDot *dots = (CbDot *)swarm->dots->data;
    if (!cell.count || g_cancellable_is_cancelled(cancellable))
        return;
    float wide = cell.high.x - cell.low.x, tall = cell.high.y - cell.low.y;
    if (cell.count <= (MAX(wide, tall) > CELL_METRES ? FEW_DOTS : CELL_DOTS) ||
        depth == MAX_DEPTH) {
        shuffle(dots + cell.first, cell.count);
        CbCell kept = cell_around(dots, cell.first, cell.count);
        g_array_append_val(swarm->cells, kept);
        return;
    }
    CbCell one = cell, other = cell;
    float middle = wide > tall ? (one.high.x = other.low.x = cell.low.x + wide / 2)
                               : (one.high.y = other.low.y = cell.low.y + tall / 2);
    one.count = partition(dots + cell.first, cell.count, wide > tall, middle);
    other.first += one.count;
    other.count -= one.count;
    divide(swarm, one, depth + 1, cancellable);
    divide(swarm, other, depth + 1, cancellable);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_spacing(const GArray *cells)
{
    g_autofree double *spacings = g_new(double, cells->len);
    for (guint i = 0; i < cells->len; i++) {
        const CbCell *cell = &g_array_index(cells, CbCell, i);
        spacings[i] =
            sqrt((double)(cell->high.x - cell->low.x) * (cell->high.y - cell->low.y) / cell->count);
    }
    qsort(spacings, cells->len, sizeof *spacings, compare_doubles);
    return spacings[cells->len / 2];
}

CbSwarm *cb_swarm_new(CbXyz origin, GArray *dots, GCancellable *cancellable)
{
    CbSwarm *swarm = g_new(CbSwarm, 1);
    *swarm = (CbSwarm){origin, dots, g_array_new(FALSE, FALSE, sizeof(CbCell))};
    if (dots->len)
        divide(swarm, cell_around((CbDot *)dots->data, 0, dots->len), 0, cancellable);
    if (swarm->cells->len)
        swarm->spacing = median_spacing(swarm->cells);
    return swarm;
}

void cb_swarm_free(CbSwarm *swarm)
{
    g_array_unref(swarm->dots);
    g_array_unref(swarm->cells);
    g_free(swarm);
}

void cb_swarm_sample(const CbSwarm *swarm, guint count, GArray *places)
{
    for (guint i = 0; i < swarm->dots->len; i += swarm->dots->len / count + 1) {
        CbXyz place = cb_swarm_place(swarm, g_array_index(swarm->dots, CbDot, i));
        g_array_append_val(places, place);
    }
}

GArray *cb_dots_new(guint count)
{
    return g_array_set_size(g_array_sized_new(FALSE, FALSE, sizeof(CbDot), count), count);
}

CbXyz cb_nearest_place(const GArray *places, CbXyz place)
{
    CbXyz nearest = place;
    double least = INFINITY;
    for (guint i = 0; i < places->len; i++) {
        CbXyz other = g_array_index(places, CbXyz, i), offset = cb_xyz_sub(other, place);
        double square = offset.x * offset.x + offset.y * offset.y;
        if (square < least) {
            least = square;
            nearest = other;
        }
    }
    return nearest;
}
