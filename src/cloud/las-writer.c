#include "cloud/las-writer.h"

#include "base/draft.h"
#include "cloud/bytes.h"
#include "cloud/las.h"

#define RECORD_SIZE 20
#define SCALE 0.001
#define FIRST_OF_ONE_RETURN 0x09

struct CbLasWriter {
    CbDraft *draft;
    CbXyz offset;
    CbCloudSummary summary;
};

CbLasWriter *cb_las_writer_new(const char *path, CbXyz near, GError **error)
{
    CbLasWriter writer = {cb_draft_new(path, error), {round(near.x), round(near.y), round(near.z)}};
    return writer.draft ? g_memdup2(&writer, sizeof writer) : NULL;
}

void cb_las_writer_free(CbLasWriter *writer)
{
    cb_draft_free(writer->draft);
    g_free(writer);
}

gboolean cb_las_writer_add(CbLasWriter *writer, const CbScanPoint *points, guint count,
                           GError **error)
{
    g_autofree guint8 *records = g_malloc0_n(count, RECORD_SIZE);
    for (gsize i = 0; i < count; i++) {
        guint8 *record = records + i * RECORD_SIZE;
        CbXyz at = cb_xyz_scale(cb_xyz_sub(points[i].at, writer->offset), 1 / SCALE);
        cb_put_unsigned(record, llrint(at.x), 4);
        cb_put_unsigned(record + 4, llrint(at.y), 4);
        cb_put_unsigned(record + 8, llrint(at.z), 4);
        cb_put_unsigned(record + 12, lrintf(CLAMP(points[i].intensity, 0, G_MAXUINT16)), 2);
        record[14] = FIRST_OF_ONE_RETURN;
    }
    goffset end = (goffset)(CB_LAS_SHORTEST_HEADER + writer->summary.count * RECORD_SIZE);
    cb_cloud_summary_add(&writer->summary, points, count);
    return cb_draft_write(writer->draft, end, records, (gsize)count * RECORD_SIZE, error);
}

gboolean cb_las_writer_finish(CbLasWriter *writer, GError **error)
{
    guint8 header[CB_LAS_SHORTEST_HEADER] = {'L', 'A', 'S', 'F', [CB_LAS_VERSION] = 1, 2};
    g_strlcpy((char *)header + CB_LAS_SOFTWARE, "Curbline", 32);
    cb_put_unsigned(header + CB_LAS_HEADER_SIZE, sizeof header, 2);
    cb_put_unsigned(header + CB_LAS_POINTS_START, sizeof header, 4);
    cb_put_unsigned(header + CB_LAS_RECORD_SIZE, RECORD_SIZE, 2);
    cb_put_unsigned(header + CB_LAS_LEGACY_COUNT, writer->summary.count, 4);
    cb_put_unsigned(header + CB_LAS_COUNT_BY_RETURN, writer->summary.count, 4);
    CbXyz offset = writer->offset, min = writer->summary.min, max = writer->summary.max;
    const double numbers[] = {offset.x, offset.y, offset.z, max.x, min.x,
                              max.y,    min.y,    max.z,    min.z};
    for (gsize i = 0; i < 3; i++)
        cb_put_double(header + CB_LAS_SCALE + 8 * i, SCALE);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        cb_put_double(header + CB_LAS_OFFSET + 8 * i, round(numbers[i] / SCALE) * SCALE);
    return cb_draft_write(writer->draft, 0, header, sizeof header, error) &&
           cb_draft_place(writer->draft, error);
}
