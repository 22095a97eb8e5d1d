#include "base/limits.h"
#include "cli/cli.h"
#include "cloud/reader.h"
#include "dataset/line-file.h"
#include "dataset/run.h"
#include "dataset/truth.h"
#include "geo/georef.h"
#include "raster/image.h"

#include <stdio.h>

static void add_count(json_object *object, const char *key, gint64 count)
{
    json_object_object_add(object, key, json_object_new_int64(count));
}

static json_object *numbers(const double *values, int count)
{
    json_object *array = json_object_new_array();
    for (int i = 0; i < count; i++)
        json_object_array_add(array, cb_json_number(values[i]));
    return array;
}

static json_object *describe_place(const CbGeoref *georef)
{
    const CbCrs *crs = cb_georef_crs(georef);
    CbSize frame = cb_georef_frame(georef);
    CbBox box = CB_BOX_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        CbMapPoint point = cb_georef_to_map(
            georef, (CbPoint){(corner & 1) * frame.rows - 0.5, (corner >> 1) * frame.cols - 0.5});
        box = cb_box_include(box, (CbPoint){point.y, point.x});
    }
    CbPoint pixel = cb_georef_pixel_metres(georef);
    json_object *place = json_object_new_object();
    json_object_object_add(place, "crs", crs ? cb_json_string(crs->name) : NULL);
    json_object_object_add(place, "code", crs && crs->code ? cb_json_string(crs->code) : NULL);
    json_object_object_add(place, "unit", crs ? cb_json_string(crs->unit) : NULL);
    json_object_object_add(place, "transform", numbers(cb_georef_affine(georef), 6));
    json_object_object_add(
        place, "bounds",
        numbers((double[]){box.min.col, box.min.row, box.max.col, box.max.row}, 4));
    json_object_object_add(
        place, "pixel_metres",
        isnan(pixel.row)
            ? NULL
            : numbers((double[]){round(pixel.col * 1e6) / 1e6, round(pixel.row * 1e6) / 1e6}, 2));
    return place;
}

static json_object *describe_image(const char *path, GError **error)
{
    static const char *const type_names[] = {"uint8", "uint16",  "int16",  "uint32",
                                             "int32", "float32", "float64"};
    g_autoptr(CbImage) image = cb_image_open(path, error);
    if (!image)
        return NULL;
    const CbLayout *layout = cb_image_layout(image);
    /* A download that was cut short has a good header and no last pixel. */
    double values[CB_MAX_IMAGE_BANDS];
    CbPixel last = {layout->size.rows - 1, layout->size.cols - 1};
    if (!cb_image_read_pixel(image, last, values, error))
        return NULL;
    json_object *info = json_object_new_object();
    json_object_object_add(info, "kind", json_object_new_string("image"));
    add_count(info, "width", layout->size.cols);
    add_count(info, "height", layout->size.rows);
    add_count(info, "bands", layout->bands);
    json_object_object_add(info, "type", json_object_new_string(type_names[layout->type]));
    json_object_object_add(info, "infrared", json_object_new_boolean(cb_image_has_infrared(image)));
    g_autoptr(CbGeoref) georef = NULL;
    g_autoptr(GError) unplaced = NULL;
    if (!cb_georef_read(path, &georef, &unplaced))
        cli_warn("%s", unplaced->message);
    if (georef)
        json_object_object_add(info, "georeference", describe_place(georef));
    return info;
}

/* Borrows from the file. Those of a layer on the map are in its own coordinates. */
static GPtrArray *all_lines(const CbLineFile *file)
{
    GPtrArray *lines = g_ptr_array_new();
    if (file->layer && !file->drawings->len)
        g_ptr_array_extend(lines, (GPtrArray *)cb_line_layer_lines(file->layer), NULL, NULL);
    for (guint i = 0; i < file->drawings->len; i++) {
        const CbLines *own = g_array_index(file->drawings, CbDrawing, i).lines;
        for (guint j = 0; j < own->count; j++)
            g_ptr_array_add(lines, own->items[j]);
    }
    return lines;
}

