#include "highway/solver.h"

/* Beyond this many standard errors a residual costs in proportion, not by its square. */
#define HUBER 2.5
#define STATES 4
#define ONE CB_VARIABLES
/* The information that keeps a curvature finite where there are no data. */
#define CURVATURE_DAMPING 100.0
#define SMALL_LAYOUT 12

/* Of a piece's data about its start: the weights by powers of distance, and the residuals. */
typedef struct {
    double weights[7], residuals[4];
} Moments;

/* A quadratic in the variables: ½ vᵀ M v − bᵀ v, with b as the last column. */
typedef double Quadratic[CB_VARIABLES][CB_VARIABLES + 1];

/* The first three states that a piece hands on, by its variables. */
typedef double Handover[3][CB_VARIABLES];

static double measure(const CbPiece *pieces, guint count, CbSeries series, double huber,
                      Moments *moments)
{
    double misfit = 0;
    const CbDatum *datum = series.data, *last = series.data + series.count;
    for (guint i = 0; i < count; i++) {
        const CbPiece piece = pieces[i];
        double end = i + 1 < count ? piece.end : INFINITY, sixth = piece.change / 6;
        Moments sums = {0};
        for (; datum < last && datum->station < end; datum++) {
            double u = datum->station - piece.start, uu = u * u, weight = datum->weight;
            double miss = datum->value - piece.value - u * piece.slope -
                          uu * (0.5 * piece.curvature + u * sixth);
            double square = weight * miss * miss;
            if (square > huber * huber) {
                double size = sqrt(square);
                weight *= huber / size;
                square = huber * (2 * size - huber);
            }
            misfit += square;
            double wu = weight * u, wuu = weight * uu, wuuu = wu * uu;
            sums.weights[0] += weight;
            sums.weights[1] += wu;
            sums.weights[2] += wuu;
            sums.weights[3] += wuuu;
            sums.weights[4] += wuu * uu;
            sums.weights[5] += wuuu * uu;
            sums.weights[6] += wuuu * uu * u;
            sums.residuals[0] += weight * miss;
            sums.residuals[1] += wu * miss;
            sums.residuals[2] += wuu * miss;
            sums.residuals[3] += wuuu * miss;
        }
        moments[i] = sums;
    }
    return misfit;
}

static gboolean is_fixed(const CbPiece *piece)
{
    return piece->kind == CB_ELEMENT_LINE || piece->locked;
}

/* Whether the next piece starts with this one's constant curvature. */
static gboolean passes_on(const CbPiece *pieces, guint count, guint index)
{
    return pieces[index].kind != CB_ELEMENT_SPIRAL &&
           (index + 1 == count || pieces[index + 1].kind == CB_ELEMENT_SPIRAL);
}

static gboolean next_is_free(const CbPiece *pieces, guint count, guint index)
{
    return !passes_on(pieces, count, index) &&
           (index + 1 == count || !is_fixed(&pieces[index + 1]));
}

static void find_change(const CbPiece *piece, double change[CB_VARIABLES])
{
    memset(change, 0, CB_VARIABLES * sizeof *change);
    if (piece->kind != CB_ELEMENT_SPIRAL)
        return;
    change[CB_NEXT] = 1 / (piece->end - piece->start);
    change[CB_CURVATURE] = -change[CB_NEXT];
    change[CB_END] = -piece->change * change[CB_NEXT];
}

static void find_handover(const CbPiece *pieces, guint count, guint index, const double *change,
                          Handover handover)
{
    const CbPiece *piece = &pieces[index], *next = piece + 1;
    double h = piece->end - piece->start;
    for (guint i = 0; i < CB_VARIABLES; i++) {
        handover[CB_VALUE][i] = change[i] * h * h * h / 6;
        handover[CB_SLOPE][i] = change[i] * h * h / 2;
        handover[CB_CURVATURE][i] = 0;
    }
    handover[CB_VALUE][CB_VALUE] = handover[CB_SLOPE][CB_SLOPE] = 1;
    handover[CB_VALUE][CB_SLOPE] = h;
    handover[CB_VALUE][CB_CURVATURE] += h * h / 2;
    handover[CB_SLOPE][CB_CURVATURE] += h;
    handover[CB_SLOPE][CB_END] += cb_piece_curvature(piece, piece->end) - next->curvature;
    handover[CB_CURVATURE][passes_on(pieces, count, index) ? CB_CURVATURE : CB_NEXT] = 1;
    handover[CB_CURVATURE][CB_END] = -next->change;
}

