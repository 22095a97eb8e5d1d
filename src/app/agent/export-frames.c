#include "app/agent/exports.h"
#include "app/agent/player.h"
#include "app/dialogs.h"
#include "render/agent-film.h"

/* A film with its own copy of all that it borrows. */
typedef struct {
    CbFilm film;
    CbScene scene;
    CbGround ground;
    GArray *steps;
    char *title, *folder;
    CbAgents *agents;
    CbWindow *window;
} Export;

static Export *export_new(CbSession *session, CbCanvas *canvas)
{
    const CbPlayer *player = session->player;
    Export *export = g_new0(Export, 1);
    cb_session_fill_scene(session, FALSE, &export->scene);
    export->ground = cb_ground_copy(&player->ground);
    export->steps = g_array_copy(player->steps);
    export->title =
        cb_recipe_title(&player->recipe, cb_dataset_name(session->dataset, player->ground.patch));
    CbSize size;
    CbView view = cb_canvas_cropped_view(canvas, &size);
    export->film = (CbFilm){
        &export->scene,
        (const CbStep *)export->steps->data,
        export->steps->len,
        .voice = cb_policy_voice(player->recipe.policy),
        .title = export->title,
        .follow_scale = player->following ? view.scale : 0,
        .area = {cb_view_point(view, (CbSpot){0, 0}),
                 cb_view_point(view, (CbSpot){size.cols, size.rows})},
    };
    cb_player_moment(player, &export->film.marks);
    return export;
}

static void export_free(gpointer data)
{
    Export *export = data;
    cb_scene_set(&export->scene, NULL);
    cb_ground_clear(&export->ground);
    g_array_unref(export->steps);
    g_free(export->title);
    g_free(export->folder);
    g_free(export);
}

gboolean cb_agent_export_figure(CbSession *session, CbCanvas *canvas, const char *path,
                                GError **error)
{
    Export *export = export_new(session, canvas);
    gboolean written = cb_film_write_frame(&export->film, session->player->position,
                                           session->player->channels, path, error);
    export_free(export);
    return written;
}

/* The view goes on using its own agent, so the channels come from a second. */
static gboolean run(gpointer data, const CbWork *work, GError **error)
{
    Export *export = data;
    g_autoptr(CbAgents) agents = g_steal_pointer(&export->agents);
    g_autoptr(CbAgent) agent =
        cb_agent_new(agents, &export->ground, work->jobs, work->cancellable, error);
    return agent && cb_film_write(&export->film, agent->policy, export->folder, work, error);
}

static void finish(gpointer data, const GError *error)
{
    const Export *export = data;
    guint count = export->film.count + 1;
    g_autofree char *text =
        g_strdup_printf(g_dngettext(NULL, "Exported %u frame", "Exported %u frames", count), count);
    if (error)
        cb_tell(export->window, _("Could Not Export"), error->message);
    else
        cb_window_toast(export->window, text);
}

static void on_folder_chosen(gpointer window, const char *folder, G_GNUC_UNUSED gpointer data)
{
    static const CbErrandKind exporting = {N_("Exporting frames"), run, finish, export_free};
    CbSession *session = cb_window_session(window);
    const CbPlayer *player = session && session->watching ? session->player : NULL;
    if (!folder || !player || !player->agents || cb_errand_title(player->errand))
        return;
    Export *export = export_new(session, cb_window_canvas(window));
    export->folder = g_strdup(folder);
    export->agents = cb_agents_new(cb_agents_recipe(player->agents));
    export->window = window;
    cb_errand_begin(player->errand, &exporting, export);
}

CB_HANDLER(cb_do_export_frames)
{
    cb_choose_path(window, CB_CHOOSE_NEW_FILE, _("Name the Frames’ Folder"), _("frames"),
                   on_folder_chosen, NULL);
}
