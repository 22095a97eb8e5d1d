#include "app/stage.h"

#include "app/agent/camera.h"
#include "app/agent/exports.h"
#include "app/agent/player.h"
#include "app/agent/tools.h"
#include "app/agent/transport.h"
#include "app/canvas-input.h"
#include "app/evaluate/exportable.h"
#include "app/evaluate/legend-bar.h"
#include "app/evaluate/probe.h"
#include "app/place.h"
#include "app/toolbar.h"
#include "render/sheet.h"

#define MAX_TROUBLES_SHOWN 4
#define FAULT_SCALE 4
#define FAULT_MARGIN 70

struct _CbStage {
    CbPanel parent;
    CbToolbar *toolbar;
    GtkWidget *trouble, *captions;
    GtkLabel *trouble_text;
    CbCanvas *canvas, *rival_canvas;
    GtkInscription *caption, *rival_caption;
    CbLegendBar *legend;
    AdwBin *agent_tools, *agent_transport;
    gboolean syncing;
};

G_DEFINE_FINAL_TYPE(CbStage, cb_stage, CB_TYPE_PANEL)

/* Names the file from the dataset's folder down, which is enough to find it. */
static void add_trouble(GPtrArray *troubles, CbSession *session, const GError *error)
{
    if (!error || troubles->len >= MAX_TROUBLES_SHOWN)
        return;
    g_autofree char *root = g_filename_display_name(cb_dataset_root(session->dataset));
    gboolean inside = g_str_has_prefix(error->message, root) && error->message[strlen(root)] == '/';
    g_ptr_array_add(troubles, error->message + (inside ? strlen(root) + 1 : 0));
}

static void show_troubles(CbStage *self, CbSession *session)
{
    const CbContent *content = session->content;
    g_autoptr(GPtrArray) troubles = g_ptr_array_new();
    add_trouble(troubles, session, content->image_error);
    add_trouble(troubles, session, content->pyramid ? cb_pyramid_error(content->pyramid) : NULL);
    add_trouble(troubles, session, cb_place_error(session));
    if (!content->frame.rows && !content->image_error && !content->truth_error)
        g_ptr_array_add(troubles, _("This patch has no image and no lines."));
    add_trouble(troubles, session, content->truth_error);
    if (content->truth_error && !session->editor->document)
        g_ptr_array_add(troubles, _("Editing is off here, so that the file is not overwritten. "
                                    "Mend or remove it, then press F5."));
    for (guint run = 0; run < content->run_count; run++)
        add_trouble(troubles, session, content->runs[run].prediction.error);
    add_trouble(troubles, session, content->review_error);
    add_trouble(troubles, session, content->original_error);
    const GError *unjournalled =
        session->editor->document ? cb_document_journal_error(session->editor->document) : NULL;
    add_trouble(troubles, session, unjournalled);
    if (unjournalled)
        g_ptr_array_add(troubles, _("Until you save, these edits would not survive a crash."));
    gtk_widget_set_visible(self->trouble, troubles->len > 0);
    g_ptr_array_add(troubles, NULL);
    g_autofree char *text = g_strjoinv("\n", (char **)troubles->pdata);
    cb_label_update(self->trouble_text, text);
}

static char *caption_for(CbSession *session, gboolean rival)
{
    const CbProbe *probe = session->probe;
    g_autofree char *patch = cb_patch_display_name(session->dataset, session->content->patch);
    const CbPatchScore *score = !session->evaluating ? NULL
                                : rival              ? probe->baseline
                                                     : probe->lens.score;
    g_autofree const char **names = cb_session_run_names(session);
    if (session->evaluating && rival && cb_probe_rival_is_absent(probe))
        return g_strdup_printf(_("%s · %s has no readable prediction here"), patch,
                               names[probe->rival]);
    if (!score)
        return g_steal_pointer(&patch);
    return g_strdup_printf(_("%s · %s · exact ECM %.3f, APLS %.3f"), cb_probe_title(probe) ?: patch,
                           names[rival ? (guint)probe->rival : probe->run], score->exact.ecm,
                           score->exact.apls);
}

static void show_sides(CbStage *self, CbSession *session)
{
    gtk_widget_set_visible(GTK_WIDGET(self->rival_canvas), cb_session_is_comparing(session));
    gtk_widget_set_visible(self->captions, cb_session_is_comparing(session));
    for (int rival = 0; rival < 2 && cb_session_is_comparing(session); rival++) {
        g_autofree char *text = caption_for(session, rival);
        cb_inscription_update(rival ? self->rival_caption : self->caption, text);
    }
}

/* A case that was chosen elsewhere is brought into view once its patch has been explained. */
static void reveal_choice(CbStage *self, CbSession *session)
{
    const CbProbe *probe = session->probe;
    const CbLens *lens = &probe->lens;
    if (!session->evaluating || !session->wants_reveal || !lens->score || probe->seeking)
        return;
    session->wants_reveal = FALSE;
    if (lens->fault >= 0)
        cb_canvas_frame(self->canvas,
                        cb_box_grow(lens->score->faults[lens->fault].bounds, FAULT_MARGIN),
                        FAULT_SCALE);
    else if (lens->instance >= 0)
        cb_canvas_frame(
            self->canvas,
            cb_box_grow(probe->truth->items[lens->instance]->bounds, FAULT_MARGIN / 2.0),
            FAULT_SCALE);
    else
        cb_canvas_fit(self->canvas);
}

