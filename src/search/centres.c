#include "search/centres.h"

#include "search/nearest.h"

#define NEAR_RADIUS 1.0
/* For where the near radius holds few points. */
#define FAR_RADIUS 2.5
#define FEW_POINTS 8
#define MIN_POINTS 5
/* Of a disc's points, those that must lie along the line. An evenly filled disc has 0.38. */
#define MIN_SHARE 0.7
/* Variances along and across. These admit a block of 1 m by 0.45 m, and a stroke of 25 cm. */
#define MIN_ELONGATION 3.5
#define MIN_VARIANCE 0.004
#define MAX_GRADE 0.3
#define HEIGHT_REACH 0.15
/* A point that lies on no line speaks for those this near, which bounds the work in clutter. */
#define CLUTTER_RADIUS 0.1
#define MATCH_RADIUS 0.6

typedef struct {
    CbXyz mean, direction;
    guint count;
    double along_variance, across_variance;
} Line;

typedef struct {
    const CbXyz *points;
    CbCells *cells;
    GArray *found;
    guint8 *used;
} Cloud;

static gboolean lies_on(const Line *line, CbXyz point, double height_reach)
{
    CbXyz view = cb_centre_view(line->mean, line->direction, point);
    return fabs(view.y) <= CB_CENTRE_REACH && fabs(view.z) <= height_reach;
}

/* Through the points found that lie on `rough`, or through all of them. */
static Line fit_line(const Cloud *cloud, CbXyz origin, const Line *rough, double height_reach)
{
    CbXyz sum = {0}, by_x = {0}, by_y = {0};
    guint count = 0;
    for (guint i = 0; i < cloud->found->len; i++) {
        CbXyz point = cloud->points[g_array_index(cloud->found, guint, i)];
        if (rough && !lies_on(rough, point, height_reach))
            continue;
        CbXyz to = cb_xyz_sub(point, origin);
        sum = cb_xyz_add(sum, to);
        by_x = cb_xyz_add(by_x, cb_xyz_scale(to, to.x));
        by_y = cb_xyz_add(by_y, cb_xyz_scale(to, to.y));
        count++;
    }
    double share = 1.0 / MAX(count, 1);
    CbXyz mean = cb_xyz_scale(sum, share);
    by_x = cb_xyz_sub(cb_xyz_scale(by_x, share), cb_xyz_scale(mean, mean.x));
    by_y = cb_xyz_sub(cb_xyz_scale(by_y, share), cb_xyz_scale(mean, mean.y));
    double angle = 0.5 * atan2(2 * by_x.y, by_x.x - by_y.y);
    double along = 0.5 * (by_x.x + by_y.y + hypot(by_x.x - by_y.y, 2 * by_x.y));
    double grade = (cos(angle) * by_x.z + sin(angle) * by_y.z) / (along + 1e-9);
    return (Line){cb_xyz_add(origin, mean),
                  {cos(angle), sin(angle), grade},
                  count,
                  along,
                  by_x.x + by_y.y - along};
}

/* Leaves out what lies far above or below, such as the road under a bridge. */
static void gather(Cloud *cloud, CbXyz point, double radius)
{
    cb_cells_find(cloud->cells, point, radius, cloud->found);
    guint *found = (guint *)cloud->found->data, kept = 0;
    for (guint i = 0; i < cloud->found->len; i++)
        if (fabs(cloud->points[found[i]].z - point.z) <= HEIGHT_REACH + MAX_GRADE * radius)
            found[kept++] = found[i];
    g_array_set_size(cloud->found, kept);
}

static CbXyz foot_of(const Line *line, CbXyz point)
{
    double along = cb_centre_view(line->mean, line->direction, point).x;
    return cb_xyz_add(line->mean, cb_xyz_scale(line->direction, along));
}

static gboolean find_line(Cloud *cloud, CbXyz point, Line *line)
{
    gather(cloud, point, NEAR_RADIUS);
    double radius = cloud->found->len < FEW_POINTS ? FAR_RADIUS : NEAR_RADIUS;
    if (radius > NEAR_RADIUS)
        gather(cloud, point, radius);
    Line rough = fit_line(cloud, point, NULL, 0);
    Line better = fit_line(cloud, point, &rough, 2 * HEIGHT_REACH);
    if (!lies_on(&better, point, INFINITY))
        return FALSE;
    /* From its rim, a filled area looks like a line. From that line, it does not. */
    gather(cloud, foot_of(&better, point), radius);
    *line = fit_line(cloud, point, &better, HEIGHT_REACH);
    return line->count >= MAX(MIN_POINTS, MIN_SHARE * cloud->found->len) &&
           line->along_variance > MAX(MIN_ELONGATION * line->across_variance, MIN_VARIANCE) &&
           fabs(line->direction.z) <= MAX_GRADE && lies_on(line, point, HEIGHT_REACH);
}

