#include "app/action-table.h"

#include "app/agent/commands.h"
#include "app/evaluate/probe.h"
#include "app/gis/commands.h"
#include "app/handlers.h"
#include "app/highway/commands.h"
#include "app/note-editor.h"
#include "edit/repairs.h"

#define ANYTIME(handler) CB_NEEDS_NOTHING, handler
#define SESSION(handler) CB_NEEDS_SESSION, handler
#define VIEW(handler) CB_NEEDS_DATASET_VIEW, handler
#define DOCUMENT(handler) CB_NEEDS_DOCUMENT, handler
#define COMMAND(function) CB_NEEDS_DOCUMENT, .command = (function)
#define ANNOTATION(handler) CB_NEEDS_ANNOTATION, handler
#define TOOL(name) CB_NEEDS_DOCUMENT, .tool = &(name)
#define TOGGLE(field) CB_NEEDS_SESSION, .toggle = offsetof(CbSession, field)
#define NUDGE(rows, cols) SESSION(cb_do_nudge), .amount = {rows, cols}, .scope = CB_KEYS_CANVAS
#define PAGE(direction) SESSION(cb_do_step), .amount = {direction}, .scope = CB_KEYS_FIRST
#define LENS(kind) SESSION(cb_do_lens), .amount = {kind}
#define MARK(status) CB_NEEDS_ANNOTATING, cb_do_mark, .amount = {status}

static const CbAction opening[] = {
    {"open", N_("Open Dataset…"), "<Ctrl>o", ANYTIME(cb_do_open_folder)},
    {"open-image", N_("Open Image…"), "<Ctrl><Shift>o", ANYTIME(cb_do_open_image)},
    {"open-sample", N_("Open the Sample"), NULL, ANYTIME(cb_do_open_sample)},
    {"tile", N_("Dataset from Orthophotos…"), "<Ctrl>n", ANYTIME(cb_do_tile)},
    {"open-scan", N_("Open Scan or Highway Work…"), "<Ctrl><Alt>o", ANYTIME(cb_do_open_scan)},
    {"open-highway-sample", N_("Open the Highway Sample"), NULL,
     ANYTIME(cb_do_open_highway_sample)},
    {"add-run", N_("Add Predictions…"), "<Ctrl>p", SESSION(cb_do_add_run)},
    {"add-run-file", N_("Add Predictions from a File…"), "<Ctrl><Shift>p",
     SESSION(cb_do_add_run_file)},
    {"reload", N_("Read the Patch Again"), "F5", SESSION(cb_do_reload)},
    {"close", N_("Close Dataset"), "<Ctrl>w", SESSION(cb_do_close)},
    {0},
};

static const CbAction tools[] = {
    {"select", N_("Select and Move"), "s", TOOL(cb_select_tool)},
    {"draw", N_("Draw or Extend"), "w", TOOL(cb_draw_tool)},
    {"magnetic", N_("Trace Along Edges"), "m", TOOL(cb_magnetic_tool)},
    {"trace", N_("Trace with the Agent"), "t", CB_NEEDS_ANNOTATION, .tool = &cb_trace_tool},
    {"redraw", N_("Redraw a Stretch"), "e", TOOL(cb_redraw_tool)},
    {"improve", N_("Improve a Line"), "i", TOOL(cb_improve_tool)},
    {"accept", N_("Accept Proposals"), "q", TOOL(cb_accept_tool)},
    {"note", N_("Pin a Note"), "n", CB_NEEDS_ANNOTATING, .tool = &cb_note_tool},
    {"finish", N_("Finish the Line"), "Return KP_Enter", DOCUMENT(cb_do_finish),
     .scope = CB_KEYS_CANVAS},
    {"cancel", N_("Cancel or Deselect"), "Escape", SESSION(cb_do_escape)},
    {0},
};

static const CbAction edit[] = {
    {"undo", N_("Undo"), "<Ctrl>z", CB_NEEDS_UNDO, cb_do_undo},
    {"redo", N_("Redo"), "<Ctrl><Shift>z <Ctrl>y", CB_NEEDS_REDO, cb_do_redo},
    {"cut", N_("Cut"), "<Ctrl>x", DOCUMENT(cb_do_cut)},
    {"copy", N_("Copy"), "<Ctrl>c", DOCUMENT(cb_do_copy)},
    {"paste", N_("Paste"), "<Ctrl>v", DOCUMENT(cb_do_paste)},
    {"select-all", N_("Select All Lines"), "<Ctrl>a", COMMAND(cb_command_select_all)},
    {"delete", N_("Delete"), "Delete BackSpace", COMMAND(cb_command_delete)},
    {"delete-lines", N_("Delete Whole Lines"), "<Shift>Delete", COMMAND(cb_command_delete_lines)},
    {"nudge-left", N_("Nudge Left"), "Left", NUDGE(0, -1)},
    {"nudge-right", N_("Nudge Right"), "Right", NUDGE(0, 1)},
    {"nudge-up", N_("Nudge Up"), "Up", NUDGE(-1, 0)},
    {"nudge-down", N_("Nudge Down"), "Down", NUDGE(1, 0)},
    {0},
};

