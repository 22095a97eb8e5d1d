#include "app/session.h"

#include "app/agent/player.h"
#include "app/evaluate/probe.h"
#include "app/evaluate/study.h"
#include "app/inspection.h"
#include "app/learning/assistant.h"
#include "app/place.h"
#include "app/scoring.h"

G_DEFINE_FINAL_TYPE(CbSession, cb_session, G_TYPE_OBJECT)

static guint changed_signal;

static void finalize(GObject *object)
{
    CbSession *self = CB_SESSION(object);
    cb_assistant_close(self->assistant);
    g_clear_pointer(&self->player, cb_player_free);
    cb_study_free(self->study);
    cb_probe_free(self->probe);
    g_clear_pointer(&self->labeller, cb_labeller_unref);
    cb_place_free(self->place);
    cb_loader_free(self->loader);
    cb_analyst_free(self->scorer);
    cb_editor_free(self->editor);
    cb_listing_free(self->listing);
    g_clear_pointer(&self->score, cb_patch_score_unref);
    g_clear_pointer(&self->saved_score, cb_patch_score_unref);
    cb_inspection_reset(self);
    cb_analyst_free(self->inspector);
    g_clear_pointer(&self->review, cb_review_unref);
    cb_lines_set(&self->announced_lines, NULL);
    g_clear_pointer(&self->announced_selection, cb_selection_unref);
    g_hash_table_unref(self->documents);
    g_array_unref(self->layers);
    g_ptr_array_unref(self->runs);
    cb_content_unref(self->content);
    cb_dataset_unref(self->dataset);
    G_OBJECT_CLASS(cb_session_parent_class)->finalize(object);
}