static void use_up(Cloud *cloud, CbXyz place, const Line *line)
{
    for (guint i = 0; i < cloud->found->len; i++) {
        guint index = g_array_index(cloud->found, guint, i);
        CbXyz point = cloud->points[index];
        cloud->used[index] |=
            line ? fabs(cb_centre_view(place, line->direction, point).x) < CB_CENTRE_SPACING &&
                       lies_on(line, point, INFINITY)
                 : cb_xyz_plan_distance(place, point) < CLUTTER_RADIUS;
    }
}

static int compare_points(gconstpointer first, gconstpointer second)
{
    const CbXyz *a = first, *b = second;
    double difference = a->x != b->x ? a->x - b->x : a->y != b->y ? a->y - b->y : a->z - b->z;
    return (difference > 0) - (difference < 0);
}

static void average(CbFitInput input, GArray *places, GArray *directions)
{
    g_autoptr(GArray) points = cb_usable_points(input);
    g_array_sort(points, compare_points);
    g_autoptr(CbCells) cells = cb_cells_new((CbXyz *)points->data, points->len, NEAR_RADIUS);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree guint8 *used = g_new0(guint8, points->len);
    Cloud cloud = {(CbXyz *)points->data, cells, found, used};
    for (guint i = 0; i < points->len; i++) {
        Line line;
        if (used[i])
            continue;
        if (!find_line(&cloud, cloud.points[i], &line)) {
            use_up(&cloud, cloud.points[i], NULL);
            continue;
        }
        CbXyz place = foot_of(&line, cloud.points[i]);
        g_array_append_val(places, place);
        g_array_append_val(directions, line.direction);
        use_up(&cloud, place, &line);
    }
}

/* Every centre that can be the answer after a hint. */
static void list_neighbours(CbCentres *centres)
{
    centres->first_neighbours = g_new0(guint, centres->count + 1);
    centres->neighbours = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < centres->count; i++) {
        cb_cells_find(centres->cells, centres->places[i], 2 * MATCH_RADIUS + CB_CENTRE_SPACING,
                      centres->found);
        g_array_append_vals(centres->neighbours, centres->found->data, centres->found->len);
        centres->first_neighbours[i + 1] = centres->neighbours->len;
    }
}

CbCentres *cb_centres_new(CbFitInput input)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    GArray *directions = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    average(input, places, directions);
    CbCentres *centres = g_new(CbCentres, 1);
    centres->count = places->len;
    centres->places = (CbXyz *)g_array_free(places, FALSE);
    centres->directions = (CbXyz *)g_array_free(directions, FALSE);
    centres->cells = cb_cells_new(centres->places, centres->count, 4 * MATCH_RADIUS);
    centres->found = g_array_new(FALSE, FALSE, sizeof(guint));
    list_neighbours(centres);
    return centres;
}

void cb_centres_free(CbCentres *centres)
{
    cb_cells_free(centres->cells);
    g_array_unref(centres->neighbours);
    g_array_unref(centres->found);
    g_free(centres->first_neighbours);
    g_free(centres->places);
    g_free(centres->directions);
    g_free(centres);
}

static int nearest_of(const CbCentres *centres, CbXyz place, const GArray *list, guint from,
                      guint to)
{
    int nearest = CB_NO_CENTRE;
    double least = MATCH_RADIUS * MATCH_RADIUS;
    for (guint i = from; i < to; i++) {
        guint index = g_array_index(list, guint, i);
        CbXyz between = cb_xyz_sub(place, centres->places[index]);
        double squared = cb_xyz_dot(between, between);
        nearest = squared < least ? (int)index : nearest;
        least = MIN(squared, least);
    }
    return nearest;
}

int cb_centres_match(CbCentres *centres, CbXyz place, int hint, double *squared_distance)
{
    int nearest;
    if (hint == CB_NO_CENTRE) {
        cb_cells_find(centres->cells, place, MATCH_RADIUS, centres->found);
        nearest = nearest_of(centres, place, centres->found, 0, centres->found->len);
    } else {
        nearest = nearest_of(centres, place, centres->neighbours, centres->first_neighbours[hint],
                             centres->first_neighbours[hint + 1]);
    }
    if (nearest == CB_NO_CENTRE)
        return CB_NO_CENTRE;
    CbXyz view = cb_centre_view(centres->places[nearest], centres->directions[nearest], place);
    *squared_distance = view.y * view.y + view.z * view.z;
    return fabs(view.x) <= CB_CENTRE_SPACING &&
                   *squared_distance <= CB_CENTRE_REACH * CB_CENTRE_REACH
               ? nearest
               : CB_NO_CENTRE;
}
