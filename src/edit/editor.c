#include "edit/editor.h"

#define DEFAULT_REACH 8
#define DRAG_SHARE_OF_REACH 0.4

CbEditor *cb_editor_new(void)
{
    CbEditor *editor = g_new0(CbEditor, 1);
    editor->reach = DEFAULT_REACH;
    editor->selection = cb_selection_new_empty();
    cb_editor_set_tool(editor, &cb_select_tool);
    return editor;
}

static void clear_overlay(CbEditor *editor)
{
    g_clear_pointer(&editor->overlay.ghost, cb_line_unref);
    g_clear_pointer(&editor->overlay.offer, cb_line_unref);
    editor->overlay = (CbOverlay){0};
    editor->question = (CbQuestion){0};
    editor->hint = NULL;
}

void cb_editor_free(CbEditor *editor)
{
    cb_editor_set_document(editor, NULL, editor->frame);
    cb_editor_set_proposals(editor, NULL);
    cb_editor_set_neighbours(editor, NULL);
    cb_editor_set_image(editor, NULL);
    cb_selection_unref(editor->selection);
    g_free(editor->state);
    g_free(editor);
}

void cb_editor_refresh(CbEditor *editor)
{
    clear_overlay(editor);
    if (editor->document)
        editor->tool->motion(editor);
}

static void drop_gesture(CbEditor *editor)
{
    if (editor->tool->cancel)
        editor->tool->cancel(editor);
    if (editor->preview) {
        /* The selection may name a vertex that only the preview has. */
        cb_editor_preview(editor, NULL);
        cb_editor_select(editor, cb_selection_new_empty());
    }
    if (editor->state)
        memset(editor->state, 0, editor->tool->state_size);
    editor->pressed = FALSE;
}

void cb_editor_cancel(CbEditor *editor)
{
    drop_gesture(editor);
    cb_editor_refresh(editor);
}

void cb_editor_set_document(CbEditor *editor, CbDocument *document, CbSize frame)
{
    drop_gesture(editor);
    g_set_object(&editor->document, document);
    editor->frame = frame;
    cb_editor_select(editor, cb_selection_new_empty());
    cb_editor_answer(editor, (CbQuestion){0}, NULL);
}

void cb_editor_set_tool(CbEditor *editor, const CbTool *tool)
{
    /* Tools that differ only in a setting, as drawing does with and without the magnet, carry on.
     */
    if (!editor->tool || editor->tool->press != tool->press) {
        if (editor->tool)
            drop_gesture(editor);
        g_free(editor->state);
        editor->state = g_malloc0(tool->state_size);
    }
    editor->tool = tool;
    cb_editor_refresh(editor);
}

void cb_editor_set_proposals(CbEditor *editor, const CbLines *proposals)
{
    drop_gesture(editor);
    cb_lines_set(&editor->proposals, proposals);
    cb_editor_refresh(editor);
}

void cb_editor_set_neighbours(CbEditor *editor, const CbNeighbours *neighbours)
{
    g_clear_pointer(&editor->neighbours, cb_neighbours_unref);
    editor->neighbours = neighbours ? cb_neighbours_ref(neighbours) : NULL;
}

void cb_editor_set_image(CbEditor *editor, const CbPyramid *pyramid)
{
    g_clear_pointer(&editor->wire, cb_wire_free);
    editor->wire = pyramid ? cb_wire_new(pyramid) : NULL;
}

void cb_editor_answer(CbEditor *editor, CbQuestion question, const CbLine *line)
{
    g_clear_pointer(&editor->answer, cb_line_unref);
    editor->answer = line ? cb_line_ref(line) : NULL;
    editor->answered = question;
    cb_editor_refresh(editor);
}

static void travel(CbEditor *editor, void (*step)(CbDocument *))
{
    g_autoptr(CbLines) before = cb_lines_ref(cb_editor_lines(editor));
    step(editor->document);
    cb_editor_select(editor, cb_selection_new_changed(before, cb_editor_lines(editor)));
}

void cb_editor_undo(CbEditor *editor)
{
    if (!editor->document || cb_editor_key(editor, CB_KEY_UNDO))
        return;
    /* In the middle of a drag, the drag is what gets undone. */
    gboolean dragging = editor->preview != NULL;
    drop_gesture(editor);
    if (!dragging)
        travel(editor, cb_document_undo);
    cb_editor_refresh(editor);
}

void cb_editor_redo(CbEditor *editor)
{
    if (!editor->document)
        return;
    drop_gesture(editor);
    travel(editor, cb_document_redo);
    cb_editor_refresh(editor);
}

static void track(CbEditor *editor, CbPoint at, CbModifiers modifiers)
{
    editor->pointer = at;
    editor->modifiers = modifiers;
    editor->hovering = TRUE;
}

void cb_editor_press(CbEditor *editor, CbPoint at, CbModifiers modifiers, int clicks)
{
    if (editor->pressed)
        drop_gesture(editor);
    track(editor, at, modifiers);
    if (!editor->document)
        return;
    editor->pressed = TRUE;
    editor->pressed_at = at;
    editor->tool->press(editor, clicks);
    cb_editor_refresh(editor);
}

