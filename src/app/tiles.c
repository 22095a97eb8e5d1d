#include "app/tiles.h"

#include "base/parallel.h"

#define TILE_SIDE 256
/* Past this, what is left of a frame is shown from older tiles and drawn in the next. */
#define FRAME_BUDGET_US 30000

typedef struct {
    int x, y;
    /* Covers TILE_SIDE from the origin. */
    GskRenderNode *node;
    gboolean stale;
    /* How many parts of a large image were still to be read when it was drawn. */
    guint missing;
} Tile;

/* The tiles that cover the widget at one scale, in rows. */
typedef struct {
    double scale;
    int density;
    gboolean for_cairo;
    GdkRectangle range;
    Tile *tiles;
} Grid;

struct CbTiles {
    CbScene scene;
    Grid grid;
    /* The last complete grid at another scale, shown rescaled until this one is complete. */
    Grid fallback;
};

static int tile_count(const Grid *grid)
{
    return grid->range.width * grid->range.height;
}

static void grid_clear(Grid *grid)
{
    for (int i = 0; grid->tiles && i < tile_count(grid); i++)
        g_clear_pointer(&grid->tiles[i].node, gsk_render_node_unref);
    g_free(grid->tiles);
    *grid = (Grid){0};
}

CbTiles *cb_tiles_new(void)
{
    return g_new0(CbTiles, 1);
}

void cb_tiles_free(CbTiles *tiles)
{
    cb_scene_set(&tiles->scene, NULL);
    grid_clear(&tiles->grid);
    grid_clear(&tiles->fallback);
    g_free(tiles);
}

static GdkRectangle range_between(CbSpot low, CbSpot high)
{
    int left = (int)floor(low.x / TILE_SIDE), top = (int)floor(low.y / TILE_SIDE);
    return (GdkRectangle){left, top, (int)floor(high.x / TILE_SIDE) - left + 1,
                          (int)floor(high.y / TILE_SIDE) - top + 1};
}

static GdkRectangle range_of_box(CbBox box, double scale)
{
    CbView view = {{0, 0}, scale};
    box = cb_box_grow(box, CB_MARK_REACH / scale);
    return range_between(cb_view_spot(view, box.min), cb_view_spot(view, box.max));
}

static Tile *find_tile(const Grid *grid, int x, int y)
{
    if (!gdk_rectangle_contains_point(&grid->range, x, y))
        return NULL;
    return &grid->tiles[(y - grid->range.y) * grid->range.width + x - grid->range.x];
}

static void mark_stale(Grid *grid, GdkRectangle range)
{
    if (!gdk_rectangle_intersect(&range, &grid->range, &range))
        return;
    for (int y = range.y; y < range.y + range.height; y++)
        for (int x = range.x; x < range.x + range.width; x++)
            find_tile(grid, x, y)->stale = TRUE;
}

static void adopt_scene(CbTiles *tiles, const CbScene *scene)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(CbBox));
    if (scene->content != tiles->scene.content) {
        grid_clear(&tiles->grid);
        grid_clear(&tiles->fallback);
    } else if (!cb_scene_compare(&tiles->scene, scene, boxes)) {
        mark_stale(&tiles->grid, tiles->grid.range);
    }
    for (guint i = 0; i < boxes->len; i++)
        mark_stale(&tiles->grid, range_of_box(g_array_index(boxes, CbBox, i), tiles->grid.scale));
    cb_scene_set(&tiles->scene, scene);
    tiles->scene.hurried = TRUE;
}

static void move_grid(CbTiles *tiles, Grid wanted)
{
    Grid *old = &tiles->grid;
    gboolean same_scale = old->scale == wanted.scale && old->density == wanted.density;
    wanted.tiles = g_new0(Tile, tile_count(&wanted));
    for (int i = 0; i < tile_count(&wanted); i++) {
        int x = wanted.range.x + i % wanted.range.width,
            y = wanted.range.y + i / wanted.range.width;
        Tile *kept = same_scale ? find_tile(old, x, y) : NULL;
        wanted.tiles[i] = (Tile){x, y, kept ? g_steal_pointer(&kept->node) : NULL,
                                 !kept || kept->stale, kept ? kept->missing : 0};
    }
    if (!same_scale && !tiles->fallback.tiles)
        tiles->fallback = *old;
    else
        grid_clear(old);
    *old = wanted;
}

static cairo_surface_t *draw_tile(const CbScene *scene, const Grid *grid, const Tile *tile)
{
    int side = TILE_SIDE * grid->density;
    cairo_surface_t *surface = cairo_image_surface_create(
        grid->for_cairo ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, side, side);
    cairo_surface_set_device_scale(surface, grid->density, grid->density);
    cairo_t *cr = cairo_create(surface);
    CbView view = {{-tile->x * (double)TILE_SIDE, -tile->y * (double)TILE_SIDE}, grid->scale};
    cb_pen_colour(&(CbPen){cr}, CB_COLOUR_BACKDROP, 1);
    cairo_paint(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
    cb_scene_draw(scene, cr, view);
    cairo_destroy(cr);
    return surface;
}

/* GTK's Cairo renderer converts every texture in the window through floats on every frame, which
 * takes 8 ms for a canvas. A Cairo node costs only where the window is repainted. */
static GskRenderNode *cairo_node_of(cairo_surface_t *surface)
{
    GskRenderNode *node = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, TILE_SIDE, TILE_SIDE));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_destroy(cr);
    return node;
}

