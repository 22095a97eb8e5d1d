#include "base/draft.h"
#include "cloud/outline.h"
#include "cloud/part.h"
#include "cloud/points.h"
#include "cloud/steps.h"

#define FEWEST_POINTS 30
#define WRITE_BATCH (1 << 20)

typedef struct {
    const CbCloud *cloud;
    const CbHullRequest *request;
    const CbPartitions *partitions;
    const CbHull *hull;
    CbOutline *outlines;
} Extraction;

static gboolean has_intensity(const CbCloud *cloud)
{
    return cloud->summary.greatest_intensity > cloud->summary.least_intensity;
}

/* Whole numbers, unless their range shows that they were scaled to 0 to 1 or the like. */
static float intensity_step(const CbCloud *cloud)
{
    float range = cloud->summary.greatest_intensity - cloud->summary.least_intensity;
    return range >= 100 ? 1 : range / 255;
}

static double margin_for(const CbHullSettings *settings)
{
    double margin =
        MAX(4 * cb_steps_cell_side(settings), MAX(settings->shortest_marking, 2 * settings->alpha));
    return CLAMP(margin, 1, CB_BLOCK_SIDE);
}

/* Leaves the part's points in another order. Returns the number of clusters. */
static guint run_steps(const Extraction *extraction, CbCloudPart *part)
{
    const CbHullSettings *settings = &extraction->hull->settings;
    g_autoptr(CbGrid) grid =
        cb_grid_new(part->points, part->count, part->corner, cb_steps_cell_side(settings));
    cb_part_clear(part);
    g_autofree float *ground = g_new(float, cb_grid_cell_count(grid));
    g_autofree float *sparseness = g_new(float, cb_grid_cell_count(grid));
    CbSteps steps = {grid,
                     settings,
                     &extraction->hull->survey,
                     extraction->cloud->summary.least_intensity,
                     intensity_step(extraction->cloud),
                     ground,
                     sparseness};
    guint clusters = 0;
    cb_find_surface(&steps);
    if (has_intensity(extraction->cloud)) {
        if (!settings->plain)
            cb_level_intensity(&steps);
        cb_find_candidates(&steps);
        clusters = cb_outline_clusters(&steps);
    }
    part->points = g_steal_pointer(&grid->points);
    return clusters;
}

static double to_millimetre(double value)
{
    return round(value * 1000) / 1000;
}

static void keep_outline(const CbCloudPart *part, CbOutline *outline)
{
    outline->points = g_array_new(FALSE, FALSE, sizeof(CbOutlinePoint));
    for (guint i = 0; i < part->count; i++) {
        const CbWorkPoint *point = &part->points[i];
        outline->stopped[point->stage] += point->is_own;
        if (point->stage != CB_STAGE_HULL)
            continue;
        CbXyz at = cb_xyz_add(part->corner, (CbXyz){point->x, point->y, point->z});
        CbOutlinePoint kept = {{to_millimetre(at.x), to_millimetre(at.y), to_millimetre(at.z)},
                               point->intensity,
                               point->cluster,
                               point->is_own};
        g_array_append_val(outline->points, kept);
    }
}

static gboolean extract_partition(guint partition, gpointer data, GError **error)
{
    const Extraction *extraction = data;
    const CbHullRequest *request = extraction->request;
    gboolean in_reach = partition < extraction->partitions->reached_count;
    g_auto(CbCloudPart) part = {0};
    if (!cb_part_read(&part, extraction->cloud, extraction->partitions, partition,
                      in_reach ? margin_for(&request->settings) : 0, error))
        return FALSE;
    if (in_reach && part.count >= FEWEST_POINTS)
        extraction->outlines[partition].cluster_count = run_steps(extraction, &part);
    keep_outline(&part, &extraction->outlines[partition]);
    if (request->watch)
        cb_part_show(&part, extraction->cloud, partition, request->watch, request->watch_data);
    return TRUE;
}

