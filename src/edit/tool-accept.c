#include "edit/accept.h"
#include "edit/editor.h"
#include "geometry/stretch.h"

#define REACH_FACTOR 2

typedef struct {
    gboolean on_proposal, dragged;
    guint line;
    double from, to;
} Gesture;

static gboolean find_proposal(const CbEditor *editor, CbHit *hit)
{
    return editor->hovering && editor->proposals &&
           cb_lines_nearest(editor->proposals, editor->pointer, REACH_FACTOR * editor->reach, hit);
}

static void press(CbEditor *editor, G_GNUC_UNUSED int clicks)
{
    CbHit hit;
    if (find_proposal(editor, &hit))
        *(Gesture *)editor->state =
            (Gesture){TRUE, FALSE, hit.line, cb_hit_position(hit), cb_hit_position(hit)};
}

/* Following the pointer step by step lets a drag go the long way round a ring. */
static CbLine *follow(const CbEditor *editor, Gesture *gesture)
{
    const CbLine *line = editor->proposals->items[gesture->line];
    gesture->dragged |= cb_editor_has_dragged(editor);
    CbHit hit;
    if (!gesture->dragged || !cb_line_nearest(line, editor->pointer, INFINITY, &hit))
        return cb_line_ref(line);
    double to = cb_line_shorter_way(line, gesture->to, cb_hit_position(hit));
    double lap = cb_line_end_position(line);
    gesture->to = CLAMP(to, gesture->from - lap, gesture->from + lap);
    return cb_line_stretch(line, MIN(gesture->from, gesture->to), MAX(gesture->from, gesture->to));
}

static void motion(CbEditor *editor)
{
    Gesture *gesture = editor->state;
    CbHit hit;
    if (gesture->on_proposal) {
        editor->overlay.ghost = follow(editor, gesture);
        editor->hint = _("Release to accept what is white · Esc to cancel");
    } else if (find_proposal(editor, &hit)) {
        editor->overlay.ghost = cb_line_ref(editor->proposals->items[hit.line]);
        editor->hint = _("Click to accept this line · Drag along it to accept a stretch");
    } else if (editor->proposals && editor->proposals->count) {
        editor->hint = _("Point at a line to accept it · Shift+Q accepts them all");
    } else {
        editor->hint =
            _("The scored run predicts nothing here · Shift+T lets the agent propose lines");
    }
}

static void release(CbEditor *editor)
{
    Gesture *gesture = editor->state;
    const CbLine *chosen = editor->overlay.ghost;
    if (gesture->on_proposal && chosen->count > 1)
        cb_editor_commit_and_select(
            editor, _("Accept Proposal"),
            cb_lines_accept(cb_editor_lines(editor), chosen, editor->frame));
    *gesture = (Gesture){0};
}

const CbTool cb_accept_tool = {sizeof(Gesture), press, motion, release};
