#pragma once

#include "base/error.h"
#include "raster/layout.h"

/* Reads a PNG row by row. Palettes become RGB and fewer than 8 bits become 8; 16 bits stay. */
typedef struct CbPngReader CbPngReader;

CbPngReader *cb_png_reader_open(const char *path, GError **error);
void cb_png_reader_free(CbPngReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbPngReader, cb_png_reader_free)

const CbLayout *cb_png_reader_layout(const CbPngReader *reader);

/* The next row, valid until the call after. */
const void *cb_png_reader_next_row(CbPngReader *reader, GError **error);

/* Writes 8-bit grey as the benchmark stores its maps, in three equal channels. `fill_row` is given
 * each row in turn, zeroed, one byte a pixel. */
typedef void (*CbFillRowFunc)(int row, guint8 *values, gpointer data);
GBytes *cb_png_encode_map(CbSize size, CbFillRowFunc fill_row, gpointer data);
gboolean cb_png_write_map(const char *path, CbSize size, CbFillRowFunc fill_row, gpointer data,
                          GError **error);

/* A photograph, from pixels that are 0xFFRRGGBB. */
GBytes *cb_png_encode_colours(CbSize size, const guint32 *colours);
