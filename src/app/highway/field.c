#include "app/highway/field.h"

#include "cloud/text.h"

struct CbNumberField {
    gpointer part;
    CbNumberFieldSpec spec;
    GtkWidget *row;
    GtkEditable *entry;
    /* What the entry held when it was last filled or taken in. */
    char *settled;
};

static void field_free(gpointer field)
{
    g_free(((CbNumberField *)field)->settled);
    g_free(field);
}

static gboolean is_being_typed(const CbNumberField *field)
{
    return !g_str_equal(gtk_editable_get_text(field->entry), field->settled);
}

static void settle(CbNumberField *field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(field->settled);
    field->settled = copy;
    if (is_being_typed(field))
        gtk_editable_set_text(field->entry, copy);
}

static void take_in(CbNumberField *field)
{
    const CbNumberFieldSpec *spec = &field->spec;
    if (!cb_road_part_listens(field->part) || !is_being_typed(field))
        return;
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(field->entry)));
    double value = 0;
    char mark = 0;
    gboolean is_number = !*text || cb_text_number(text, &value, &mark);
    if (is_number &&
        ((value >= spec->min && value <= spec->max) || (!value && spec->may_be_empty))) {
        settle(field, text);
        spec->entered(field->part, spec->key, value);
        return;
    }
    settle(field, field->settled);
    g_autofree char *message = g_strdup_printf(_("“%s” takes a number from %.10g to %.10g"),
                                               spec->label, spec->min, spec->max);
    cb_road_say(((CbRoadPart *)field->part)->road, message);
}

static gboolean on_key(CbNumberField *field, guint key)
{
    if (key == GDK_KEY_Escape)
        settle(field, field->settled);
    return FALSE;
}

static gboolean on_history_key(GtkWidget *entry, GVariant *action, gpointer data)
{
    CbNumberField *field = data;
    const char *name = g_variant_get_string(action, NULL);
    if (!is_being_typed(field))
        gtk_widget_activate_action(entry, name, NULL);
    else if (g_str_equal(name, "win.undo"))
        settle(field, field->settled);
    return TRUE;
}

/* A value that was taken in is a step of the work. The entry's own undo would only bring back old
 * text, to be taken in as a further step on leaving. */
static void pass_on_history_keys(CbNumberField *field)
{
    static const char *const keys[][2] = {{"<Ctrl>z", "win.undo"},
                                          {"<Ctrl><Shift>z|<Ctrl>y", "win.redo"}};
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(controller),
            gtk_shortcut_new_with_arguments(gtk_shortcut_trigger_parse_string(keys[i][0]),
                                            gtk_callback_action_new(on_history_key, field, NULL),
                                            "s", keys[i][1]));
    gtk_widget_add_controller(GTK_WIDGET(field->entry), controller);
}

CbNumberField *cb_number_field_new(gpointer part, gpointer box, CbNumberFieldSpec spec)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CB_UI("highway-field"));
    CbNumberField *field = g_new(CbNumberField, 1);
    *field = (CbNumberField){part, spec, CB_BUILT("row"), CB_BUILT("entry"), g_strdup("")};
    g_object_set_data_full(G_OBJECT(field->row), "field", field, field_free);
    gtk_label_set_text(CB_BUILT("label"), spec.label);
    gtk_label_set_text(CB_BUILT("unit"), spec.unit);
    gtk_widget_set_tooltip_text(field->row, spec.help);
    cb_widget_set_name(field->entry, spec.label);
    CB_ON(field->entry, "activate", take_in, field);
    CB_ON(CB_BUILT("focus"), "leave", take_in, field);
    CB_ON(CB_BUILT("keys"), "key-pressed", on_key, field);
    pass_on_history_keys(field);
    gtk_box_append(box, field->row);
    return field;
}

void cb_number_field_show(CbNumberField *field, double value, const char *hint)
{
    g_autofree char *text =
        value || !field->spec.may_be_empty ? g_strdup_printf("%.10g", value) : g_strdup("");
    if (!is_being_typed(field))
        settle(field, text);
    if (g_strcmp0(hint, gtk_entry_get_placeholder_text(GTK_ENTRY(field->entry))) != 0)
        gtk_entry_set_placeholder_text(GTK_ENTRY(field->entry), hint ?: "");
}

void cb_number_field_set_sensitive(CbNumberField *field, gboolean sensitive)
{
    gtk_widget_set_sensitive(field->row, sensitive);
}
