#include "geometry/segment-index.h"

/* Odd, so that rows of cells start in different buckets. Cells side by side stay so in memory. */
#define ROW_HASH 0x9E3779B1U
/* Keeps rounding from losing a segment that lies on the edge of a cell. */
#define EDGE_MARGIN 1e-6

typedef struct {
    CbSegment segment;
    guint last_search;
} Item;

/* A link in a bucket's chain. Number 0 is unused, and ends a chain. */
typedef struct {
    guint item, next;
} Link;

struct CbSegmentIndex {
    double cells_per_pixel;
    guint mask, search;
    guint *buckets;
    GArray *items, *links, *found;
};

CbSegmentIndex *cb_segment_index_new(double cell, gsize expected)
{
    CbSegmentIndex *index = g_new0(CbSegmentIndex, 1);
    index->cells_per_pixel = 1 / cell;
    index->mask = (2U << g_bit_storage(expected)) - 1;
    index->buckets = g_new0(guint, (gsize)index->mask + 1);
    index->items = g_array_sized_new(FALSE, FALSE, sizeof(Item), expected);
    index->links = g_array_sized_new(FALSE, FALSE, sizeof(Link), 2 * expected);
    g_array_set_size(index->links, 1);
    index->found = g_array_new(FALSE, FALSE, sizeof(CbSegment));
    return index;
}

void cb_segment_index_free(CbSegmentIndex *index)
{
    g_free(index->buckets);
    g_array_unref(index->items);
    g_array_unref(index->links);
    g_array_unref(index->found);
    g_free(index);
}

typedef void (*BucketFunc)(CbSegmentIndex *index, guint *bucket, const CbBox *box);

static inline int cell_of(double coordinate)
{
    int truncated = (int)coordinate;
    return truncated - (truncated > coordinate);
}

/* Visits the cells along a segment, not all those of its box, which a long diagonal would fill. */
static inline void visit_cells(CbSegmentIndex *index, CbPoint a, CbPoint b, double reach,
                               BucketFunc visit)
{
    CbBox box = cb_box_grow(cb_box_between(a, b), reach);
    CbPoint top = cb_point_scale(a.row < b.row ? a : b, index->cells_per_pixel);
    CbPoint bottom = cb_point_scale(a.row < b.row ? b : a, index->cells_per_pixel);
    double margin = reach * index->cells_per_pixel + EDGE_MARGIN, height = bottom.row - top.row;
    double slope = height > 0 ? (bottom.col - top.col) / height : 0;
    for (int row = cell_of(top.row - margin); row <= bottom.row + margin; row++) {
        double above = row - margin - top.row, below = row + 1 + margin - top.row;
        double enters = above > 0 ? top.col + slope * MIN(above, height) : top.col;
        double leaves = below < height ? top.col + slope * MAX(below, 0) : bottom.col;
        int last = cell_of(MAX(enters, leaves) + margin);
        for (int col = cell_of(MIN(enters, leaves) - margin); col <= last; col++)
            visit(index, &index->buckets[((guint)row * ROW_HASH + (guint)col) & index->mask], &box);
    }
}

static void link_newest(CbSegmentIndex *index, guint *bucket, G_GNUC_UNUSED const CbBox *box)
{
    Link link = {index->items->len - 1, *bucket};
    *bucket = index->links->len;
    g_array_append_val(index->links, link);
}

void cb_segment_index_add(CbSegmentIndex *index, CbSegment segment)
{
    Item item = {segment};
    g_array_append_val(index->items, item);
    visit_cells(index, segment.a, segment.b, 0, link_newest);
}

static void unlink_newest(CbSegmentIndex *index, guint *bucket, G_GNUC_UNUSED const CbBox *box)
{
    *bucket = g_array_index(index->links, Link, *bucket).next;
}

void cb_segment_index_pop(CbSegmentIndex *index)
{
    guint newest = index->items->len - 1, links = index->links->len;
    CbSegment segment = g_array_index(index->items, Item, newest).segment;
    visit_cells(index, segment.a, segment.b, 0, unlink_newest);
    while (links > 1 && g_array_index(index->links, Link, links - 1).item == newest)
        links--;
    g_array_set_size(index->links, links);
    g_array_set_size(index->items, newest);
}

static void collect(CbSegmentIndex *index, guint *bucket, const CbBox *box)
{
    for (guint next = *bucket; next;) {
        Link link = g_array_index(index->links, Link, next);
        Item *item = &g_array_index(index->items, Item, link.item);
        if (item->last_search != index->search &&
            cb_box_intersects(*box, cb_box_between(item->segment.a, item->segment.b)))
            g_array_append_val(index->found, item->segment);
        item->last_search = index->search;
        next = link.next;
    }
}

const GArray *cb_segment_index_near(CbSegmentIndex *index, CbPoint a, CbPoint b, double reach)
{
    index->search++;
    g_array_set_size(index->found, 0);
    visit_cells(index, a, b, reach, collect);
    return index->found;
}