static json_object *describe_lines(const char *path, GError **error)
{
    g_autoptr(CbLineFile) file = cb_line_file_read(path, error);
    if (!file)
        return NULL;
    g_autoptr(GPtrArray) lines = all_lines(file);
    guint rings = 0, vertices = 0;
    double length = 0;
    for (guint i = 0; i < lines->len; i++) {
        rings += cb_line_is_ring(lines->pdata[i]);
        vertices += cb_line_vertex_count(lines->pdata[i]);
        length += cb_line_length(lines->pdata[i]);
    }
    json_object *info = json_object_new_object();
    json_object_object_add(info, "kind", json_object_new_string("lines"));
    add_count(info, "lines", lines->len);
    add_count(info, "rings", rings);
    add_count(info, "vertices", vertices);
    if (file->drawings->len)
        json_object_object_add(info, "length", cb_json_number(round(length * 10) / 10));
    return info;
}

static json_object *count_files(const CbDataset *dataset)
{
    static const char *const keys[CB_FILE_KIND_COUNT] = {"images", "annotation_seq", "dense_seq",
                                                         "binary_map"};
    json_object *files = json_object_new_object();
    for (CbFileKind kind = 0; kind < CB_FILE_KIND_COUNT; kind++) {
        guint count = 0;
        for (guint patch = 0; patch < cb_dataset_count(dataset); patch++)
            count += cb_dataset_has(dataset, patch, kind);
        add_count(files, keys[kind], count);
    }
    return files;
}

static json_object *count_splits(const CbDataset *dataset)
{
    json_object *splits = json_object_new_object();
    for (const char *const *split = cb_dataset_splits(dataset); *split; split++) {
        g_autoptr(GArray) patches = cb_dataset_select(dataset, *split, NULL);
        add_count(splits, *split, patches->len);
    }
    return splits;
}

static json_object *count_runs(const CbDataset *dataset)
{
    json_object *counts = json_object_new_object();
    g_autoptr(GPtrArray) runs = cb_run_discover(dataset);
    for (guint i = 0; i < runs->len; i++) {
        guint count = 0;
        for (guint patch = 0; patch < cb_dataset_count(dataset); patch++)
            count += cb_run_has(runs->pdata[i], cb_dataset_name(dataset, patch));
        add_count(counts, cb_run_name(runs->pdata[i]), count);
    }
    return counts;
}

static json_object *describe_dataset(const char *path, GError **error)
{
    g_autoptr(CbDataset) dataset = cb_dataset_open(path, error);
    if (!dataset)
        return NULL;
    if (cb_dataset_split_error(dataset))
        cli_warn("%s", cb_dataset_split_error(dataset)->message);
    json_object *info = json_object_new_object();
    json_object_object_add(info, "kind", json_object_new_string("dataset"));
    json_object_object_add(info, "synthetic",
                           json_object_new_boolean(cb_dataset_is_synthetic(dataset)));
    add_count(info, "patches", cb_dataset_count(dataset));
    json_object_object_add(info, "files", count_files(dataset));
    json_object_object_add(info, "splits", count_splits(dataset));
    json_object_object_add(info, "predictions", count_runs(dataset));
    return info;
}

static json_object *describe(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return describe_dataset(path, error);
    if (cb_cloud_has_suffix(path))
        return cli_describe_cloud(path, error);
    return cb_path_names_lines(path) ? describe_lines(path, error) : describe_image(path, error);
}

int cli_info(int argc, char **argv)
{
    g_autofree char *format = NULL;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, N_("table or json"), "FORMAT"},
        {0},
    };
    g_autofree char *path = cli_parse(argc, argv, "FILE|DATASET", entries);
    int as_json =
        path ? cli_choice("--format", format, (const char *const[]){"table", "json", NULL}) : -1;
    if (as_json < 0)
        return CLI_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) info = describe(path, &error);
    if (!info)
        return cli_failure(error);
    if (as_json)
        cli_print_json(info);
    else
        cli_print_table(info);
    return CLI_OK;
}
