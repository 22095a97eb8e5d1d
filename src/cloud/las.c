#include "cloud/bytes.h"
#include "cloud/laszip.h"
#include "cloud/source.h"

#include <math.h>

#define BUFFER_BYTES (1 << 17)
#define MAX_RECORDS_SEARCHED 1000
#define COMPRESSED_BITS 0xC0
enum { VLR_USER = 2, VLR_ID = 18, VLR_LENGTH = 20, VLR_SIZE = 54, EVLR_SIZE = 60 };

typedef struct {
    CbCloudSource base;
    CbXyz scale, offset;
    guint64 start, count, done;
    guint record_size;
    gboolean is_compressed, has_trailer;
    CbLaszip *laszip;
    guint8 buffer[BUFFER_BYTES];
} Las;

static gboolean read_at(Las *las, guint64 offset, guint8 *bytes, gsize size)
{
    return offset <= las->base.size && fseeko(las->base.file, (off_t)offset, SEEK_SET) == 0 &&
           fread(bytes, 1, size, las->base.file) == size;
}

static void search_records(Las *las, guint64 at, guint count, guint header_size)
{
    guint8 header[EVLR_SIZE];
    for (guint i = 0; i < MIN(count, MAX_RECORDS_SEARCHED); i++) {
        if (!read_at(las, at, header, header_size))
            return;
        guint64 length = header_size == VLR_SIZE ? cb_u16_at(header + VLR_LENGTH)
                                                 : cb_u64_at(header + VLR_LENGTH);
        if (memcmp(header + VLR_USER, "LASF_Projection", 16) == 0 && length <= BUFFER_BYTES &&
            read_at(las, at + header_size, las->buffer, length))
            cb_las_take_units(cb_u16_at(header + VLR_ID), las->buffer, length, &las->base.header);
        at += header_size + MIN(length, las->base.size);
    }
}

static CbXyz xyz_at(const guint8 *bytes)
{
    return (CbXyz){cb_double_at(bytes), cb_double_at(bytes + 8), cb_double_at(bytes + 16)};
}

static gboolean check_header(const Las *las, const guint8 *header, GError **error)
{
    static const guint shortest_records[] = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
    const char *path = las->base.path;
    guint format = header[CB_LAS_FORMAT] & ~COMPRESSED_BITS;
    if (header[CB_LAS_VERSION] != 1 || header[CB_LAS_VERSION + 1] > 4)
        return cb_fail(error, path, _("LAS %u.%u is not supported, only 1.0 to 1.4"),
                       header[CB_LAS_VERSION], header[CB_LAS_VERSION + 1]);
    if (format >= G_N_ELEMENTS(shortest_records) || las->record_size < shortest_records[format])
        return cb_fail(error, path, _("damaged header: point format %u with records of %u bytes"),
                       format, las->record_size);
    guint header_size = cb_u16_at(header + CB_LAS_HEADER_SIZE);
    if (header_size < CB_LAS_SHORTEST_HEADER || las->start < header_size ||
        cb_u32_at(header + CB_LAS_VLR_COUNT) > (las->start - header_size) / VLR_SIZE)
        return cb_fail(error, path, _("damaged header: the points start inside it"));
    if (!isnormal(las->scale.x * las->scale.y * las->scale.z) ||
        !isfinite(las->offset.x + las->offset.y + las->offset.z))
        return cb_fail(error, path, _("damaged header: a scale or an offset is not usable"));
    if (las->count > CB_MAX_CLOUD_POINTS)
        return cb_fail(error, path, _("more than the limit of %llu points"),
                       (unsigned long long)CB_MAX_CLOUD_POINTS);
    return TRUE;
}

