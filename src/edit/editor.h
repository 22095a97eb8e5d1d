#pragma once

#include "dataset/neighbours.h"
#include "edit/document.h"
#include "edit/overlay.h"
#include "edit/selection.h"
#include "edit/wire.h"

/* Turns pointer and key input, in image coordinates, into edits of a document. It knows no window:
 * after any call, its owner redraws from the fields below. */
typedef struct CbEditor CbEditor;

typedef enum { CB_SHIFT = 1, CB_CONTROL = 2, CB_ALT = 4 } CbModifiers;
typedef enum { CB_KEY_FINISH, CB_KEY_ESCAPE, CB_KEY_UNDO } CbToolKey;

/* Callbacks find the pointer in the editor. `motion` follows every other call and is where a tool
 * sets the overlay and the hint. All but `press` and `motion` may be NULL. */
typedef struct {
    /* The editor keeps this much zeroed memory for a gesture, and zeroes it again on cancel. */
    gsize state_size;
    void (*press)(CbEditor *editor, int clicks);
    void (*motion)(CbEditor *editor);
    void (*release)(CbEditor *editor);
    /* Returns whether it used the key. */
    gboolean (*key)(CbEditor *editor, CbToolKey key);
    void (*cancel)(CbEditor *editor);
    /* For a gesture of several clicks. */
    gboolean (*is_busy)(const CbEditor *editor);
} CbTool;

/* What the trace tool wants of the agent: the curb through a point, or how a line goes on from its
 * end. */
typedef struct {
    gboolean asked, extends;
    CbPoint from, heading;
} CbQuestion;

static inline gboolean cb_question_equal(CbQuestion a, CbQuestion b)
{
    return a.asked == b.asked && cb_point_equal(a.from, b.from) &&
           cb_point_equal(a.heading, b.heading);
}

extern const CbTool cb_select_tool, cb_draw_tool, cb_magnetic_tool, cb_trace_tool, cb_redraw_tool,
    cb_improve_tool, cb_accept_tool;

struct CbEditor {
    /* NULL while there is nothing to edit. */
    CbDocument *document;
    CbSize frame;
    /* How near the pointer must be to take something, in image pixels. Follows the zoom. */
    double reach;

    /* What tools draw on besides the lines. Each may be NULL. */
    CbLines *proposals;
    CbNeighbours *neighbours;
    CbWire *wire;

    const CbTool *tool;
    gpointer state;
    CbPoint pointer, pressed_at;
    CbModifiers modifiers;
    gboolean hovering, pressed;

    /* The lines as the gesture under way would leave them, or NULL. */
    CbLines *preview;
    CbSelection *selection;
    CbOverlay overlay;
    /* What a click would do. Static and translated. */
    const char *hint;

    /* The owner answers a question when it can, with cb_editor_answer(). */
    CbQuestion question, answered;
    CbLine *answer;
};

CbEditor *cb_editor_new(void);
void cb_editor_free(CbEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbEditor, cb_editor_free)

/* These drop any gesture under way. */
void cb_editor_set_document(CbEditor *editor, CbDocument *document, CbSize frame);
void cb_editor_set_tool(CbEditor *editor, const CbTool *tool);
void cb_editor_set_proposals(CbEditor *editor, const CbLines *proposals);
void cb_editor_cancel(CbEditor *editor);
void cb_editor_undo(CbEditor *editor);
void cb_editor_redo(CbEditor *editor);

void cb_editor_set_neighbours(CbEditor *editor, const CbNeighbours *neighbours);

/* The image whose edges magnetic tracing follows. */
void cb_editor_set_image(CbEditor *editor, const CbPyramid *pyramid);

/* `line` is NULL if the agent finds no curb. */
void cb_editor_answer(CbEditor *editor, CbQuestion question, const CbLine *line);

void cb_editor_press(CbEditor *editor, CbPoint at, CbModifiers modifiers, int clicks);
void cb_editor_motion(CbEditor *editor, CbPoint at, CbModifiers modifiers);
void cb_editor_release(CbEditor *editor, CbPoint at, CbModifiers modifiers);
void cb_editor_leave(CbEditor *editor);
gboolean cb_editor_key(CbEditor *editor, CbToolKey key);

/* Asks the tool again what it would do, after something other than the pointer has changed. */
void cb_editor_refresh(CbEditor *editor);

/* Whether a gesture is under way, even between its clicks. */
gboolean cb_editor_is_busy(const CbEditor *editor);

/* The document's lines, and the lines to show, which differ during a drag. */
const CbLines *cb_editor_lines(const CbEditor *editor);
const CbLines *cb_editor_shown_lines(const CbEditor *editor);

/* For tools and commands. Each takes its last argument. */
void cb_editor_select(CbEditor *editor, CbSelection *selection);
void cb_editor_preview(CbEditor *editor, CbLines *lines);

/* Commits the lines as one step, unless they are NULL or change no point. Returns whether it did.
 */
gboolean cb_editor_commit(CbEditor *editor, const char *name, CbLines *lines);

/* The same for an edit that renumbers lines or vertices: the changed lines become the selection. */
gboolean cb_editor_commit_and_select(CbEditor *editor, const char *name, CbLines *lines);

/* A straight line, or one that follows the image if asked and able. */
CbLine *cb_editor_path(CbEditor *editor, CbPoint from, CbPoint to, gboolean magnetic);

void cb_editor_mark(CbEditor *editor, CbMark mark, CbPoint at);

/* Whether the pointer has moved far enough since the press to mean a drag. */
gboolean cb_editor_has_dragged(const CbEditor *editor);

/* The vertex under the pointer, else the place on a line, with vertex set to CB_WHOLE_LINE. */
gboolean cb_editor_pick(const CbEditor *editor, CbPick *pick, CbHit *hit);
