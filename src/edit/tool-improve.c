#include "edit/editor.h"
#include "edit/vertices.h"
#include "geometry/stretch.h"

/* A line is improved from a distance: the pointer goes where the curb is, not where the line is. */
#define REACH_FACTOR 12

typedef enum { MOVE, ADD, DELETE } Intent;

typedef struct {
    Intent intent;
    guint line, vertex;
    CbPoint target;
} Plan;

/* The selected line is preferred while it is in reach, so that a curb close by is not taken. */
static gboolean find_line(const CbEditor *editor, CbHit *hit)
{
    const CbLines *lines = cb_editor_lines(editor);
    double reach = REACH_FACTOR * editor->reach;
    if (!editor->hovering || !cb_lines_nearest(lines, editor->pointer, reach, hit))
        return FALSE;
    CbHit own;
    guint selected = editor->selection->picks[0].line;
    if (editor->selection->line_count == 1 &&
        cb_line_nearest(lines->items[selected], editor->pointer,
                        MIN(reach, 3 * hit->distance + editor->reach), &own)) {
        *hit = own;
        hit->line = selected;
    }
    return TRUE;
}

static gboolean make_plan(const CbEditor *editor, Plan *plan)
{
    CbHit hit;
    if (!find_line(editor, &hit))
        return FALSE;
    const CbLine *line = cb_editor_lines(editor)->items[hit.line];
    Intent intent = editor->modifiers & CB_ALT       ? DELETE
                    : editor->modifiers & CB_CONTROL ? ADD
                                                     : MOVE;
    guint vertex = (hit.vertex + (hit.share > 0.5)) % cb_line_vertex_count(line);
    /* Past a vertex on the outside of a bend, either of its segments is equally near. */
    if (intent == ADD) {
        vertex = MIN(hit.vertex, MAX(line->count, 2) - 2);
        if (hit.share == 1 && vertex + 2 < line->count &&
            cb_point_dot(cb_point_sub(editor->pointer, hit.point),
                         cb_point_add(cb_line_direction_at(line, vertex),
                                      cb_line_direction_at(line, vertex + 1))) > 0)
            vertex++;
    }
    *plan = (Plan){intent, hit.line, vertex,
                   cb_point_clamp(cb_point_round(editor->pointer), editor->frame)};
    return TRUE;
}

static CbLine *ghost_of(const CbLine *line, const Plan *plan)
{
    gboolean ring = cb_line_is_ring(line), adding = plan->intent == ADD;
    g_auto(CbLineBuilder) builder = {0};
    if (adding || ring || plan->vertex > 0)
        cb_line_builder_add(&builder, cb_line_point_at(line, plan->vertex - (double)!adding));
    if (plan->intent != DELETE)
        cb_line_builder_add(&builder, plan->target);
    if (plan->vertex + 1 < line->count)
        cb_line_builder_add(&builder, line->points[plan->vertex + 1]);
    return cb_line_builder_end(&builder, NULL);
}

static void motion(CbEditor *editor)
{
    static const char *const hints[] = {
        [MOVE] = N_("Click to move the nearest vertex here · Ctrl: add one · Alt: delete one"),
        [ADD] = N_("Click to add a vertex here"),
        [DELETE] = N_("Click to delete the marked vertex"),
    };
    Plan plan;
    if (!make_plan(editor, &plan)) {
        editor->hint = _("Point near a line, at where it should run");
        return;
    }
    const CbLine *line = cb_editor_lines(editor)->items[plan.line];
    editor->hint = _(hints[plan.intent]);
    editor->overlay.ghost = ghost_of(line, &plan);
    if (plan.intent == ADD)
        cb_editor_mark(editor, CB_MARK_NEW, plan.target);
    else
        cb_editor_mark(editor, plan.intent == MOVE ? CB_MARK_VERTEX : CB_MARK_DELETE,
                       line->points[plan.vertex]);
}

static void press(CbEditor *editor, G_GNUC_UNUSED int clicks)
{
    Plan plan;
    if (!make_plan(editor, &plan))
        return;
    const CbLines *lines = cb_editor_lines(editor);
    const CbLine *line = lines->items[plan.line];
    g_autoptr(CbSelection) vertex = cb_selection_new_single(plan.line, (int)plan.vertex);
    if (plan.intent == DELETE)
        cb_editor_commit_and_select(editor,
                                    g_dngettext(NULL, "Delete Vertex", "Delete Vertices", 1),
                                    cb_lines_delete(lines, vertex));
    else if (plan.intent == MOVE)
        cb_editor_commit_and_select(
            editor, _("Move Vertex"),
            cb_lines_move(lines, vertex, cb_point_sub(plan.target, line->points[plan.vertex]),
                          editor->frame));
    else if (!cb_line_nearest_vertex(line, plan.target, 0.5, &(CbHit){0}))
        cb_editor_commit_and_select(
            editor, _("Insert Vertex"),
            cb_lines_replace(lines, plan.line,
                             cb_line_insert_vertex(line, plan.vertex, plan.target)));
}

const CbTool cb_improve_tool = {0, press, motion};
