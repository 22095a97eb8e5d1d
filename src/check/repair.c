#include "check/repair.h"

#include "geometry/clip.h"

/* An end this near to the extended line is not worth keeping as a vertex. */
#define COLLINEAR_PX 0.75

CbLine *cb_line_without_repeats(const CbLine *line)
{
    for (guint i = 1; i < line->count; i++)
        if (cb_point_equal(line->points[i - 1], line->points[i]))
            return cb_line_stretch(line, 0, cb_line_end_position(line));
    return cb_line_ref(line);
}

/* A line that was not read as it stands is written with the ends of its points. */
static CbLine *restate_ends(const CbLine *line)
{
    g_auto(CbLineBuilder) builder = {0};
    cb_line_builder_add_range(&builder, line, 0, line->count - 1);
    CbLine *copy = cb_line_builder_end(&builder, line);
    copy->dense = line->dense;
    return copy;
}

static CbLine *cut_out(const CbLine *line, CbStretch cut)
{
    g_auto(CbLineBuilder) builder = {0};
    double lap = cb_line_end_position(line);
    if (cut.from < 0 || cut.to > lap) {
        cb_line_builder_add_stretch(&builder, line, cut.to, cut.from + lap);
        cb_line_builder_add_stretch(&builder, line, cut.to, cut.to);
    } else {
        cb_line_builder_add_stretch(&builder, line, 0, cut.from);
        cb_line_builder_add_stretch(&builder, line, cut.to, lap);
    }
    return cb_line_builder_end(&builder, line);
}

static CbLine *trim(const CbLine *line, CbStretch kept)
{
    g_autoptr(CbLine) distinct = cb_line_without_repeats(line);
    return cb_line_stretch(distinct, kept.from, kept.to);
}

static CbLine *bring_end(const CbLine *line, const CbRepair *repair)
{
    g_autoptr(CbLine) forward = repair->end.is_start ? cb_line_reversed(line) : cb_line_ref(line);
    guint last = forward->count - 1;
    gboolean keep_end = repair->kind == CB_REPAIR_EXTEND &&
                        cb_segment_distance(forward->points[last - 1], repair->point,
                                            forward->points[last]) > COLLINEAR_PX;
    g_auto(CbLineBuilder) builder = {0};
    cb_line_builder_add_range(&builder, forward, 0, keep_end ? last : last - 1);
    cb_line_builder_add_moved(&builder, forward, last, repair->point);
    g_autoptr(CbLine) brought = cb_line_builder_end(&builder, line);
    return repair->end.is_start ? cb_line_reversed(brought) : g_steal_pointer(&brought);
}

/* Takes `line`. One that has shrunk to a point is removed. */
static CbLines *replace(const CbLines *lines, guint index, CbLine *line)
{
    if (line->count < 2)
        g_clear_pointer(&line, cb_line_unref);
    return cb_lines_replace(lines, index, line);
}

static CbLines *join(const CbLines *lines, const CbRepair *repair)
{
    guint own = repair->end.line, other = repair->other_end.line;
    CbLine *line = trim(lines->items[own], repair->stretch);
    if (own == other) {
        g_autoptr(CbLine) open = line;
        return replace(lines, own,
                       (cb_line_is_ring(open) ? NULL : cb_line_close(open)) ?: cb_line_ref(open));
    }
    g_autoptr(CbLines) one_trimmed = cb_lines_replace(lines, own, line);
    g_autoptr(CbLines) both_trimmed =
        cb_lines_replace(one_trimmed, other, trim(lines->items[other], repair->other_stretch));
    return cb_lines_join(both_trimmed, repair->end, repair->other_end);
}

static CbLines *clip(const CbLines *lines, guint index, CbSize frame)
{
    GPtrArray *result = cb_line_array_new();
    for (guint i = 0; i < lines->count; i++) {
        if (i == index)
            cb_line_bring_inside(lines->items[i], frame, result);
        else
            g_ptr_array_add(result, cb_line_ref(lines->items[i]));
    }
    return cb_lines_new_take(result);
}

CbLines *cb_repair_apply(const CbRepair *repair, const CbLines *lines, guint index, CbSize frame)
{
    g_autoptr(CbLine) line = cb_line_without_repeats(lines->items[index]);
    switch (repair->kind) {
    case CB_REPAIR_NONE:
        break;
    case CB_REPAIR_REMOVE_LINE:
        return cb_lines_replace(lines, index, NULL);
    case CB_REPAIR_RESTATE_ENDS:
        return cb_lines_replace(lines, index, restate_ends(lines->items[index]));
    case CB_REPAIR_DROP_REPEATS:
        return replace(lines, index, g_steal_pointer(&line));
    case CB_REPAIR_CLIP:
        return clip(lines, index, frame);
    case CB_REPAIR_CUT_OUT:
        return replace(lines, index, cut_out(line, repair->stretch));
    case CB_REPAIR_TRIM:
        return replace(lines, index, trim(line, repair->stretch));
    case CB_REPAIR_JOIN:
        return join(lines, repair);
    case CB_REPAIR_EXTEND:
    case CB_REPAIR_MOVE_END:
        return replace(lines, index, bring_end(line, repair));
    }
    return NULL;
}
