#include "agent/step.h"

static CbLine *line_of(const CbStep *steps, guint count)
{
    g_auto(CbLineBuilder) builder = {0};
    for (guint i = count; i-- > 0 && steps[i].stance.second_half;)
        cb_line_builder_add_distinct(&builder, steps[i].to);
    cb_line_builder_add_distinct(&builder, steps[0].stance.at);
    for (guint i = 0; i < count && !steps[i].stance.second_half; i++)
        cb_line_builder_add_distinct(&builder, steps[i].to);
    return cb_line_builder_count(&builder) > 1 ? cb_line_builder_end(&builder, NULL) : NULL;
}

CbLines *cb_steps_lines(const CbStep *steps, guint count)
{
    GPtrArray *lines = cb_line_array_new();
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && steps[end].line == steps[first].line)
            end++;
        CbLine *line = steps[end - 1].erased ? NULL : line_of(steps + first, end - first);
        if (line)
            g_ptr_array_add(lines, line);
    }
    return cb_lines_new_take(lines);
}
