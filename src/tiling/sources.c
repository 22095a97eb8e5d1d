#include "tiling/sources.h"

#include "dataset/folder.h"
#include "geo/join.h"
#include "geometry/simplify.h"
#include "raster/image.h"

#define TOUCHING_PX 1
/* With rounding, a line still stays within a pixel of its place. */
#define SIMPLIFY_PX 0.25

static void sources_clear(gpointer data)
{
    CbSources *sources = data;
    for (guint i = 0; i < sources->count; i++) {
        CbOrthophoto *photo = &sources->photos[i];
        g_free(photo->path);
        g_free(photo->name);
        g_clear_pointer(&photo->georef, cb_georef_unref);
        cb_lines_set(&photo->lines, NULL);
    }
    g_free(sources->photos);
    g_free(sources->vectors);
}

CbSources *cb_sources_ref(const CbSources *sources)
{
    return g_atomic_rc_box_acquire((CbSources *)sources);
}

void cb_sources_unref(CbSources *sources)
{
    g_atomic_rc_box_release_full(sources, sources_clear);
}

static gboolean add_paths(GPtrArray *paths, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(paths, g_strdup(path));
        return TRUE;
    }
    g_autoptr(GHashTable) files = cb_folder_index(path, cb_image_extensions, error);
    if (!files)
        return FALSE;
    g_autoptr(GList) found =
        g_list_sort(g_hash_table_get_values(files), (GCompareFunc)cb_compare_names);
    for (GList *file = found; file; file = file->next)
        g_ptr_array_add(paths, g_strdup(file->data));
    return found || cb_fail(error, path, _("the folder holds no images"));
}

/* A leading dot would hide the patches, and the split file holds only UTF-8. */
static char *unique_name(const char *path, GHashTable *taken)
{
    g_autofree char *file = g_filename_display_basename(path);
    char *stem = file + strspn(file, "."), *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    char *name = g_strdup(stem);
    for (guint copy = 2; !g_hash_table_add(taken, g_utf8_casefold(name, -1)); copy++) {
        g_free(name);
        name = g_strdup_printf("%s-%u", stem, copy);
    }
    return name;
}

static gboolean list_photos(CbSources *sources, char *const *images, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (; *images; images++)
        if (!add_paths(paths, *images, error))
            return FALSE;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sources->photos = g_new0(CbOrthophoto, paths->len);
    for (guint i = 0; i < paths->len; i++)
        if (g_hash_table_add(seen, g_canonicalize_filename(paths->pdata[i], NULL)))
            sources->photos[sources->count++] =
                (CbOrthophoto){g_strdup(paths->pdata[i]), unique_name(paths->pdata[i], names)};
    return TRUE;
}

static gboolean read_photo(guint index, gpointer data, GError **error)
{
    const CbSources *sources = data;
    CbOrthophoto *photo = &sources->photos[index];
    g_autoptr(CbImage) image = cb_image_open(photo->path, error);
    if (!image || !cb_georef_read(photo->path, &photo->georef, error))
        return FALSE;
    photo->layout = *cb_image_layout(image);
    photo->block = cb_image_block(image);
    return photo->georef || !sources->vectors ||
           cb_fail(error, photo->path,
                   _("the image is not georeferenced, so no layer can be laid on it"));
}

typedef struct {
    const CbSources *sources;
    const CbMapLayer *layer;
} Laying;

static gboolean lay_on_photo(guint index, gpointer data, GError **error)
{
    const Laying *laying = data;
    CbOrthophoto *photo = &laying->sources->photos[index];
    g_autoptr(CbLines) parts = cb_map_layer_project(
        laying->layer, photo->georef, cb_georef_reach(photo->georef, CB_MAX_SHIFT_METRES), error);
    if (!parts)
        return FALSE;
    g_autoptr(CbLines) joined = cb_lines_chain_touching(parts, TOUCHING_PX);
    GPtrArray *lines = cb_line_array_new();
    for (guint i = 0; i < joined->count; i++) {
        const CbLine *line = joined->items[i];
        if (line->count > 1)
            g_ptr_array_add(lines, cb_line_simplify(line, 0, line->count - 1, SIMPLIFY_PX));
    }
    photo->lines = cb_lines_new_take(lines);
    return TRUE;
}

static gboolean lay_layer(CbSources *sources, CbLayerOptions options, const CbWork *work,
                          GError **error)
{
    g_autoptr(GPtrArray) near = g_ptr_array_new();
    for (guint i = 0; i < sources->count; i++)
        g_ptr_array_add(near, sources->photos[i].georef);
    options.near = near;
    options.near_metres = CB_MAX_SHIFT_METRES;
    options.dissolve = TRUE;
    g_autoptr(CbMapLayer) layer =
        cb_map_layer_read(sources->vectors, &options, work->cancellable, error);
    if (!layer ||
        !cb_parallel_try(sources->count, lay_on_photo, &(Laying){sources, layer}, work, error))
        return FALSE;
    sources->skipped = cb_map_layer_skipped(layer);
    for (guint i = 0; i < sources->count; i++)
        if (sources->photos[i].lines->count)
            return TRUE;
    const CbCrs *crs = cb_map_layer_crs(layer);
    return cb_fail(error, sources->vectors,
                   options.where
                       ? _("no selected line or polygon lies on the images (read as “%s”)")
                       : _("no line or polygon lies on the images (read as “%s”)"),
                   crs ? crs->name : _("the images’ own coordinates"));
}

CbSources *cb_sources_read(char *const *images, const char *vectors, const CbLayerOptions *options,
                           const CbWork *work, GError **error)
{
    CbWork silent = {work ? work->jobs : 0, work ? work->cancellable : NULL};
    g_autoptr(CbSources) sources = g_atomic_rc_box_new0(CbSources);
    sources->vectors = g_strdup(vectors);
    gboolean read =
        list_photos(sources, images, error) &&
        cb_parallel_try(sources->count, read_photo, sources, work, error) &&
        (!vectors || lay_layer(sources, options ? *options : (CbLayerOptions){0}, &silent, error));
    return read ? g_steal_pointer(&sources) : NULL;
}
