#pragma once

#include "app/session.h"

#include <adwaita.h>

#define CB_UI(name) "/org/curbline/Curbline/" name ".ui"

/* The base of every part of the workspace: a template that follows a session. */
#define CB_TYPE_PANEL (cb_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(CbPanel, cb_panel, CB, PANEL, AdwBin)

struct _CbPanelClass {
    AdwBinClass parent_class;
    /* Called once, before the first update. May be NULL. */
    void (*bind)(CbPanel *self, CbSession *session);
    void (*update)(CbPanel *self, CbSession *session, CbChanges changes);
};

/* The panel follows the session from now on. */
void cb_panel_bind(gpointer panel, CbSession *session);

/* The same, but changes wait while the panel is out of sight. */
void cb_panel_bind_when_shown(gpointer panel, CbSession *session);

typedef struct {
    const char *name;
    GType (*type)(void);
} CbTab;

/* Makes the panel for a stack's visible page, which is an empty AdwBin until then, if `tabs` lists
 * it. So a tab costs nothing until it is shown. The list ends with a NULL name. */
void cb_panel_fill_tab(gpointer panel, GtkStack *stack, const CbTab *tabs);

/* Shows or hides a bin, and makes its panel when it is first shown. */
void cb_panel_show_in(gpointer panel, AdwBin *bin, GType type, gboolean shown);

/* The session, or NULL while the panel is being updated or is not yet bound: a handler that gets
 * NULL was set off by the panel itself and not by the user. */
CbSession *cb_panel_session_for_input(gpointer panel);
CbSession *cb_panel_session(gpointer panel);

/* Makes this the selection, which it takes, and brings it into view. */
void cb_panel_select(gpointer panel, CbSelection *selection);

/* Shows a place in the image close up. */
void cb_panel_focus_on(gpointer panel, CbPoint point);

/* Skips the relayout that setting the same text would cause. */
void cb_label_update(GtkLabel *label, const char *text);

/* For text that changes with every frame: an inscription never causes a relayout. */
void cb_inscription_update(GtkInscription *inscription, const char *text);

/* A patch's name in UTF-8. */
char *cb_patch_display_name(const CbDataset *dataset, guint patch);