static void set_own_misfit(Quadratic total, const Moments *moments, const double *change)
{
    static const double factorials[] = {1, 1, 0.5};
    double cubic[CB_VARIABLES] = {0};
    for (guint i = 0; i < 3; i++)
        cubic[i] = factorials[i] * moments->weights[i + 3] / 6;
    double sixth = moments->weights[6] / 36;
    for (guint i = 0; i < CB_VARIABLES; i++) {
        for (guint j = 0; j < CB_VARIABLES; j++)
            total[i][j] = cubic[i] * change[j] + change[i] * (cubic[j] + change[j] * sixth);
        total[i][ONE] = change[i] * moments->residuals[3] / 6;
    }
    for (guint i = 0; i < 3; i++) {
        for (guint j = 0; j < 3; j++)
            total[i][j] += factorials[i] * factorials[j] * moments->weights[i + j];
        total[i][ONE] += factorials[i] * moments->residuals[i];
    }
}

static void add_later_misfit(Quadratic total, Quadratic later, Handover handover)
{
    for (guint k = 0; k < 3; k++) {
        double row[CB_VARIABLES + 1];
        for (guint j = 0; j < CB_VARIABLES; j++)
            row[j] = later[k][0] * handover[0][j] + later[k][1] * handover[1][j] +
                     later[k][2] * handover[2][j];
        row[ONE] = later[k][ONE];
        for (guint i = 0; i < CB_VARIABLES; i++)
            for (guint j = 0; handover[k][i] != 0 && j <= ONE; j++)
                total[i][j] += handover[k][i] * row[j];
    }
}

/* Minimises over one variable, leaving a quadratic in those before it. `gain` gets its best value
 * by those. Returns its variance given them. A variable of infinite damping is held at 0. */
static double eliminate(Quadratic total, guint variable, double damping, double *gain)
{
    memset(gain, 0, (ONE + 1) * sizeof *gain);
    if (isinf(damping))
        return 0;
    double variance = 1 / (MAX(total[variable][variable], 0) * (1 + 1e-12) + damping);
    gain[ONE] = total[variable][ONE] * variance;
    for (guint i = 0; i < variable; i++)
        gain[i] = -total[variable][i] * variance;
    for (guint i = 0; i < variable; i++) {
        for (guint j = 0; j < variable; j++)
            total[i][j] += total[i][variable] * gain[j];
        total[i][ONE] -= total[i][variable] * gain[ONE];
    }
    return variance;
}

/* The best change in the first piece's value, slope and curvature, and their variances. */
typedef struct {
    double gains[3][CB_VARIABLES + 1], variances[3];
} Opening;

static double break_damping(const CbPiece *pieces, guint count, guint index, double damping)
{
    if (index + 1 == count || pieces[index + 1].pinned)
        return INFINITY;
    const CbPiece *piece = &pieces[index];
    double room = MIN(piece[0].end - piece[0].start, piece[1].end - piece[1].start) + 1;
    return damping / (room * room);
}

/* Leaves the variances of CB_END and CB_NEXT, given the rest, on the covariances' diagonals. */
static Opening sweep_back(const CbPiece *pieces, guint count, const Moments *moments,
                          double damping, CbResponse *responses)
{
    Quadratic later = {0}, total = {0};
    for (guint i = count; i-- > 0;) {
        CbResponse *response = &responses[i];
        find_change(&pieces[i], response->change);
        set_own_misfit(total, &moments[i], response->change);
        if (i + 1 < count) {
            Handover handover;
            find_handover(pieces, count, i, response->change, handover);
            add_later_misfit(total, later, handover);
        }
        response->covariance[CB_NEXT][CB_NEXT] =
            eliminate(total, CB_NEXT, next_is_free(pieces, count, i) ? CURVATURE_DAMPING : INFINITY,
                      response->gains[1]);
        response->covariance[CB_END][CB_END] =
            eliminate(total, CB_END, break_damping(pieces, count, i, damping), response->gains[0]);
        memcpy(later, total, 3 * sizeof total[0]);
    }
    Opening opening;
    double dampings[] = {1e-6, 1e-4, is_fixed(pieces) ? INFINITY : CURVATURE_DAMPING};
    for (guint i = 3; i-- > 0;)
        opening.variances[i] = eliminate(total, i, dampings[i], opening.gains[i]);
    return opening;
}

