#include "raster/png-inflate.h"

#include <libdeflate.h>
#include <png.h>

#define SIGNATURE_BYTES 8
/* A chunk's length, type and checksum. */
#define CHUNK_FRAME_BYTES 12
#define BLOCK_BYTES 64

typedef guint8 Lanes __attribute__((vector_size(16), aligned(1), may_alias));

static guint32 big_endian(const guint8 *bytes)
{
    guint32 value;
    memcpy(&value, bytes, sizeof value);
    return GUINT32_FROM_BE(value);
}

static GByteArray *join_data_chunks(GBytes *file)
{
    gsize size;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    g_autoptr(GByteArray) stream = g_byte_array_sized_new(size);
    for (gsize at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= size;) {
        gsize length = big_endian(bytes + at);
        const guint8 *type = bytes + at + 4, *data = type + 4;
        if (length > size - at - CHUNK_FRAME_BYTES)
            return NULL;
        if (memcmp(type, "IDAT", 4) == 0) {
            if (libdeflate_crc32(0, type, length + 4) != big_endian(data + length))
                return NULL;
            g_byte_array_append(stream, data, length);
        } else if (stream->len) {
            break;
        }
        at += length + CHUNK_FRAME_BYTES;
    }
    return stream->len ? g_steal_pointer(&stream) : NULL;
}

static inline gboolean block_is_zero(const guint8 *bytes)
{
    const Lanes *lanes = (const Lanes *)bytes;
    Lanes any = lanes[0] | lanes[1] | lanes[2] | lanes[3];
    guint64 words[2];
    memcpy(words, &any, sizeof words);
    return !(words[0] | words[1]);
}

static inline guint8 paeth(int left, int above, int corner)
{
    int to_left = abs(above - corner), to_above = abs(left - corner);
    int to_corner = abs(left + above - 2 * corner);
    return to_left <= to_above && to_left <= to_corner ? left
           : to_above <= to_corner                     ? above
                                                       : corner;
}

typedef struct {
    guint8 *bytes;
    const guint8 *above;
    gsize size, pixel_bytes;
} Row;

static void undo_up(Row row)
{
    gsize i = 0;
    for (; i + sizeof(Lanes) <= row.size; i += sizeof(Lanes))
        *(Lanes *)(row.bytes + i) += *(const Lanes *)(row.above + i);
    for (; i < row.size; i++)
        row.bytes[i] += row.above[i];
}

static void undo_span(Row row, int filter, gsize from, gsize to)
{
    guint8 *bytes = row.bytes;
    gsize back = row.pixel_bytes;
    if (filter == PNG_FILTER_VALUE_SUB)
        for (gsize i = from; i < to; i++)
            bytes[i] += bytes[i - back];
    else if (filter == PNG_FILTER_VALUE_AVG)
        for (gsize i = from; i < to; i++)
            bytes[i] += (bytes[i - back] + row.above[i]) / 2;
    else
        for (gsize i = from; i < to; i++)
            bytes[i] += paeth(bytes[i - back], row.above[i], row.above[i - back]);
}

static inline guint64 word_before(const guint8 *bytes)
{
    guint64 word;
    memcpy(&word, bytes - sizeof word, sizeof word);
    return word;
}

/* Most of a mask is blocks with no differences, which stay black or repeat the row above. */
static inline gboolean undo_flat_block(Row row, int filter, gsize at)
{
    guint8 *block = row.bytes + at;
    const guint8 *above = row.above + at;
    if (at + BLOCK_BYTES > row.size || !block_is_zero(block))
        return FALSE;
    if (filter != PNG_FILTER_VALUE_PAETH)
        return !word_before(block) && (filter == PNG_FILTER_VALUE_SUB || block_is_zero(above));
    if (word_before(block) != word_before(above))
        return FALSE;
    memcpy(block, above, BLOCK_BYTES);
    return TRUE;
}

static void undo_filter(Row row, int filter)
{
    if (filter == PNG_FILTER_VALUE_NONE)
        return;
    if (filter == PNG_FILTER_VALUE_UP) {
        undo_up(row);
        return;
    }
    for (gsize i = 0; filter != PNG_FILTER_VALUE_SUB && i < row.pixel_bytes; i++)
        row.bytes[i] += filter == PNG_FILTER_VALUE_AVG ? row.above[i] / 2 : row.above[i];
    /* A flat block looks one word back. */
    gsize at = MIN(sizeof(guint64), row.size);
    undo_span(row, filter, row.pixel_bytes, at);
    for (; at < row.size; at += BLOCK_BYTES)
        if (!undo_flat_block(row, filter, at))
            undo_span(row, filter, at, MIN(at + BLOCK_BYTES, row.size));
}

static gboolean undo_filters(guint8 *rows, const CbLayout *layout)
{
    gsize pixel_bytes = cb_layout_pixel_bytes(layout), size = pixel_bytes * layout->size.cols;
    g_autofree guint8 *black = g_malloc0(size);
    const guint8 *above = black;
    for (int i = 0; i < layout->size.rows; i++, above = rows + 1, rows += size + 1) {
        if (*rows >= PNG_FILTER_VALUE_LAST)
            return FALSE;
        undo_filter((Row){rows + 1, above, size, pixel_bytes}, *rows);
    }
    return TRUE;
}

guint8 *cb_png_inflate(GBytes *file, const CbLayout *layout)
{
    g_autoptr(GByteArray) stream = join_data_chunks(file);
    struct libdeflate_decompressor *inflater = stream ? libdeflate_alloc_decompressor() : NULL;
    if (!inflater)
        return NULL;
    gsize size = (cb_layout_pixel_bytes(layout) * layout->size.cols + 1) * layout->size.rows;
    g_autofree guint8 *rows = g_malloc(size);
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, stream->data, stream->len, rows, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS && undo_filters(rows, layout) ? g_steal_pointer(&rows)
                                                                      : NULL;
}
