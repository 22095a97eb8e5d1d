#include "app/agent/side.h"

#include "app/agent/choice.h"
#include "app/agent/plots.h"
#include "app/agent/senses.h"

/* The columns of the scores: F1 at each tolerance, then ECM and APLS. */
#define FIGURES (CB_TOLERANCE_COUNT + 2)

struct _CbAgentSide {
    CbPanel parent;
    CbAgentChoice *choice;
    CbAgentSenses *senses;
    GtkInscription *heading, *sentence, *stop_text;
    GtkSpinner *spinner;
    GtkLabel *trouble;
    GtkLevelBar *stop;
    GtkWidget *step_box, *plot, *errand;
    GtkProgressBar *progress;
    GtkGrid *scores;
    GtkInscription *titles[FIGURES], *figures[2][FIGURES];
};

G_DEFINE_FINAL_TYPE(CbAgentSide, cb_agent_side, CB_TYPE_PANEL)

static char *heading_for(const CbPlayer *player)
{
    guint count = player->steps->len;
    if (player->position < count)
        return g_strdup_printf(player->over ? _("Step %u of %u") : _("Step %u of %u so far"),
                               player->position + 1, count);
    if (player->error)
        return g_strdup(_("Stopped"));
    return g_strdup(!player->over ? _("Working…") : count ? _("Finished") : _("No Steps Yet"));
}

static const char *why_idle(const CbPlayer *player)
{
    const CbRecipe *recipe = &player->recipe;
    if (!player->over)
        return recipe->policy == CB_POLICY_EXTERNAL ? _("Waiting for the program to answer.")
                                                    : _("The agent is looking at the image.");
    if (recipe->policy == CB_POLICY_EXTERNAL && !player->external_on)
        return player->error
                   ? _("Press Start to run the program again.")
                   : _("Type the command that runs your model’s adapter, then press Start.");
    if (recipe->policy == CB_POLICY_REPLAY && !recipe->run)
        return _("There is no run to replay. Add predictions, then choose Replay again.");
    if (cb_recipe_needs_truth(recipe) && !player->truth)
        return _("This patch has no ground truth, which the expert and true starts need.");
    if (player->error)
        return "";
    return recipe->starts == CB_STARTS_PLACED ? _("Click a curb to place a start.")
                                              : _("No start was found. Click a curb to place one.");
}

static char *sentence_for(const CbPlayer *player, const CbMoment *moment)
{
    if (moment)
        return cb_step_explain(&moment->step, moment->expert,
                               cb_policy_voice(player->recipe.policy));
    if (!player->steps->len || !player->over || player->error)
        return g_strdup(why_idle(player));
    guint lines = player->trail->count;
    return g_strdup_printf(g_dngettext(NULL, "The agent drew %u line in %u steps.",
                                       "The agent drew %u lines in %u steps.", lines),
                           lines, player->steps->len);
}

static void show_step(CbAgentSide *self, const CbPlayer *player)
{
    CbMoment moment;
    gboolean stepping = cb_player_moment(player, &moment);
    g_autofree char *heading = heading_for(player);
    g_autofree char *sentence = sentence_for(player, stepping ? &moment : NULL);
    g_autofree char *stop =
        stepping ? g_strdup_printf("%.2f", moment.step.prediction.stop) : g_strdup("–");
    cb_inscription_update(self->heading, heading);
    cb_inscription_update(self->sentence, sentence);
    cb_inscription_update(self->stop_text, stop);
    gtk_level_bar_set_value(self->stop, stepping ? moment.step.prediction.stop : 0);
    gtk_spinner_set_spinning(self->spinner, cb_player_is_waiting(player));
    gtk_widget_set_visible(self->step_box, player->steps->len > 0);
    gtk_widget_queue_draw(self->plot);
}

static void show_figure(GtkInscription *cell, double value)
{
    g_autofree char *text = isnan(value) ? g_strdup("–") : g_strdup_printf("%.3f", value);
    cb_inscription_update(cell, text);
}

