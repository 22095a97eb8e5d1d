#include "convert/losses.h"

#include "exchange/cvat.h"
#include "exchange/labelme.h"
#include "exchange/layer.h"

#define SHOWN_KEY_CHARACTERS 15

static gboolean keeps(CbFormat format, const char *key, json_object *value)
{
    if (cb_format_is_layer(format))
        return cb_line_layer_keeps(format, key, value);
    return format == CB_FORMAT_LABELME ? cb_labelme_keeps(key, value)
                                       : format == CB_FORMAT_CVAT && cb_cvat_keeps(key, value);
}

static void survey_keys(CbLosses *losses, CbFormat format, const CbLine *line)
{
    g_autoptr(json_object) keys = cb_line_keys(line);
    json_object_object_foreach(keys, key, value) {
        if (!value || keeps(format, key, value))
            continue;
        if (!losses->counts[CB_LOSS_KEYS]++) {
            g_autofree char *valid = g_utf8_make_valid(key, -1);
            g_utf8_strncpy(losses->key, valid, SHOWN_KEY_CHARACTERS);
        }
        return;
    }
}

static gboolean leaves(const CbLine *line, CbSize frame)
{
    CbBox image = {
        {-0.5, -0.5},
        {frame.rows ? frame.rows - 0.5 : INFINITY, frame.cols ? frame.cols - 0.5 : INFINITY}};
    return !cb_box_contains(image, line->bounds.min) || !cb_box_contains(image, line->bounds.max);
}

static void survey_drawing(CbLosses *losses, CbFormat format, const CbDrawing *drawing)
{
    guint *counts = losses->counts;
    for (guint i = 0; i < drawing->lines->count; i++) {
        const CbLine *line = drawing->lines->items[i];
        survey_keys(losses, format, line);
        counts[CB_LOSS_VERTEX_VALUES] += line->extras != NULL;
        counts[CB_LOSS_VERTICES] += format == CB_FORMAT_MASK;
        counts[CB_LOSS_OUTSIDE] += format == CB_FORMAT_MASK && leaves(line, drawing->size);
    }
    if (cb_format_is_layer(format)) {
        counts[CB_LOSS_EMPTY_PATCHES] += !drawing->lines->count;
        counts[CB_LOSS_PLACE] += !cb_drawing_is_on_map(drawing);
    } else {
        counts[CB_LOSS_PICTURE] += format == CB_FORMAT_LABELME && !drawing->image;
        counts[CB_LOSS_SIZE] += !drawing->size.rows;
    }
}

void cb_losses_survey(CbLosses *losses, CbFormat format, const GArray *drawings)
{
    for (guint i = 0; i < drawings->len && format != CB_FORMAT_SEQUENCE; i++)
        survey_drawing(losses, format, &g_array_index(drawings, CbDrawing, i));
}

static const char *sentence_for(CbLoss loss, guint count)
{
    switch (loss) {
    case CB_LOSS_OTHER_SHAPES:
        return g_dngettext(NULL, "%u shape that is not a line or a polygon is left out.",
                           "%u shapes that are not lines or polygons are left out.", count);
    case CB_LOSS_UNKNOWN_IMAGES:
        return g_dngettext(NULL, "The lines of %u image that is not in the dataset are left out.",
                           "The lines of %u images that are not in the dataset are left out.",
                           count);
    case CB_LOSS_THINNED:
        return g_dngettext(NULL, "%u thick or grey mask is thinned to its centre lines.",
                           "%u thick or grey masks are thinned to their centre lines.", count);
    case CB_LOSS_KEYS:
        return g_dngettext(NULL, "%u line loses keys that the format cannot hold, such as “%s”.",
                           "%u lines lose keys that the format cannot hold, such as “%s”.", count);
    case CB_LOSS_VERTEX_VALUES:
        return g_dngettext(NULL, "%u line loses the values after its vertices’ row and column.",
                           "%u lines lose the values after their vertices’ row and column.", count);
    case CB_LOSS_NOTES:
        return g_dngettext(NULL, "%u pinned note is left out.", "%u pinned notes are left out.",
                           count);
    case CB_LOSS_VERTICES:
        return g_dngettext(NULL, "%u line becomes pixels, and loses its vertices and direction.",
                           "%u lines become pixels, and lose their vertices and direction.", count);
    case CB_LOSS_OUTSIDE:
        return g_dngettext(NULL, "%u line loses the part that is outside its image.",
                           "%u lines lose the parts that are outside their images.", count);
    case CB_LOSS_EMPTY_PATCHES:
        return g_dngettext(
            NULL, "%u patch has no lines, and will look as if it was never labelled.",
            "%u patches have no lines, and will look as if they were never labelled.", count);
    case CB_LOSS_PLACE:
        return g_dngettext(NULL, "%u patch has no georeferenced image, so its lines are in pixels.",
                           "%u patches have no georeferenced image, so their lines are in pixels.",
                           count);
    case CB_LOSS_PICTURE:
        return g_dngettext(NULL, "%u patch has no image, so labelme will show its lines on black.",
                           "%u patches have no image, so labelme will show their lines on black.",
                           count);
    default:
        return g_dngettext(NULL, "%u patch has no image, so its size is taken from its lines.",
                           "%u patches have no image, so their sizes are taken from their lines.",
                           count);
    }
}

GStrv cb_losses_describe(const CbLosses *losses)
{
    GPtrArray *sentences = g_ptr_array_new();
    for (CbLoss loss = 0; loss < CB_LOSS_COUNT; loss++) {
        guint count = losses->counts[loss];
        if (count)
            g_ptr_array_add(sentences,
                            g_strdup_printf(sentence_for(loss, count), count, losses->key));
    }
    g_ptr_array_add(sentences, NULL);
    return (GStrv)g_ptr_array_free(sentences, FALSE);
}
