#include "raster/mosaic.h"

#include "base/parallel.h"
#include "raster/cell-store.h"
#include "raster/reduce.h"
#include "raster/thumbnail.h"

#define CELL_SIDE 256
#define MAX_CELL_SOURCE_SIDE 2048
#define STRIP_CELL_COLS 4096
#define CELL_BYTES ((gsize)48 << 20)
#define IMAGE_CACHE_BYTES ((gsize)24 << 20)
#define OVERVIEW_CACHE_BYTES ((gsize)12 << 20)
#define QUICK_BLOCK_PIXELS ((gsize)512 * 512)
#define PREVIEW_SIDE 512
#define DAMAGED_COLOUR 0xFF404040

typedef struct {
    /* The image or overview that it is made from, which is 2^steps times larger. */
    CbComposite source;
    int steps;
    CbSize size, cell;
    /* A screenful can be read from the file within a frame or two, so it has no cells. */
    gboolean quick;
    /* It is made from the level before, so it has no cells either. */
    gboolean derived;
} Level;

struct CbMosaic {
    Level levels[CB_MAX_LEVELS];
    int kept_level;
    CbCellStore *cells;
    guint32 *preview;
    CbSize preview_size;
    GError *error;
};

static void plan_cells(Level *level)
{
    g_assert(level->steps >= 0);
    CbImage *image = level->source.image;
    CbSize block = cb_image_block(image);
    gboolean strips = block.cols > MAX_CELL_SOURCE_SIDE;
    int side = CLAMP(MAX_CELL_SOURCE_SIDE >> level->steps, 1, CELL_SIDE);
    if (cb_image_is_slow(image))
        side = CLAMP(MIN(block.rows, block.cols) >> level->steps, CELL_SIDE / 4, 4 * CELL_SIDE);
    level->cell = strips ? (CbSize){MAX(CELL_SIDE >> level->steps, 1), STRIP_CELL_COLS}
                         : (CbSize){side, side};
    level->quick = level->steps <= 1 && !strips && !cb_image_is_slow(image) &&
                   (gsize)block.rows * block.cols <= QUICK_BLOCK_PIXELS;
}

static void plan_levels(CbMosaic *mosaic, const CbComposite *composite)
{
    for (int i = 0; i < CB_MAX_LEVELS; i++) {
        Level *level = &mosaic->levels[i];
        CbImage *own =
            i ? cb_image_open_overview(composite->image, i) : cb_image_ref(composite->image);
        if (own && cb_image_block(own).cols <= MAX_CELL_SOURCE_SIDE)
            cb_image_limit_cache(own, i ? OVERVIEW_CACHE_BYTES : IMAGE_CACHE_BYTES);
        *level = (Level){*composite, own ? 0 : level[-1].steps + 1,
                         cb_size_shrink(cb_image_layout(composite->image)->size, i),
                         .derived = !own && i > mosaic->kept_level};
        level->source.image = own ?: cb_image_ref(level[-1].source.image);
        plan_cells(level);
        /* Deriving from it would read the file again and again. */
        level->quick = level->quick && (own || i < mosaic->kept_level);
    }
}

static void keep_error(CbMosaic *mosaic, GError *error)
{
    if (!g_atomic_pointer_compare_and_exchange(&mosaic->error, NULL, error))
        g_error_free(error);
}

static void read_from_file(CbMosaic *mosaic, int number, CbRect window, guint32 *colours)
{
    const Level *level = &mosaic->levels[number];
    CbRect region = {{0, 0}, level[-level->steps].size};
    GError *error = NULL;
    if (cb_composite_read_reduced(&level->source, region, level->steps, window, colours, &error))
        return;
    keep_error(mosaic, error);
    for (gsize i = 0; i < cb_rect_area(window); i++)
        colours[i] = DAMAGED_COLOUR;
}

static guint64 key_of(int level, CbPixel place)
{
    return ((guint64)place.row << 20 | place.col) << 8 | level;
}

