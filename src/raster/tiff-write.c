#include "raster/tiff-write.h"

#include "base/file.h"
#include "base/limits.h"
#include "raster/tiff-stream.h"
#include "raster/tiff-tags.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define STRIP_BYTES 65536

struct CbTiffWriter {
    char *path;
    CbTiffStream stream;
    TIFF *tiff;
    int row;
};

static int sample_format(CbSampleType type)
{
    if (type == CB_SAMPLE_F32 || type == CB_SAMPLE_F64)
        return SAMPLEFORMAT_IEEEFP;
    return type == CB_SAMPLE_I16 || type == CB_SAMPLE_I32 ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

static int rows_per_strip(const CbLayout *layout)
{
    return MAX(STRIP_BYTES / (cb_layout_pixel_bytes(layout) * layout->size.cols), 1);
}

static void describe(TIFF *tiff, const CbLayout *layout)
{
    gboolean rgb = layout->bands >= 3;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, layout->size.cols);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, layout->size.rows);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, layout->bands);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int)cb_sample_bytes(layout->type));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, sample_format(layout->type));
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, rows_per_strip(layout));
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, rgb ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);

    guint16 kinds[CB_MAX_IMAGE_BANDS] = {EXTRASAMPLE_UNSPECIFIED};
    int extras = layout->bands - (rgb ? 3 : 1);
    if (extras == 0)
        return;
    if (layout->alpha)
        kinds[extras - 1] = EXTRASAMPLE_UNASSALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, extras, kinds);
}

static gboolean write_strips(TIFF *tiff, const CbLayout *layout, const guint8 *pixels)
{
    gsize row_bytes = cb_layout_pixel_bytes(layout) * layout->size.cols;
    int strip_rows = rows_per_strip(layout);
    for (int row = 0; row < layout->size.rows; row += strip_rows) {
        gsize size = row_bytes * MIN(strip_rows, layout->size.rows - row);
        if (TIFFWriteRawStrip(tiff, row / strip_rows, (void *)(pixels + row * row_bytes), size) < 0)
            return FALSE;
    }
    return TIFFFlush(tiff);
}

static gboolean check(const CbTiffStream *stream, gboolean succeeded, const char *path,
                      GError **error)
{
    if (stream->error_number)
        return cb_fail_errno(error, path, stream->error_number);
    return (succeeded && !*stream->problem) ||
           cb_fail(error, path, "%s",
                   *stream->problem ? stream->problem : _("cannot be encoded as a TIFF"));
}

gboolean cb_tiff_write(const char *path, const CbLayout *layout, const void *pixels, GError **error)
{
    if (!cb_layout_check(layout, TRUE, path, error))
        return FALSE;
    /* In memory first, so that cb_file_write() can make the file appear whole. */
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    CbTiffStream stream = {bytes};
    TIFF *tiff = cb_tiff_stream_open(&stream, "w");
    if (tiff)
        describe(tiff, layout);
    gboolean written = tiff && write_strips(tiff, layout, pixels);
    g_clear_pointer(&tiff, TIFFClose);
    return check(&stream, written, path, error) &&
           cb_file_write(path, bytes->data, bytes->len, error);
}

CbTiffWriter *cb_tiff_writer_new(const char *path, const CbLayout *layout, const CbTiffTags *tags,
                                 GError **error)
{
    if (!cb_layout_check(layout, TRUE, path, error))
        return NULL;
    g_autoptr(CbTiffWriter) writer = g_new0(CbTiffWriter, 1);
    writer->path = g_strdup(path);
    writer->stream.descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (writer->stream.descriptor < 0)
        writer->stream.error_number = errno;
    else
        writer->tiff = cb_tiff_stream_open(&writer->stream, "w");
    if (writer->tiff) {
        describe(writer->tiff, layout);
        cb_tiff_set_tags(writer->tiff, layout, tags);
    }
    return check(&writer->stream, writer->tiff != NULL, path, error) ? g_steal_pointer(&writer)
                                                                     : NULL;
}

gboolean cb_tiff_writer_add_rows(CbTiffWriter *writer, const guint8 *pixels, gsize stride,
                                 int count, GError **error)
{
    gboolean written = TRUE;
    for (int i = 0; written && i < count; i++)
        written =
            TIFFWriteScanline(writer->tiff, (void *)(pixels + i * stride), writer->row++, 0) > 0;
    return check(&writer->stream, written, writer->path, error);
}

gboolean cb_tiff_writer_finish(CbTiffWriter *writer, GError **error)
{
    gboolean written = TIFFFlush(writer->tiff);
    g_clear_pointer(&writer->tiff, TIFFClose);
    if (close(g_steal_fd(&writer->stream.descriptor)) != 0)
        writer->stream.error_number = errno;
    return check(&writer->stream, written, writer->path, error);
}

void cb_tiff_writer_free(CbTiffWriter *writer)
{
    g_clear_pointer(&writer->tiff, TIFFClose);
    if (writer->stream.descriptor >= 0)
        close(writer->stream.descriptor);
    g_free(writer->path);
    g_free(writer);
}
