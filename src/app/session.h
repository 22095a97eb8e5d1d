#pragma once

#include "app/analyst.h"
#include "app/listing.h"
#include "app/loader.h"
#include "app/opening.h"
#include "check/check.h"
#include "edit/editor.h"
#include "render/scene.h"

/* One open dataset: which patch is shown, how it looks, its edits and its scores. Widgets read the
 * fields, change them through the functions here, and redraw on the "changed" signal, which carries
 * CbChanges. */
#define CB_TYPE_SESSION (cb_session_get_type())
G_DECLARE_FINAL_TYPE(CbSession, cb_session, CB, SESSION, GObject)

typedef enum {
    /* Another patch was asked for; it may not be loaded yet. */
    CB_CHANGED_PATCH = 1 << 0,
    CB_CHANGED_CONTENT = 1 << 1,
    /* The committed lines, or whether they are saved. */
    CB_CHANGED_DOCUMENT = 1 << 2,
    CB_CHANGED_SELECTION = 1 << 3,
    /* The pointer, the tool or its preview. */
    CB_CHANGED_GESTURE = 1 << 4,
    CB_CHANGED_SCORES = 1 << 5,
    CB_CHANGED_RUNS = 1 << 6,
    CB_CHANGED_LOOK = 1 << 7,
    CB_CHANGED_LISTING = 1 << 8,
    CB_CHANGED_FINDINGS = 1 << 9,
    CB_CHANGED_REVIEW = 1 << 10,
    /* Between Annotate, Evaluate and Agent, or between Evaluate's pages. */
    CB_CHANGED_VIEW = 1 << 11,
    CB_CHANGED_PROBE = 1 << 12,
    CB_CHANGED_STUDY = 1 << 13,
    CB_CHANGED_AGENT = 1 << 14,
    /* Where the patch lies on the map, or damage found late in its image. */
    CB_CHANGED_PLACE = 1 << 15,
    CB_CHANGED_ALL = (1 << 16) - 1,
} CbChanges;

typedef struct {
    gboolean visible;
    double opacity;
} CbLayer;

/* What checking found in `lines`, which may trail the editor's. Any part may be NULL. */
typedef struct {
    CbLines *lines;
    GArray *problems;
    /* Against the original labels. */
    CbLines *added, *removed;
} CbFindings;

typedef struct _CbAssistant CbAssistant;
typedef struct CbPlace CbPlace;
typedef struct CbPlayer CbPlayer;
typedef struct CbProbe CbProbe;
typedef struct CbStudy CbStudy;
typedef enum { CB_PAGE_OVERVIEW, CB_PAGE_PATCH } CbEvaluationPage;

struct _CbSession {
    GObject parent;
    CbDataset *dataset;
    CbListing *listing;
    GPtrArray *runs;

    guint patch;
    /* What is on screen, which trails `patch` while that loads. */
    CbContent *content;
    CbEditor *editor;
    /* From a patch's number to its CbDocument, for the one shown and all that have history. */
    GHashTable *documents;

    /* A CbLayer for the truth, then one for each run. */
    GArray *layers;
    CbTone tone;
    int bands;
    gboolean arrows, neighbours_shown, problems_shown, changes_shown;
    /* Shows the bare image for a moment, without touching the layers. */
    gboolean lines_hidden;

    /* A derived label to draw over the image, or -1. */
    int label;
    double label_opacity;

    CbScoreOptions options;
    guint scored_run;
    /* Of the shown lines and of the saved ones. NULL while unknown. */
    CbPatchScore *score, *saved_score;

    CbFindings findings;
    /* An index into the findings, or -1. */
    int current_problem;
    /* NULL if its file is damaged. */
    CbReview *review;
    CbAssistant *assistant;

    gboolean evaluating;
    CbEvaluationPage evaluation_page;
    CbStudy *study;
    CbProbe *probe;
    /* The canvas should move to what the probe has selected. */
    gboolean wants_reveal;

    /* The Agent view is shown. Its player is NULL until it first has been. */
    gboolean watching;
    CbPlayer *player;

    /*< private >*/
    CbLabeller *labeller;
    CbLoader *loader;
    CbPlace *place;
    CbAnalyst *scorer, *inspector;
    CbLines *announced_lines;
    CbSelection *announced_selection;
};

CbSession *cb_session_new(const CbOpening *opening);

/* Calls `handler` with `widget` on every change for as long as the widget lives, and once now. */
void cb_session_watch(CbSession *self, void (*handler)(gpointer widget, CbChanges changes),
                      gpointer widget);
#define CB_WATCH(session, handler, widget)                                                         \
    cb_session_watch(session, (void (*)(gpointer, CbChanges))(handler), widget)

/* Announces a change to the look, the listing or the editor, after the caller has made it. What an
 * edit changed beyond the gesture is worked out here. */
void cb_session_changed(CbSession *self, CbChanges changes);

void cb_session_show(CbSession *self, guint patch);
void cb_session_step(CbSession *self, int direction);

/* Reads the patch from disk again. Unsaved edits stay. */
void cb_session_reload(CbSession *self);
void cb_session_set_bands(CbSession *self, int bands);
void cb_session_add_run(CbSession *self, const CbRun *run);
void cb_session_set_scored_run(CbSession *self, guint run);

/* After a patch's review file has been written. The caller announces it. */
void cb_session_set_review(CbSession *self, guint patch, const CbReview *review);

/* After a patch's labels have been written. */
void cb_session_saved(CbSession *self, guint patch);

/* Drops a patch's edits and history, and reads it again. */
void cb_session_discard(CbSession *self, CbDocument *document);

/* The documents with unsaved edits, in patch order. */
GPtrArray *cb_session_unsaved(CbSession *self);

/* The scored run's part of the content, or NULL. */
const CbRunContent *cb_session_scored_content(CbSession *self);

/* Makes `scene` what the canvas should show, or the rival run's canvas beside it. */
void cb_session_fill_scene(CbSession *self, gboolean rival, CbScene *scene);

/* Leaves the playground, too. */
void cb_session_set_view(CbSession *self, gboolean evaluating, CbEvaluationPage page);
void cb_session_watch_agent(CbSession *self);

static inline gboolean cb_session_is_annotating(const CbSession *self)
{
    return !self->evaluating && !self->watching;
}

gboolean cb_session_shows_overview(CbSession *self);
gboolean cb_session_is_comparing(CbSession *self);

/* In the Evaluate view these are the probe's. The Agent view borrows its editor, which then has
 * nothing to edit. */
CbEditor *cb_session_active_editor(CbSession *self);
const CbContent *cb_session_shown_content(CbSession *self);

/* One for each run of the shown content. The caller frees the array, and not the names. */
const char **cb_session_run_names(CbSession *self);

void cb_session_set_options(CbSession *self, CbScoreOptions options);