static double apply(const double *gain, const double *changes, guint variable)
{
    double sum = gain[ONE];
    for (guint i = 0; i < variable; i++)
        sum += gain[i] * changes[i];
    return sum;
}

double cb_steer(const CbPiece *pieces, guint count, guint index, const CbResponse *response,
                CbPiece *piece)
{
    const CbPiece *old = &pieces[index];
    piece->change = old->change;
    double changes[CB_VARIABLES] = {cb_piece_value(piece, old->start) - old->value,
                                    cb_piece_slope(piece, old->start) - old->slope,
                                    cb_piece_curvature(piece, old->start) - old->curvature};
    piece->end = old->end + apply(response->gains[0], changes, CB_END);
    if (piece->end != old->end) {
        double shortest = MIN(CB_SHORTEST_PIECE, old[1].end - old[1].start);
        piece->end = MIN(MAX(piece->end, piece->start + CB_SHORTEST_PIECE), old[1].end - shortest);
    }
    piece->end = MAX(piece->end, piece->start + 0.01);
    changes[CB_END] = piece->end - old->end;
    if (passes_on(pieces, count, index))
        return piece->curvature;
    double next = index + 1 < count ? old[1].curvature : cb_piece_curvature(old, old->end);
    next += apply(response->gains[1], changes, CB_NEXT);
    if (piece->kind == CB_ELEMENT_SPIRAL)
        piece->change = (next - piece->curvature) / (piece->end - piece->start);
    return next;
}

static void sweep_forward(const CbPiece *pieces, guint count, const Opening *opening,
                          const CbResponse *responses, CbPiece *moved)
{
    g_assert(count > 0);
    double changes[3] = {0};
    for (guint i = 0; i < 3; i++)
        changes[i] = apply(opening->gains[i], changes, i);
    memcpy(moved, pieces, count * sizeof *pieces);
    moved->value += changes[CB_VALUE];
    moved->slope += changes[CB_SLOPE];
    moved->curvature += changes[CB_CURVATURE];
    for (guint i = 0; i < count; i++) {
        CbPiece *piece = &moved[i];
        double next = cb_steer(pieces, count, i, &responses[i], piece);
        if (i + 1 == count)
            break;
        piece[1].start = piece->end;
        piece[1].value = cb_piece_value(piece, piece->end);
        piece[1].slope = cb_piece_slope(piece, piece->end);
        piece[1].curvature = next;
    }
}

/* Any continuous start will do, as the problem is linear while the breaks are held. */
static void start_straight(CbPiece *pieces, guint count, CbSeries series)
{
    for (guint i = 0; i < count; i++) {
        CbPiece *piece = &pieces[i];
        if (!piece->locked)
            piece->curvature = i && passes_on(pieces, count, i - 1) ? piece[-1].curvature : 0;
    }
    for (guint i = 0; i < count; i++) {
        CbPiece *piece = &pieces[i];
        double next = i + 1 < count ? piece[1].curvature : 0;
        piece->change = piece->kind == CB_ELEMENT_SPIRAL
                            ? (next - piece->curvature) / (piece->end - piece->start)
                            : 0;
        piece->value = i              ? cb_piece_value(piece - 1, piece->start)
                       : series.count ? series.data->value
                                      : 0;
        piece->slope = i ? cb_piece_slope(piece - 1, piece->start) : 0;
    }
}

typedef struct {
    CbPiece *pieces, *moved;
    Moments *moments, *moved_moments;
    CbResponse *responses;
    guint count;
    CbSeries series;
    double misfit;
} Descent;

