#include "store/review.h"

#include "base/draft.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "dataset/folder.h"
#include "labels/files.h"
#include "store/sidecar.h"

#include <errno.h>
#include <glib/gstdio.h>

#define FOLDER "review"
#define VERSION 1

static const char *const status_names[CB_REVIEW_STATUS_COUNT] = {
    [CB_REVIEW_UNREVIEWED] = "unreviewed",
    [CB_REVIEW_IN_PROGRESS] = "in_progress",
    [CB_REVIEW_DONE] = "done",
    [CB_REVIEW_FLAGGED] = "flagged",
};

CbReview *cb_review_ref(const CbReview *review)
{
    return g_atomic_rc_box_acquire((CbReview *)review);
}

static void review_clear(gpointer data)
{
    CbReview *review = data;
    for (guint i = 0; i < review->note_count; i++)
        g_free(review->notes[i].text);
    g_free(review->notes);
}

void cb_review_unref(CbReview *review)
{
    g_atomic_rc_box_release_full(review, review_clear);
}

static gboolean parse_status(json_object *root, CbReview *review, const char *path, GError **error)
{
    json_object *value = json_object_object_get(root, "status");
    g_autofree char *word = value ? g_strstrip(g_strdup(json_object_get_string(value))) : NULL;
    for (CbReviewStatus status = 0; status < CB_REVIEW_STATUS_COUNT; status++) {
        if (!word || g_ascii_strcasecmp(word, status_names[status]) == 0) {
            review->status = status;
            return TRUE;
        }
    }
    return cb_fail(error, path, _("%.40s is not a review status"), cb_json_text(value));
}

static gboolean parse_coordinate(json_object *at, gsize index, double *coordinate)
{
    json_object *value = cb_json_is_array(at) ? json_object_array_get_idx(at, index) : NULL;
    *coordinate = json_object_get_double(value);
    return cb_json_is_number(value) && fabs(*coordinate) <= CB_MAX_COORDINATE;
}

static gboolean parse_note(json_object *value, CbNote *note)
{
    json_object *at = json_object_object_get(value, "at");
    json_object *text = json_object_object_get(value, "text");
    if (!parse_coordinate(at, 0, &note->at.row) || !parse_coordinate(at, 1, &note->at.col) ||
        !json_object_is_type(text, json_type_string))
        return FALSE;
    note->text = g_utf8_make_valid(json_object_get_string(text), -1);
    return TRUE;
}

static gboolean parse_notes(json_object *root, CbReview *review, const char *path, GError **error)
{
    json_object *notes = json_object_object_get(root, "notes");
    if (!cb_json_is_array(notes))
        return !notes || cb_fail(error, path, _("“notes” is not a list"));
    review->note_count = json_object_array_length(notes);
    review->notes = g_new0(CbNote, review->note_count);
    for (guint i = 0; i < review->note_count; i++)
        if (!parse_note(json_object_array_get_idx(notes, i), &review->notes[i]))
            return cb_fail(error, path, _("note %u needs “at”: [row, col] and a “text”"), i);
    return TRUE;
}

static CbReview *parse_review(json_object *root, const char *path, GError **error)
{
    g_autoptr(CbReview) review = g_atomic_rc_box_new0(CbReview);
    if (!parse_status(root, review, path, error) || !parse_notes(root, review, path, error))
        return NULL;
    return g_steal_pointer(&review);
}

static CbReview *read_review(const char *path, GError **error)
{
    g_autoptr(json_object) root = cb_sidecar_read(path, VERSION, error);
    return root ? parse_review(root, path, error) : NULL;
}

CbReview *cb_review_read(const CbDataset *dataset, guint patch, GError **error)
{
    g_autofree char *path = cb_sidecar_path(dataset, patch, FOLDER);
    return read_review(path, error);
}

typedef struct {
    const CbDataset *dataset;
    GHashTable *files;
    guint8 *statuses;
} Survey;

static void survey_patch(guint patch, gpointer data)
{
    Survey *survey = data;
    const char *path = g_hash_table_lookup(survey->files, cb_dataset_name(survey->dataset, patch));
    g_autoptr(CbReview) review = path ? read_review(path, NULL) : NULL;
    survey->statuses[patch] = review ? review->status : CB_REVIEW_UNREVIEWED;
}

guint8 *cb_review_read_statuses(const CbDataset *dataset)
{
    g_autofree char *folder = cb_labels_folder(dataset, FOLDER);
    g_autoptr(GHashTable) files = cb_folder_index(folder, (const char *[]){"json", NULL}, NULL);
    Survey survey = {dataset, files, g_malloc0(cb_dataset_count(dataset))};
    if (files && g_hash_table_size(files))
        cb_parallel_for(cb_dataset_count(dataset), survey_patch, &survey, NULL, NULL);
    return survey.statuses;
}

