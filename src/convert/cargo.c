#include "convert/cargo.h"

#include "dataset/folder.h"
#include "dataset/line-file.h"
#include "dataset/truth.h"
#include "geometry/simplify.h"
#include "store/review.h"

CbCargo *cb_cargo_new(void)
{
    CbCargo *cargo = g_new0(CbCargo, 1);
    cargo->drawings = cb_drawing_array_new();
    cargo->failures = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    cargo->inputs = g_ptr_array_new_with_free_func(g_free);
    cargo->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return cargo;
}

void cb_cargo_free(CbCargo *cargo)
{
    g_array_unref(cargo->drawings);
    g_ptr_array_unref(cargo->failures);
    g_ptr_array_unref(cargo->inputs);
    g_hash_table_unref(cargo->names);
    g_free(cargo);
}

void cb_cargo_add_drawing(CbCargo *cargo, const char *source, CbDrawing *drawing)
{
    if (!g_hash_table_add(cargo->names, g_strdup(drawing->name))) {
        GError *error = NULL;
        cb_fail(&error, source, _("another file has lines for “%s” too"), drawing->name);
        g_ptr_array_add(cargo->failures, error);
        cb_drawing_clear(drawing);
        return;
    }
    cargo->losses.counts[CB_LOSS_OTHER_SHAPES] += drawing->other_shapes;
    if (drawing->image)
        g_ptr_array_add(cargo->inputs, g_strdup(drawing->image));
    g_array_append_vals(cargo->drawings, drawing, 1);
    *drawing = (CbDrawing){0};
}

void cb_cargo_protect_dataset(CbCargo *cargo, const CbDataset *dataset)
{
    static const char *const parts[] = {"labels", "cropped_tiff", "data_split.json"};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        g_ptr_array_add(cargo->inputs, cb_folder_locate(cb_dataset_root(dataset), parts[i]));
    for (guint patch = 0; patch < cb_dataset_count(dataset); patch++)
        g_ptr_array_add(cargo->inputs, cb_dataset_path(dataset, patch, CB_FILE_IMAGE));
}

typedef struct {
    CbDrawing drawing;
    guint notes;
    GError *error;
} Labels;

typedef struct {
    const CbDataset *dataset;
    const GArray *patches;
    GHashTable *unsaved;
    Labels *labels;
} Job;

static void read_labels(guint index, gpointer data)
{
    const Job *job = data;
    Labels *labels = &job->labels[index];
    guint patch = g_array_index(job->patches, guint, index);
    const CbLines *edited =
        job->unsaved ? g_hash_table_lookup(job->unsaved, GUINT_TO_POINTER(patch)) : NULL;
    g_auto(CbTruth) truth = {0};
    if (!edited && (!cb_truth_read(job->dataset, patch, &truth, &labels->error) ||
                    truth.source == CB_FILE_IMAGE))
        return;
    labels->drawing = cb_dataset_drawing(job->dataset, patch);
    labels->drawing.lines = cb_lines_ref(edited ?: truth.lines);
    g_autoptr(CbReview) review = cb_review_read(job->dataset, patch, NULL);
    labels->notes = review ? review->note_count : 0;
}

gboolean cb_cargo_add_labels(CbCargo *cargo, const CbDataset *dataset, const GArray *patches,
                             GHashTable *unsaved, const CbWork *work, GError **error)
{
    g_autofree Labels *labels = g_new0(Labels, patches->len);
    Job job = {dataset, patches, unsaved, labels};
    gboolean finished = cb_parallel_for(patches->len, read_labels, &job, work, error);
    cb_cargo_protect_dataset(cargo, dataset);
    for (guint i = 0; i < patches->len; i++) {
        cargo->losses.counts[CB_LOSS_NOTES] += labels[i].notes;
        if (labels[i].error)
            g_ptr_array_add(cargo->failures, labels[i].error);
        if (labels[i].drawing.lines)
            cb_cargo_add_drawing(cargo, cb_dataset_root(dataset), &labels[i].drawing);
    }
    return finished;
}

void cb_cargo_keep_patch(CbCargo *cargo, const char *name)
{
    for (guint i = cargo->drawings->len; i--;)
        if (!g_str_equal(g_array_index(cargo->drawings, CbDrawing, i).name, name))
            g_array_remove_index(cargo->drawings, i);
}

/* `change` gives a new reference, or NULL to drop the line. */
static void change_lines(CbCargo *cargo, CbLine *(*change)(const CbLine *line, gconstpointer data),
                         gconstpointer data)
{
    for (guint i = 0; i < cargo->drawings->len; i++) {
        CbDrawing *drawing = &g_array_index(cargo->drawings, CbDrawing, i);
        g_autoptr(CbLines) before = drawing->lines;
        GPtrArray *after = cb_line_array_new();
        for (guint j = 0; j < before->count; j++) {
            CbLine *line = change(before->items[j], data);
            if (line)
                g_ptr_array_add(after, line);
        }
        drawing->lines = cb_lines_new_take(after);
    }
}

static CbLine *if_labelled(const CbLine *line, gconstpointer label)
{
    g_autoptr(json_object) keys = cb_line_keys(line);
    return g_str_equal(cb_keys_label(keys), label) ? cb_line_ref(line) : NULL;
}

void cb_cargo_keep_label(CbCargo *cargo, const char *label)
{
    change_lines(cargo, if_labelled, label);
}

static CbLine *simplified(const CbLine *line, gconstpointer tolerance)
{
    return cb_line_simplify(line, 0, line->count - 1, *(const double *)tolerance);
}

void cb_cargo_simplify(CbCargo *cargo, double tolerance)
{
    change_lines(cargo, simplified, &tolerance);
}

guint cb_cargo_count_lines(const CbCargo *cargo)
{
    guint count = 0;
    for (guint i = 0; i < cargo->drawings->len; i++)
        count += g_array_index(cargo->drawings, CbDrawing, i).lines->count;
    return count;
}

char *cb_cargo_describe(const CbCargo *cargo)
{
    guint count = cb_cargo_count_lines(cargo), patches = cargo->drawings->len;
    g_autofree char *lines =
        g_strdup_printf(g_dngettext(NULL, "%u line", "%u lines", count), count);
    return g_strdup_printf(g_dngettext(NULL, "%s in %u patch", "%s in %u patches", patches), lines,
                           patches);
}