/* Takes a step if it is one down, and returns how far down. */
static double step(Descent *descent, double damping)
{
    guint count = descent->count;
    Opening opening =
        sweep_back(descent->pieces, count, descent->moments, damping, descent->responses);
    sweep_forward(descent->pieces, count, &opening, descent->responses, descent->moved);
    double misfit = measure(descent->moved, count, descent->series, HUBER, descent->moved_moments);
    double gain = descent->misfit - misfit;
    if (gain > 0) {
        memcpy(descent->pieces, descent->moved, count * sizeof(CbPiece));
        memcpy(descent->moments, descent->moved_moments, count * sizeof(Moments));
        descent->misfit = misfit;
    }
    return gain;
}

static double descend(Descent *descent, double hope)
{
    start_straight(descent->pieces, descent->count, descent->series);
    measure(descent->pieces, descent->count, descent->series, INFINITY, descent->moments);
    step(descent, INFINITY);
    double damping = 4, enough = isinf(hope) ? 0.01 : 0.1;
    for (guint round = 0; round < (isinf(hope) ? 60 : 25) && damping < 1e9; round++) {
        double gain = step(descent, damping);
        if (!(gain > -enough)) {
            damping *= 10;
            continue;
        }
        if (gain < enough || (round > 0 && descent->misfit - hope > 12 * gain))
            break;
        damping = MAX(damping / 5, 0.2);
    }
    return descent->misfit;
}

double cb_solve(CbPiece *pieces, guint count, CbSeries series, double hope)
{
    if (count <= SMALL_LAYOUT) {
        CbPiece moved[SMALL_LAYOUT];
        Moments moments[2][SMALL_LAYOUT];
        CbResponse responses[SMALL_LAYOUT];
        return descend(
            &(Descent){pieces, moved, moments[0], moments[1], responses, count, series, INFINITY},
            hope);
    }
    g_autofree CbPiece *moved = g_new(CbPiece, count);
    g_autofree Moments *moments = g_new(Moments, 2 * (gsize)count);
    g_autofree CbResponse *responses = g_new(CbResponse, count);
    return descend(
        &(Descent){pieces, moved, moments, moments + count, responses, count, series, INFINITY},
        hope);
}

/* Adds a variable that follows from those before it, but for its own variance. */
static void extend_covariance(double covariance[][CB_VARIABLES], guint variable, const double *gain,
                              double variance)
{
    for (guint i = 0; i < variable; i++) {
        double sum = 0;
        for (guint j = 0; j < variable; j++)
            sum += gain[j] * covariance[i][j];
        covariance[i][variable] = covariance[variable][i] = sum;
        variance += gain[i] * sum;
    }
    covariance[variable][variable] = variance;
}

static void hand_on_covariance(const CbResponse *response, Handover handover, CbResponse *next)
{
    double rows[STATES][CB_VARIABLES] = {[CB_START][CB_END] = 1};
    memcpy(rows, handover, sizeof(Handover));
    for (guint a = 0; a < STATES; a++)
        for (guint b = 0; b < STATES; b++)
            for (guint i = 0; i < CB_VARIABLES; i++)
                for (guint j = 0; j < CB_VARIABLES; j++)
                    next->covariance[a][b] += rows[a][i] * response->covariance[i][j] * rows[b][j];
}

CbResponse *cb_responses(const CbPiece *pieces, guint count, CbSeries series, double damping)
{
    g_autofree Moments *moments = g_new(Moments, count);
    CbResponse *responses = g_new0(CbResponse, count);
    measure(pieces, count, series, HUBER, moments);
    Opening opening = sweep_back(pieces, count, moments, damping, responses);
    for (guint i = 0; i < 3; i++)
        extend_covariance(responses->covariance, i, opening.gains[i], opening.variances[i]);
    for (guint i = 0; i < count; i++) {
        CbResponse *response = &responses[i];
        for (guint v = CB_END; v <= CB_NEXT; v++) {
            response->gains[v - CB_END][ONE] = 0;
            extend_covariance(response->covariance, v, response->gains[v - CB_END],
                              response->covariance[v][v]);
        }
        if (i + 1 < count) {
            Handover handover;
            find_handover(pieces, count, i, response->change, handover);
            hand_on_covariance(response, handover, response + 1);
        }
    }
    return responses;
}