static const CbAction repair[] = {
    {"join", N_("Join Ends"), "j", COMMAND(cb_command_join)},
    {"split", N_("Split"), "x", COMMAND(cb_command_split)},
    {"reverse", N_("Reverse"), "r", COMMAND(cb_command_reverse)},
    {"ring", N_("Close or Open Ring"), "c", COMMAND(cb_command_toggle_ring)},
    {"round", N_("Round the Corner"), "u", COMMAND(cb_command_round_corner)},
    {"simplify", N_("Simplify"), "y", COMMAND(cb_command_simplify)},
    {"smooth", N_("Smooth"), "<Shift>y", COMMAND(cb_command_smooth)},
    {"accept-all", N_("Accept All Proposals"), "<Shift>q", COMMAND(cb_command_accept_all)},
    {"next-problem", N_("Next Problem"), "p", ANNOTATION(cb_do_step_problem), .amount = {1}},
    {"previous-problem", N_("Previous Problem"), "<Shift>p", ANNOTATION(cb_do_step_problem),
     .amount = {-1}},
    {"fix-problem", N_("Fix the Problem"), "o", ANNOTATION(cb_do_fix_problem)},
    {0},
};

static const CbAction review[] = {
    {"finish-patch", N_("Save as Done and Go On"), "<Ctrl>Return", ANNOTATION(cb_do_finish_patch),
     .scope = CB_KEYS_FIRST},
    {"mark-unreviewed", N_("Mark Unreviewed"), "<Ctrl>1", MARK(CB_REVIEW_UNREVIEWED)},
    {"mark-in-progress", N_("Mark In Progress"), "<Ctrl>2", MARK(CB_REVIEW_IN_PROGRESS)},
    {"mark-done", N_("Save and Mark Done"), "<Ctrl>3", MARK(CB_REVIEW_DONE)},
    {"mark-flagged", N_("Flag"), "<Ctrl>4", MARK(CB_REVIEW_FLAGGED)},
    {"changes", N_("Show Changes"), "v", TOGGLE(changes_shown)},
    {"revert", N_("Revert to the Original Labels"), "<Ctrl><Shift>r", ANNOTATION(cb_do_revert)},
    {0},
};

static gboolean is_evaluating(CbSession *session)
{
    return session->evaluating;
}

static gboolean is_annotating(CbSession *session)
{
    return cb_session_is_annotating(session);
}

static const CbAction evaluate[] = {
    {"annotate", N_("Annotate View"), "<Alt>1", VIEW(cb_do_annotate), .is_on = is_annotating},
    {"evaluate", N_("Evaluate View"), "<Alt>2", VIEW(cb_do_evaluate), .amount = {CB_PAGE_OVERVIEW},
     .is_on = is_evaluating},
    {"overview", N_("Back to the Overview"), "<Alt>Left", SESSION(cb_do_evaluate),
     .amount = {CB_PAGE_OVERVIEW}},
    {"explain-faults", N_("Explain Faults"), "6", LENS(CB_LENS_FAULTS)},
    {"explain-pixels", N_("Explain Precision and Recall"), "7", LENS(CB_LENS_PIXELS)},
    {"explain-ecm", N_("Explain ECM"), "8", LENS(CB_LENS_PIECES)},
    {"explain-apls", N_("Explain APLS"), "9", LENS(CB_LENS_PATHS)},
    {"play", N_("Play With This Prediction"), "<Ctrl>g", SESSION(cb_do_play),
     .amount = {CB_THIS_PATCH}, .scope = CB_KEYS_FIRST},
    {"playground", N_("Play With the Paper’s Examples"), "<Ctrl><Shift>g", SESSION(cb_do_play),
     .scope = CB_KEYS_FIRST},
    {"export-figure", N_("Export Figure…"), "<Ctrl>e", SESSION(cb_do_export_figure)},
    {"export-leaderboard", N_("Export Leaderboard…"), "<Ctrl><Alt>e",
     SESSION(cb_do_export_leaderboard)},
    {"export-report", N_("Export Report…"), "<Ctrl><Shift>e", SESSION(cb_do_export_report)},
    {0},
};