static void cb_session_class_init(CbSessionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", CB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void cb_session_init(CbSession *self)
{
    self->editor = cb_editor_new();
    self->documents = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    self->layers = g_array_new(FALSE, FALSE, sizeof(CbLayer));
    g_array_append_vals(self->layers, &(CbLayer){TRUE, 1}, 1);
    self->bands = CB_BANDS_NATURAL;
    self->arrows = self->neighbours_shown = self->problems_shown = TRUE;
    self->label = -1;
    self->label_opacity = 0.8;
    self->options = CB_DEFAULT_SCORE_OPTIONS;
    self->study = cb_study_new(self);
    self->probe = cb_probe_new(self);
    self->assistant = cb_assistant_new(self);
    self->scorer = cb_scoring_new(self);
    self->inspector = cb_inspection_new(self);
}

void cb_session_watch(CbSession *self, void (*handler)(gpointer widget, CbChanges changes),
                      gpointer widget)
{
    g_signal_connect_object(self, "changed", G_CALLBACK(handler), widget, G_CONNECT_SWAPPED);
    handler(widget, CB_CHANGED_ALL);
}

const CbRunContent *cb_session_scored_content(CbSession *self)
{
    return self->scored_run < self->content->run_count ? &self->content->runs[self->scored_run]
                                                       : NULL;
}

void cb_session_changed(CbSession *self, CbChanges changes)
{
    CbEditor *editor = self->editor;
    const CbLines *lines = editor->document ? cb_editor_lines(editor) : NULL;
    if (lines != self->announced_lines) {
        cb_lines_set(&self->announced_lines, lines);
        changes |= CB_CHANGED_DOCUMENT;
    }
    if (editor->selection != self->announced_selection) {
        g_clear_pointer(&self->announced_selection, cb_selection_unref);
        self->announced_selection = cb_selection_ref(editor->selection);
        changes |= CB_CHANGED_SELECTION;
    }
    cb_assistant_follow(self->assistant);
    changes |= cb_scoring_follow(self) ? CB_CHANGED_SCORES : 0;
    changes |= cb_inspection_follow(self) ? CB_CHANGED_FINDINGS : 0;
    if (self->evaluating) {
        changes |= cb_study_follow(self->study) ? CB_CHANGED_STUDY : 0;
        changes |= cb_probe_follow(self->probe) ? CB_CHANGED_PROBE : 0;
    }
    if (self->watching && cb_player_follow(self->player))
        changes |= CB_CHANGED_AGENT;
    g_signal_emit(self, changed_signal, 0, changes);
}

static CbDocument *document_for(CbSession *self, const CbContent *content)
{
    gpointer key = GUINT_TO_POINTER(content->patch);
    CbDocument *document = g_hash_table_lookup(self->documents, key);
    if (document && !cb_document_is_outdated_by(document, &content->truth))
        return document;
    g_hash_table_remove(self->documents, key);
    /* Damaged labels get no document, so that nothing can be saved over them. */
    if (!content->truth.lines || !content->frame.rows)
        return NULL;
    document = cb_document_new(self->dataset, content->patch, content->frame, &content->truth);
    g_hash_table_insert(self->documents, key, document);
    return document;
}

/* Neighbours that have been edited here show those edits, saved or not. */
static void adopt_neighbours(CbSession *self)
{
    const CbContent *content = self->content;
    g_autoptr(GHashTable) edited = g_hash_table_new(NULL, NULL);
    for (guint i = 0; content->neighbours && i < content->neighbours->count; i++) {
        gpointer key = GUINT_TO_POINTER(content->neighbours->items[i].patch);
        CbDocument *document = g_hash_table_lookup(self->documents, key);
        if (document)
            g_hash_table_insert(edited, key, (gpointer)cb_document_lines(document));
    }
    g_autoptr(CbNeighbours) fresh =
        g_hash_table_size(edited)
            ? cb_neighbours_read(self->dataset, content->patch, content->frame, edited)
            : NULL;
    cb_editor_set_neighbours(self->editor, fresh ?: content->neighbours);
}

static void adopt_run(CbSession *self)
{
    const CbRunContent *run = cb_session_scored_content(self);
    cb_editor_set_proposals(self->editor, run ? run->proposals : NULL);
    cb_scoring_reset(self);
}

static void adopt_review(CbSession *self, guint patch, const CbReview *review)
{
    if (review)
        cb_listing_set_status(self->listing, patch, review->status);
    if (patch == self->content->patch) {
        g_clear_pointer(&self->review, cb_review_unref);
        self->review = review ? cb_review_ref(review) : NULL;
    }
}

static void on_loaded(const CbContent *content, gpointer data)
{
    CbSession *self = data;
    if (content == self->content)
        return;
    CbDocument *left = self->editor->document;
    if (left && cb_document_patch(left) != content->patch && !cb_document_has_history(left) &&
        !cb_document_is_saving(left))
        g_hash_table_remove(self->documents, GUINT_TO_POINTER(cb_document_patch(left)));
    g_clear_pointer(&self->content, cb_content_unref);
    self->content = cb_content_ref(content);
    CbDocument *document = document_for(self, content);
    if (document != left || !cb_size_equal(content->frame, self->editor->frame))
        cb_editor_set_document(self->editor, document, content->frame);
    cb_editor_set_image(self->editor, content->pyramid);
    cb_place_look_up(self);
    adopt_neighbours(self);
    adopt_run(self);
    adopt_review(self, content->patch, content->review);
    cb_inspection_reset(self);
    cb_session_changed(self, CB_CHANGED_ALL & ~(CB_CHANGED_RUNS | CB_CHANGED_LOOK |
                                                CB_CHANGED_VIEW | CB_CHANGED_STUDY));
}

static void request(CbSession *self)
{
    cb_loader_request(self->loader, (int)self->patch,
                      cb_listing_neighbour(self->listing, self->patch, 1),
                      cb_listing_neighbour(self->listing, self->patch, -1));
}

void cb_session_reload(CbSession *self)
{
    cb_loader_configure(self->loader, self->runs, self->bands);
    request(self);
}

CbSession *cb_session_new(const CbOpening *opening)
{
    CbSession *self = g_object_new(CB_TYPE_SESSION, NULL);
    self->dataset = cb_dataset_ref(opening->dataset);
    self->listing = cb_listing_new(self->dataset, opening->statuses);
    self->runs = g_ptr_array_ref(opening->runs);
    /* Of runs that were found and not asked for, more than one would only hide the image. */
    for (guint run = 0; run < self->runs->len; run++)
        g_array_append_vals(self->layers, &(CbLayer){!opening->runs_discovered || run == 0, 1}, 1);
    for (guint i = 0; i < opening->recovered->len; i++) {
        CbDocument *document = opening->recovered->pdata[i];
        g_hash_table_insert(self->documents, GUINT_TO_POINTER(cb_document_patch(document)),
                            g_object_ref(document));
    }
    self->place = cb_place_new(self);
    self->loader = cb_loader_new(self->dataset, on_loaded, self);
    self->patch = opening->first->patch;
    cb_loader_configure(self->loader, self->runs, self->bands);
    cb_loader_add(self->loader, opening->first);
    request(self);
    return self;
}

void cb_session_show(CbSession *self, guint patch)
{
    if (patch == self->patch)
        return;
    self->patch = patch;
    self->evaluation_page = self->evaluating ? CB_PAGE_PATCH : self->evaluation_page;
    cb_editor_cancel(self->editor);
    cb_probe_stop_playing(self->probe);
    request(self);
    cb_session_changed(self, CB_CHANGED_PATCH | CB_CHANGED_GESTURE | CB_CHANGED_VIEW);
}

void cb_session_step(CbSession *self, int direction)
{
    int patch = cb_listing_neighbour(self->listing, self->patch, direction);
    if (patch >= 0)
        cb_session_show(self, patch);
}

void cb_session_set_bands(CbSession *self, int bands)
{
    if (bands != self->bands) {
        self->bands = bands;
        cb_session_reload(self);
    }
}

void cb_session_set_scored_run(CbSession *self, guint run)
{
    self->scored_run = run;
    g_array_index(self->layers, CbLayer, run + 1).visible = TRUE;
    adopt_run(self);
    g_clear_pointer(&self->study->chosen, g_free);
    cb_session_changed(self, CB_CHANGED_SCORES | CB_CHANGED_LOOK | CB_CHANGED_STUDY);
}

void cb_session_add_run(CbSession *self, const CbRun *run)
{
    guint index = 0;
    while (index < self->runs->len &&
           !g_str_equal(cb_run_folder(self->runs->pdata[index]), cb_run_folder(run)))
        index++;
    if (index < self->runs->len)
        g_ptr_array_remove_index(self->runs, index);
    else
        g_array_append_vals(self->layers, &(CbLayer){TRUE, 1}, 1);
    g_ptr_array_insert(self->runs, (int)index, cb_run_ref(run));
    cb_study_outdate(self->study);
    cb_session_reload(self);
    cb_session_changed(self, CB_CHANGED_RUNS);
    cb_session_set_scored_run(self, index);
}

void cb_session_set_review(CbSession *self, guint patch, const CbReview *review)
{
    adopt_review(self, patch, review);
    cb_loader_forget(self->loader, patch);
}

void cb_session_saved(CbSession *self, guint patch)
{
    cb_study_outdate(self->study);
    cb_loader_forget(self->loader, patch);
    if (patch == self->content->patch) {
        cb_analyst_cancel(self->scorer);
        g_clear_pointer(&self->saved_score, cb_patch_score_unref);
    }
    cb_session_changed(self, CB_CHANGED_DOCUMENT | CB_CHANGED_SCORES);
}

void cb_session_discard(CbSession *self, CbDocument *document)
{
    guint patch = cb_document_patch(document);
    cb_document_discard(document);
    g_hash_table_remove(self->documents, GUINT_TO_POINTER(patch));
    cb_loader_forget(self->loader, patch);
    if (patch == self->content->patch) {
        cb_editor_set_document(self->editor, NULL, self->content->frame);
        cb_scoring_reset(self);
        cb_inspection_reset(self);
        request(self);
    }
    cb_session_changed(self, CB_CHANGED_DOCUMENT | CB_CHANGED_SCORES | CB_CHANGED_FINDINGS);
}

static int compare_documents(const void *a, const void *b)
{
    return (int)cb_document_patch(*(CbDocument **)a) - (int)cb_document_patch(*(CbDocument **)b);
}

GPtrArray *cb_session_unsaved(CbSession *self)
{
    GPtrArray *unsaved = g_ptr_array_new_with_free_func(g_object_unref);
    GHashTableIter documents;
    g_hash_table_iter_init(&documents, self->documents);
    for (gpointer document; g_hash_table_iter_next(&documents, NULL, &document);)
        if (cb_document_is_modified(document))
            g_ptr_array_add(unsaved, g_object_ref(document));
    g_ptr_array_sort(unsaved, compare_documents);
    return unsaved;
}
