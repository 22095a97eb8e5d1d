#include "cloud/points.h"

typedef struct {
    const char *path;
    GArray *points;
    GError *stop;
} List;

gboolean cb_cloud_header_is_scan(const CbCloudHeader *header)
{
    return g_str_has_prefix(header->format, "LA") || (header->has_intensity && !header->is_grouped);
}

static void append(const CbScanPoint *points, guint count, gpointer data)
{
    List *list = data;
    for (guint i = 0; i < count; i++)
        g_array_append_val(list->points, points[i].at);
    if (list->points->len > CB_MAX_LISTED_POINTS)
        cb_fail(&list->stop, list->path,
                _("more than the limit of %d points; if it is a scan, extract its hull first"),
                CB_MAX_LISTED_POINTS);
}

static GArray *read_list(const char *path, CbCloudHeader *header, CbXyz *scale, GError **error)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    List list = {path, points};
    if (!cb_cloud_read(path, header, append, &list, &list.stop, NULL, error) ||
        !cb_cloud_header_scale(header, path, scale, error))
        return NULL;
    if (!points->len) {
        cb_fail(error, path, _("it has no points"));
        return NULL;
    }
    return g_steal_pointer(&points);
}

GArray *cb_points_read(const char *path, GError **error)
{
    CbCloudHeader header;
    CbXyz scale;
    g_autoptr(GArray) points = read_list(path, &header, &scale, error);
    if (!points)
        return NULL;
    if (!header.has_height) {
        cb_fail(error, path, _("it has no column of heights, z"));
        return NULL;
    }
    for (guint i = 0; i < points->len; i++) {
        CbXyz *at = &g_array_index(points, CbXyz, i);
        *at = (CbXyz){at->x * scale.x, at->y * scale.y, at->z * scale.z};
    }
    return g_steal_pointer(&points);
}

GArray *cb_trajectory_read(const char *path, GError **error)
{
    CbCloudHeader header;
    CbXyz scale;
    return read_list(path, &header, &scale, error);
}

char *cb_trajectory_find(const char *cloud_path)
{
    static const char *const endings[] = {".trajectory.csv", "_trajectory.csv", "-trajectory.csv",
                                          ".trajectory.txt", "_trajectory.txt", "-trajectory.txt"};
    const char *dot = strrchr(cloud_path, '.');
    gboolean has_suffix = dot && !strchr(dot, G_DIR_SEPARATOR);
    g_autofree char *stem =
        has_suffix ? g_strndup(cloud_path, dot - cloud_path) : g_strdup(cloud_path);
    for (guint i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = g_strconcat(stem, endings[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

void cb_append_xyz(GString *text, CbXyz at)
{
    const double values[] = {at.x, at.y, at.z};
    for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
        long long millimetres = llround(values[i] * 1000);
        char number[32];
        g_snprintf(number, sizeof number, "%s%s%lld.%03lld", i ? "," : "",
                   millimetres < 0 ? "-" : "", llabs(millimetres) / 1000,
                   llabs(millimetres) % 1000);
        g_string_append(text, number);
    }
}