static const CbAction view[] = {
    {"zoom-in", N_("Zoom In"), "plus equal KP_Add", SESSION(cb_do_zoom), .amount = {1.5}},
    {"zoom-out", N_("Zoom Out"), "minus KP_Subtract", SESSION(cb_do_zoom), .amount = {1 / 1.5}},
    {"zoom-fit", N_("Fit the Patch"), "f 0", SESSION(cb_do_zoom_fit)},
    {"zoom-actual", N_("Actual Pixels"), "1", SESSION(cb_do_zoom_actual)},
    {"brighter", N_("Brighten Shadows"), "bracketright", SESSION(cb_do_brighten), .amount = {0.25}},
    {"darker", N_("Darken"), "bracketleft", SESSION(cb_do_brighten), .amount = {-0.25}},
    {"reset-tone", N_("Reset Brightness and Contrast"), "backslash", SESSION(cb_do_brighten)},
    {"hide-lines", N_("Show Only the Image"), "h", TOGGLE(lines_hidden)},
    {"arrows", N_("Show Arrows and Ends"), "<Shift>h", TOGGLE(arrows)},
    {"neighbours", N_("Show Neighbouring Patches"), "<Shift>n", TOGGLE(neighbours_shown)},
    {"problems", N_("Show Problems"), "<Shift>o", TOGGLE(problems_shown)},
    {0},
};

static const CbAction learning[] = {
    {"trace-patch", N_("Trace This Patch"), "<Shift>t", ANNOTATION(cb_do_trace_patch)},
    {"learn-corrections", N_("Learn from My Corrections…"), "<Ctrl>l",
     SESSION(cb_do_learn_corrections)},
    {"train", N_("Train the Agent…"), "<Ctrl><Shift>l", SESSION(cb_do_train)},
    {0},
};

static const CbAction go[] = {
    {"next", N_("Next Patch"), "d Page_Down", PAGE(1)},
    {"previous", N_("Previous Patch"), "a Page_Up", PAGE(-1)},
    {"next-unreviewed", N_("Next Unreviewed Patch"), "<Shift>d", SESSION(cb_do_next_unreviewed)},
    {"search", N_("Search Patches"), "<Ctrl>f", SESSION(cb_do_search)},
    {0},
};

static const CbAction save[] = {
    {"save", N_("Save"), "<Ctrl>s", CB_NEEDS_LABELS, cb_do_save},
    {"save-all", N_("Save All Patches"), "<Ctrl><Shift>s", SESSION(cb_do_save_all)},
    {"import-lines", N_("Import Lines…"), "<Ctrl>i", ANNOTATION(cb_do_import_lines)},
    {"export-lines", N_("Export Lines…"), "<Ctrl><Shift>x", SESSION(cb_do_export_lines)},
    {"stitch", N_("Stitch Patches…"), "<Ctrl><Shift>j", SESSION(cb_do_stitch)},
    {0},
};

static const CbAction general[] = {
    {"preferences", N_("Preferences"), "<Ctrl>comma", ANYTIME(cb_do_preferences)},
    {"shortcuts", N_("Keyboard Shortcuts"), "<Ctrl>question F1", ANYTIME(cb_do_shortcuts)},
    {"about", N_("About Curbline"), NULL, ANYTIME(cb_do_about)},
    {"quit", N_("Quit"), "<Ctrl>q", ANYTIME(cb_do_quit)},
    {0},
};

const CbActionGroup cb_action_groups[] = {
    {N_("Open"), opening, CB_MENU_OPEN},
    {N_("Tools"), tools, CB_MENU_SUBMENU},
    {N_("Edit"), edit, CB_MENU_SUBMENU},
    {N_("Repair"), repair, CB_MENU_SUBMENU},
    {N_("Assistance"), learning, CB_MENU_SUBMENU},
    {N_("Review"), review, CB_MENU_SUBMENU},
    {N_("Evaluate"), evaluate, CB_MENU_SUBMENU},
    {N_("Agent"), cb_agent_actions, CB_MENU_SUBMENU},
    {N_("Highway"), cb_highway_actions, CB_MENU_SUBMENU},
    {N_("Fitting"), cb_fitting_actions, CB_MENU_SUBMENU},
    {N_("Correcting"), cb_correcting_actions, CB_MENU_SUBMENU},
    {N_("View"), view, CB_MENU_SUBMENU},
    {N_("Go"), go, CB_MENU_SUBMENU},
    {N_("Save"), save, CB_MENU_SECTION},
    {N_("General"), general, CB_MENU_SECTION},
    {0},
};
