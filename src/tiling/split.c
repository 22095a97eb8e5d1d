#include "tiling/split.h"

#include "base/file.h"
#include "tiling/grid.h"

typedef struct {
    const CbOrthophoto *photo;
    CbPixel first;
    char *digest;
    CbSplitKind split;
} Tile;

static void tile_free(gpointer tile)
{
    g_free(((Tile *)tile)->digest);
    g_free(tile);
}

static int compare_digests(const void *a, const void *b)
{
    return strcmp((*(Tile *const *)a)->digest, (*(Tile *const *)b)->digest);
}

static void add_tiles(GPtrArray *tiles, const CbOrthophoto *photo, int side)
{
    CbSize grid = cb_grid_size(photo, side);
    for (int row = 0; row < grid.rows; row += CB_TILE_PATCHES) {
        for (int col = 0; col < grid.cols; col += CB_TILE_PATCHES) {
            g_autofree char *name = cb_grid_tile_name(photo, side, (CbPixel){row, col});
            Tile tile = {
                photo, {row, col}, g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1)};
            g_ptr_array_add(tiles, g_memdup2(&tile, sizeof tile));
        }
    }
}

static CbSize tile_size(const Tile *tile, int side)
{
    return cb_rect_cell(
               cb_grid_size(tile->photo, side), (CbSize){CB_TILE_PATCHES, CB_TILE_PATCHES},
               (CbPixel){tile->first.row / CB_TILE_PATCHES, tile->first.col / CB_TILE_PATCHES})
        .size;
}

static double patch_count(const Tile *tile, int side)
{
    CbSize size = tile_size(tile, side);
    return size.rows * size.cols;
}

/* Gives a split each tile that brings it nearer its share of the patches, or else the smallest.
 * `spare` is how many tiles training can still give up. */
static void fill_split(const GPtrArray *tiles, int side, CbSplitKind split, double wanted,
                       guint *spare)
{
    Tile *smallest = NULL;
    gboolean empty = TRUE;
    for (guint i = 0; i < tiles->len && *spare && wanted > 0; i++) {
        Tile *tile = tiles->pdata[i];
        if (tile->split != CB_SPLIT_TRAIN)
            continue;
        if (patch_count(tile, side) < 2 * wanted) {
            tile->split = split;
            wanted -= patch_count(tile, side);
            empty = FALSE;
            --*spare;
        } else if (!smallest || patch_count(tile, side) < patch_count(smallest, side)) {
            smallest = tile;
        }
    }
    if (empty && smallest) {
        smallest->split = split;
        --*spare;
    }
}

static void assign(GPtrArray *tiles, const CbTileOptions *options)
{
    g_autoptr(GPtrArray) shuffled = g_ptr_array_new();
    g_ptr_array_extend(shuffled, tiles, NULL, NULL);
    g_ptr_array_sort(shuffled, compare_digests);
    double patches = 0;
    for (guint i = 0; i < tiles->len; i++)
        patches += patch_count(tiles->pdata[i], options->side);
    gboolean trains = options->test_percent + options->valid_percent < 100;
    guint spare = tiles->len - trains;
    fill_split(shuffled, options->side, CB_SPLIT_TEST, patches * options->test_percent / 100,
               &spare);
    fill_split(shuffled, options->side, CB_SPLIT_VALID,
               trains ? patches * options->valid_percent / 100 : patches, &spare);
}

static void add_names(json_object *names, const Tile *tile, int side)
{
    CbSize size = tile_size(tile, side);
    for (int i = 0; i < size.rows * size.cols; i++) {
        CbPixel cell = {tile->first.row + i / size.cols, tile->first.col + i % size.cols};
        g_autofree char *name = cb_grid_patch_name(tile->photo, side, cell);
        json_object_array_add(names, cb_json_string(name));
    }
}

gboolean cb_split_write(const CbSources *sources, const CbTileOptions *options, const char *folder,
                        CbTileSummary *summary, GError **error)
{
    static const char *const keys[] = {"train", "valid", "test", "pretrain"};
    g_autoptr(GPtrArray) tiles = g_ptr_array_new_with_free_func(tile_free);
    for (guint i = 0; i < sources->count; i++)
        add_tiles(tiles, &sources->photos[i], options->side);
    assign(tiles, options);
    g_autoptr(json_object) splits = json_object_new_object();
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_object_add(splits, keys[i], json_object_new_array());
    for (guint i = 0; i < tiles->len; i++) {
        const Tile *tile = tiles->pdata[i];
        add_names(json_object_object_get(splits, keys[tile->split]), tile, options->side);
        summary->splits[tile->split] += (guint)patch_count(tile, options->side);
    }
    summary->tiles = tiles->len;
    g_autofree char *path = g_build_filename(folder, "data_split.json", NULL);
    g_autofree char *text = g_strconcat(cb_json_pretty_text(splits), "\n", NULL);
    return cb_file_write(path, text, strlen(text), error);
}
