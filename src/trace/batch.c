#include "trace/batch.h"

#include "agent/tracer.h"
#include "base/file.h"
#include "dataset/truth.h"
#include "raster/image.h"
#include "trace/run-writer.h"

/* Says why, if the patch's image is there but gives no size. */
static gboolean check_frame(const CbGround *ground, GError **error)
{
    if (cb_dataset_has(ground->dataset, ground->patch, CB_FILE_IMAGE)) {
        g_autofree char *path = cb_dataset_path(ground->dataset, ground->patch, CB_FILE_IMAGE);
        g_autoptr(CbImage) image = cb_image_open(path, error);
        return image != NULL;
    }
    return ground->expert || cb_fail(error, cb_dataset_name(ground->dataset, ground->patch),
                                     _("has no image and no labels"));
}

gboolean cb_ground_read(const CbDataset *dataset, guint patch, const CbRecipe *recipe,
                        CbGround *ground, GError **error)
{
    g_auto(CbTruth) truth = {0};
    gboolean needed = cb_recipe_needs_truth(recipe);
    gboolean read = cb_truth_read(dataset, patch, &truth, needed ? error : NULL);
    CbSize stated = cb_dataset_frame(dataset, patch);
    *ground = (CbGround){cb_dataset_ref(dataset), patch, stated};
    if (read && truth.source != CB_FILE_IMAGE) {
        ground->frame = stated.rows ? stated : cb_frame_include(stated, truth.lines);
        ground->frame = (CbSize){MAX(ground->frame.rows, 1), MAX(ground->frame.cols, 1)};
        ground->expert = cb_expert_new(truth.lines, ground->frame);
    }
    return (read || !needed) && (stated.rows || check_frame(ground, error));
}

void cb_batch_report_clear(CbBatchReport *report)
{
    g_clear_pointer(&report->errors, g_ptr_array_unref);
}

typedef struct {
    gboolean traced, skipped;
    guint lines;
    GError *error;
} Outcome;

typedef struct {
    CbAgents *agents;
    const CbDataset *dataset;
    const GArray *patches;
    const char *folder;
    GCancellable *cancellable;
    Outcome *outcomes;
    guint jobs_each;
    /* After a failure to write, such as a full disk, the rest would only repeat it. */
    int unwritable;
} Batch;

static gboolean has_input(const CbRecipe *recipe, const CbDataset *dataset, guint patch)
{
    gboolean labelled = FALSE;
    for (CbFileKind kind = CB_FILE_ANNOTATION; kind < CB_FILE_KIND_COUNT; kind++)
        labelled |= cb_dataset_has(dataset, patch, kind);
    if (cb_recipe_needs_truth(recipe) && !labelled)
        return FALSE;
    if (recipe->policy == CB_POLICY_REPLAY)
        return cb_run_has(recipe->run, cb_dataset_name(dataset, patch));
    return cb_dataset_has(dataset, patch, CB_FILE_IMAGE) ||
           (labelled && !cb_recipe_needs_model(recipe));
}

static CbLines *trace(const Batch *batch, const CbGround *ground, GError **error)
{
    const CbRecipe *recipe = cb_agents_recipe(batch->agents);
    g_autoptr(CbAgent) agent =
        cb_agent_new(batch->agents, ground, batch->jobs_each, batch->cancellable, error);
    g_autoptr(GArray) starts =
        agent ? cb_agent_starts(agent, recipe->starts, batch->cancellable, error) : NULL;
    /* Only the expert gets to follow the truth. */
    g_autoptr(CbTracer) tracer =
        cb_tracer_new(ground->frame, cb_policy_is_expert(recipe->policy) ? ground->expert : NULL);
    return starts && cb_tracer_run(tracer, agent->policy, starts, batch->cancellable, error)
               ? cb_tracer_lines(tracer)
               : NULL;
}

static void trace_patch(guint index, gpointer data)
{
    Batch *batch = data;
    Outcome *outcome = &batch->outcomes[index];
    guint patch = g_array_index(batch->patches, guint, index);
    const CbRecipe *recipe = cb_agents_recipe(batch->agents);
    const char *name = cb_dataset_name(batch->dataset, patch);
    outcome->skipped = !has_input(recipe, batch->dataset, patch);
    g_auto(CbGround) ground = {0};
    if (outcome->skipped || g_atomic_int_get(&batch->unwritable) ||
        !cb_ground_read(batch->dataset, patch, recipe, &ground, &outcome->error))
        return;
    g_autoptr(GError) cause = NULL;
    g_autoptr(CbLines) lines = trace(batch, &ground, &cause);
    if (!lines) {
        cb_fail(&outcome->error, name, "%s", cause->message);
        return;
    }
    outcome->lines = lines->count;
    outcome->traced = cb_run_folder_add(batch->folder, name, lines, ground.frame, &outcome->error);
    if (!outcome->traced)
        g_atomic_int_set(&batch->unwritable, TRUE);
}

static gboolean begin(const Batch *batch, GError **error)
{
    const CbRecipe *recipe = cb_agents_recipe(batch->agents);
    if (recipe->policy == CB_POLICY_REPLAY) {
        g_autofree char *parent = g_path_get_dirname(cb_run_folder(recipe->run));
        g_autofree char *record = g_build_filename(parent, CB_RUN_RECORD_NAME ".json", NULL);
        if (cb_file_is_same(batch->folder, cb_run_folder(recipe->run)) ||
            (cb_file_is_same(batch->folder, parent) && g_file_test(record, G_FILE_TEST_EXISTS)))
            return cb_fail(error, batch->folder,
                           _("is the run being replayed; choose another folder"));
    }
    if (!cb_agents_prepare(batch->agents, batch->cancellable, error))
        return FALSE;
    g_autoptr(json_object) record = cb_agents_record(batch->agents, FALSE);
    return cb_run_folder_claim(batch->folder, record, batch->dataset, batch->patches, error);
}

gboolean cb_trace_batch(CbAgents *agents, const CbDataset *dataset, const GArray *patches,
                        const char *folder, const CbWork *work, CbBatchReport *report,
                        GError **error)
{
    g_autofree Outcome *outcomes = g_new0(Outcome, patches->len);
    Batch batch = {agents,
                   dataset,
                   patches,
                   folder,
                   work->cancellable,
                   outcomes,
                   patches->len > 1 ? 1 : work->jobs};
    *report =
        (CbBatchReport){.errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free)};
    if (!begin(&batch, error))
        return FALSE;
    /* Each external program holds a copy of its model, so there is one unless more are asked for.
     */
    CbWork shared = *work;
    if (!work->jobs && cb_agents_recipe(agents)->policy == CB_POLICY_EXTERNAL)
        shared.jobs = 1;
    gboolean finished = cb_parallel_for(patches->len, trace_patch, &batch, &shared, error);
    for (guint i = 0; i < patches->len; i++) {
        report->traced += outcomes[i].traced;
        report->skipped += outcomes[i].skipped;
        report->lines += outcomes[i].lines;
        if (outcomes[i].error)
            g_ptr_array_add(report->errors, outcomes[i].error);
    }
    return finished;
}