static GskRenderNode *texture_node_of(cairo_surface_t *surface)
{
    int side = cairo_image_surface_get_width(surface);
    gsize stride = cairo_image_surface_get_stride(surface);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(
        cairo_image_surface_get_data(surface), side * stride, (GDestroyNotify)cairo_surface_destroy,
        cairo_surface_reference(surface));
    g_autoptr(GdkTexture) texture =
        gdk_memory_texture_new(side, side, GDK_MEMORY_DEFAULT, bytes, stride);
    return gsk_texture_node_new(texture, &GRAPHENE_RECT_INIT(0, 0, TILE_SIDE, TILE_SIDE));
}

typedef struct {
    const CbTiles *tiles;
    GPtrArray *stale;
    gint64 deadline;
} Frame;

static void refresh_tile(guint index, gpointer data)
{
    const Frame *frame = data;
    Tile *tile = frame->stale->pdata[index];
    gboolean has_stand_in = tile->node || frame->tiles->fallback.tiles;
    if (index > 0 && has_stand_in && g_get_monotonic_time() > frame->deadline)
        return;
    const Grid *grid = &frame->tiles->grid;
    cairo_surface_t *surface = draw_tile(&frame->tiles->scene, grid, tile);
    g_clear_pointer(&tile->node, gsk_render_node_unref);
    tile->node = grid->for_cairo ? cairo_node_of(surface) : texture_node_of(surface);
    cairo_surface_destroy(surface);
    tile->stale = FALSE;
}

static void request_image(const CbTiles *tiles, Tile *tile)
{
    CbView view = {{-tile->x * (double)TILE_SIDE, -tile->y * (double)TILE_SIDE}, tiles->grid.scale};
    CbBox box = {cb_view_point(view, (CbSpot){0, 0}),
                 cb_view_point(view, (CbSpot){TILE_SIDE, TILE_SIDE})};
    guint missing =
        cb_request_image(tiles->scene.content->pyramid, box, view.scale, tiles->grid.density);
    tile->stale |= missing != tile->missing;
    tile->missing = missing;
}

gboolean cb_tiles_await_image(const CbTiles *tiles)
{
    for (int i = 0; i < tile_count(&tiles->grid); i++)
        if (tiles->grid.tiles[i].missing)
            return TRUE;
    return FALSE;
}

static gboolean refresh_tiles(CbTiles *tiles)
{
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    for (int i = 0; i < tile_count(&tiles->grid); i++) {
        Tile *tile = &tiles->grid.tiles[i];
        if (tile->stale || tile->missing)
            request_image(tiles, tile);
        if (tile->stale)
            g_ptr_array_add(stale, tile);
    }
    Frame frame = {tiles, stale, g_get_monotonic_time() + FRAME_BUDGET_US};
    cb_parallel_for(stale->len, refresh_tile, &frame, NULL, NULL);
    for (guint i = 0; i < stale->len; i++)
        if (((Tile *)stale->pdata[i])->stale)
            return FALSE;
    return TRUE;
}

static void append_grid(const Grid *grid, CbView view, GtkSnapshot *snapshot)
{
    for (int i = 0; i < tile_count(grid); i++) {
        const Tile *tile = &grid->tiles[i];
        double ratio = view.scale / grid->scale;
        if (!tile->node)
            continue;
        gtk_snapshot_save(snapshot);
        gtk_snapshot_translate(snapshot,
                               &GRAPHENE_POINT_INIT(view.origin.x + tile->x * ratio * TILE_SIDE,
                                                    view.origin.y + tile->y * ratio * TILE_SIDE));
        gtk_snapshot_scale(snapshot, ratio, ratio);
        gtk_snapshot_append_node(snapshot, tile->node);
        gtk_snapshot_restore(snapshot);
    }
}

gboolean cb_tiles_snapshot(CbTiles *tiles, const CbScene *scene, CbView view, GtkWidget *widget,
                           GtkSnapshot *snapshot)
{
    adopt_scene(tiles, scene);
    Grid wanted = {view.scale, gtk_widget_get_scale_factor(widget),
                   GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)))};
    GdkRectangle drawn = range_of_box(cb_scene_bounds(scene), view.scale);
    GdkRectangle seen = range_between((CbSpot){-view.origin.x, -view.origin.y},
                                      (CbSpot){gtk_widget_get_width(widget) - 1 - view.origin.x,
                                               gtk_widget_get_height(widget) - 1 - view.origin.y});
    gdk_rectangle_intersect(&drawn, &seen, &wanted.range);
    move_grid(tiles, wanted);

    gboolean complete = refresh_tiles(tiles);
    if (complete)
        grid_clear(&tiles->fallback);
    append_grid(&tiles->fallback, view, snapshot);
    append_grid(&tiles->grid, view, snapshot);
    return complete;
}
