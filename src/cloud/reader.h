#pragma once

#include "base/error.h"
#include "base/parallel.h"
#include "geometry/xyz.h"

#define CB_MAX_CLOUD_POINTS G_GUINT64_CONSTANT(4000000000)
#define CB_MAX_CLOUD_COORDINATE 1e9

typedef struct {
    CbXyz at;
    float intensity;
} CbScanPoint;

typedef enum { CB_UNIT_METRE, CB_UNIT_FOOT, CB_UNIT_US_FOOT, CB_UNIT_DEGREE } CbUnit;

/* What a file says of itself. */
typedef struct {
    char format[16];
    gboolean has_intensity;
    /* False for a text file of two columns. Its points have a z of 0. */
    gboolean has_height;
    /* A column says which cluster or marking each point belongs to. */
    gboolean is_grouped;
    /* Metres, unless the file says otherwise. */
    CbUnit unit, height_unit;
    /* How many points were left out for not being finite, once all have been read. */
    guint64 left_out;
} CbCloudHeader;

typedef void (*CbScanFunc)(const CbScanPoint *points, guint count, gpointer data);

/* The endings of the files that can be read, in lower case with their dot, then NULL. */
const char *const *cb_cloud_suffixes(void);
gboolean cb_cloud_has_suffix(const char *path);

/* LAS, LAZ and PLY are known by their first bytes, and anything else is read as text. */
gboolean cb_cloud_read_header(const char *path, CbCloudHeader *header, GError **error);

/* Passes the points to `func` in batches, in the file's order and units, holding one batch at a
 * time. `header` is filled in before the first. Points that are not finite, which scanners write
 * for a ray with no return, are left out. `func` may stop the reading by setting `*stop`, which may
 * be NULL, to an error: that error is then passed on. */
gboolean cb_cloud_read(const char *path, CbCloudHeader *header, CbScanFunc func, gpointer data,
                       GError **stop, const CbWork *work, GError **error);

typedef struct {
    CbCloudHeader header;
    guint64 count;
    /* Of the points themselves, since headers are often wrong. */
    CbXyz min, max;
    float least_intensity, greatest_intensity;
    double intensity_sum;
} CbCloudSummary;

gboolean cb_cloud_summarise(const char *path, CbCloudSummary *summary, const CbWork *work,
                            GError **error);

/* Counts one or more points into a summary that starts zeroed. */
void cb_cloud_summary_add(CbCloudSummary *summary, const CbScanPoint *points, guint count);

const char *cb_unit_name(CbUnit unit);

/* What x, y and z are multiplied by to give metres. Fails for longitude and latitude. */
gboolean cb_cloud_header_scale(const CbCloudHeader *header, const char *path, CbXyz *scale,
                               GError **error);
