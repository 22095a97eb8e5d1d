#include "edit/accept.h"
#include "edit/offer.h"
#include "edit/snap.h"
#include "geometry/ends.h"

/* Every click after the first is a step of its own, so a long trace is never at risk and undo takes
 * back one click. */
typedef struct {
    gboolean active;
    /* The line was there before, and `end` says which end is growing. */
    gboolean extending;
    CbEnd end;
    CbPoint first;
    guint steps;
} Stroke;

static gboolean has_line(const Stroke *stroke)
{
    return stroke->extending || stroke->steps;
}

static CbPoint tip(const CbEditor *editor, const Stroke *stroke)
{
    return has_line(stroke) ? cb_lines_end_point(cb_editor_lines(editor), stroke->end)
                            : stroke->first;
}

static CbSnap snap_at(const CbEditor *editor, const Stroke *stroke, CbPoint point)
{
    return has_line(stroke) ? cb_snap(editor, point, stroke->end.line, &stroke->end)
                            : cb_snap(editor, point, CB_NO_LINE, NULL);
}

static CbSnap aim(const CbEditor *editor, const Stroke *stroke, const CbLine *offered)
{
    if (!offered)
        return snap_at(editor, stroke, editor->pointer);
    /* The agent's vertices stay where they are, but its line may end on another or on the border.
     */
    CbPoint last = cb_line_last(offered);
    CbSnap snap = snap_at(editor, stroke, last);
    return snap.kind == CB_SNAP_END || cb_point_equal(snap.point, last) ? snap
                                                                        : (CbSnap){.point = last};
}

static gboolean is_at_tip(const CbEditor *editor, const Stroke *stroke, CbSnap snap)
{
    CbPoint last = tip(editor, stroke);
    return cb_point_equal(snap.point, last) ||
           cb_point_distance(editor->pointer, last) <= editor->reach / 2;
}

static CbLine *path_to(CbEditor *editor, const Stroke *stroke, const CbLine *offered, CbPoint point)
{
    if (offered) {
        g_auto(CbLineBuilder) builder = {0};
        cb_line_builder_add_range(&builder, offered, 0, offered->count - 2);
        cb_line_builder_add_distinct(&builder, point);
        return cb_line_builder_end(&builder, NULL);
    }
    gboolean magnetic =
        (editor->tool == &cb_magnetic_tool) != ((editor->modifiers & CB_SHIFT) != 0);
    return cb_editor_path(editor, tip(editor, stroke), point, magnetic);
}

static CbLines *grown(CbEditor *editor, const Stroke *stroke, const CbLine *offered, CbPoint point)
{
    const CbLines *lines = cb_editor_lines(editor);
    g_autoptr(CbLine) path = path_to(editor, stroke, offered, point);
    if (!has_line(stroke))
        return cb_lines_replace(lines, lines->count, g_steal_pointer(&path));
    const CbLine *line = lines->items[stroke->end.line];
    g_auto(CbLineBuilder) builder = {0};
    if (stroke->end.is_start)
        cb_line_builder_add_range(&builder, path, path->count - 1, 1);
    cb_line_builder_add_range(&builder, line, 0, line->count - 1);
    if (!stroke->end.is_start)
        cb_line_builder_add_range(&builder, path, 1, path->count - 1);
    return cb_lines_replace(lines, stroke->end.line, cb_line_builder_end(&builder, line));
}

static void begin(CbEditor *editor, Stroke *stroke, CbSnap snap)
{
    *stroke = (Stroke){TRUE, snap.kind == CB_SNAP_END, snap.end, snap.point};
    if (!stroke->extending)
        stroke->end = (CbEnd){cb_editor_lines(editor)->count, FALSE};
    cb_editor_select(editor, stroke->extending
                                 ? cb_selection_new_single(snap.end.line, CB_WHOLE_LINE)
                                 : cb_selection_new_empty());
}

static void add_vertex(CbEditor *editor, Stroke *stroke, const CbLine *offered, CbSnap snap)
{
    g_autoptr(CbLines) lines = grown(editor, stroke, offered, snap.point);
    CbLines *result = NULL;
    if (snap.kind == CB_SNAP_END && !cb_line_is_ring(lines->items[stroke->end.line]))
        result = cb_lines_join(lines, stroke->end, snap.end);
    stroke->steps += cb_editor_commit_and_select(editor, _("Draw"), result ?: cb_lines_ref(lines));
    if (snap.kind == CB_SNAP_END || snap.kind == CB_SNAP_BORDER)
        *stroke = (Stroke){0};
}

static void press(CbEditor *editor, int clicks)
{
    Stroke *stroke = editor->state;
    g_autoptr(CbLine) offered = cb_offer_to_pointer(editor);
    CbSnap snap = aim(editor, stroke, offered);
    if (!stroke->active) {
        /* The second half of a double click that ended a line must not start the next. */
        if (clicks == 1)
            begin(editor, stroke, snap);
    } else if (!is_at_tip(editor, stroke, snap)) {
        add_vertex(editor, stroke, offered, snap);
    } else if (stroke->steps) {
        *stroke = (Stroke){0};
    }
}

