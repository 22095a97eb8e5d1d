#include "app/rows.h"

#include "app/row-model.h"

#include <math.h>

#define ICON_SIZE 16

struct _CbRows {
    GtkWidget parent;
    const CbRowKind *kind;
    gpointer owner;
    GtkWidget *scroller, *view, *placeholder;
    CbRowModel *model;
    GtkSingleSelection *selection;
    int row_height;
    gboolean updating;
    guint scroll_tick;
};

G_DEFINE_FINAL_TYPE(CbRows, cb_rows, GTK_TYPE_WIDGET)

#define CB_TYPE_ROW (cb_row_get_type())
G_DECLARE_FINAL_TYPE(CbRow, cb_row, CB, ROW, GtkWidget)

struct _CbRow {
    GtkWidget parent;
    CbRows *rows;
    GtkListItem *item;
    char *description;
};

G_DEFINE_FINAL_TYPE(CbRow, cb_row, GTK_TYPE_WIDGET)

static void row_measure(GtkWidget *widget, GtkOrientation orientation, G_GNUC_UNUSED int for_size,
                        int *minimum, int *natural, G_GNUC_UNUSED int *minimum_baseline,
                        G_GNUC_UNUSED int *natural_baseline)
{
    CbRows *rows = CB_ROW(widget)->rows;
    if (!rows->row_height) {
        g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, "0");
        pango_layout_get_pixel_size(layout, NULL, &rows->row_height);
        rows->row_height = (int)lrint(rows->row_height * rows->kind->height);
    }
    *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? rows->row_height : 0;
}

static void row_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    CbRow *self = CB_ROW(widget);
    guint position = gtk_list_item_get_position(self->item);
    if (position >= g_list_model_get_n_items(G_LIST_MODEL(self->rows->model)))
        return;
    char *description = self->rows->kind->paint(self->rows->owner, position, widget, snapshot);
    if (g_strcmp0(description, self->description) != 0)
        gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(widget)),
                                       GTK_ACCESSIBLE_PROPERTY_LABEL, description, -1);
    g_free(self->description);
    self->description = description;
}

static void row_finalize(GObject *object)
{
    g_free(CB_ROW(object)->description);
    G_OBJECT_CLASS(cb_row_parent_class)->finalize(object);
}

static void cb_row_class_init(CbRowClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = row_finalize;
    GTK_WIDGET_CLASS(klass)->measure = row_measure;
    GTK_WIDGET_CLASS(klass)->snapshot = row_snapshot;
}

static void cb_row_init(G_GNUC_UNUSED CbRow *self)
{
}

static void set_up_row(CbRows *self, GtkListItem *item)
{
    CbRow *row = g_object_new(CB_TYPE_ROW, NULL);
    row->rows = self;
    row->item = item;
    gtk_list_item_set_child(item, GTK_WIDGET(row));
}

static void bind_row(G_GNUC_UNUSED CbRows *self, GtkListItem *item)
{
    gtk_widget_queue_draw(gtk_list_item_get_child(item));
}

static void on_selected(CbRows *self)
{
    guint position = gtk_single_selection_get_selected(self->selection);
    if (!self->updating && position != GTK_INVALID_LIST_POSITION)
        self->kind->chosen(self->owner, position);
}

static void on_activated(CbRows *self, guint position)
{
    (self->kind->activated ?: self->kind->chosen)(self->owner, position);
}

static void dispose(GObject *object)
{
    g_clear_pointer(&CB_ROWS(object)->scroller, gtk_widget_unparent);
    g_clear_pointer(&CB_ROWS(object)->placeholder, gtk_widget_unparent);
    G_OBJECT_CLASS(cb_rows_parent_class)->dispose(object);
}

static void cb_rows_class_init(CbRowsClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(klass), GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "rows");
}

static void cb_rows_init(CbRows *self)
{
    self->model = g_object_new(CB_TYPE_ROW_MODEL, NULL);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->model));
    gtk_single_selection_set_autoselect(self->selection, FALSE);
    gtk_single_selection_set_can_unselect(self->selection, TRUE);
    g_signal_connect_swapped(self->selection, "notify::selected", G_CALLBACK(on_selected), self);

    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
    self->view = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection), factory);
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(on_activated), self);

    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "child", self->view, NULL);
    gtk_widget_set_parent(self->scroller, GTK_WIDGET(self));
}

