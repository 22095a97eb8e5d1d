#include "cloud/source.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>

#define BATCH 4096
#define PROGRESS_STEPS 100

const char *const *cb_cloud_suffixes(void)
{
    static const char *const suffixes[] = {".las", ".laz", ".ply", ".xyz", ".csv",
                                           ".tsv", ".txt", ".pts", ".asc", NULL};
    return suffixes;
}

static gboolean ends_with(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

gboolean cb_cloud_has_suffix(const char *path)
{
    for (const char *const *suffix = cb_cloud_suffixes(); *suffix; suffix++)
        if (ends_with(path, *suffix))
            return TRUE;
    return FALSE;
}

void cb_cloud_source_free(CbCloudSource *source)
{
    if (source->clear)
        source->clear(source);
    g_free(source);
}

gboolean cb_cloud_source_fail_short(const CbCloudSource *source, guint64 found, guint64 promised,
                                    GError **error)
{
    if (ferror(source->file))
        return cb_fail_errno(error, source->path, errno);
    return cb_fail(error, source->path, _("truncated: it ends after %llu of its %llu points"),
                   (unsigned long long)found, (unsigned long long)promised);
}

static CbCloudSource *open_source(const char *path, FILE *file, GError **error)
{
    struct stat status;
    char start[8] = {0};
    gsize got = fread(start, 1, sizeof start - 1, file);
    if (ferror(file) || fstat(fileno(file), &status) != 0 || fseeko(file, 0, SEEK_SET) != 0) {
        cb_fail_errno(error, path, errno);
        return NULL;
    }
    CbCloudSource base = {.path = path, .file = file, .size = status.st_size};
    if (got == 0)
        cb_fail(error, path, _("the file is empty"));
    else if (g_str_has_prefix(start, "LASF"))
        return cb_las_open(&base, error);
    else if ((g_str_has_prefix(start, "ply") && g_ascii_isspace(start[3])) ||
             ends_with(path, ".ply"))
        return cb_ply_open(&base, error);
    else if (ends_with(path, ".las") || ends_with(path, ".laz"))
        cb_fail(error, path, _("not a LAS file: it does not start with “LASF”"));
    else
        return cb_table_open(&base, error);
    return NULL;
}

gboolean cb_cloud_read_header(const char *path, CbCloudHeader *header, GError **error)
{
    g_autoptr(FILE) file = cb_file_open(path, error);
    g_autoptr(CbCloudSource) source = file ? open_source(path, file, error) : NULL;
    if (source)
        *header = source->header;
    return source != NULL;
}

/* Returns how many points are left, or -1 if one is past the limit. */
static int keep_finite(CbScanPoint *points, int count, const char *path, GError **error)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        CbXyz at = points[i].at;
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z) || !isfinite(points[i].intensity))
            continue;
        double largest = MAX(fabs(at.x), MAX(fabs(at.y), fabs(at.z)));
        if (largest > CB_MAX_CLOUD_COORDINATE) {
            cb_fail(error, path, _("a coordinate of %g is past the limit of %g"), largest,
                    CB_MAX_CLOUD_COORDINATE);
            return -1;
        }
        points[kept++] = points[i];
    }
    return kept;
}

static gboolean carry_on(const CbWork *work, double progress, guint *shown, GError **error)
{
    guint step = (guint)(MIN(progress, 1) * PROGRESS_STEPS);
    if (work && work->progress && step != *shown)
        work->progress(step, PROGRESS_STEPS, work->progress_data);
    *shown = step;
    return !work || !g_cancellable_set_error_if_cancelled(work->cancellable, error);
}

gboolean cb_cloud_read(const char *path, CbCloudHeader *header, CbScanFunc func, gpointer data,
                       GError **stop, const CbWork *work, GError **error)
{
    g_autoptr(FILE) file = cb_file_open(path, error);
    g_autoptr(CbCloudSource) source = file ? open_source(path, file, error) : NULL;
    if (!source)
        return FALSE;
    *header = source->header;
    g_autofree CbScanPoint *points = g_new(CbScanPoint, BATCH);
    guint64 total = 0;
    guint shown = 0;
    for (int count; (count = source->next(source, points, BATCH, error));) {
        header->left_out += MAX(count, 0);
        if (count < 0 || (count = keep_finite(points, count, path, error)) < 0)
            return FALSE;
        header->left_out -= count;
        if ((total += count) > CB_MAX_CLOUD_POINTS)
            return cb_fail(error, path, _("more than the limit of %llu points"),
                           (unsigned long long)CB_MAX_CLOUD_POINTS);
        if (count)
            func(points, count, data);
        if (stop && *stop) {
            g_propagate_error(error, g_steal_pointer(stop));
            return FALSE;
        }
        if (!carry_on(work, source->progress, &shown, error))
            return FALSE;
    }
    return carry_on(work, 1, &shown, error);
}

void cb_cloud_summary_add(CbCloudSummary *summary, const CbScanPoint *points, guint count)
{
    CbCloudSummary sum = *summary;
    if (!sum.count) {
        sum.min = sum.max = points->at;
        sum.least_intensity = sum.greatest_intensity = points->intensity;
    }
    for (guint i = 0; i < count; i++) {
        CbXyz at = points[i].at;
        sum.min = (CbXyz){MIN(sum.min.x, at.x), MIN(sum.min.y, at.y), MIN(sum.min.z, at.z)};
        sum.max = (CbXyz){MAX(sum.max.x, at.x), MAX(sum.max.y, at.y), MAX(sum.max.z, at.z)};
        sum.least_intensity = MIN(sum.least_intensity, points[i].intensity);
        sum.greatest_intensity = MAX(sum.greatest_intensity, points[i].intensity);
        sum.intensity_sum += points[i].intensity;
    }
    sum.count += count;
    *summary = sum;
}

static void add_to_summary(const CbScanPoint *points, guint count, gpointer summary)
{
    cb_cloud_summary_add(summary, points, count);
}

gboolean cb_cloud_summarise(const char *path, CbCloudSummary *summary, const CbWork *work,
                            GError **error)
{
    *summary = (CbCloudSummary){0};
    return cb_cloud_read(path, &summary->header, add_to_summary, summary, NULL, work, error);
}

const char *cb_unit_name(CbUnit unit)
{
    static const char *const names[] = {"metre", "foot", "US survey foot", "degree"};
    return names[unit];
}

gboolean cb_cloud_header_scale(const CbCloudHeader *header, const char *path, CbXyz *scale,
                               GError **error)
{
    static const double metres[] = {1, 0.3048, 1200.0 / 3937, 1};
    *scale = (CbXyz){metres[header->unit], metres[header->unit], metres[header->height_unit]};
    return header->unit != CB_UNIT_DEGREE ||
           cb_fail(error, path,
                   _("its coordinates are longitude and latitude; project it to metres first"));
}
