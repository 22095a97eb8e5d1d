#include "fuzz/readers.h"

#include "base/file.h"
#include "cloud/hull.h"
#include "cloud/points.h"
#include "config.h"
#include "dataset/run.h"
#include "dataset/sequence.h"
#include "evaluate/merge.h"
#include "exchange/cvat.h"
#include "exchange/labelme.h"
#include "exchange/shape.h"
#include "geometry/trace.h"
#include "raster/image.h"
#include "raster/mask.h"
#include "store/review.h"

guint fuzz_accepted;
static char *root;

static char *put(const char *name, GBytes *bytes)
{
    char *path = g_build_filename(root, name, NULL);
    g_assert_true(cb_file_make_parents(path, NULL));
    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                           (gssize)g_bytes_get_size(bytes),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

void fuzz_use_folder(const char *folder)
{
    g_free(root);
    root = g_strdup(folder);
    g_autoptr(GBytes) empty = g_bytes_new_static("[]", 2);
    g_free(put("labels/annotation_seq/a.json", empty));
    g_free(put("run/a.json", empty));
}

static void assert_same_extent(const CbLines *a, const CbLines *b)
{
    g_assert_cmpuint(a->count, ==, b->count);
    for (guint i = 0; i < a->count; i++) {
        g_assert_cmpfloat(cb_point_distance(a->items[i]->bounds.min, b->items[i]->bounds.min), <,
                          1e-5);
        g_assert_cmpfloat(cb_point_distance(a->items[i]->bounds.max, b->items[i]->bounds.max), <,
                          1e-5);
    }
}

static void write_everywhere(CbLines *lines)
{
    fuzz_accepted++;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) sequence = cb_sequence_format(lines);
    g_autoptr(CbLines) again = cb_sequence_parse(sequence, "sequence", NULL, &error);
    g_assert_no_error(error);
    assert_same_extent(lines, again);

    CbDrawing drawing = {"a", NULL, {9, 9}, lines, .foreign = TRUE};
    g_autoptr(GBytes) cvat = cb_cvat_format(&drawing, 1);
    g_autoptr(GArray) images = cb_cvat_parse(cvat, "cvat", &error);
    g_assert_no_error(error);
    assert_same_extent(lines, g_array_index(images, CbDrawing, 0).lines);

    g_autoptr(GBytes) labelme = cb_labelme_format(&drawing, "a.png", NULL);
    g_autoptr(json_object) json = cb_json_parse(g_bytes_get_data(labelme, NULL),
                                                g_bytes_get_size(labelme), "labelme", &error);
    g_auto(CbDrawing) shapes = {0};
    g_assert_no_error(error);
    cb_labelme_parse(json, "labelme", &shapes, &error);
    g_assert_no_error(error);
    assert_same_extent(lines, shapes.lines);
    cb_lines_unref(cb_drawing_snap(&drawing));
}

static void read_cvat(GBytes *text)
{
    g_autoptr(GArray) drawings = cb_cvat_parse(text, "input", NULL);
    for (guint i = 0; drawings && i < drawings->len; i++)
        write_everywhere(g_array_index(drawings, CbDrawing, i).lines);
}

/* A shard is read only by the code that wrote it. */
static void read_shard(const char *text)
{
    GString *stamped = g_string_new(text);
    g_string_replace(stamped, "@CODE@", cb_scoring_stamp, 1);
    g_string_replace(stamped, "@VERSION@", CB_VERSION, 1);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(stamped);
    g_autofree char *path = put("shard.json", bytes);
    g_autoptr(CbMerge) merge = cb_merge_read((char *[]){path, NULL}, NULL);
    if (!merge)
        return;
    fuzz_accepted++;
    g_free(cb_report_json(cb_merge_report(merge)));
    g_free(cb_report_csv(cb_merge_report(merge)));
    g_free(cb_report_latex(cb_merge_report(merge)));
}

static void read_records(GBytes *text)
{
    g_free(put("data_split.json", text));
    g_free(put("labels/review/a.json", text));
    g_autofree char *record = put("run/run.json", text), *folder = g_path_get_dirname(record);
    g_autoptr(CbDataset) dataset = cb_dataset_open(root, NULL);
    for (const char *const *split = cb_dataset_splits(dataset); *split; split++)
        g_array_unref(cb_dataset_select(dataset, *split, NULL));
    g_autoptr(CbReview) review = cb_review_read(dataset, cb_dataset_find(dataset, "a"), NULL);
    g_autoptr(CbRun) run = cb_run_open_for(folder, dataset, NULL);
    fuzz_accepted += review || cb_dataset_splits(dataset)[0] || cb_run_starts(run);
}

static void read_json(GBytes *text)
{
    const char *data = g_bytes_get_data(text, NULL);
    g_autoptr(json_object) json = cb_json_parse(data, g_bytes_get_size(text), "input", NULL);
    g_auto(CbDrawing) drawing = {0};
    if (cb_json_is_array(json))
        drawing.lines = cb_sequence_from_json(json, "input", NULL, NULL);
    else if (cb_labelme_is(json))
        cb_labelme_parse(json, "input", &drawing, NULL);
    else if (cb_json_string_at(json, "code"))
        read_shard(data);
    else if (json)
        read_records(text);
    if (drawing.lines)
        write_everywhere(drawing.lines);
}

static void read_mask(GBytes *bytes)
{
    g_autofree char *path = put("masks/mask", bytes);
    g_autoptr(CbImage) image = cb_image_open(path, NULL);
    g_auto(CbMask) mask = {0};
    /* A header may promise gigabytes, which is within the limits but would stall the search. */
    if (!image || cb_rect_area((CbRect){.size = cb_image_layout(image)->size}) > 1 << 16 ||
        !cb_mask_read(path, &mask, NULL))
        return;
    g_autoptr(CbLines) lines = cb_trace_pixels(mask.pixels);
    write_everywhere(lines);
}

static gboolean is_cloud(const char *text)
{
    return g_str_has_prefix(text, "LASF") || g_str_has_prefix(text, "ply") || *text == 'x' ||
           g_ascii_isdigit(*text);
}

/* The points serve as their own trajectory, unless walking it would stall the search. */
static void read_cloud(GBytes *bytes)
{
    g_autofree char *path = put("clouds/cloud", bytes);
    g_autoptr(GArray) points = cb_points_read(path, NULL);
    g_autoptr(CbCloud) cloud = cb_cloud_load(path, NULL, NULL);
    g_assert_true(!points == !cloud);
    if (!cloud)
        return;
    fuzz_accepted++;
    const CbCloudSummary *summary = cb_cloud_summary(cloud);
    g_assert_cmpuint(points->len, ==, summary->count);
    CbHullRequest request = {cb_xyz_plan_distance(summary->min, summary->max) < 20 ? points : NULL,
                             .settings.reach = 2};
    g_autoptr(CbHull) hull = cb_hull_extract(cloud, &request, &(CbWork){1}, NULL);
    g_assert_true(!hull || hull->count == hull->reached[CB_STAGE_HULL]);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    if (!root)
        fuzz_use_folder(g_getenv("CURBLINE_FUZZ_FOLDER"));
    g_autoptr(GBytes) bytes =
        g_string_free_to_bytes(g_string_new_len((const char *)data, (gssize)size));
    if (size && *data == '<')
        read_cvat(bytes);
    else if (size && (*data == 0x89 || *data == 'I' || *data == 'M'))
        read_mask(bytes);
    else if (is_cloud(g_bytes_get_data(bytes, NULL)))
        read_cloud(bytes);
    else
        read_json(bytes);
    return 0;
}