static const char *trace_hint(const CbEditor *editor)
{
    if (!editor->question.asked)
        return _("Click on a curb, or on a line’s end, and the agent goes on from there");
    if (!cb_question_equal(editor->question, editor->answered))
        return _("The agent is looking…");
    return cb_offer_line(editor)
               ? _("Click the orange line to accept it that far, or elsewhere to correct it · "
                   "Enter accepts all · Esc stops")
               : _("The agent sees no curb from here · Click to show it the way · Esc stops");
}

static const char *hint_for(const CbEditor *editor, const Stroke *stroke, CbSnap snap)
{
    if (editor->tool == &cb_trace_tool)
        return trace_hint(editor);
    if (!stroke->active)
        return snap.kind == CB_SNAP_END ? _("Click to extend this line · Ctrl: start a new one")
                                        : _("Click to start a line, or on an end to extend it");
    if (snap.kind == CB_SNAP_END)
        return snap.end.line == stroke->end.line ? _("Click to close the ring")
                                                 : _("Click to join this line");
    if (snap.kind == CB_SNAP_BORDER)
        return _("Click to end the line on the border · Ctrl: no snapping");
    return editor->tool == &cb_magnetic_tool
               ? _("Click to fix the path · Shift: go straight · Enter to finish · Esc to discard")
               : _("Click to add a vertex · Shift: follow edges · Enter to finish · Esc to "
                   "discard");
}

static void ask_agent(CbEditor *editor, const Stroke *stroke)
{
    CbPoint heading = has_line(stroke)
                          ? cb_line_heading(cb_editor_lines(editor)->items[stroke->end.line],
                                            stroke->end.is_start)
                          : (CbPoint){0};
    editor->question = (CbQuestion){TRUE, has_line(stroke), tip(editor, stroke), heading};
    const CbLine *offer = cb_offer_line(editor);
    editor->overlay.offer = offer ? cb_line_ref(offer) : NULL;
}

static void motion(CbEditor *editor)
{
    const Stroke *stroke = editor->state;
    if (stroke->active && editor->tool == &cb_trace_tool)
        ask_agent(editor, stroke);
    g_autoptr(CbLine) offered = cb_offer_to_pointer(editor);
    CbSnap snap = editor->hovering ? aim(editor, stroke, offered) : (CbSnap){0};
    editor->hint = hint_for(editor, stroke, snap);
    if (!editor->hovering)
        return;
    CbMark mark = snap.kind == CB_SNAP_END ? CB_MARK_JOIN : snap.kind ? CB_MARK_SNAP : CB_MARK_NEW;
    cb_editor_mark(editor, mark, snap.point);
    if (stroke->active)
        editor->overlay.ghost = path_to(editor, stroke, offered, snap.point);
}

static void take_back(CbEditor *editor, Stroke *stroke)
{
    stroke->steps--;
    cb_editor_select(editor, has_line(stroke)
                                 ? cb_selection_new_single(stroke->end.line, CB_WHOLE_LINE)
                                 : cb_selection_new_empty());
    cb_document_undo(editor->document);
}

static gboolean key(CbEditor *editor, CbToolKey pressed)
{
    Stroke *stroke = editor->state;
    if (!stroke->active)
        return FALSE;
    if (pressed == CB_KEY_UNDO && stroke->steps) {
        take_back(editor, stroke);
        return TRUE;
    }
    while (pressed == CB_KEY_ESCAPE && stroke->steps)
        take_back(editor, stroke);
    *stroke = (Stroke){0};
    return TRUE;
}

/* Enter takes the whole offer, so it is Escape that stops and keeps what is drawn. */
static gboolean trace_key(CbEditor *editor, CbToolKey pressed)
{
    Stroke *stroke = editor->state;
    const CbLine *offer = cb_offer_line(editor);
    if (pressed == CB_KEY_FINISH && offer) {
        if (has_line(stroke))
            add_vertex(editor, stroke, offer, aim(editor, stroke, offer));
        else
            cb_editor_commit_and_select(
                editor, _("Draw"), cb_lines_accept(cb_editor_lines(editor), offer, editor->frame));
        *stroke = (Stroke){0};
        return TRUE;
    }
    return key(editor, pressed == CB_KEY_UNDO ? CB_KEY_UNDO : CB_KEY_FINISH);
}

static gboolean is_busy(const CbEditor *editor)
{
    return ((const Stroke *)editor->state)->active;
}

const CbTool cb_draw_tool = {sizeof(Stroke), press, motion, .key = key, .is_busy = is_busy};
const CbTool cb_magnetic_tool = {sizeof(Stroke), press, motion, .key = key, .is_busy = is_busy};
const CbTool cb_trace_tool = {sizeof(Stroke), press, motion, .key = trace_key, .is_busy = is_busy};