static gboolean read_header(Las *las, GError **error)
{
    guint8 header[CB_LAS_LONGEST_HEADER] = {0};
    gsize got = fread(header, 1, sizeof header, las->base.file);
    guint header_size = cb_u16_at(header + CB_LAS_HEADER_SIZE);
    gboolean is_extended = header[CB_LAS_VERSION + 1] >= 4 && header_size >= sizeof header;
    if (got < (is_extended ? sizeof header : CB_LAS_SHORTEST_HEADER))
        return cb_fail(error, las->base.path, _("truncated: it ends inside its LAS header"));
    las->scale = xyz_at(header + CB_LAS_SCALE);
    las->offset = xyz_at(header + CB_LAS_OFFSET);
    las->start = cb_u32_at(header + CB_LAS_POINTS_START);
    las->record_size = cb_u16_at(header + CB_LAS_RECORD_SIZE);
    las->is_compressed = (header[CB_LAS_FORMAT] & COMPRESSED_BITS) != 0;
    las->count = cb_u32_at(header + CB_LAS_LEGACY_COUNT);
    if (is_extended && !las->count)
        las->count = cb_u64_at(header + CB_LAS_COUNT);
    if (!check_header(las, header, error))
        return FALSE;

    CbCloudHeader *described = &las->base.header;
    described->has_intensity = described->has_height = TRUE;
    g_snprintf(described->format, sizeof described->format, "%s 1.%u",
               las->is_compressed ? "LAZ" : "LAS", header[CB_LAS_VERSION + 1]);
    search_records(las, header_size, cb_u32_at(header + CB_LAS_VLR_COUNT), VLR_SIZE);
    las->has_trailer = is_extended && cb_u32_at(header + CB_LAS_EVLR_COUNT);
    if (las->has_trailer)
        search_records(las, cb_u64_at(header + CB_LAS_EVLR_START),
                       cb_u32_at(header + CB_LAS_EVLR_COUNT), EVLR_SIZE);
    return TRUE;
}

static CbScanPoint place(const Las *las, CbLasRecord record)
{
    return (CbScanPoint){{record.x * las->scale.x + las->offset.x,
                          record.y * las->scale.y + las->offset.y,
                          record.z * las->scale.z + las->offset.z},
                         record.intensity};
}

static gboolean read_plain(Las *las, CbScanPoint *points, guint count, GError **error)
{
    gsize got = fread(las->buffer, las->record_size, count, las->base.file);
    for (gsize i = 0; i < got; i++) {
        const guint8 *bytes = las->buffer + i * las->record_size;
        points[i] = place(las, (CbLasRecord){(gint32)cb_u32_at(bytes), (gint32)cb_u32_at(bytes + 4),
                                             (gint32)cb_u32_at(bytes + 8), cb_u16_at(bytes + 12)});
    }
    return got == count ||
           cb_cloud_source_fail_short(&las->base, las->done + got, las->count, error);
}

static gboolean read_compressed(Las *las, CbScanPoint *points, guint count, GError **error)
{
    if (!las->laszip && !(las->laszip = cb_laszip_open(las->base.path, las->count, error)))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        CbLasRecord record;
        if (!cb_laszip_next(las->laszip, &record))
            return cb_fail(error, las->base.path,
                           _("truncated or damaged: only %llu of its %llu points can be read"),
                           (unsigned long long)las->done + i, (unsigned long long)las->count);
        points[i] = place(las, record);
    }
    return TRUE;
}

static int next(CbCloudSource *source, CbScanPoint *points, guint room, GError **error)
{
    Las *las = (Las *)source;
    guint count = MIN(MIN(room, BUFFER_BYTES / las->record_size), las->count - las->done);
    if (!(las->is_compressed ? read_compressed : read_plain)(las, points, count, error))
        return -1;
    las->done += count;
    source->progress = (double)las->done / (double)MAX(las->count, 1);
    return (int)count;
}

static gboolean go_to_points(Las *las, GError **error)
{
    guint64 size = las->base.size;
    if (las->is_compressed && las->start <= size)
        return cb_laszip_check(las->base.path, error);
    guint64 held = (size - MIN(las->start, size)) / las->record_size;
    /* A writer fills in the count last. */
    if (held && !las->count && !las->has_trailer)
        return cb_fail(
            error, las->base.path,
            _("its header counts no points, though some follow: it was not written to the end"));
    return (held >= las->count && fseeko(las->base.file, (off_t)las->start, SEEK_SET) == 0) ||
           cb_cloud_source_fail_short(&las->base, held, las->count, error);
}

static void clear(CbCloudSource *source)
{
    g_clear_pointer(&((Las *)source)->laszip, cb_laszip_free);
}

CbCloudSource *cb_las_open(const CbCloudSource *base, GError **error)
{
    Las *las = g_new0(Las, 1);
    g_autoptr(CbCloudSource) source = &las->base;
    *source = *base;
    source->next = next;
    source->clear = clear;
    return read_header(las, error) && go_to_points(las, error) ? g_steal_pointer(&source) : NULL;
}
