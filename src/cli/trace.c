#include "cli/cli.h"
#include "cli/trace-options.h"
#include "render/agent-film.h"
#include "trace/batch.h"
#include "trace/rehearsal.h"

#include <stdio.h>

static GArray *select_patches(const CbDataset *dataset, const CliTraceOptions *options,
                              GError **error)
{
    int patch = options->patch ? cb_dataset_require(dataset, options->patch, error)
                               : cb_dataset_opened_patch(dataset);
    if (patch >= 0)
        return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint)), &(guint){patch}, 1);
    return options->patch ? NULL : cb_dataset_select(dataset, options->split, error);
}

static const char *missing_input(const CbRecipe *recipe)
{
    if (recipe->policy == CB_POLICY_REPLAY)
        return cb_recipe_needs_truth(recipe) ? _("record or labels") : _("record");
    if (!cb_recipe_needs_truth(recipe))
        return _("image");
    return cb_recipe_needs_model(recipe) ? _("image or labels") : _("labels");
}

static int write_run(CbAgents *agents, const CbDataset *dataset, const GArray *all,
                     const CliTraceOptions *options)
{
    g_autoptr(GArray) patches =
        cb_shard_select(options->shard.count ? options->shard : (CbShard){1, 1}, all);
    CbWork work = cli_work(_("Tracing"), options->jobs);
    g_auto(CbBatchReport) report = {0};
    g_autoptr(GError) error = NULL;
    if (!cb_trace_batch(agents, dataset, patches, options->output, &work, &report, &error))
        return cli_failure(error);
    for (guint i = 0; i < report.errors->len; i++)
        cli_failure(report.errors->pdata[i]);
    if (report.skipped)
        cli_warn(g_dngettext(NULL, "%u patch was left out for lack of its %s",
                             "%u patches were left out for lack of their %s", report.skipped),
                 report.skipped, missing_input(&options->recipe));
    printf(
        g_dngettext(NULL, "Traced %u of %u patch.\n", "Traced %u of %u patches.\n", patches->len),
        report.traced, patches->len);
    /* A shard may happen to get only patches that have nothing to trace. */
    return report.errors->len || (!report.traced && !options->shard.count) ? CLI_FAILED : CLI_OK;
}

static gboolean film(const CbRehearsal *rehearsal, const CbGround *ground,
                     const CliTraceOptions *options, GError **error)
{
    g_autoptr(GPtrArray) no_runs = g_ptr_array_new();
    g_autoptr(CbContent) content = cb_content_load(
        &(CbContentSource){ground->dataset, no_runs, CB_BANDS_NATURAL}, ground->patch, NULL);
    CbScene scene = cb_scene_of_content(content);
    g_autofree char *title =
        cb_recipe_title(&options->recipe, cb_dataset_name(ground->dataset, ground->patch));
    CbFilm frames = {&scene,
                     .marks = {.expert = ground->expert, TRUE, TRUE},
                     .voice = cb_policy_voice(options->recipe.policy),
                     .title = title,
                     .follow_scale = options->follow,
                     .area = cb_frame_box(ground->frame)};
    frames.steps = cb_rehearsal_steps(rehearsal, &frames.count);
    CbWork work = cli_work(_("Drawing"), options->jobs);
    if (!cb_film_write(&frames, cb_rehearsal_policy(rehearsal), options->frames, &work, error))
        return FALSE;
    printf(g_dngettext(NULL, "Wrote %u frame.\n", "Wrote %u frames.\n", frames.count + 1),
           frames.count + 1);
    return TRUE;
}

static int write_frames(CbAgents *agents, const CbDataset *dataset, const GArray *patches,
                        const CliTraceOptions *options)
{
    if (patches->len != 1)
        return cli_usage_error(_("--frames is for one patch; name it with --patch"));
    g_autoptr(GError) error = NULL;
    g_auto(CbGround) ground = {0};
    if (!cb_ground_read(dataset, g_array_index(patches, guint, 0), &options->recipe, &ground,
                        &error))
        return cli_failure(error);
    g_autoptr(CbRehearsal) rehearsal =
        cb_rehearsal_new(agents, &ground, options->recipe.starts, NULL, NULL, &error);
    while (!error && !cb_rehearsal_is_over(rehearsal))
        cb_rehearsal_advance(rehearsal, NULL, &error);
    return !error && film(rehearsal, &ground, options, &error) ? CLI_OK : cli_failure(error);
}

int cli_trace(int argc, char **argv)
{
    g_auto(CliTraceOptions) options = {0};
    int status = cli_trace_options_parse(argc, argv, &options);
    if (status != CLI_OK)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(CbDataset) dataset = cb_dataset_open(options.dataset, &error);
    g_autoptr(GArray) patches = dataset ? select_patches(dataset, &options, &error) : NULL;
    if (patches && options.replayed)
        options.recipe.run = cb_run_open_for(options.replayed, dataset, &error);
    if (!patches || error)
        return cli_failure(error);
    g_autoptr(CbAgents) agents = cb_agents_new(&options.recipe);
    return options.frames ? write_frames(agents, dataset, patches, &options)
                          : write_run(agents, dataset, patches, &options);
}
