#include "cloud/outline.h"

#include "cloud/select.h"

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_places(const void *a, const void *b)
{
    const CbOutlinePoint *first = a, *second = b;
    return compare_numbers(first->at.x, second->at.x) ?: compare_numbers(first->at.y, second->at.y) ?: compare_numbers(first->at.z, second->at.z);
}

/* Each point's cluster becomes a piece: a number that no other partition uses. */
static GArray *pool(CbOutline *outlines, CbHull *hull)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(CbOutlinePoint));
    hull->first_piece = g_new0(guint32, hull->partition_count + 1);
    for (guint i = 0; i < hull->partition_count; i++) {
        g_autoptr(GArray) own = g_steal_pointer(&outlines[i].points);
        for (guint j = 0; own && j < own->len; j++) {
            CbOutlinePoint point = g_array_index(own, CbOutlinePoint, j);
            point.cluster += hull->first_piece[i];
            g_array_append_val(points, point);
        }
        hull->first_piece[i + 1] = hull->first_piece[i] + outlines[i].cluster_count;
    }
    return points;
}

/* In the order of the partitions, and so along the trajectory. A cluster that lies wholly in a
 * margin has no points to write, and gets no number. */
static void number_clusters(const CbOutlinePoint *points, guint count, CbHull *hull)
{
    guint pieces = hull->first_piece[hull->partition_count];
    g_autofree guint32 *sets = cb_sets_new(pieces);
    g_autofree guint8 *has_points = g_new0(guint8, pieces);
    for (guint i = 1; i < count; i++)
        if (compare_places(&points[i - 1], &points[i]) == 0)
            cb_sets_join(sets, points[i - 1].cluster, points[i].cluster);
    for (guint i = 0; i < count; i++)
        has_points[cb_sets_find(sets, points[i].cluster)] |= points[i].is_own;
    hull->cluster_of_piece = g_new0(guint32, pieces);
    for (guint piece = 0; piece < pieces; piece++)
        hull->cluster_of_piece[piece] = has_points[piece]
                                            ? hull->cluster_count++
                                            : hull->cluster_of_piece[cb_sets_find(sets, piece)];
}

static void fill(const CbOutlinePoint *points, guint count, CbHull *hull)
{
    g_autofree guint *next = g_new0(guint, hull->cluster_count + 2);
    for (guint i = 0; i < count; i++)
        next[hull->cluster_of_piece[points[i].cluster] + 1] += points[i].is_own;
    for (guint cluster = 0; cluster < hull->cluster_count; cluster++)
        next[cluster + 1] += next[cluster];
    hull->count = next[hull->cluster_count];
    hull->points = g_new(CbXyz, hull->count);
    hull->clusters = g_new(guint32, hull->count);
    hull->intensities = g_new(float, hull->count);
    for (guint i = 0; i < count; i++) {
        if (!points[i].is_own)
            continue;
        guint32 cluster = hull->cluster_of_piece[points[i].cluster];
        guint place = next[cluster]++;
        hull->points[place] = points[i].at;
        hull->clusters[place] = cluster;
        hull->intensities[place] = points[i].intensity;
    }
}

void cb_outlines_merge(CbOutline *outlines, CbHull *hull)
{
    g_autoptr(GArray) points = pool(outlines, hull);
    if (!points->len)
        return;
    g_array_sort(points, compare_places);
    number_clusters((CbOutlinePoint *)points->data, points->len, hull);
    fill((CbOutlinePoint *)points->data, points->len, hull);
}
