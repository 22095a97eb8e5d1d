#include "app/highway/part.h"

#include "app/rows.h"
#include "app/table.h"

#define PART_KEY "road-part"
#define ZOOM_PER_NOTCH 1.25
#define TOUCHPAD_PIXELS_PER_NOTCH 20

static void catch_up(CbRoadPart *part)
{
    if (!part->road->corridor || !part->waiting || part->updating)
        return;
    CbRoadChanges changes = part->waiting;
    part->waiting = 0;
    part->updating = TRUE;
    part->kind->update(part, changes);
    part->updating = FALSE;
}

static void on_changed(GtkWidget *widget, CbRoadChanges changes)
{
    CbRoadPart *part = g_object_get_data(G_OBJECT(widget), PART_KEY);
    part->waiting |= changes;
    if (gtk_widget_get_mapped(widget))
        catch_up(part);
}

static void on_unmap(CbRoadPart *part)
{
    part->waiting = CB_ROAD_ALL;
    if (part->kind->release)
        part->kind->release(part);
}

static void part_free(gpointer part)
{
    g_object_unref(((CbRoadPart *)part)->road);
    g_free(part);
}

gpointer cb_road_part_new(const CbRoadPartKind *kind, CbRoadSession *road, gpointer parent)
{
    g_type_ensure(CB_TYPE_ROWS);
    g_type_ensure(CB_TYPE_TABLE);
    g_autoptr(GtkBuilder) builder =
        kind->layout ? gtk_builder_new_from_resource(kind->layout) : NULL;
    GtkWidget *widget = builder ? CB_BUILT("part")
                                : g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role",
                                               GTK_ACCESSIBLE_ROLE_IMG, NULL);
    CbRoadPart *part = g_malloc0(kind->size);
    *part = (CbRoadPart){kind, g_object_ref(road), widget, TRUE, CB_ROAD_ALL};
    g_object_set_data_full(G_OBJECT(widget), PART_KEY, part, part_free);
    kind->build(part, builder);
    part->updating = FALSE;
    CB_ON(widget, "map", catch_up, part);
    CB_ON(widget, "unmap", on_unmap, part);
    g_signal_connect_object(road, "changed", G_CALLBACK(on_changed), widget, G_CONNECT_SWAPPED);
    adw_bin_set_child(parent, widget);
    return part;
}

gboolean cb_road_part_listens(gconstpointer part)
{
    const CbRoadPart *self = part;
    return !self->updating && self->road->corridor;
}

gpointer cb_road_part_control(gpointer part, gpointer controller)
{
    gtk_widget_add_controller(((CbRoadPart *)part)->widget, controller);
    return controller;
}

void cb_widget_set_name(gpointer widget, const char *name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

gboolean cb_is_dark(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

CbSize cb_widget_size(GtkWidget *widget)
{
    return (CbSize){gtk_widget_get_height(widget), gtk_widget_get_width(widget)};
}

cairo_surface_t *cb_widget_image_new(GtkWidget *widget, cairo_format_t format)
{
    int density = gtk_widget_get_scale_factor(widget);
    CbSize size = cb_widget_size(widget);
    cairo_surface_t *image =
        cairo_image_surface_create(format, size.cols * density, size.rows * density);
    cairo_surface_set_device_scale(image, density, density);
    return image;
}

double cb_scroll_zoom(GtkEventControllerScroll *controller, double dy)
{
    gboolean touchpad = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
    return pow(ZOOM_PER_NOTCH, touchpad ? -dy / TOUCHPAD_PIXELS_PER_NOTCH : -dy);
}

char *cb_count_text(guint64 count)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GUINT64_FORMAT, count);
    for (gssize at = (gssize)text->len - 3; at > 0 && count > 9999; at -= 3)
        g_string_insert(text, at, "\u202F");
    return g_string_free(text, FALSE);
}