/* Changes the file's JSON, which `review` was parsed from. Returns whether it did. */
typedef gboolean (*ChangeFunc)(json_object *root, const CbReview *review, gconstpointer data);

/* A file with nothing to say is removed. */
static gboolean store(CbDraft *draft, json_object *root, GError **error)
{
    const char *path = cb_draft_path(draft);
    if (json_object_object_length(root) == 1)
        return g_unlink(path) == 0 || errno == ENOENT || cb_fail_errno(error, path, errno);
    g_autoptr(GBytes) text = cb_sidecar_format(root);
    return cb_draft_write_bytes(draft, text, error) && cb_draft_place(draft, error);
}

static CbReview *change_review(const CbDataset *dataset, guint patch, ChangeFunc change,
                               gconstpointer data, GError **error)
{
    g_autofree char *path = cb_sidecar_path(dataset, patch, FOLDER);
    /* Taken first, so that nobody writes between the reading and the writing. */
    g_autoptr(GError) refusal = NULL;
    g_autoptr(CbDraft) draft = cb_draft_new(path, &refusal);
    g_autoptr(json_object) root = cb_sidecar_read(path, VERSION, error);
    g_autoptr(CbReview) review = root ? parse_review(root, path, error) : NULL;
    if (!review || !change(root, review, data))
        return g_steal_pointer(&review);
    if (!draft) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return NULL;
    }
    g_autoptr(CbReview) changed = parse_review(root, path, error);
    return changed && store(draft, root, error) ? g_steal_pointer(&changed) : NULL;
}

static gboolean change_status(json_object *root, const CbReview *review, gconstpointer data)
{
    CbReviewStatus status = *(const CbReviewStatus *)data;
    if (status == CB_REVIEW_UNREVIEWED)
        json_object_object_del(root, "status");
    else
        json_object_object_add(root, "status", json_object_new_string(status_names[status]));
    return status != review->status;
}

CbReview *cb_review_set_status(const CbDataset *dataset, guint patch, CbReviewStatus status,
                               GError **error)
{
    return change_review(dataset, patch, change_status, &status, error);
}

static gboolean change_unreviewed(json_object *root, const CbReview *review, gconstpointer status)
{
    return review->status == CB_REVIEW_UNREVIEWED && change_status(root, review, status);
}

CbReview *cb_review_begin(const CbDataset *dataset, guint patch, GError **error)
{
    CbReviewStatus status = CB_REVIEW_IN_PROGRESS;
    return change_review(dataset, patch, change_unreviewed, &status, error);
}

typedef struct {
    const CbNote *old, *replacement;
} NoteChange;

/* The note's index, or the count if it is not there. */
static guint find_note(const CbReview *review, const CbNote *note)
{
    for (guint i = 0; note && i < review->note_count; i++)
        if (cb_point_equal(review->notes[i].at, note->at) &&
            g_str_equal(review->notes[i].text, note->text))
            return i;
    return review->note_count;
}

static void fill_note(json_object *value, const CbNote *note)
{
    json_object *at = json_object_new_array();
    json_object_array_add(at, cb_json_number(note->at.row));
    json_object_array_add(at, cb_json_number(note->at.col));
    json_object_object_add(value, "at", at);
    json_object_object_add(value, "text", cb_json_string(note->text));
}

/* If a colleague has changed the old note meanwhile, theirs stays and the replacement is added. */
static gboolean change_note(json_object *root, const CbReview *review, gconstpointer data)
{
    const NoteChange *change = data;
    guint index = find_note(review, change->old);
    gboolean found = index < review->note_count;
    if (!review->note_count)
        json_object_object_add(root, "notes", json_object_new_array());
    json_object *notes = json_object_object_get(root, "notes");
    if (change->replacement) {
        if (!found)
            json_object_array_add(notes, json_object_new_object());
        fill_note(json_object_array_get_idx(notes, index), change->replacement);
    } else if (found) {
        json_object_array_del_idx(notes, index, 1);
    }
    if (!json_object_array_length(notes))
        json_object_object_del(root, "notes");
    return found || change->replacement;
}

CbReview *cb_review_replace_note(const CbDataset *dataset, guint patch, const CbNote *old,
                                 const CbNote *replacement, GError **error)
{
    return change_review(dataset, patch, change_note, &(NoteChange){old, replacement}, error);
}