static GBytes *make_cell(gpointer data, guint64 key)
{
    CbMosaic *mosaic = data;
    const Level *level = &mosaic->levels[key & 0xFF];
    CbRect window =
        cb_rect_cell(level->size, level->cell, (CbPixel){key >> 28, key >> 8 & 0xFFFFF});
    guint32 *colours = g_new(guint32, cb_rect_area(window));
    read_from_file(mosaic, key & 0xFF, window, colours);
    return g_bytes_new_take(colours, cb_rect_area(window) * sizeof *colours);
}

static void mosaic_clear(gpointer data)
{
    CbMosaic *mosaic = data;
    for (int i = 0; i < CB_MAX_LEVELS; i++)
        cb_image_unref(mosaic->levels[i].source.image);
    cb_cell_store_free(mosaic->cells);
    g_free(mosaic->preview);
    g_clear_error(&mosaic->error);
}

void cb_mosaic_unref(CbMosaic *mosaic)
{
    g_atomic_rc_box_release_full(mosaic, mosaic_clear);
}

CbMosaic *cb_mosaic_new(const CbComposite *composite, int kept_level, GError **error)
{
    static const CbCellMaker maker = {make_cell, g_atomic_rc_box_acquire,
                                      (GDestroyNotify)cb_mosaic_unref};
    CbMosaic *mosaic = g_atomic_rc_box_new0(CbMosaic);
    mosaic->kept_level = kept_level;
    mosaic->cells = cb_cell_store_new(&maker, mosaic, CELL_BYTES);
    plan_levels(mosaic, composite);
    mosaic->preview = cb_composite_thumbnail(composite, PREVIEW_SIDE, &mosaic->preview_size, error);
    if (!mosaic->preview)
        g_clear_pointer(&mosaic, cb_mosaic_unref);
    return mosaic;
}

const GError *cb_mosaic_error(CbMosaic *mosaic)
{
    return g_atomic_pointer_get(&mosaic->error);
}

/* The cells of `source`, a level no finer, that lie under a window. */
static CbRect cells_under(const CbMosaic *mosaic, int source, int level, CbRect window)
{
    CbSize cell = mosaic->levels[source].cell;
    int steps = source - level;
    CbPixel first = {(window.origin.row >> steps) / cell.rows,
                     (window.origin.col >> steps) / cell.cols};
    return (CbRect){
        first,
        {((window.origin.row + window.size.rows - 1) >> steps) / cell.rows - first.row + 1,
         ((window.origin.col + window.size.cols - 1) >> steps) / cell.cols - first.col + 1}};
}

static CbPixel place_in(CbRect range, guint index)
{
    return (CbPixel){range.origin.row + index / range.size.cols,
                     range.origin.col + index % range.size.cols};
}

typedef struct {
    CbMosaic *mosaic;
    int level;
    CbRect window;
    guint32 *colours;
} Target;

/* A coarser cell is magnified. */
static void paste(const Target *target, int source, CbPixel place, GBytes *bytes)
{
    const Level *level = &target->mosaic->levels[source];
    CbRect cell = cb_rect_cell(level->size, level->cell, place), window = target->window;
    int steps = source - target->level;
    int top = MAX(cell.origin.row << steps, window.origin.row);
    int left = MAX(cell.origin.col << steps, window.origin.col);
    int bottom =
        MIN((cell.origin.row + cell.size.rows) << steps, window.origin.row + window.size.rows);
    int right =
        MIN((cell.origin.col + cell.size.cols) << steps, window.origin.col + window.size.cols);
    const guint32 *colours = g_bytes_get_data(bytes, NULL);
    for (int row = top; row < bottom; row++) {
        const guint32 *from = colours + (gsize)((row >> steps) - cell.origin.row) * cell.size.cols;
        guint32 *to = target->colours + cb_rect_index(window, (CbPixel){row, left});
        for (int col = left; col < right; col++)
            *to++ = from[(col >> steps) - cell.origin.col];
    }
}

