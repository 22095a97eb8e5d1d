#include "app/agent/tools.h"

#include "app/agent/player.h"

struct _CbAgentTools {
    CbPanel parent;
    GtkButton *drive;
    GtkWidget *end_line;
};

G_DEFINE_FINAL_TYPE(CbAgentTools, cb_agent_tools, CB_TYPE_PANEL)

static void update(CbPanel *panel, CbSession *session, G_GNUC_UNUSED CbChanges changes)
{
    CbAgentTools *self = CB_AGENT_TOOLS(panel);
    gboolean driving = session->player->driving;
    if (driving == gtk_widget_get_visible(self->end_line))
        return;
    gtk_button_set_label(self->drive, driving ? _("Hand Back") : _("Take Over"));
    gtk_widget_set_visible(self->end_line, driving);
}

static void cb_agent_tools_class_init(CbAgentToolsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CB_PANEL_CLASS(klass)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("agent-tools"));
    gtk_widget_class_bind_template_child(widget_class, CbAgentTools, drive);
    gtk_widget_class_bind_template_child(widget_class, CbAgentTools, end_line);
}

static void cb_agent_tools_init(CbAgentTools *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
