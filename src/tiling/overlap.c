#include "tiling/overlap.h"

#include "geometry/clip.h"
#include "geometry/stretch.h"

/* Two cuts of one line differ by up to a pixel each. */
#define REPEAT_PX 2.5
#define SAMPLE_PX 4

static void fragment_clear(gpointer fragment)
{
    cb_line_unref(((CbFragment *)fragment)->line);
}

GArray *cb_fragment_array_new(void)
{
    GArray *fragments = g_array_new(FALSE, FALSE, sizeof(CbFragment));
    g_array_set_clear_func(fragments, fragment_clear);
    return fragments;
}

/* Between two positions on a line. */
typedef struct {
    double from, to;
} Range;

static GArray *ranges_inside(const CbLine *line, CbBox box)
{
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    for (guint i = 0; i + 1 < line->count; i++) {
        CbPoint a = line->points[i], b = line->points[i + 1];
        double from = 0, to = 1;
        cb_shares_narrow(&from, &to, a.row, b.row, box.min.row, box.max.row);
        cb_shares_narrow(&from, &to, a.col, b.col, box.min.col, box.max.col);
        Range *last = ranges->len ? &g_array_index(ranges, Range, ranges->len - 1) : NULL;
        if (from < to && last && last->to == i + from)
            last->to = i + to;
        else if (from < to)
            g_array_append_vals(ranges, &(Range){i + from, i + to}, 1);
    }
    return ranges;
}

static CbLine *part_of(const CbLine *line, Range range)
{
    g_auto(CbLineBuilder) builder = {0};
    cb_line_builder_add(&builder, cb_line_point_at(line, range.from));
    for (guint i = (guint)range.from + 1; i < range.to; i++)
        cb_line_builder_add_distinct(&builder, line->points[i]);
    cb_line_builder_add_distinct(&builder, cb_line_point_at(line, range.to));
    return cb_line_builder_end(&builder, NULL);
}

static gboolean repeats(const CbLine *part, const CbLines *earlier, double unit)
{
    for (guint i = 0; i + 1 < part->count; i++) {
        CbPoint a = part->points[i], b = part->points[i + 1];
        int samples = (int)(cb_point_distance(a, b) / (SAMPLE_PX * unit)) + 1;
        for (int j = 0; j <= samples; j++)
            if (!cb_lines_nearest(earlier, cb_point_lerp(a, b, (double)j / samples),
                                  REPEAT_PX * unit, &(CbHit){0}))
                return FALSE;
    }
    return TRUE;
}

static void keep(GArray *kept, const CbFragment *whole, Range range, double unit)
{
    gboolean has_start = range.from == 0, has_end = range.to == cb_line_end_position(whole->line);
    g_autoptr(CbLine) part =
        has_start && has_end ? cb_line_ref(whole->line) : part_of(whole->line, range);
    if (!(has_start && has_end) && cb_line_length(part) < unit)
        return;
    CbFragment fragment = {g_steal_pointer(&part),
                           whole->patch,
                           {!has_start || whole->open[0], !has_end || whole->open[1]}};
    /* What is left of a ring must be joined again where it started. */
    for (int end = 0; end < 2 && !(has_start && has_end); end++)
        fragment.open[end] |= cb_line_is_ring(whole->line);
    g_array_append_val(kept, fragment);
}

void cb_fragments_drop_repeats(GArray **fragments, CbBox box, const CbLines *earlier, double unit)
{
    GArray *kept = cb_fragment_array_new();
    for (guint i = 0; i < (*fragments)->len; i++) {
        const CbFragment *fragment = &g_array_index(*fragments, CbFragment, i);
        g_autoptr(GArray) ranges = ranges_inside(fragment->line, box);
        double from = 0;
        for (guint j = 0; j < ranges->len; j++) {
            Range range = g_array_index(ranges, Range, j);
            g_autoptr(CbLine) part = part_of(fragment->line, range);
            if (repeats(part, earlier, unit)) {
                keep(kept, fragment, (Range){from, range.from}, unit);
                from = range.to;
            }
        }
        keep(kept, fragment, (Range){from, cb_line_end_position(fragment->line)}, unit);
    }
    g_array_unref(*fragments);
    *fragments = kept;
}