void cb_editor_motion(CbEditor *editor, CbPoint at, CbModifiers modifiers)
{
    track(editor, at, modifiers);
    cb_editor_refresh(editor);
}

void cb_editor_release(CbEditor *editor, CbPoint at, CbModifiers modifiers)
{
    if (!editor->pressed)
        return;
    cb_editor_motion(editor, at, modifiers);
    editor->pressed = FALSE;
    if (editor->tool->release)
        editor->tool->release(editor);
    cb_editor_refresh(editor);
}

void cb_editor_leave(CbEditor *editor)
{
    editor->hovering = editor->pressed;
    cb_editor_refresh(editor);
}

gboolean cb_editor_key(CbEditor *editor, CbToolKey key)
{
    if (!editor->document)
        return FALSE;
    gboolean used = editor->tool->key && editor->tool->key(editor, key);
    if (!used && key == CB_KEY_ESCAPE) {
        used = editor->pressed || editor->selection->count;
        drop_gesture(editor);
        cb_editor_select(editor, cb_selection_new_empty());
    }
    if (used)
        cb_editor_refresh(editor);
    return used;
}

gboolean cb_editor_is_busy(const CbEditor *editor)
{
    return editor->pressed || (editor->tool->is_busy && editor->tool->is_busy(editor));
}

const CbLines *cb_editor_lines(const CbEditor *editor)
{
    return cb_document_lines(editor->document);
}

const CbLines *cb_editor_shown_lines(const CbEditor *editor)
{
    return editor->preview ?: cb_editor_lines(editor);
}

void cb_editor_select(CbEditor *editor, CbSelection *selection)
{
    cb_selection_unref(editor->selection);
    editor->selection = selection;
}

void cb_editor_preview(CbEditor *editor, CbLines *lines)
{
    g_clear_pointer(&editor->preview, cb_lines_unref);
    editor->preview = lines;
}

static gboolean commit(CbEditor *editor, const char *name, CbLines *taken, gboolean reselect)
{
    g_autoptr(CbLines) lines = taken;
    cb_editor_preview(editor, NULL);
    if (!lines || cb_lines_equal(lines, cb_editor_lines(editor)))
        return FALSE;
    if (reselect)
        cb_editor_select(editor, cb_selection_new_changed(cb_editor_lines(editor), lines));
    cb_document_commit(editor->document, name, lines);
    return TRUE;
}

gboolean cb_editor_commit(CbEditor *editor, const char *name, CbLines *lines)
{
    return commit(editor, name, lines, FALSE);
}

gboolean cb_editor_commit_and_select(CbEditor *editor, const char *name, CbLines *lines)
{
    return commit(editor, name, lines, TRUE);
}

CbLine *cb_editor_path(CbEditor *editor, CbPoint from, CbPoint to, gboolean magnetic)
{
    /* An end read from a file may lie between pixels, or outside the image. */
    CbPoint anchor = cb_point_clamp(cb_point_round(from), editor->frame);
    CbPoint target = cb_point_clamp(cb_point_round(to), editor->frame);
    g_autoptr(CbLine) wire = magnetic && editor->wire && !cb_point_equal(anchor, target)
                                 ? cb_wire_path(editor->wire, anchor, target)
                                 : NULL;
    g_auto(CbLineBuilder) builder = {0};
    cb_line_builder_add(&builder, from);
    if (wire && wire->count > 2)
        cb_line_builder_add_range(&builder, wire, 1, wire->count - 2);
    cb_line_builder_add(&builder, to);
    return cb_line_builder_end(&builder, NULL);
}

void cb_editor_mark(CbEditor *editor, CbMark mark, CbPoint at)
{
    editor->overlay.mark = mark;
    editor->overlay.mark_at = at;
}

gboolean cb_editor_has_dragged(const CbEditor *editor)
{
    return cb_point_distance(editor->pointer, editor->pressed_at) >
           DRAG_SHARE_OF_REACH * editor->reach;
}

gboolean cb_editor_pick(const CbEditor *editor, CbPick *pick, CbHit *hit)
{
    const CbLines *lines = cb_editor_lines(editor);
    if (!editor->hovering)
        return FALSE;
    if (cb_lines_nearest_vertex(lines, editor->pointer, editor->reach, hit)) {
        /* Where two lines end on one pixel, as after a split, the pointer leans towards one. */
        CbHit along, own;
        if (cb_lines_nearest(lines, editor->pointer, editor->reach, &along) &&
            cb_line_nearest_vertex(lines->items[along.line], editor->pointer, hit->distance,
                                   &own)) {
            *hit = own;
            hit->line = along.line;
        }
        hit->vertex %= cb_line_vertex_count(lines->items[hit->line]);
        *pick = (CbPick){hit->line, (int)hit->vertex};
        return TRUE;
    }
    if (!cb_lines_nearest(lines, editor->pointer, editor->reach, hit))
        return FALSE;
    *pick = (CbPick){hit->line, CB_WHOLE_LINE};
    return TRUE;
}