static void show_scores(CbAgentSide *self, CbSession *session)
{
    const CbPatchScore *score = session->player->score;
    for (int protocol = 0; protocol < 2; protocol++) {
        CbScores scores = !score ? CB_SCORES_UNDEFINED : protocol ? score->benchmark : score->exact;
        for (int i = 0; i < CB_TOLERANCE_COUNT; i++)
            show_figure(self->figures[protocol][i], scores.f1[i]);
        show_figure(self->figures[protocol][CB_TOLERANCE_COUNT], scores.ecm);
        show_figure(self->figures[protocol][CB_TOLERANCE_COUNT + 1], scores.apls);
    }
    for (int i = 0; i < CB_TOLERANCE_COUNT; i++) {
        g_autofree char *title = g_strdup_printf(_("F1 %d px"), session->options.tolerances[i]);
        cb_inscription_update(self->titles[i], title);
    }
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbAgentSide *self = CB_AGENT_SIDE(panel);
    const CbPlayer *player = session->player;
    if (!(changes & CB_CHANGED_AGENT))
        return;
    show_step(self, player);
    show_scores(self, session);
    gtk_widget_set_visible(GTK_WIDGET(self->trouble), player->error != NULL);
    cb_label_update(self->trouble, player->error ? player->error->message : "");
    const char *errand = cb_errand_title(player->errand);
    gtk_widget_set_visible(self->errand, errand != NULL);
    if (errand) {
        gtk_progress_bar_set_text(self->progress, errand);
        gtk_progress_bar_set_fraction(self->progress, cb_errand_progress(player->errand));
    }
}

static void draw_plot(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height,
                      gpointer self)
{
    CbStepPlot plot = cb_player_plot(cb_panel_session(self)->player);
    cb_step_plot_draw(&plot, cr, (CbSpot){width, height});
}

static void on_plot_clicked(CbAgentSide *self, G_GNUC_UNUSED int presses, double x)
{
    CbPlayer *player = cb_panel_session(self)->player;
    CbStepPlot plot = cb_player_plot(player);
    CbSpot size = {gtk_widget_get_width(self->plot), gtk_widget_get_height(self->plot)};
    cb_player_go_to(player, cb_step_plot_step_at(&plot, size, x));
}

static void bind(CbPanel *panel, CbSession *session)
{
    cb_panel_bind_when_shown(CB_AGENT_SIDE(panel)->choice, session);
    cb_panel_bind_when_shown(CB_AGENT_SIDE(panel)->senses, session);
}

static void cb_agent_side_class_init(CbAgentSideClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CB_PANEL_CLASS(klass)->bind = bind;
    CB_PANEL_CLASS(klass)->update = update;
    g_type_ensure(CB_TYPE_AGENT_CHOICE);
    g_type_ensure(CB_TYPE_AGENT_SENSES);
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("agent-side"));
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, choice);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, senses);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, heading);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, sentence);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, stop_text);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, spinner);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, trouble);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, stop);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, step_box);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, plot);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, errand);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, progress);
    gtk_widget_class_bind_template_child(widget_class, CbAgentSide, scores);
    gtk_widget_class_bind_template_callback(widget_class, on_plot_clicked);
}

static GtkInscription *add_cell(CbAgentSide *self, int column, int row, const char *style)
{
    GtkWidget *cell = g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 1.0, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(cell, style);
    gtk_grid_attach(self->scores, cell, column + 1, row, 1, 1);
    return GTK_INSCRIPTION(cell);
}

static void cb_agent_side_init(CbAgentSide *self)
{
    static const char *const names[FIGURES] = {N_("F1, nearest tolerance"),
                                               N_("F1, middle tolerance"),
                                               N_("F1, widest tolerance"), N_("ECM"), N_("APLS")};
    gtk_widget_init_template(GTK_WIDGET(self));
    cb_area_draw_with(self->plot, draw_plot, self);
    for (int i = 0; i < FIGURES; i++) {
        self->titles[i] = add_cell(self, i, 0, "tolerance");
        cb_inscription_update(self->titles[i], _(names[i]));
        for (int protocol = 0; protocol < 2; protocol++) {
            self->figures[protocol][i] =
                add_cell(self, i, protocol + 1, protocol ? "figure" : "headline");
            g_autofree char *description =
                g_strjoin(" ", protocol ? _("Benchmark") : _("Exact"), _(names[i]), NULL);
            gtk_accessible_update_property(GTK_ACCESSIBLE(self->figures[protocol][i]),
                                           GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
        }
    }
}
