#include "geo/join.h"

#include "geometry/ends.h"
#include "geometry/segment-index.h"

/* A line's start is end number 2 × line, and its last vertex is the next. */
#define NO_END G_MAXUINT
#define INDEX_CELL 16
/* A heap of ends at one place must not take quadratic time. */
#define MAX_AT_ONE_PLACE 16
/* Ends that leave this nearly the same way belong to a line and its double. */
#define FOLDED_COSINE 0.999

typedef struct {
    double cost;
    guint a, b;
} Pair;

static int compare_pairs(const void *first, const void *second)
{
    const Pair *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->a != b->a ? (a->a > b->a) - (a->a < b->a) : (a->b > b->b) - (a->b < b->b);
}

static CbEnd end_of(const CbLines *lines, guint number)
{
    const CbLine *line = lines->items[number / 2];
    gboolean is_start = number % 2 == 0;
    return (CbEnd){number / 2, is_start, is_start ? line->points[0] : cb_line_last(line),
                   cb_line_heading(line, is_start)};
}

static GArray *find_pairs(const CbLines *lines, const CbJoinRule *rule)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_autofree CbEnd *ends = g_new(CbEnd, (gsize)2 * lines->count);
    g_autoptr(CbSegmentIndex) index = cb_segment_index_new(INDEX_CELL, 2 * (gsize)lines->count + 1);
    for (guint i = 0; i < 2 * lines->count; i++) {
        CbPoint point = (ends[i] = end_of(lines, i)).point;
        double reach = rule->reach(&ends[i], rule->data);
        if (reach < 0)
            continue;
        const GArray *near = cb_segment_index_near(index, point, point, reach);
        guint here = 0;
        for (guint j = 0; j < near->len; j++) {
            guint other = g_array_index(near, CbSegment, j).vertex;
            Pair pair = {rule->cost(&ends[other], &ends[i], rule->data), other, i};
            here += cb_point_distance(ends[other].point, point) <= rule->weld;
            if (isfinite(pair.cost))
                g_array_append_val(pairs, pair);
        }
        if (here < MAX_AT_ONE_PLACE)
            cb_segment_index_add(index, (CbSegment){point, point, i / 2, i});
    }
    return pairs;
}

static guint *find_partners(const CbLines *lines, const CbJoinRule *rule)
{
    g_autoptr(GArray) pairs = find_pairs(lines, rule);
    g_array_sort(pairs, compare_pairs);
    guint *partners = g_new0(guint, (gsize)2 * lines->count);
    for (guint i = 0; i < 2 * lines->count; i++)
        partners[i] = NO_END;
    for (guint i = 0; i < pairs->len; i++) {
        Pair pair = g_array_index(pairs, Pair, i);
        if (partners[pair.a] == NO_END && partners[pair.b] == NO_END) {
            partners[pair.a] = pair.b;
            partners[pair.b] = pair.a;
        }
    }
    return partners;
}

/* The end by which the chain that holds the line is entered: for a ring, the line's own start. */
static guint chain_entry(const guint *partners, guint line)
{
    guint entry = 2 * line;
    while (partners[entry] != NO_END) {
        entry = partners[entry] ^ 1;
        if (entry == 2 * line)
            break;
    }
    return entry;
}

static void append_line(GArray *points, const CbLine *line, gboolean forwards, double weld)
{
    for (guint i = 0; i < line->count; i++) {
        CbPoint point = line->points[forwards ? i : line->count - 1 - i];
        CbPoint *last = points->len ? &g_array_index(points, CbPoint, points->len - 1) : NULL;
        if (i == 0 && last && cb_point_distance(*last, point) <= weld)
            *last = cb_point_lerp(*last, point, 0.5);
        else
            g_array_append_val(points, point);
    }
}

static void close_ring(GArray *points, double weld)
{
    g_return_if_fail(points->len > 0);
    CbPoint *first = &g_array_index(points, CbPoint, 0), *last = first + points->len - 1;
    CbPoint start = *first;
    if (cb_point_distance(start, *last) <= weld)
        *first = *last = cb_point_lerp(start, *last, 0.5);
    else
        g_array_append_val(points, start);
}

static CbLine *follow_chain(const CbLines *lines, const guint *partners, guint line, double weld,
                            gboolean *used)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(CbPoint));
    guint first = chain_entry(partners, line), entry = first;
    double forwards = 0;
    do {
        const CbLine *part = lines->items[entry / 2];
        append_line(points, part, entry % 2 == 0, weld);
        forwards += entry % 2 ? -cb_line_length(part) : cb_line_length(part);
        used[entry / 2] = TRUE;
        entry = partners[entry ^ 1];
    } while (entry != NO_END && entry != first);
    if (entry == first)
        close_ring(points, weld);
    g_auto(CbLineBuilder) builder = {0};
    for (guint i = 0; i < points->len; i++)
        cb_line_builder_add_distinct(
            &builder, g_array_index(points, CbPoint, forwards < 0 ? points->len - 1 - i : i));
    return cb_line_builder_end(&builder, NULL);
}

CbLines *cb_lines_chain(const CbLines *lines, const CbJoinRule *rule)
{
    g_autofree guint *partners = find_partners(lines, rule);
    g_autofree gboolean *used = g_new0(gboolean, lines->count);
    GPtrArray *chains = cb_line_array_new();
    for (guint i = 0; i < lines->count; i++)
        if (!used[i])
            g_ptr_array_add(chains, follow_chain(lines, partners, i, rule->weld, used));
    return cb_lines_new_take(chains);
}

typedef struct {
    const CbLines *lines;
    double tolerance;
} Touching;

static double touching_reach(const CbEnd *end, gpointer data)
{
    const Touching *touching = data;
    return cb_line_is_ring(touching->lines->items[end->line]) ? -1 : touching->tolerance;
}

static double touching_cost(const CbEnd *a, const CbEnd *b, gpointer data)
{
    const Touching *touching = data;
    double gap = cb_point_distance(a->point, b->point) / touching->tolerance;
    double cosine = cb_point_dot(a->heading, b->heading);
    if (gap > 1 || cosine > FOLDED_COSINE)
        return INFINITY;
    if (a->line == b->line &&
        cb_line_length(touching->lines->items[a->line]) < 4 * touching->tolerance)
        return INFINITY;
    /* The gap decides, so that a line shorter than the tolerance is not stepped over. */
    return gap + cosine / 100;
}

CbLines *cb_lines_chain_touching(const CbLines *lines, double tolerance)
{
    Touching touching = {lines, tolerance};
    return cb_lines_chain(lines,
                          &(CbJoinRule){touching_reach, touching_cost, tolerance, &touching});
}
