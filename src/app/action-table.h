#pragma once

#include "app/window.h"
#include "edit/commands.h"

/* Everything the user can ask for, in one table. Menus, keys and the shortcuts window are all made
 * from it, so none of them can fall behind. */

typedef enum {
    CB_NEEDS_NOTHING,
    /* A view of the dataset. It leads out of the Highway view, if only to the start page. */
    CB_NEEDS_DATASET_VIEW,
    /* The Highway view. Every need below is unmet while that is shown. */
    CB_NEEDS_HIGHWAY,
    CB_NEEDS_SESSION,
    CB_NEEDS_AGENT,
    /* The Annotate view; and besides that, labels that can be edited. */
    CB_NEEDS_ANNOTATING,
    CB_NEEDS_ANNOTATION,
    /* Something to edit, in either view. */
    CB_NEEDS_DOCUMENT,
    CB_NEEDS_LABELS,
    CB_NEEDS_UNDO,
    CB_NEEDS_REDO,
} CbNeed;

typedef enum {
    /* Works anywhere, unless the focused widget has its own use for the key. */
    CB_KEYS_WINDOW,
    /* Is taken before a focused list can scroll by it. */
    CB_KEYS_FIRST,
    /* Works only on the canvas: elsewhere these keys move the focus. */
    CB_KEYS_CANVAS,
} CbKeyScope;

typedef struct CbAction CbAction;
struct CbAction {
    const char *name, *label;
    /* Accelerators with spaces between them, or NULL. */
    const char *keys;
    CbNeed need;
    /* One of these four is set. */
    void (*run)(CbWindow *window, const CbAction *action);
    CbCommand command;
    const CbTool *tool;
    /* The offset of a gboolean in CbSession. */
    gsize toggle;
    /* For `run`. */
    CbPoint amount;
    gboolean (*is_on)(CbSession *session);
    CbKeyScope scope;
    /* For actions that do not depend on a dataset. Either may be NULL. */
    gboolean (*is_possible)(CbWindow *window, const CbAction *action);
    gboolean (*is_chosen)(CbWindow *window, const CbAction *action);
};

typedef struct {
    const char *title;
    /* Ends with a NULL name. */
    const CbAction *actions;
    enum { CB_MENU_OPEN, CB_MENU_SUBMENU, CB_MENU_SECTION } menu;
} CbActionGroup;

/* Ends with a NULL title. */
extern const CbActionGroup cb_action_groups[];

/* Declares `group` and `action`. */
#define CB_FOR_EACH_ACTION()                                                                       \
    for (const CbActionGroup *group = cb_action_groups; group->title; group++)                     \
        for (const CbAction *action = group->actions; action->name; action++)