static void paste_made(guint index, gpointer data)
{
    const Target *target = data;
    CbMosaic *mosaic = target->mosaic;
    CbPixel place =
        place_in(cells_under(mosaic, target->level, target->level, target->window), index);
    g_autoptr(GBytes) bytes = cb_cell_store_get(mosaic->cells, key_of(target->level, place),
                                                target->level >= mosaic->kept_level);
    paste(target, target->level, place, bytes);
}

/* Returns whether they cover the window. */
static gboolean paste_known(const Target *target, int source)
{
    CbRect range = cells_under(target->mosaic, source, target->level, target->window);
    gboolean covered = TRUE;
    for (guint i = 0; i < cb_rect_area(range); i++) {
        g_autoptr(GBytes) bytes =
            cb_cell_store_peek(target->mosaic->cells, key_of(source, place_in(range, i)));
        if (bytes)
            paste(target, source, place_in(range, i), bytes);
        covered = covered && bytes;
    }
    return covered;
}

static void paste_preview(const Target *target)
{
    const CbMosaic *mosaic = target->mosaic;
    CbSize full = mosaic->levels[target->level].size, small = mosaic->preview_size;
    CbRect window = target->window;
    guint32 *to = target->colours;
    for (int row = window.origin.row; row < window.origin.row + window.size.rows; row++) {
        const guint32 *from = mosaic->preview + (gsize)row * small.rows / full.rows * small.cols;
        for (int col = window.origin.col; col < window.origin.col + window.size.cols; col++)
            *to++ = from[col * small.cols / full.cols];
    }
}

static void paste_best(const Target *target)
{
    if (paste_known(target, target->level))
        return;
    paste_preview(target);
    for (int source = MAX(target->mosaic->kept_level, target->level); source >= target->level;
         source--)
        paste_known(target, source);
}

/* The same part of the level before. */
static CbRect finer_window(const CbMosaic *mosaic, int level, CbRect window)
{
    return cb_rect_enlarge(window, 1, mosaic->levels[level - 1].size);
}

static void fill(const Target *target, gboolean patient)
{
    CbMosaic *mosaic = target->mosaic;
    const Level *level = &mosaic->levels[target->level];
    if (level->derived) {
        CbRect finer = finer_window(mosaic, target->level, target->window);
        g_autofree guint32 *colours = g_new(guint32, cb_rect_area(finer));
        fill(&(Target){mosaic, target->level - 1, finer, colours}, patient);
        cb_colours_halve(colours, finer.size, target->colours);
    } else if (level->quick) {
        read_from_file(mosaic, target->level, target->window, target->colours);
    } else if (patient) {
        cb_parallel_for(
            cb_rect_area(cells_under(mosaic, target->level, target->level, target->window)),
            paste_made, (gpointer)target, NULL, NULL);
    } else {
        paste_best(target);
    }
}

void cb_mosaic_read(CbMosaic *mosaic, int level, CbRect window, guint32 *colours)
{
    fill(&(Target){mosaic, level, window, colours}, TRUE);
}

void cb_mosaic_glance(CbMosaic *mosaic, int level, CbRect window, guint32 *colours)
{
    fill(&(Target){mosaic, level, window, colours}, FALSE);
}

guint cb_mosaic_request(CbMosaic *mosaic, int level, CbRect window)
{
    if (mosaic->levels[level].derived)
        return cb_mosaic_request(mosaic, level - 1, finer_window(mosaic, level, window));
    CbRect range = cells_under(mosaic, level, level, window);
    guint missing = 0;
    for (guint i = 0; i < cb_rect_area(range) && !mosaic->levels[level].quick; i++)
        missing += !cb_cell_store_request(mosaic->cells, key_of(level, place_in(range, i)),
                                          level >= mosaic->kept_level);
    return missing;
}