static void count_stages(const CbOutline *outlines, const CbPartitions *partitions, CbHull *hull)
{
    for (guint partition = 0; partition < partitions->count; partition++) {
        for (CbHullStage stage = 0; stage < CB_STAGE_COUNT; stage++)
            for (CbHullStage earlier = 0; earlier <= stage; earlier++)
                hull->reached[earlier] += outlines[partition].stopped[stage];
        if (partition >= partitions->reached_count)
            hull->out_of_reach += outlines[partition].stopped[CB_STAGE_SCANNED];
    }
}

static gboolean check_intensity(const CbCloud *cloud, GError **error)
{
    if (!cloud->summary.header.has_intensity)
        return cb_fail(error, cloud->path, _("it has no intensity, which markings are found by"));
    return has_intensity(cloud) ||
           cb_fail(error, cloud->path,
                   _("it has no intensity, which markings are found by: every point’s is %g"),
                   cloud->summary.least_intensity);
}

static gboolean check_result(const CbCloud *cloud, const CbHull *hull, GError **error)
{
    if (!check_intensity(cloud, error))
        return FALSE;
    if (!hull->reached[CB_STAGE_SURFACE])
        return cb_fail(error, cloud->path,
                       _("no markings were found, as it has no smooth road surface. It must be a "
                         "dense scan, in metres, with z upwards"));
    return hull->count ||
           cb_fail(error, cloud->path,
                   _("no markings were found: nothing on the road surface is brighter than its "
                     "surroundings for %g m or more. Its points are about %.2f m apart"),
                   hull->settings.shortest_marking, hull->survey.spacing);
}

CbHull *cb_hull_extract(const CbCloud *cloud, const CbHullRequest *request, const CbWork *work,
                        GError **error)
{
    g_autoptr(CbHull) hull = g_new0(CbHull, 1);
    if (!cb_hull_settings_check(&request->settings, error) ||
        !(request->watch || check_intensity(cloud, error)) ||
        !cb_cloud_survey(cloud, &hull->survey, error))
        return NULL;
    CbHullRequest derived = *request;
    derived.settings = hull->settings = cb_hull_settings_derive(&request->settings, &hull->survey);
    g_autoptr(CbPartitions) partitions =
        request->trajectory && request->trajectory->len
            ? cb_partitions_follow(cloud, &derived, error)
            : cb_partitions_tile(cloud, derived.settings.partition_length);
    if (!partitions)
        return NULL;
    hull->partition_count = partitions->count;
    g_autofree CbOutline *outlines = g_new0(CbOutline, partitions->count);
    Extraction extraction = {cloud, &derived, partitions, hull, outlines};
    gboolean finished =
        cb_parts_run(partitions->count, extract_partition, &extraction, work, error);
    count_stages(outlines, partitions, hull);
    cb_outlines_merge(outlines, hull);
    return finished && check_result(cloud, hull, error) ? g_steal_pointer(&hull) : NULL;
}

void cb_hull_free(CbHull *hull)
{
    g_free(hull->points);
    g_free(hull->clusters);
    g_free(hull->intensities);
    g_free(hull->first_piece);
    g_free(hull->cluster_of_piece);
    g_free(hull);
}

guint32 cb_hull_cluster(const CbHull *hull, guint partition, guint32 cluster)
{
    return hull->cluster_of_piece[hull->first_piece[partition] + cluster];
}

gboolean cb_hull_write(const CbHull *hull, const char *path, GError **error)
{
    g_autoptr(CbDraft) draft = cb_draft_new(path, error);
    g_autoptr(GString) text = g_string_new("x,y,z,cluster,intensity\n");
    goffset written = 0;
    for (guint i = 0; draft && i < hull->count; i++) {
        cb_append_xyz(text, hull->points[i]);
        char intensity[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(
            text, ",%u,%s\n", hull->clusters[i],
            g_ascii_formatd(intensity, sizeof intensity, "%.6g", hull->intensities[i]));
        if (text->len < WRITE_BATCH && i + 1 < hull->count)
            continue;
        if (!cb_draft_write(draft, written, text->str, text->len, error))
            return FALSE;
        written += (goffset)text->len;
        g_string_truncate(text, 0);
    }
    return draft && cb_draft_place(draft, error);
}
