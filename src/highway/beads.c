#include "highway/beads.h"

#define RADIUS 0.55
#define HEIGHT 0.2
/* Paint and scans wander by this much however many points a bead has. */
#define WANDER 0.025
#define FAINT_SHARE 0.13
#define TOUCHING 1.15
#define SYMBOL_LENGTH 9.0
#define SYMBOL_WIDTH 0.62

/* Sums of points about an origin. */
typedef struct {
    CbXyz origin, sum;
    double count, xx, xy, yy;
} Moments;

static void moments_add(Moments *moments, CbXyz point)
{
    CbXyz to = cb_xyz_sub(point, moments->origin);
    moments->sum = cb_xyz_add(moments->sum, to);
    moments->count++;
    moments->xx += to.x * to.x;
    moments->xy += to.x * to.y;
    moments->yy += to.y * to.y;
}

static CbBead bead_from(const Moments *moments)
{
    double count = moments->count;
    CbXyz mean = cb_xyz_scale(moments->sum, 1 / count);
    double xx = moments->xx / count - mean.x * mean.x, yy = moments->yy / count - mean.y * mean.y;
    double xy = moments->xy / count - mean.x * mean.y;
    double unequal = hypot((xx - yy) / 2, xy);
    double major = (xx + yy) / 2 + unequal, minor = MAX((xx + yy) / 2 - unequal, 0);
    gboolean elongated = count >= 3 && major > 0.02 && major > 3 * minor;
    return (CbBead){
        .at = cb_xyz_add(moments->origin, mean),
        .count = (guint)count,
        .variance = WANDER * WANDER + minor / MIN(count, 16),
        .direction = atan2(2 * xy, xx - yy) / 2,
        .direction_variance =
            elongated ? 0.005 + (minor + 0.002) / major / MIN(count, 4) : INFINITY,
    };
}

typedef struct {
    const CbXyz *points;
    CbCells *cells;
    /* One more than each point's bead, or 0. */
    guint *owners;
    GArray *found;
} Gathering;

/* Leaves in `found` the free points around a centre. */
static Moments look_around(Gathering *gathering, CbXyz centre)
{
    GArray *found = gathering->found;
    cb_cells_find(gathering->cells, centre, RADIUS, found);
    Moments moments = {centre};
    for (guint i = 0; i < found->len; i++) {
        guint index = g_array_index(found, guint, i);
        if (gathering->owners[index] || fabs(gathering->points[index].z - centre.z) > HEIGHT)
            continue;
        g_array_index(found, guint, (guint)moments.count) = index;
        moments_add(&moments, gathering->points[index]);
    }
    g_array_set_size(found, (guint)moments.count);
    return moments;
}

static void gather_from(Gathering *gathering, guint seed, GArray *beads)
{
    Moments moments = look_around(gathering, gathering->points[seed]);
    for (guint shift = 0; shift < 2 && moments.count > 1; shift++)
        moments = look_around(gathering, bead_from(&moments).at);
    if (moments.count == 0)
        return;
    CbBead bead = bead_from(&moments);
    g_array_append_val(beads, bead);
    for (guint i = 0; i < gathering->found->len; i++)
        gathering->owners[g_array_index(gathering->found, guint, i)] = beads->len;
}

static void mark_faint(GArray *beads)
{
    /* The mean of logarithms, by point: a few dense patches do not make all else faint. */
    double logs = 0, points = 0;
    for (guint i = 0; i < beads->len; i++) {
        double count = g_array_index(beads, CbBead, i).count;
        logs += MIN(count, 30) * log(MIN(count, 60));
        points += MIN(count, 30);
    }
    for (guint i = 0; i < beads->len; i++) {
        CbBead *bead = &g_array_index(beads, CbBead, i);
        bead->faint = bead->count < FAINT_SHARE * exp(logs / points);
    }
}

/* Fills `group` with the beads that touch the first, directly or through others. */
static void flood(const GArray *beads, const CbCells *cells, guint first, bool *seen, GArray *group)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_set_size(group, 0);
    g_array_append_val(group, first);
    seen[first] = true;
    for (guint i = 0; i < group->len; i++) {
        CbXyz at = g_array_index(beads, CbBead, g_array_index(group, guint, i)).at;
        cb_cells_find(cells, at, TOUCHING, found);
        for (guint j = 0; j < found->len; j++) {
            guint index = g_array_index(found, guint, j);
            const CbBead *other = &g_array_index(beads, CbBead, index);
            if (!seen[index] && !other->faint && fabs(other->at.z - at.z) < HEIGHT) {
                seen[index] = true;
                g_array_append_val(group, index);
            }
        }
    }
}

static gboolean is_symbol(Gathering *gathering, const GArray *beads, const GArray *group)
{
    Moments moments = {g_array_index(beads, CbBead, g_array_index(group, guint, 0)).at};
    for (guint i = 0; i < group->len; i++)
        moments_add(&moments, g_array_index(beads, CbBead, g_array_index(group, guint, i)).at);
    CbBead whole = bead_from(&moments);
    CbXyz across = {-sin(whole.direction), cos(whole.direction), 0};
    double left = 0, right = 0;
    for (guint i = 0; i < group->len; i++) {
        guint bead = g_array_index(group, guint, i);
        CbXyz at = g_array_index(beads, CbBead, bead).at;
        if (cb_xyz_plan_distance(at, whole.at) > SYMBOL_LENGTH / 2)
            return FALSE;
        cb_cells_find(gathering->cells, at, RADIUS, gathering->found);
        for (guint j = 0; j < gathering->found->len; j++) {
            guint index = g_array_index(gathering->found, guint, j);
            double offset = cb_xyz_dot(cb_xyz_sub(gathering->points[index], whole.at), across);
            if (gathering->owners[index] == bead + 1) {
                left = MAX(left, offset);
                right = MIN(right, offset);
            }
        }
    }
    return left - right > SYMBOL_WIDTH;
}

static void mark_symbols(Gathering *gathering, GArray *beads)
{
    g_autofree CbXyz *centres = g_new(CbXyz, beads->len);
    for (guint i = 0; i < beads->len; i++)
        centres[i] = g_array_index(beads, CbBead, i).at;
    g_autoptr(CbCells) cells = cb_cells_new(centres, beads->len, 2 * TOUCHING);
    g_autofree bool *seen = g_new0(bool, beads->len);
    g_autoptr(GArray) group = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < beads->len; i++) {
        if (seen[i] || g_array_index(beads, CbBead, i).faint)
            continue;
        flood(beads, cells, i, seen, group);
        gboolean symbol = group->len > 1 && is_symbol(gathering, beads, group);
        for (guint j = 0; j < group->len; j++)
            g_array_index(beads, CbBead, g_array_index(group, guint, j)).symbol = symbol;
    }
}

GArray *cb_beads_gather(const CbXyz *points, guint count)
{
    g_autoptr(CbCells) cells = cb_cells_new(points, count, 2 * RADIUS);
    g_autofree guint *owners = g_new0(guint, count);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    Gathering gathering = {points, cells, owners, found};
    GArray *beads = g_array_new(FALSE, FALSE, sizeof(CbBead));
    for (guint i = 0; i < count; i++)
        if (!owners[i])
            gather_from(&gathering, i, beads);
    mark_faint(beads);
    mark_symbols(&gathering, beads);
    return beads;
}
