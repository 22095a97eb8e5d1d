#include "app/agent/exports.h"
#include "app/agent/player.h"
#include "app/dialogs.h"
#include "dataset/folder.h"
#include "trace/batch.h"
#include "trace/run-writer.h"

typedef struct {
    /* Valid for as long as the session is. */
    CbWindow *window;
    CbAgents *agents;
    CbGround ground;
    GArray *patches;
    /* The trace on screen, or NULL to trace the patches afresh. */
    CbLines *lines;
    gboolean steered;
    /* NULL for a folder of its own among the dataset's predictions. */
    char *folder;
    CbBatchReport report;
    CbRun *run;
} Export;

static void export_free(gpointer data)
{
    Export *export = data;
    cb_ground_clear(&export->ground);
    g_array_unref(export->patches);
    g_clear_pointer(&export->lines, cb_lines_unref);
    g_clear_pointer(&export->run, cb_run_unref);
    cb_batch_report_clear(&export->report);
    g_free(export->folder);
    g_free(export);
}

static const char *patch_name(const Export *export)
{
    return cb_dataset_name(export->ground.dataset, export->ground.patch);
}

/* Patches traced alike gather in one run, and no trace that was kept is ever replaced. */
static char *choose_folder(const Export *export, json_object *record)
{
    const CbRecipe *recipe = cb_agents_recipe(export->agents);
    g_autofree char *parent =
        cb_folder_locate(cb_dataset_root(export->ground.dataset), "predictions");
    g_autofree char *stem = g_strconcat(parent, "/", cb_policy_names[recipe->policy],
                                        export->steered ? "-steered" : "", NULL);
    for (guint number = 1;; number++) {
        g_autofree char *folder =
            number > 1 ? g_strdup_printf("%s-%u", stem, number) : g_strdup(stem);
        g_autoptr(CbRun) present = cb_run_open(folder, NULL);
        if (cb_run_folder_fits(folder, record) &&
            !(present && cb_run_has(present, patch_name(export))))
            return g_steal_pointer(&folder);
    }
}

static gboolean keep(Export *export, GError **error)
{
    g_autoptr(json_object) record = cb_agents_record(export->agents, export->steered);
    gboolean chosen = export->folder != NULL;
    export->folder = export->folder ?: choose_folder(export, record);
    if (chosen && !cb_run_folder_fits(export->folder, record))
        return cb_fail(error, export->folder, _("holds another run; choose another folder"));
    return cb_run_folder_claim(export->folder, record, export->ground.dataset, export->patches,
                               error) &&
           cb_run_folder_add(export->folder, patch_name(export), export->lines,
                             export->ground.frame, error);
}

static gboolean run(gpointer data, const CbWork *work, GError **error)
{
    Export *export = data;
    gboolean written = export->lines
                           ? keep(export, error)
                           : cb_trace_batch(export->agents, export->ground.dataset, export->patches,
                                            export->folder, work, &export->report, error);
    /* Here, since it may wait for a program to end. */
    g_clear_pointer(&export->agents, cb_agents_unref);
    export->run = written ? cb_run_open_for(export->folder, export->ground.dataset, NULL) : NULL;
    return written;
}

static void on_keep_folder_chosen(gpointer window, const char *folder, gpointer data);

static void on_elsewhere_answered(gpointer window, guint answer, G_GNUC_UNUSED gpointer data)
{
    if (answer)
        cb_choose_path(window, CB_CHOOSE_NEW_FILE, _("Name the Run’s Folder"), _("trace"),
                       on_keep_folder_chosen, NULL);
}

static void tell_outcome(const Export *export)
{
    const CbBatchReport *report = &export->report;
    g_autofree char *name = g_filename_display_basename(export->folder);
    g_autofree char *text =
        export->lines ? g_strdup_printf(_("Kept in the run “%s”"), name)
                      : g_strdup_printf(g_dngettext(NULL, "Traced %u of %u patch into “%s”",
                                                    "Traced %u of %u patches into “%s”",
                                                    export->patches->len),
                                        report->traced, export->patches->len, name);
    if (report->errors && report->errors->len)
        cb_tell(export->window, text, ((GError *)report->errors->pdata[0])->message);
    else
        cb_window_toast(export->window, text);
}

static void finish(gpointer data, const GError *error)
{
    const Export *export = data;
    const CbAnswer answers[] = {
        {_("_Cancel")}, {_("Keep _Elsewhere…"), ADW_RESPONSE_SUGGESTED}, {0}};
    if (error && export->lines)
        cb_ask(export->window, _("Could Not Keep the Trace"), error->message, answers,
               on_elsewhere_answered, NULL);
    else if (error)
        cb_tell(export->window, _("Could Not Trace"), error->message);
    else
        tell_outcome(export);
    if (export->run)
        cb_session_add_run(cb_window_session(export->window), export->run);
}

/* NULL if the view has changed while a dialog was open. */
static Export *export_new(CbWindow *window, const char *folder, gboolean afresh)
{
    const CbPlayer *player = cb_window_session(window) ? cb_window_session(window)->player : NULL;
    if (!player || !player->agents || cb_errand_title(player->errand))
        return NULL;
    CbRecipe recipe = *cb_agents_recipe(player->agents);
    recipe.starts = player->recipe.starts;
    if (afresh && recipe.starts == CB_STARTS_PLACED)
        recipe.starts = cb_policy_usual_starts(recipe.policy);
    Export *export = g_new(Export, 1);
    *export = (Export){window, cb_agents_new(&recipe), cb_ground_copy(&player->ground),
                       g_array_new(FALSE, FALSE, sizeof(guint)), .folder = g_strdup(folder)};
    return export;
}

static void keep_in(CbWindow *window, const char *folder)
{
    static const CbErrandKind keeping = {N_("Keeping the trace"), run, finish, export_free};
    Export *export = export_new(window, folder, FALSE);
    if (!export)
        return;
    const CbPlayer *player = cb_window_session(window)->player;
    export->lines = cb_steps_lines(cb_player_steps(player), player->steps->len);
    export->steered = cb_player_last_steered(player) >= 0;
    g_array_append_val(export->patches, player->ground.patch);
    cb_errand_begin(player->errand, &keeping, export);
}

static void on_keep_folder_chosen(gpointer window, const char *folder, G_GNUC_UNUSED gpointer data)
{
    if (folder)
        keep_in(window, folder);
}

CB_HANDLER(cb_do_keep_trace)
{
    cb_player_seek(cb_window_session(window)->player, CB_GOAL_END);
    keep_in(window, NULL);
}

static void on_batch_folder_chosen(gpointer window, const char *folder, G_GNUC_UNUSED gpointer data)
{
    static const CbErrandKind tracing = {N_("Tracing patches"), run, finish, export_free};
    Export *export = folder ? export_new(window, folder, TRUE) : NULL;
    if (!export)
        return;
    const CbSession *session = cb_window_session(window);
    for (guint i = 0; i < cb_listing_count(session->listing); i++)
        g_array_append_vals(export->patches, &(guint){cb_listing_patch(session->listing, i)}, 1);
    cb_errand_begin(session->player->errand, &tracing, export);
}

CB_HANDLER(cb_do_trace_listed)
{
    cb_choose_path(window, CB_CHOOSE_NEW_FILE, _("Name the Run’s Folder"),
                   cb_policy_names[cb_window_session(window)->player->recipe.policy],
                   on_batch_folder_chosen, NULL);
}
