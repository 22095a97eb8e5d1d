#include "search/nearest.h"

#define LEAF_POINTS 16

typedef struct {
    CbXyz low, high;
} Box;

/* Node n holds a range of the points, and its halves are nodes 2n and 2n + 1. */
struct CbPointTree {
    GArray *points;
    Box *boxes;
};

GArray *cb_usable_points(CbFitInput input)
{
    GArray *points = g_array_sized_new(FALSE, FALSE, sizeof(CbXyz), input.count);
    for (guint i = 0; i < input.count; i++)
        if (isfinite(cb_xyz_dot(input.points[i], input.points[i])) &&
            !(input.excluded && input.excluded[i]))
            g_array_append_val(points, input.points[i]);
    return points;
}

static Box box_of(const CbXyz *points, guint count)
{
    Box box = {points[0], points[0]};
    for (guint i = 1; i < count; i++) {
        CbXyz at = points[i];
        box.low = (CbXyz){MIN(box.low.x, at.x), MIN(box.low.y, at.y), MIN(box.low.z, at.z)};
        box.high = (CbXyz){MAX(box.high.x, at.x), MAX(box.high.y, at.y), MAX(box.high.z, at.z)};
    }
    return box;
}

/* Puts the lower half along an axis first, by quickselect. */
static void halve(CbXyz *points, guint count, CbXyz axis)
{
    gint64 low = 0, high = count - 1, middle = count / 2;
    guint64 scramble = count;
    while (low < high) {
        scramble = scramble * 6364136223846793005U + 1;
        double pivot = cb_xyz_dot(points[low + (scramble >> 32) % (high - low + 1)], axis);
        gint64 left = low, right = high;
        while (left <= right) {
            while (cb_xyz_dot(points[left], axis) < pivot)
                left++;
            while (cb_xyz_dot(points[right], axis) > pivot)
                right--;
            if (left > right)
                break;
            CbXyz moved = points[left];
            points[left++] = points[right];
            points[right--] = moved;
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

static void build(Box *boxes, gsize node, CbXyz *points, guint count)
{
    boxes[node] = box_of(points, count);
    if (count <= LEAF_POINTS)
        return;
    CbXyz size = cb_xyz_sub(boxes[node].high, boxes[node].low);
    halve(points, count,
          size.z > MAX(size.x, size.y) ? (CbXyz){0, 0, 1}
                                       : (CbXyz){size.x >= size.y, size.x < size.y, 0});
    build(boxes, 2 * node, points, count / 2);
    build(boxes, 2 * node + 1, points + count / 2, count - count / 2);
}

CbPointTree *cb_point_tree_new(CbFitInput input)
{
    g_autoptr(GArray) points = cb_usable_points(input);
    if (!points->len)
        return NULL;
    CbPointTree *tree = g_new(CbPointTree, 1);
    tree->boxes = g_new(Box, (gsize)2 << g_bit_storage(points->len / LEAF_POINTS));
    build(tree->boxes, 1, (CbXyz *)points->data, points->len);
    tree->points = g_steal_pointer(&points);
    return tree;
}

void cb_point_tree_free(CbPointTree *tree)
{
    g_array_unref(tree->points);
    g_free(tree->boxes);
    g_free(tree);
}

static double distance_to_box(const Box *box, CbXyz place)
{
    return cb_xyz_distance(place, (CbXyz){CLAMP(place.x, box->low.x, box->high.x),
                                          CLAMP(place.y, box->low.y, box->high.y),
                                          CLAMP(place.z, box->low.z, box->high.z)});
}

static double descend(const Box *boxes, gsize node, const CbXyz *points, guint count, CbXyz place,
                      double least)
{
    if (count <= LEAF_POINTS) {
        for (guint i = 0; i < count; i++)
            least = fmin(least, cb_xyz_distance(place, points[i]));
        return least;
    }
    double gaps[] = {distance_to_box(&boxes[2 * node], place),
                     distance_to_box(&boxes[2 * node + 1], place)};
    for (guint turn = 0, half = gaps[1] < gaps[0]; turn < 2; turn++, half = !half)
        if (gaps[half] < least)
            least = descend(boxes, 2 * node + half, half ? points + count / 2 : points,
                            half ? count - count / 2 : count / 2, place, least);
    return least;
}

double cb_point_tree_distance(const CbPointTree *tree, CbXyz place)
{
    return descend(tree->boxes, 1, (CbXyz *)tree->points->data, tree->points->len, place, INFINITY);
}
