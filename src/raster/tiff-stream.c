#include "raster/tiff-stream.h"

#include "base/draft.h"

static tmsize_t stream_read(thandle_t handle, void *data, tmsize_t size)
{
    CbTiffStream *stream = handle;
    if (!stream->bytes || stream->position >= stream->size)
        return 0;
    size = MIN(size, (tmsize_t)(stream->size - stream->position));
    memcpy(data, stream->bytes->data + stream->position, size);
    stream->position += size;
    return size;
}

static void write_to_memory(CbTiffStream *stream, const void *data, gsize size)
{
    g_byte_array_set_size(stream->bytes, MAX(stream->size, stream->position + size));
    if (stream->position > stream->size)
        memset(stream->bytes->data + stream->size, 0, stream->position - stream->size);
    memcpy(stream->bytes->data + stream->position, data, size);
}

static tmsize_t stream_write(thandle_t handle, void *data, tmsize_t size)
{
    CbTiffStream *stream = handle;
    if (stream->bytes)
        write_to_memory(stream, data, size);
    else if (!stream->error_number)
        stream->error_number =
            cb_descriptor_write(stream->descriptor, (goffset)stream->position, data, size);
    stream->position += size;
    stream->size = MAX(stream->size, stream->position);
    return stream->error_number ? -1 : size;
}

static toff_t stream_size(thandle_t handle)
{
    return ((CbTiffStream *)handle)->size;
}

static toff_t stream_seek(thandle_t handle, toff_t offset, int whence)
{
    CbTiffStream *stream = handle;
    toff_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? stream->position : stream->size;
    return stream->position = base + offset;
}

static int stream_close(G_GNUC_UNUSED thandle_t handle)
{
    return 0;
}

G_GNUC_PRINTF(4, 0)
static int keep_problem(G_GNUC_UNUSED TIFF *tiff, void *handle, G_GNUC_UNUSED const char *module,
                        const char *format, va_list arguments)
{
    CbTiffStream *stream = handle;
    if (stream && !*stream->problem)
        g_vsnprintf(stream->problem, sizeof stream->problem, format, arguments);
    return TRUE;
}

TIFF *cb_tiff_stream_open(CbTiffStream *stream, const char *mode)
{
    stream->size = stream->bytes ? stream->bytes->len : 0;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_problem, stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_problem, NULL);
    TIFF *tiff = TIFFClientOpenExt("TIFF", mode, stream, stream_read, stream_write, stream_seek,
                                   stream_close, stream_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}
