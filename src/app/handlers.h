#pragma once

#include "app/action-table.h"

/* What the entries of the action table do. */

typedef void CbHandler(CbWindow *window, const CbAction *action);
#define CB_HANDLER(name) void name(CbWindow *window, G_GNUC_UNUSED const CbAction *action)

/* handlers-file.c */
CbHandler cb_do_open_folder, cb_do_open_image, cb_do_open_sample, cb_do_close, cb_do_reload,
    cb_do_save, cb_do_save_all, cb_do_preferences, cb_do_shortcuts, cb_do_about, cb_do_quit;

/* handlers-exchange.c */
CbHandler cb_do_import_lines, cb_do_export_lines, cb_do_add_run, cb_do_add_run_file;

/* handlers-edit.c */
CbHandler cb_do_undo, cb_do_redo, cb_do_finish, cb_do_escape, cb_do_nudge, cb_do_copy, cb_do_cut,
    cb_do_paste;

/* handlers-view.c */
CbHandler cb_do_zoom, cb_do_zoom_actual, cb_do_zoom_fit, cb_do_brighten, cb_do_step, cb_do_search;

/* handlers-review.c */
CbHandler cb_do_step_problem, cb_do_fix_problem, cb_do_mark, cb_do_finish_patch,
    cb_do_next_unreviewed, cb_do_revert;

/* handlers-evaluate.c */
CbHandler cb_do_annotate, cb_do_evaluate, cb_do_lens, cb_do_play, cb_do_export_figure,
    cb_do_export_leaderboard, cb_do_export_report;

/* learning/handlers-learning.c */
CbHandler cb_do_trace_patch, cb_do_train, cb_do_learn_corrections;