static void update(CbPanel *panel, CbSession *session, CbChanges changes)
{
    CbStage *self = CB_STAGE(panel);
    if (changes & (CB_CHANGED_VIEW | CB_CHANGED_LOOK))
        gtk_widget_set_visible(GTK_WIDGET(self->legend),
                               session->evaluating ||
                                   (session->watching && session->player->legend_shown));
    if (changes & CB_CHANGED_VIEW) {
        cb_panel_show_in(self, self->agent_tools, CB_TYPE_AGENT_TOOLS, session->watching);
        cb_panel_show_in(self, self->agent_transport, CB_TYPE_AGENT_TRANSPORT, session->watching);
    }
    if (changes & (CB_CHANGED_DOCUMENT | CB_CHANGED_PLACE))
        show_troubles(self, session);
    if (changes & (CB_CHANGED_VIEW | CB_CHANGED_PROBE)) {
        show_sides(self, session);
        reveal_choice(self, session);
    }
}

/* Two canvases pan and zoom together. */
static void on_view_changed(CbStage *self, CbCanvas *source)
{
    CbSession *session = cb_panel_session(self);
    if (self->syncing || (source == self->rival_canvas && !cb_session_is_comparing(session)))
        return;
    self->syncing = TRUE;
    cb_canvas_follow(source == self->canvas ? self->rival_canvas : self->canvas, source);
    self->syncing = FALSE;
    cb_toolbar_show_zoom(self->toolbar, cb_canvas_view(self->canvas).scale);
}

static gboolean export(gpointer widget, const char *path, GError **error)
{
    CbStage *self = widget;
    CbSession *session = cb_panel_session(self);
    if (session->watching)
        return cb_agent_export_figure(session, self->canvas, path, error);
    guint count = 1 + cb_session_is_comparing(session);
    CbScene scenes[2] = {0};
    CbSheetPanel panels[2];
    g_autoptr(GPtrArray) captions = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++) {
        cb_session_fill_scene(session, i == 1, &scenes[i]);
        g_ptr_array_add(captions, caption_for(session, i == 1));
        panels[i] = (CbSheetPanel){&scenes[i], captions->pdata[i]};
    }
    g_autofree const char **names = cb_session_run_names(session);
    CbSize size;
    CbView view = cb_canvas_cropped_view(self->canvas, &size);
    gboolean written = cb_sheet_write_scenes(panels, count, view, size, names, path, error);
    for (guint i = 0; i < count; i++)
        cb_scene_set(&scenes[i], NULL);
    return written;
}

static void bind(CbPanel *panel, CbSession *session)
{
    CbStage *self = CB_STAGE(panel);
    GtkWidget *key_scope =
        gtk_widget_get_ancestor(gtk_widget_get_parent(GTK_WIDGET(self)), CB_TYPE_PANEL);
    cb_canvas_bind(self->canvas, session, FALSE);
    cb_canvas_bind(self->rival_canvas, session, TRUE);
    cb_camera_attach(self->canvas, session);
    cb_canvas_input_attach(self->canvas, session, key_scope);
    cb_canvas_input_attach(self->rival_canvas, session, key_scope);
    g_signal_connect_swapped(self->canvas, "view-changed", G_CALLBACK(on_view_changed), self);
    g_signal_connect_swapped(self->rival_canvas, "view-changed", G_CALLBACK(on_view_changed), self);
    cb_panel_bind(self->toolbar, session);
    cb_panel_bind_when_shown(self->legend, session);
}

CbCanvas *cb_stage_canvas(CbStage *self)
{
    return self->canvas;
}

static void cb_stage_class_init(CbStageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CB_PANEL_CLASS(klass)->bind = bind;
    CB_PANEL_CLASS(klass)->update = update;
    g_type_ensure(CB_TYPE_TOOLBAR);
    g_type_ensure(CB_TYPE_CANVAS);
    g_type_ensure(CB_TYPE_LEGEND_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, CB_UI("stage"));
    gtk_widget_class_bind_template_child(widget_class, CbStage, toolbar);
    gtk_widget_class_bind_template_child(widget_class, CbStage, trouble);
    gtk_widget_class_bind_template_child(widget_class, CbStage, trouble_text);
    gtk_widget_class_bind_template_child(widget_class, CbStage, captions);
    gtk_widget_class_bind_template_child(widget_class, CbStage, caption);
    gtk_widget_class_bind_template_child(widget_class, CbStage, rival_caption);
    gtk_widget_class_bind_template_child(widget_class, CbStage, canvas);
    gtk_widget_class_bind_template_child(widget_class, CbStage, rival_canvas);
    gtk_widget_class_bind_template_child(widget_class, CbStage, legend);
    gtk_widget_class_bind_template_child(widget_class, CbStage, agent_tools);
    gtk_widget_class_bind_template_child(widget_class, CbStage, agent_transport);
}

static void cb_stage_init(CbStage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cb_widget_set_exporter(self, export);
}
