#include "highway/beads.h"

#include "highway/section.h"

#define RADIUS 0.55
#define HEIGHT 0.2
/* Paint and scans wander by this much however many points a bead has. */
#define WANDER 0.025
/* The spread of the outline of a line 20 cm wide. */
#define USUAL_SPREAD 0.01
#define FAINT_SHARE 0.13
#define TOUCHING 1.15
#define CROWD_RADIUS 2.0
#define CROWD 12
#define SYMBOL_BEADS 60
#define SYMBOL_REACH 5.5
#define SYMBOL_WIDTH 0.57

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

static CbXyz centre_of(const Moments *moments)
{
    return cb_xyz_add(moments->origin, cb_xyz_scale(moments->sum, 1 / moments->count));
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
        .at = centre_of(moments),
        .count = (guint)count,
        .spread = minor,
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
    GArray *found, *near;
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

/* One more than the bead that a scrap of points is left over from, or 0. */
static guint bead_beside(Gathering *gathering, const GArray *sums, const Moments *scrap)
{
    CbXyz at = centre_of(scrap);
    cb_cells_find(gathering->cells, at, RADIUS, gathering->near);
    for (guint i = 0, tried = 0; i < gathering->near->len; i++) {
        guint owner = gathering->owners[g_array_index(gathering->near, guint, i)];
        if (!owner || owner == tried)
            continue;
        const Moments *bead = &g_array_index(sums, Moments, (tried = owner) - 1);
        if (2 * scrap->count < bead->count && fabs(at.z - centre_of(bead).z) < HEIGHT / 2 &&
            cb_xyz_plan_distance(at, centre_of(bead)) < RADIUS + 0.15)
            return owner;
    }
    return 0;
}

static void gather_from(Gathering *gathering, guint seed, GArray *sums)
{
    Moments moments = look_around(gathering, gathering->points[seed]);
    for (guint shift = 0; shift < 2 && moments.count > 1; shift++)
        moments = look_around(gathering, centre_of(&moments));
    if (moments.count == 0)
        return;
    guint owner = bead_beside(gathering, sums, &moments);
    if (!owner)
        owner = g_array_append_vals(sums, &(Moments){moments.origin}, 1)->len;
    for (guint i = 0; i < gathering->found->len; i++) {
        guint index = g_array_index(gathering->found, guint, i);
        gathering->owners[index] = owner;
        moments_add(&g_array_index(sums, Moments, owner - 1), gathering->points[index]);
    }
}

/* Amid broad paint, such as a double line with one side dashed, a bead may lie to either side. */
static void allow_for_breadth(Gathering *gathering, CbBead *bead)
{
    cb_cells_find(gathering->cells, bead->at, 1.5 * RADIUS, gathering->found);
    Moments moments = {bead->at};
    for (guint i = 0; i < gathering->found->len; i++) {
        CbXyz point = gathering->points[g_array_index(gathering->found, guint, i)];
        if (fabs(point.z - bead->at.z) < HEIGHT)
            moments_add(&moments, point);
    }
    if (moments.count >= 8)
        bead->variance += 0.7 * fmax(bead_from(&moments).spread - USUAL_SPREAD, 0);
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
static void flood(GArray *beads, const CbCells *cells, guint first, bool *seen, GArray *group)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_set_size(group, 0);
    g_array_append_val(group, first);
    seen[first] = true;
    for (guint i = 0; i < group->len; i++) {
        CbXyz at = g_array_index(beads, CbBead, g_array_index(group, guint, i)).at;
        cb_cells_find(cells, at, CROWD_RADIUS, found);
        g_array_index(beads, CbBead, g_array_index(group, guint, i)).crowded = found->len > CROWD;
        for (guint j = 0; j < found->len; j++) {
            guint index = g_array_index(found, guint, j);
            const CbBead *other = &g_array_index(beads, CbBead, index);
            if (!seen[index] && !other->faint && cb_xyz_plan_distance(other->at, at) < TOUCHING &&
                fabs(other->at.z - at.z) < HEIGHT) {
                seen[index] = true;
                g_array_append_val(group, index);
            }
        }
    }
}

/* The CbXyz of a group's beads. */
static GArray *points_of(Gathering *gathering, const GArray *beads, const GArray *group)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    for (guint i = 0; i < group->len; i++) {
        guint bead = g_array_index(group, guint, i);
        cb_cells_find(gathering->cells, g_array_index(beads, CbBead, bead).at, 1.5 * RADIUS,
                      gathering->found);
        for (guint j = 0; j < gathering->found->len; j++) {
            guint index = g_array_index(gathering->found, guint, j);
            if (gathering->owners[index] == bead + 1)
                g_array_append_val(points, gathering->points[index]);
        }
    }
    return points;
}

static gboolean is_symbol(Gathering *gathering, const GArray *beads, const GArray *group)
{
    if (group->len < 2 || group->len > SYMBOL_BEADS)
        return FALSE;
    g_autoptr(GArray) points = points_of(gathering, beads, group);
    Moments moments = {g_array_index(beads, CbBead, g_array_index(group, guint, 0)).at};
    for (guint i = 0; i < points->len; i++)
        moments_add(&moments, g_array_index(points, CbXyz, i));
    CbBead whole = bead_from(&moments);
    CbXyz across = {-sin(whole.direction), cos(whole.direction), 0};
    g_autofree double *offsets = g_new(double, points->len);
    for (guint i = 0; i < points->len; i++) {
        CbXyz point = g_array_index(points, CbXyz, i);
        if (cb_xyz_plan_distance(point, whole.at) > SYMBOL_REACH)
            return FALSE;
        offsets[i] = cb_xyz_dot(cb_xyz_sub(point, whole.at), across);
    }
    return cb_quantile(offsets, points->len, 0.98) - cb_quantile(offsets, points->len, 0.02) >
           SYMBOL_WIDTH;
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
        gboolean symbol = is_symbol(gathering, beads, group);
        for (guint j = 0; j < group->len; j++)
            g_array_index(beads, CbBead, g_array_index(group, guint, j)).symbol = symbol;
    }
}

gboolean cb_beads_cover_ground(const GArray *beads)
{
    double crowded = 0, all = 0;
    for (guint i = 0; i < beads->len; i++) {
        const CbBead *bead = &g_array_index(beads, CbBead, i);
        crowded += bead->crowded ? bead->count : 0;
        all += bead->count;
    }
    return crowded > 0.7 * all;
}

GArray *cb_beads_gather(const CbXyz *points, guint count)
{
    g_autoptr(CbCells) cells = cb_cells_new(points, count, 2 * RADIUS);
    g_autofree guint *owners = g_new0(guint, count);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) sums = g_array_new(FALSE, FALSE, sizeof(Moments));
    Gathering gathering = {points, cells, owners, found, near};
    for (guint i = 0; i < count; i++)
        if (!owners[i])
            gather_from(&gathering, i, sums);
    GArray *beads = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(CbBead)), sums->len);
    for (guint i = 0; i < sums->len; i++) {
        g_array_index(beads, CbBead, i) = bead_from(&g_array_index(sums, Moments, i));
        allow_for_breadth(&gathering, &g_array_index(beads, CbBead, i));
    }
    mark_faint(beads);
    mark_symbols(&gathering, beads);
    return beads;
}
