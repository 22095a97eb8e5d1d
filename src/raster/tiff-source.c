#include "raster/source.h"
#include "raster/tiff-tags.h"

/* Thin strips are gathered into blocks of about this size. */
#define STRIP_BLOCK_BYTES ((gsize)512 << 10)

#define MAX_DIRECTORIES 64

/* libtiff handles are not shared between threads, so each decoder borrows one. */
typedef struct {
    TIFF *tiff;
    char cause[160];
} Handle;

typedef struct {
    CbSource source;
    GAsyncQueue *idle_handles;
    /* Where in the file the image is described, or 0 for the first. */
    guint64 directory;
    gboolean tiled;
    /* A chunk is a tile or a strip. */
    CbSize chunk;
    int bits, planes;
} TiffSource;

static int keep_error(G_GNUC_UNUSED TIFF *tiff, void *data, G_GNUC_UNUSED const char *module,
                      const char *format, va_list arguments)
{
    Handle *handle = data;
    if (handle && !*handle->cause)
        g_vsnprintf(handle->cause, sizeof handle->cause, format, arguments);
    return 1;
}

static void handle_free(Handle *handle)
{
    g_clear_pointer(&handle->tiff, TIFFClose);
    g_free(handle);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handle, handle_free)

static int field16(TIFF *tiff, guint32 tag)
{
    guint16 value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static int field32(TIFF *tiff, guint32 tag)
{
    guint32 value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return (int)MIN(value, G_MAXINT);
}

static Handle *handle_open(const char *path, guint64 directory, GError **error)
{
    g_autoptr(Handle) handle = g_new0(Handle, 1);
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_error, handle);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_error, NULL);
    /* Not mapped: a mapped file that someone truncates would kill the process. */
    handle->tiff = TIFFOpenExt(path, "rm", options);
    TIFFOpenOptionsFree(options);
    if (!handle->tiff || (directory && !TIFFSetSubDirectory(handle->tiff, directory))) {
        const char *cause = handle->cause;
        if (g_str_has_prefix(cause, path))
            cause += strlen(path) + strspn(cause + strlen(path), ": ");
        cb_fail(error, path, _("not a readable TIFF: %s"), cause);
        return NULL;
    }
    if (field16(handle->tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
        field16(handle->tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR)
        TIFFSetField(handle->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    return g_steal_pointer(&handle);
}

static gsize chunk_stride(const TiffSource *self)
{
    gsize samples = (gsize)self->chunk.cols * self->source.layout.bands / self->planes;
    return (samples * self->bits + 7) / 8;
}

static gboolean read_chunk(const TiffSource *self, Handle *handle, CbPixel origin, int plane,
                           int rows, guint8 *bytes)
{
    TIFF *tiff = handle->tiff;
    tmsize_t size = (tmsize_t)(rows * chunk_stride(self));
    guint32 index = self->tiled ? TIFFComputeTile(tiff, origin.col, origin.row, 0, plane)
                                : TIFFComputeStrip(tiff, origin.row, plane);
    /* GDAL leaves out the blocks of a sparse file that hold nothing. */
    if (!TIFFGetStrileByteCount(tiff, index) && !TIFFGetStrileOffset(tiff, index) &&
        !*handle->cause) {
        memset(bytes, 0, size);
        return TRUE;
    }
    return (self->tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, bytes, size) ==
           size;
}

/* Interleaves one plane's row, and widens samples of fewer than 8 bits. */
static void spread_row(const TiffSource *self, const guint8 *packed, int plane, guint8 *row)
{
    gsize bytes = cb_sample_bytes(self->source.layout.type), bits = self->bits;
    gsize count = (gsize)self->chunk.cols * self->source.layout.bands / self->planes;
    for (gsize i = 0; i < count; i++) {
        guint8 *sample = row + (i * self->planes + plane) * bytes;
        if (bits < 8)
            *sample = packed[i * bits / 8] >> (8 - bits - i * bits % 8) & ((1 << bits) - 1);
        else
            memcpy(sample, packed + i * bytes, bytes);
    }
}

static gboolean decode_chunk(const TiffSource *self, Handle *handle, CbPixel origin, guint8 *out)
{
    int rows = self->chunk.rows;
    if (!self->tiled)
        rows = MIN(rows, self->source.layout.size.rows - origin.row);
    if (self->planes == 1 && self->bits >= 8)
        return read_chunk(self, handle, origin, 0, rows, out);

    gsize stride = self->chunk.cols * cb_layout_pixel_bytes(&self->source.layout);
    g_autofree guint8 *packed = g_malloc_n(rows, chunk_stride(self));
    for (int plane = 0; plane < self->planes; plane++) {
        if (!read_chunk(self, handle, origin, plane, rows, packed))
            return FALSE;
        for (int row = 0; row < rows; row++)
            spread_row(self, packed + row * chunk_stride(self), plane, out + row * stride);
    }
    return TRUE;
}

static gboolean decode(CbSource *source, CbPixel origin, guint8 *block, GError **error)
{
    TiffSource *self = (TiffSource *)source;
    g_autoptr(Handle) handle = g_async_queue_try_pop(self->idle_handles)
                                   ?: handle_open(source->path, self->directory, error);
    if (!handle)
        return FALSE;
    gsize stride = source->block.cols * cb_layout_pixel_bytes(&source->layout);
    int rows = MIN(source->block.rows, source->layout.size.rows - origin.row);
    *handle->cause = '\0';
    for (int row = 0; row < rows; row += self->chunk.rows)
        if (!decode_chunk(self, handle, (CbPixel){origin.row + row, origin.col},
                          block + row * stride))
            return cb_fail(error, source->path, _("the TIFF is damaged or cut short: %s"),
                           handle->cause);
    g_async_queue_push(self->idle_handles, g_steal_pointer(&handle));
    return TRUE;
}

static gboolean read_sample_type(TiffSource *self, TIFF *tiff, GError **error)
{
    static const struct {
        int format, bits;
        CbSampleType type;
    } known[] = {
        {SAMPLEFORMAT_UINT, 1, CB_SAMPLE_U8},     {SAMPLEFORMAT_UINT, 2, CB_SAMPLE_U8},
        {SAMPLEFORMAT_UINT, 4, CB_SAMPLE_U8},     {SAMPLEFORMAT_UINT, 8, CB_SAMPLE_U8},
        {SAMPLEFORMAT_UINT, 16, CB_SAMPLE_U16},   {SAMPLEFORMAT_INT, 16, CB_SAMPLE_I16},
        {SAMPLEFORMAT_UINT, 32, CB_SAMPLE_U32},   {SAMPLEFORMAT_INT, 32, CB_SAMPLE_I32},
        {SAMPLEFORMAT_IEEEFP, 32, CB_SAMPLE_F32}, {SAMPLEFORMAT_IEEEFP, 64, CB_SAMPLE_F64},
    };
    int format = field16(tiff, TIFFTAG_SAMPLEFORMAT);
    self->bits = field16(tiff, TIFFTAG_BITSPERSAMPLE);
    for (guint i = 0; i < G_N_ELEMENTS(known); i++) {
        if (known[i].format == format && known[i].bits == self->bits) {
            self->source.layout.type = known[i].type;
            return TRUE;
        }
    }
    return cb_fail(error, self->source.path,
                   _("%d-bit samples of TIFF format %d are not supported"), self->bits, format);
}

/* Shallow and inverted grey are given a palette too, so that values stay as they are stored. */
static void read_palette(TiffSource *self, TIFF *tiff, int photometric)
{
    guint16 *red = NULL, *green = NULL, *blue = NULL;
    gboolean mapped = photometric == PHOTOMETRIC_PALETTE &&
                      TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue);
    gboolean inverted = photometric == PHOTOMETRIC_MINISWHITE;
    if (self->source.layout.type != CB_SAMPLE_U8 || !(mapped || inverted || self->bits < 8))
        return;
    int last = (1 << self->bits) - 1;
    self->source.palette = g_new0(guint32, 256);
    for (int i = 0; i <= last; i++)
        self->source.palette[i] = mapped ? red[i] >> 8 << 16 | green[i] >> 8 << 8 | blue[i] >> 8
                                         : (inverted ? last - i : i) * 255 / last * 0x010101;
}

static gboolean read_colours(TiffSource *self, TIFF *tiff, GError **error)
{
    int photometric = field16(tiff, TIFFTAG_PHOTOMETRIC);
    int compression = field16(tiff, TIFFTAG_COMPRESSION);
    if (!TIFFIsCODECConfigured(compression))
        return cb_fail(error, self->source.path, _("TIFF compression %d is not supported"),
                       compression);
    guint16 extra_count = 0, *extras = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    self->source.layout.alpha = extra_count && extras[extra_count - 1] != EXTRASAMPLE_UNSPECIFIED;
    self->source.uncompressed = compression == COMPRESSION_NONE;
    read_palette(self, tiff, photometric);
    return TRUE;
}

static gboolean read_grid(TiffSource *self, TIFF *tiff, GError **error)
{
    CbLayout *layout = &self->source.layout;
    self->planes = field16(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? layout->bands : 1;
    self->tiled = TIFFIsTiled(tiff);
    if (self->tiled)
        self->chunk = (CbSize){field32(tiff, TIFFTAG_TILELENGTH), field32(tiff, TIFFTAG_TILEWIDTH)};
    else
        self->chunk = (CbSize){MIN(field32(tiff, TIFFTAG_ROWSPERSTRIP), layout->size.rows),
                               layout->size.cols};
    CbLayout chunk = {self->chunk, layout->bands, layout->type};
    if (!cb_layout_check(&chunk, TRUE, self->source.path, error))
        return FALSE;
    gsize chunk_bytes = cb_layout_pixel_bytes(layout) * chunk.size.rows * chunk.size.cols;
    self->source.block = self->chunk;
    if (!self->tiled)
        self->source.block.rows *= (int)MAX(STRIP_BLOCK_BYTES / chunk_bytes, 1);
    return TRUE;
}

static void clear(CbSource *source)
{
    g_async_queue_unref(((TiffSource *)source)->idle_handles);
}

/* Such as 12-bit samples, half floats and CMYK. */
static gboolean is_left_to_gdal(TIFF *tiff)
{
    int format = field16(tiff, TIFFTAG_SAMPLEFORMAT), bits = field16(tiff, TIFFTAG_BITSPERSAMPLE);
    int photometric = field16(tiff, TIFFTAG_PHOTOMETRIC);
    gboolean jpeg = field16(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG;
    return (format == SAMPLEFORMAT_UINT && (bits & (bits - 1))) ||
           (format == SAMPLEFORMAT_IEEEFP && bits < 32) ||
           (photometric > PHOTOMETRIC_PALETTE && !(photometric == PHOTOMETRIC_YCBCR && jpeg));
}

static CbSource *open_overview(CbSource *source, int level);

static CbSource *open_directory(const char *path, guint64 directory, GError **error)
{
    Handle *handle = handle_open(path, directory, error);
    if (!handle)
        return NULL;
    TIFF *tiff = handle->tiff;
    if (is_left_to_gdal(tiff)) {
        handle_free(handle);
        return directory ? NULL : cb_gdal_source_open(path, error);
    }
    TiffSource *self = g_new0(TiffSource, 1);
    g_autoptr(CbSource) source = &self->source;
    *source = (CbSource){
        .path = g_strdup(path),
        .layout.size = {field32(tiff, TIFFTAG_IMAGELENGTH), field32(tiff, TIFFTAG_IMAGEWIDTH)},
        .layout.bands = field16(tiff, TIFFTAG_SAMPLESPERPIXEL),
        .map_tags = cb_tiff_has_map_tags(tiff),
        .true_alpha = cb_tiff_has_true_alpha(tiff),
        .no_data = cb_tiff_no_data(tiff),
        .open_overview = open_overview,
        .decode = decode,
        .clear = clear,
    };
    self->directory = directory;
    self->idle_handles = g_async_queue_new_full((GDestroyNotify)handle_free);
    g_async_queue_push(self->idle_handles, handle);
    gboolean usable = read_sample_type(self, tiff, error) &&
                      cb_layout_check(&source->layout, FALSE, path, error) &&
                      read_colours(self, tiff, error) && read_grid(self, tiff, error);
    return usable ? g_steal_pointer(&source) : NULL;
}

static gboolean is_overview(TIFF *tiff, const CbLayout *full, int level)
{
    CbSize wanted = cb_size_shrink(full->size, level);
    return field32(tiff, TIFFTAG_SUBFILETYPE) == FILETYPE_REDUCEDIMAGE &&
           abs(field32(tiff, TIFFTAG_IMAGELENGTH) - wanted.rows) <= 1 &&
           abs(field32(tiff, TIFFTAG_IMAGEWIDTH) - wanted.cols) <= 1;
}

static CbSource *find_overview(const char *path, const CbLayout *full, int level)
{
    g_autoptr(Handle) handle =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? handle_open(path, 0, NULL) : NULL;
    for (int i = 0; handle && !is_overview(handle->tiff, full, level); i++)
        if (i == MAX_DIRECTORIES || !TIFFReadDirectory(handle->tiff))
            return NULL;
    g_autoptr(CbSource) overview =
        handle ? open_directory(path, TIFFCurrentDirOffset(handle->tiff), NULL) : NULL;
    return overview && overview->layout.bands == full->bands && overview->layout.type == full->type
               ? g_steal_pointer(&overview)
               : NULL;
}

/* QGIS and gdaladdo put overviews in the file itself, or in NAME.ovr. */
static CbSource *open_overview(CbSource *source, int level)
{
    g_autofree char *beside = g_strconcat(source->path, ".ovr", NULL);
    return find_overview(source->path, &source->layout, level)
               ?: find_overview(beside, &source->layout, level);
}

CbSource *cb_tiff_source_open(const char *path, GError **error)
{
    return open_directory(path, 0, error);
}