void cb_rows_bind(CbRows *self, const char *name, const char *if_empty, const CbRowKind *kind,
                  gpointer owner)
{
    self->kind = kind;
    self->owner = owner;
    self->placeholder =
        g_object_new(GTK_TYPE_LABEL, "label", if_empty, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                     "max-width-chars", 1, "can-target", FALSE, NULL);
    gtk_widget_add_css_class(self->placeholder, "dim-label");
    gtk_widget_set_parent(self->placeholder, GTK_WIDGET(self));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
}

/* A list that has no size yet cannot scroll, so this waits for one. */
static gboolean scroll_to_selected(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                                   G_GNUC_UNUSED gpointer data)
{
    CbRows *self = CB_ROWS(widget);
    guint position = gtk_single_selection_get_selected(self->selection);
    if (gtk_widget_get_mapped(widget) && !gtk_widget_get_height(widget))
        return G_SOURCE_CONTINUE;
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", position);
    self->scroll_tick = 0;
    return G_SOURCE_REMOVE;
}

void cb_rows_update(CbRows *self, guint count, int selected)
{
    self->updating = TRUE;
    cb_row_model_set_count(self->model, count);
    guint position = selected < 0 ? GTK_INVALID_LIST_POSITION : (guint)selected;
    if (position != gtk_single_selection_get_selected(self->selection)) {
        gtk_single_selection_set_selected(self->selection, position);
        if (!self->scroll_tick)
            self->scroll_tick =
                gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_selected, NULL, NULL);
    }
    self->updating = FALSE;
    gtk_widget_set_visible(self->placeholder, count == 0);
    for (GtkWidget *row = gtk_widget_get_first_child(self->view); row;
         row = gtk_widget_get_next_sibling(row))
        if (gtk_widget_get_first_child(row))
            gtk_widget_queue_draw(gtk_widget_get_first_child(row));
}

static GdkRGBA text_colour(GtkWidget *row, gboolean dim)
{
    GdkRGBA colour;
    gtk_style_context_get_color(gtk_widget_get_style_context(row), &colour);
    colour.alpha *= dim ? 0.65F : 1;
    return colour;
}

void cb_rows_paint_text(GtkWidget *row, GtkSnapshot *snapshot, const char *text,
                        graphene_rect_t area, CbRowTextStyle style)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(row, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    if (style & CB_TEXT_SMALL)
        pango_attr_list_insert(attributes, pango_attr_scale_new(0.85));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_width(layout, (int)MAX(area.size.width, 1) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_alignment(layout,
                               style & CB_TEXT_RIGHT ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    GdkRGBA colour = text_colour(row, (style & CB_TEXT_DIM) != 0);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT(roundf(area.origin.x),
                                       roundf(area.origin.y + (area.size.height - height) / 2)));
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
}

char *cb_rows_paint_entry(GtkWidget *row, GtkSnapshot *snapshot, const char *title,
                          const char *detail)
{
    enum { PADDING = 6 };
    float width = gtk_widget_get_width(row) - 2 * PADDING, height = gtk_widget_get_height(row);
    float split = *detail ? width / 2 : width;
    cb_rows_paint_text(row, snapshot, title, GRAPHENE_RECT_INIT(PADDING, 0, split, height), 0);
    cb_rows_paint_text(row, snapshot, detail,
                       GRAPHENE_RECT_INIT(PADDING + split, 0, width - split, height),
                       CB_TEXT_RIGHT | CB_TEXT_SMALL | CB_TEXT_DIM);
    return g_strjoin(*detail ? ", " : "", title, detail, NULL);
}

void cb_rows_paint_icon(GtkWidget *row, GtkSnapshot *snapshot, const char *icon, float x, float y)
{
    g_autoptr(GtkIconPaintable) paintable = gtk_icon_theme_lookup_icon(
        gtk_icon_theme_get_for_display(gtk_widget_get_display(row)), icon, NULL, ICON_SIZE,
        gtk_widget_get_scale_factor(row), gtk_widget_get_direction(row), 0);
    GdkRGBA colour = text_colour(row, FALSE);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT(roundf(x - ICON_SIZE / 2.0F), roundf(y - ICON_SIZE / 2.0F)));
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(paintable), snapshot, ICON_SIZE,
                                             ICON_SIZE, &colour, 1);
    gtk_snapshot_restore(snapshot);
}
