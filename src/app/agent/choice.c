#include "app/agent/choice.h"

#include "app/agent/player.h"
#include "app/dialogs.h"
#include "app/evaluate/cases.h"
#include "app/window.h"

struct _CbAgentChoice {
    CbPanel parent;
    GtkDropDown *policy, *starts, *run;
    GtkWidget *external, *model;
    GtkLabel *model_name;
    GtkEditable *command;
    GtkButton *switch_on;
};

G_DEFINE_FINAL_TYPE(CbAgentChoice, cb_agent_choice, CB_TYPE_PANEL)

static void show_run(CbAgentChoice *self, CbSession *session)
{
    const CbRun *run = session->player->recipe.run;
    cb_drop_down_show_runs(self->run, session, 0);
    for (guint i = 0; run && i < session->runs->len; i++)
        if (g_str_equal(cb_run_folder(run), cb_run_folder(session->runs->pdata[i])))
            gtk_drop_down_set_selected(self->run, i);
}

static void show_model(CbAgentChoice *self, const char *path)
{
    g_autofree char *name = path ? g_filename_display_basename(path) : g_strdup("");
    gtk_widget_set_visible(self->model, path != NULL);
    cb_label_update(self->model_name, name);
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbAgentChoice *self = CB_AGENT_CHOICE(panel);
    const CbPlayer *player = session->player;
    const CbRecipe *recipe = &player->recipe;
    if (!(changes & (CB_CHANGED_AGENT | CB_CHANGED_RUNS)))
        return;
    gtk_drop_down_set_selected(self->policy, recipe->policy);
    gtk_drop_down_set_selected(self->starts, recipe->starts);
    show_run(self, session);
    show_model(self, cb_recipe_needs_model(recipe) ? recipe->model : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->run),
                           recipe->policy == CB_POLICY_REPLAY && session->runs->len);
    gtk_widget_set_visible(self->external, recipe->policy == CB_POLICY_EXTERNAL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->command), !player->external_on);
    const char *verb = player->external_on ? _("Stop") : _("Start");
    if (!g_str_equal(verb, gtk_button_get_label(self->switch_on)))
        gtk_button_set_label(self->switch_on, verb);
}

/* The keys that play and step then work at once. */
static void restart(CbAgentChoice *self, CbPlayer *player)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "workspace.focus-canvas", NULL);
    cb_player_restart(player, TRUE);
}

static void set_run(CbSession *session, guint index)
{
    CbRecipe *recipe = &session->player->recipe;
    g_clear_pointer(&recipe->run, cb_run_unref);
    recipe->run = index < session->runs->len ? cb_run_ref(session->runs->pdata[index]) : NULL;
}

/* The scored run if it has vertices here, else the first that has. */
static guint likeliest_run(CbSession *session)
{
    const CbRunContent *scored = cb_session_scored_content(session);
    for (guint i = 0; scored && !scored->prediction.lines && i < session->content->run_count; i++)
        if (session->content->runs[i].prediction.lines)
            return i;
    return session->scored_run;
}

static void on_policy_chosen(CbAgentChoice *self)
{
    CbSession *session = cb_panel_session_for_input(self);
    if (!session)
        return;
    CbRecipe *recipe = &session->player->recipe;
    recipe->policy = gtk_drop_down_get_selected(self->policy);
    if (recipe->starts != CB_STARTS_PLACED || recipe->policy == CB_POLICY_REPLAY)
        recipe->starts = cb_policy_usual_starts(recipe->policy);
    if (recipe->policy == CB_POLICY_REPLAY)
        set_run(session, likeliest_run(session));
    restart(self, session->player);
    if (recipe->policy == CB_POLICY_EXTERNAL)
        gtk_widget_grab_focus(GTK_WIDGET(self->command));
}

static void on_starts_chosen(CbAgentChoice *self)
{
    CbSession *session = cb_panel_session_for_input(self);
    if (!session)
        return;
    session->player->recipe.starts = gtk_drop_down_get_selected(self->starts);
    restart(self, session->player);
}

static void on_run_chosen(CbAgentChoice *self)
{
    CbSession *session = cb_panel_session_for_input(self);
    if (!session)
        return;
    set_run(session, gtk_drop_down_get_selected(self->run));
    restart(self, session->player);
}

static void on_switched(CbAgentChoice *self)
{
    CbPlayer *player = cb_panel_session(self)->player;
    g_autofree char *command = g_strstrip(g_strdup(gtk_editable_get_text(self->command)));
    if (!*command) {
        gtk_widget_grab_focus(GTK_WIDGET(self->command));
        return;
    }
    g_free(player->recipe.command);
    player->recipe.command = g_steal_pointer(&command);
    player->external_on = !player->external_on;
    restart(self, player);
}

static void set_model(CbPlayer *player, const char *path)
{
    g_free(player->recipe.model);
    player->recipe.model = g_strdup(path);
    if (path && !cb_recipe_needs_model(&player->recipe))
        player->recipe.policy = CB_POLICY_LEARNED;
    cb_player_restart(player, TRUE);
}

static void on_model_chosen(gpointer window, const char *path, G_GNUC_UNUSED gpointer data)
{
    CbSession *session = cb_window_session(window);
    if (path && session && session->watching)
        set_model(session->player, path);
}

static void on_choose_model(CbAgentChoice *self)
{
    cb_choose_path(gtk_widget_get_root(GTK_WIDGET(self)), CB_CHOOSE_FILE, _("Choose a Model"), NULL,
                   on_model_chosen, NULL);
}

static void on_forget_model(CbAgentChoice *self)
{
    set_model(cb_panel_session(self)->player, NULL);
}

static void cb_agent_choice_class_init(CbAgentChoiceClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CB_PANEL_CLASS(klass)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("agent-choice"));
    gtk_widget_class_bind_template_child(widget_class, CbAgentChoice, policy);
    gtk_widget_class_bind_template_child(widget_class, CbAgentChoice, starts);
    gtk_widget_class_bind_template_child(widget_class, CbAgentChoice, run);
    gtk_widget_class_bind_template_child(widget_class, CbAgentChoice, external);
    gtk_widget_class_bind_template_child(widget_class, CbAgentChoice, command);
    gtk_widget_class_bind_template_child(widget_class, CbAgentChoice, switch_on);
    gtk_widget_class_bind_template_child(widget_class, CbAgentChoice, model);
    gtk_widget_class_bind_template_child(widget_class, CbAgentChoice, model_name);
    gtk_widget_class_bind_template_callback(widget_class, on_policy_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_starts_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_run_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_switched);
    gtk_widget_class_bind_template_callback(widget_class, on_choose_model);
    gtk_widget_class_bind_template_callback(widget_class, on_forget_model);
}

static void cb_agent_choice_init(CbAgentChoice *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
