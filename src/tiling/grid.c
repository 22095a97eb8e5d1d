#include "tiling/grid.h"

CbSize cb_grid_size(const CbOrthophoto *photo, int side)
{
    return (CbSize){(photo->layout.size.rows - 1) / side + 1,
                    (photo->layout.size.cols - 1) / side + 1};
}

CbRect cb_grid_window(const CbOrthophoto *photo, int side, CbPixel cell)
{
    return cb_rect_cell(photo->layout.size, (CbSize){side, side}, cell);
}

char *cb_grid_tile_name(const CbOrthophoto *photo, int side, CbPixel cell)
{
    CbSize grid = cb_grid_size(photo, side);
    if (MAX(grid.rows, grid.cols) <= CB_TILE_PATCHES)
        return g_strdup(photo->name);
    return g_strdup_printf("%s-r%dc%d", photo->name, cell.row / CB_TILE_PATCHES,
                           cell.col / CB_TILE_PATCHES);
}

char *cb_grid_patch_name(const CbOrthophoto *photo, int side, CbPixel cell)
{
    g_autofree char *tile = cb_grid_tile_name(photo, side, cell);
    return g_strdup_printf("%s_%d%d", tile, cell.row % CB_TILE_PATCHES, cell.col % CB_TILE_PATCHES);
}
